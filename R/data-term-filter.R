#' @exportClass TermFilter
setClass("TermFilter", representation(depth = "integer", proteins = "integer"))

setValidity("TermFilter", function(object) {
  slot_faults(object,
    depth = passes(check_range(object@depth)),
    proteins = passes(check_range(object@proteins))
  )
})

#' Choose terms by depth or by number of proteins
#'
#' Any `terms` argument takes a `TermFilter` in place of term ids. It keeps the
#' terms that meet both conditions, and never a root or a term that no protein
#' of the network has.
#'
#' @param depth `NULL`, one whole number (a minimum) or two (a range, ends
#'   included): the steps on a term's longest path to the top. Top terms have
#'   depth 0, so a FunCat term's depth is its number of dots.
#' @param proteins `NULL`, a minimum or a range, likewise: how many of the
#'   network's proteins have the term or one below it.
#'
#' @return A `TermFilter`.
#'
#' @examples
#' TermFilter(depth = 3)
#' TermFilter(proteins = c(10, 300))
#' @aliases TermFilter-class show,TermFilter-method
#' @export
TermFilter <- function(depth = NULL, proteins = NULL) {
  new("TermFilter",
    depth = check_bounds(depth), proteins = check_bounds(proteins)
  )
}

# A minimum or a range, as a range.
check_bounds <- function(x, arg = deparse(substitute(x))) {
  bounds <- if (is.numeric(x) && length(x) == 1L) c(x, Inf) else x
  tryCatch(check_range(bounds), modwalk_error_argument = function(error) {
    fail_argument(x, "a whole minimum or range, such as 3 or c(10, 300)", arg)
  })
}

describe_bounds <- function(bounds) {
  if (bounds[2L] < .Machine$integer.max) {
    paste(big(unique(bounds)), collapse = " to ")
  } else if (bounds[1L] > 0L) {
    paste(big(bounds[1L]), "or more")
  } else {
    "any"
  }
}

setMethod("show", "TermFilter", function(object) {
  cat(
    "TermFilter\ndepth: ", describe_bounds(object@depth),
    "\nproteins: ", describe_bounds(object@proteins), "\n",
    sep = ""
  )
})

# The ontology's indices, ascending, of what a `terms` argument asks for.
# `counts` has each term's carriers. The attribute "report" has been announced.
select_terms <- function(terms, ontology, counts) {
  if (!any(counts > 0L)) {
    fail("input", c(
      "No protein of the network has an annotation.",
      i = "See {.fn inputReport} of the annotations for what was dropped."
    ))
  }
  if (is.null(terms) || is(terms, "TermFilter")) {
    chosen <- filter_terms(
      check_valid(terms %||% TermFilter()), ontology, counts
    )
    structure(chosen, report = list())
  } else if (is.character(terms) || is.factor(terms)) {
    named_terms(as_ids(terms), ontology, counts)
  } else {
    fail_argument(terms, "NULL, term ids as text, or a TermFilter()", "terms")
  }
}

filter_terms <- function(filter, ontology, counts) {
  used <- which(counts > 0L & !ontology@root)
  depth <- term_depths(ontology)[used]
  counts <- counts[used]
  keep <- within_range(depth, filter@depth) &
    within_range(counts, filter@proteins)
  if (!any(keep)) {
    fail("input", c(
      "No term passes the filter in {.arg terms}.",
      i = "Widen it: the network's terms have a depth of
           {describe_bounds(range(depth))} and
           {describe_bounds(range(counts))} proteins.",
      i = if (!length(ontology@child)) {
        "Terms have a depth only if the annotations were given an ontology."
      }
    ))
  }
  used[keep]
}

named_terms <- function(ids, ontology, counts) {
  ids <- unique(ids)
  resolved <- resolve_terms(ids, ontology, sides = NULL)
  known <- !is.na(resolved$index)
  used <- known & counts[resolved$index] > 0L
  if (!any(used)) {
    fail("input", c(
      "No protein of the network has any of {.arg terms}: {preview(ids)}.",
      i = "Give ids like {preview(ontology@terms[counts > 0L])}, or a
           {.fn TermFilter}."
    ))
  }
  report <- c(resolved$report, list(
    "terms that no protein of the network has dropped" = ids[known & !used]
  ))
  structure(
    sort(unique(resolved$index[used])),
    report = announce(report, "Terms")
  )
}
