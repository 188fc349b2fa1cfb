# Translating the ids in tables of results.

# Expression data can have a column `protein` too, but none of these.
protein_results <- c("term", "neighbors", "focus", "homogeneity", "role")

is_result_table <- function(x) {
  has_modules(x) || (is_table(x) && "protein" %in% names(x) &&
    any(without_suffix(names(x)) %in% protein_results))
}

translate_table <- function(x, lookup) {
  x <- update_object(x)
  if (!"protein" %in% names(x)) {
    x <- module_table(x, "x")
  }
  record <- if (is(x, "DataFrame")) metadata(x) else list()
  report <- record[["report"]] %||% attr(x, "report")
  proteins <- unique(c(
    grid_axes(x)$proteins %||% row_proteins(x), record[["targets"]],
    record[["unpredicted"]], record[["parameters"]][["holdout"]]
  ))
  lists <- id_lists(x)
  modules <- record[["modules"]] %||% ModuleSet()
  ids <- unique(c(
    proteins, unlist(lapply(lists, `[[`, "ids"), use.names = FALSE),
    members_of(modules), record[["universe"]], record[["genes"]],
    record[["partner.terms"]]$proteins
  ))
  found <- if (length(ids)) lookup(ids) else list(matches = integer())
  symbols <- if (length(ids) && is(x, "DataFrame")) found$symbols()
  symbols <- symbols[names(symbols) %in% found$new]
  matches_of <- function(some) {
    rows <- expand_ids(found, match(some, ids))
    list(
      matches = tabulate(rows$row, length(some)), new = rows$id,
      symbols = function() symbols
    )
  }
  own <- without_merged(proteins, matches_of(proteins))
  rename <- function(some) expand_ids(own, match(some, proteins))

  for (column in names(lists)) {
    x[[column]] <- translate_lists(lists[[column]], matches_of)
  }
  x <- translate_rows(x, rename)
  report <- c(report, announce(c(found$report, own$report), "Table"))
  if (!is(x, "DataFrame")) {
    return(structure(x, report = report))
  }
  record <- translate_record(record, rename, matches_of)
  metadata(x) <- replace(record, "report", list(report))
  x <- set_symbols(x, symbols)
  if (length(record[["symbols"]])) renew_symbols(x) else x
}

# The columns of symbols, from the columns of ids as they now are.
renew_symbols <- function(x) {
  present <- names(symbol_headings)[symbol_headings %in% names(x)]
  for (column in intersect(present, names(x))) {
    show <- if (column == "protein") shown_ids else listed_symbols
    x[[symbol_headings[[column]]]] <-
      show(decode_ids(x[[column]]), symbols_of(x))
  }
  x
}

row_proteins <- function(x) {
  ids <- as_ids(unique(decode_ids(x[["protein"]])), "protein")
  ids[!is.na(ids)]
}

# Two proteins' results cannot be made into one's, so neither is kept.
without_merged <- function(proteins, found) {
  protein <- owners(found$matches)
  merged <- found$new %in% found$new[duplicated(found$new)]
  list(
    matches = tabulate(protein[!merged], length(proteins)),
    new = found$new[!merged],
    report = list("results of merged proteins dropped" = data.frame(
      id = proteins[protein[merged]], as = found$new[merged]
    ))
  )
}

# For each column whose cells list proteins: the `ids` and `sizes` of its
# distinct cells, each row's `cell`, and whether they are `members`.
id_lists <- function(x) {
  kinds <- setNames(without_suffix(names(x)), names(x))
  kinds[kinds == "source.neighbors"] <- "neighbors"
  listing <- kinds %in% c("members", "hits", "proteins", "neighbors")
  columns <- names(kinds)[listing]
  lapply(setNames(nm = columns), function(column) {
    members <- kinds[[column]] != "neighbors"
    text <- member_cells(x[[column]])
    cells <- unique(text[!is.na(text)])
    sets <- if (members) {
      split_ids(cells)
    } else {
      parts <- strsplit(cells, ", ", fixed = TRUE)
      list(ids = as.character(unlist(parts)), sizes = lengths(parts))
    }
    cell <- match(text, cells, if (members) NA else length(cells) + 1L)
    c(sets, list(cell = cell, members = members))
  })
}

translate_lists <- function(sets, matches_of) {
  found <- matches_of(sets$ids)
  cell <- rep.int(owners(sets$sizes), found$matches)
  new <- as.character(found$new)
  n <- length(sets$sizes)
  text <- if (sets$members) {
    members_text(suppressMessages(
      build_modules(new, tabulate(cell, n), NULL, list())
    ))
  } else {
    first <- !duplicated(pair_key(cell, match(new, new), n))
    neighbors <- character_list(new[first], tabulate(cell[first], n))
    c(join_each(neighbors, ", "), "")
  }
  text[sets$cell]
}

translate_rows <- function(x, rename) {
  if (!"protein" %in% names(x)) {
    return(x)
  }
  axes <- grid_axes(x)
  if (!is.null(axes)) {
    renamed <- rename(axes$proteins)
    return(take_proteins(x, renamed$row, as.character(renamed$id)))
  }
  ids <- as_ids(x[["protein"]], "protein")
  named <- which(!is.na(ids))
  renamed <- rename(ids[named])
  rows <- c(named[renamed$row], which(is.na(ids)))
  x <- x[sort(rows), , drop = FALSE]
  x[["protein"]] <- as.character(renamed$id)[order(rows)]
  x
}

translate_record <- function(record, rename, matches_of) {
  for (name in intersect(c("universe", "hits", "genes"), names(record))) {
    record[[name]] <- unique(as.character(matches_of(record[[name]])$new))
  }
  for (name in intersect(c("targets", "unpredicted"), names(record))) {
    record[[name]] <- as.character(rename(record[[name]])$id)
  }
  if (length(record[["parameters"]][["holdout"]])) {
    record$parameters$holdout <- rename(record$parameters$holdout)$id
  }
  held <- record[["partner.terms"]]
  if (length(held$proteins)) {
    found <- matches_of(held$proteins)
    row <- owners(found$matches)
    record$partner.terms[c("proteins", "sizes", "items")] <- list(
      as.character(found$new), held$sizes[row],
      held$items[items_of(held$sizes, row)]
    )
  }
  if (length(record[["modules"]])) {
    record$modules <- suppressMessages(
      translate_modules(record$modules, matches_of)
    )
  }
  record
}
