# Several sources of terms, such as processes, components and known complexes.

# A named list of FunctionAnnotations, from one source or a list of them. A
# source is annotations, or named sets of proteins.
as_sources <- function(x, arg = deparse(substitute(x))) {
  force(arg)
  if (is_source(x)) {
    x <- list(x)
    args <- arg
  } else if (is_plain_list(x) && length(x)) {
    args <- sprintf("%s[[%d]]", arg, seq_along(x))
  } else {
    fail_argument(
      x, "annotations, named sets of proteins, or a list of these", arg
    )
  }
  sources <- Map(as_source, as.list(x), args)
  given <- names(x) %||% character(length(x))
  unnamed <- given %in% c("", NA)
  given[unnamed] <- vapply(sources[unnamed], source_name, "")
  setNames(sources, make.unique(given, " "))
}

is_source <- function(x) {
  need_class_package(x)
  classes <- c(
    "FunctionAnnotations", "ModuleSet", "ComplexNetwork", "GeneSetCollection"
  )
  any(vapply(classes, is, NA, object = x)) ||
    (is_plain_list(x) && length(x) && all(vapply(x, is.atomic, NA)))
}

as_source <- function(x, arg) {
  if (!is_source(x)) {
    fail_argument(
      x, "annotations from FunctionAnnotations(), or named sets of proteins",
      arg
    )
  }
  if (is(x, "FunctionAnnotations")) check_valid(x) else set_terms(x, arg)
}

# Each set is a term, which goes by its title if the catalogue gave it one.
set_terms <- function(x, arg) {
  if (is_plain_list(x) && (is.null(names(x)) || any(names(x) %in% c("", NA)))) {
    fail("argument", c(
      "Each set of {.arg {arg}} needs a name, to serve as a label.",
      i = "Give them as in {.code list(exosome = ids, proteasome = ids)}."
    ))
  }
  sets <- as_modules(x, arg)
  rows <- list(
    protein = members_of(sets), term = names(sets)[member_modules(sets)],
    source = "named sets"
  )
  if (!length(rows$protein)) {
    fail("input", "The sets of {.arg {arg}} hold no protein.")
  }
  ontology <- flat_ontology(sort_ids(names(sets)))
  titles <- set_titles(x, sets)[ontology@terms]
  if (length(titles)) {
    ontology <- with_slots(ontology, labels = unname(titles))
  }
  build_annotations(
    rows, ontology, annotation_filters(names(go_roots), character(), FALSE)
  )
}

numbered_name <- "^[a-z]*[-:_]?(?:[a-z]{3}-?)?\\d+$"

# CORUM and the Complex Portal number their sets, and describe them by name. A
# GMT file's description may be anything, so a name in words comes first.
set_titles <- function(x, sets) {
  titles <- if (is_bipartite(x)) {
    attr(x, "descriptions")[names(sets)]
  } else {
    mcols(sets)$description
  }
  if (is.character(titles)) {
    numbered <- matches(names(sets), numbered_name)
    worded <- matches(titles, "^(?!https?:|na$).*[a-z]")
    setNames(ifelse(numbered & worded, titles, NA_character_), names(sets))
  }
}

is_named_sets <- function(source) {
  identical(source@filters$source, "named sets")
}

source_name <- function(source) {
  parts <- c(BP = "processes", MF = "functions", CC = "components")
  namespace <- source@ontology@namespace
  part <- unique(namespace[tabulate(source@terms, length(namespace)) > 0L])
  if (is_named_sets(source)) {
    "sets"
  } else if (length(part) == 1L && part %in% names(parts)) {
    parts[[part]]
  } else {
    "annotations"
  }
}
