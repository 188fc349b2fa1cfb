# All that is known of what earlier releases saved. Format 1 is that of 0.99.0,
# and format 2 that of 0.99.3. A method leaves a current object as it is, and
# tests/testthat/stored/ has each release's objects to try it on.

#' @include core-classes.R core-generics.R utils-compact.R
NULL

# The slots that a class of parameters has gained since it was released, with
# the values that ask for its earlier behaviour: `SomeParam = list(slot = 1)`.
added_slots <- list(
  MultiscaleParam = list(fdr = 1),
  EnsembleParam = list(own.terms = FALSE, missing = 0.2, unannotated = "auto")
)

setMethod("update_object", "MethodParam", function(x) {
  add_slots(x, added_slots)
})

add_slots <- function(param, added) {
  for (owner in intersect(is(param), names(added))) {
    for (name in setdiff(names(added[[owner]]), names(attributes(param)))) {
      slot(param, name) <- added[[owner]][[name]]
    }
  }
  for (name in names(attributes(param))) {
    if (is(attr(param, name), "MethodParam")) {
      slot(param, name, check = FALSE) <- add_slots(slot(param, name), added)
    }
  }
  param
}

# Format 1 did not keep the kinds of links. They stay unknown unless all are
# is_a, or the ontology is that of the installed GO.db.
setMethod("update_object", "TermOntology", function(x) {
  if (!is.null(attr(x, "link_kinds"))) {
    return(x)
  }
  if (!length(x@child) || all(plain_relation(x@relations) == "isa")) {
    attr(x, "link_kinds") <- relation_kinds(rep("is_a", length(x@child)))
  } else if (identical(x@release, godb_release(GO.db::GO.db))) {
    again <- godb_ontology(GO.db::GO.db, x@relations)
    links <- function(x) list(x@terms, x@child, x@parent)
    if (identical(links(again), links(x))) {
      attr(x, "link_kinds") <- attr(again, "link_kinds")
    }
  }
  x
})

# Tables of results. Those of format 1 do not record their format.
setMethod("update_object", "DFrame", function(x) {
  record <- metadata(x)
  if (!is.null(record[["format"]])) {
    return(x)
  }
  if (!is.null(record[["rows"]])) {
    return(restore_pairs(x))
  }
  if (is(record[["modules"]], "ModuleSet") && "module" %in% names(x)) {
    x <- restore_members(x)
    x <- restore_verdicts(x)
    metadata(x)$format <- 2L
  }
  x
})

# In format 1, `module` points into the metadata, and rbind() kept only the
# first table's.
restore_members <- function(x) {
  if ("members" %in% names(x)) {
    return(x)
  }
  modules <- metadata(x)$modules
  row <- match(x$module, names(modules))
  if (is.numeric(x$module)) {
    row <- match(x$module, seq_along(modules))
  }
  sizes <- lengths(modules, use.names = FALSE)[row]
  facts <- names(x) %in% c("size", "annotated", "homogeneity", "measured")
  fits <- vapply(as.list(x)[facts], function(value) {
    identical(value, value[match(row, row)]) &&
      (is.double(value) || !any(value > sizes, na.rm = TRUE))
  }, NA)
  if (!all(fits) || any(is.na(row) & !is.na(x$module))) {
    fail("input", c(
      "This table was joined from tables of modwalk 0.99.0, which lost the
       proteins of all but the first.",
      i = "Use the tables from before they were joined, or make them again."
    ))
  }
  x$members <- members_text(modules)[row]
  x
}

# Format 1 had no chance test, and gave every module all its walks.
restore_verdicts <- function(x) {
  parameters <- metadata(x)$parameters
  if (is.null(parameters[["threshold"]]) || !"tvalue" %in% names(x)) {
    return(x)
  }
  for (name in setdiff(c("p.value", "FDR"), names(x))) {
    x[[name]] <- rep(NA_real_, nrow(x))
  }
  x$accepted <- (x$tvalue < parameters$threshold) %in% TRUE
  if (!is.null(x[["size"]])) {
    walks <- x$size * ceiling(parameters$walks / x$size)
    x$walks <- as.integer(replace(walks, is.na(x$tvalue), 0))
  }
  modules <- metadata(x)$modules[x$module]
  bipartite <- "complexes" %in% names(module_columns(modules))
  describe_analysis(x, modules, NULL, bipartite)
}

# A cross-validation of format 1 left out the false pairs that were not scored.
# If its rows or its zeros have been changed, nothing says what they were.
restore_pairs <- function(x) {
  record <- metadata(x)
  if (!all(c("protein", "term", "score", "truth") %in% names(x))) {
    return(x)
  }
  pairs <- list(
    protein = match(x$protein, record$targets),
    term = match(x$term, record$terms), score = pair_scores(x)
  )
  width <- length(record$terms)
  rows <- pair_key(pairs$term, pairs$protein, width)
  truth <- pair_truth(x)
  zero <- pairs$score %in% 0
  changed <- any(
    nrow(x) != record$rows, anyNA(rows), anyDuplicated(rows) > 0L,
    pairs$score < 0 | pairs$score > 1, !truth[zero],
    !any(zero) && ends_in_true_pairs(pairs$score, truth),
    na.rm = TRUE
  )
  if (changed) {
    return(x)
  }
  check_pair_count(as.double(length(record$targets)) * width)
  first <- match(seq_along(record$targets), pairs$protein)
  whole <- grid_table(list(
    proteins = record$targets, terms = record$terms,
    folds = (x[["fold"]] %||% NA_integer_)[first],
    scored = take_rows(pairs, !zero), true = take_rows(pairs, truth)
  ))
  for (name in setdiff(names(x), names(whole))) {
    whole[[name]] <- x[match(seq_len(nrow(whole)), rows), name]
  }
  metadata(whole) <- record[names(record) != "rows"]
  whole
}

# Format 2 saved the long columns of a cross-validation as ALTREP objects, with
# the slots of a CompactColumn as their `state`. Called from src/r/stored.c.
restore_column <- function(state) {
  plain_column(do.call(new, c("CompactColumn", state)))
}

# They are read as ordinary vectors, and become compact again here.
setMethod("update_object", "CompactDFrame", function(x) {
  columns <- stored_columns(x)
  record <- metadata(x)
  n <- nrow(x)
  width <- length(record[["terms"]])
  if (any(vapply(columns, is_compact, NA)) ||
    n != as.double(length(record[["targets"]])) * width) {
    return(x)
  }
  sparse <- function(cells) {
    at <- which(cells != 0)
    sparse_column(cells[at], at, n)
  }
  compact <- list(
    protein = repeat_column(record$targets, width, n),
    term = repeat_column(record$terms, 1L, n),
    score = if (is.double(columns[["score"]])) sparse(columns[["score"]]),
    truth = if (is.logical(columns[["truth"]])) sparse(columns[["truth"]]),
    fold = if (is.integer(columns[["fold"]])) {
      repeat_column(columns[["fold"]][seq(1L, n, width)], width, n)
    }
  )
  for (name in intersect(names(compact), names(columns))) {
    if (identical(plain_column(compact[[name]]), columns[[name]])) {
      columns[[name]] <- compact[[name]]
    }
  }
  with_slots(x, listData = columns)
})

# Files do not record their format, so unescape_cells() also undoes what only
# earlier releases escaped: empty text, code fences, and "Total" with any
# numbers.
once_escaped <- paste0(
  "^$|^(?:```|~~~)[`~]* ?\\w*[ ,;]*$|",
  "^[,;]*(?i:(?:grand |sub)?totals?):?(?:[ ,;][-+\\d.,;%eE ]*)?$"
)
