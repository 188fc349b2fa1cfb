# Using a FunctionAnnotations: as a container, and together with a network.

as_annotations <- function(x, arg = deparse(substitute(x))) {
  check_class(
    x, "FunctionAnnotations", "annotations, as from FunctionAnnotations()", arg
  )
  check_valid(x)
}

subset_annotations <- function(x, i) {
  with_slots(x,
    proteins = x@proteins[i], sizes = x@sizes[i],
    terms = x@terms[items_of(x@sizes, i)]
  )
}

could_be_ids <- function(i, ids) {
  is.numeric(i) && any(as_ids(i) %in% ids)
}

# Positions to keep or positions to leave out, but not both.
is_subscript <- function(i, n) {
  is.numeric(i) && !anyNA(i) && all(i <= n) && (all(i >= 0) || all(i <= 0))
}

#' @rdname FunctionAnnotations
#' @param i Protein ids, as text, of which those without annotations are left
#'   out; or a logical vector; or positions, unless the ids are numbers too.
#' @param j,drop,... Ignored.
#' @aliases [,FunctionAnnotations-method
#' @export
setMethod("[", "FunctionAnnotations", function(x, i, j, ..., drop = TRUE) {
  if (missing(i)) {
    return(x)
  }
  check_valid(x, annotation_faults)
  if (is.character(i) || is.factor(i)) {
    ids <- as_ids(i)
    i <- match_ids(ids, x@proteins, sides = NULL)$index
    if (length(ids) >= 10L) {
      check_overlap(ids, x@proteins, sum(!is.na(i)), c("subset", "annotations"))
    }
  } else if (could_be_ids(i, x@proteins)) {
    fail("argument", c(
      "These proteins have numbers as ids, so {preview(i)} may be ids or
       positions.",
      i = "Use {.code x[as.character(i)]} for ids, and {.code x[names(x)[i]]}
           for positions."
    ))
  } else if (is.logical(i) || is_subscript(i, length(x))) {
    i <- seq_along(x@proteins)[i]
  } else {
    fail_argument(i, "ids as text, or positions up to length(x)", "i")
  }
  subset_annotations(x, unique(i[!is.na(i)]))
})

#' @export
setMethod("length", "FunctionAnnotations", function(x) length(x@proteins))

#' @export
setMethod("names", "FunctionAnnotations", function(x) x@proteins)

#' @rdname FunctionAnnotations
#' @export
as.list.FunctionAnnotations <- function(x, ...) {
  check_valid(x, annotation_faults)
  terms <- split(x@ontology@terms[x@terms], owners(x@sizes))
  setNames(terms, x@proteins)
}

setMethod("show", "FunctionAnnotations", function(object) {
  used <- sum(tabulate(object@terms) > 0L)
  release <- object@ontology@release
  cat(
    "FunctionAnnotations of ", count_of(length(object), "protein"), " with ",
    count_of(used, "term"), if (!is.na(release)) c(" (", release, ")"), "\n",
    "proteins: ", preview_proteins(object@proteins, object), "\n",
    if (length(object)) {
      c("terms a protein, with ancestors: ", stats::median(object@sizes),
        " (median)\n")
    },
    sep = ""
  )
  show_report(object@report)
})

# The annotations of a network's proteins: for each, in the network's order, its
# number of terms, which is 0 if it has none. All counting starts from these.
network_terms <- function(network, annotations, side = "annotations") {
  matched <- match_ids(
    network@nodes, annotations@proteins, c("network", side),
    annotations@filters$hint
  )
  c(terms_at(annotations, matched$index), list(
    report = c(matched$report, list(
      "network proteins without annotations" =
        network@nodes[is.na(matched$index)]
    ))
  ))
}

# The terms of the annotations' proteins at `index`, and none where it is NA.
terms_at <- function(annotations, index) {
  known <- !is.na(index)
  list(
    sizes = replace(annotations@sizes[index], !known, 0L),
    terms = annotations@terms[items_of(annotations@sizes, index[known])],
    n_terms = length(annotations@ontology@terms)
  )
}

# What a result's metadata says about the inputs that it came from.
provenance <- function(network, annotations, modules = NULL) {
  has_terms <- is(annotations, "FunctionAnnotations")
  c(
    list(
      version = as.character(utils::packageVersion("modwalk")),
      format = table_format,
      symbols = as_labels(NULL, network@nodes, network, annotations, modules)
    ),
    if (has_terms) {
      list(
        ontology = annotations@ontology@release,
        relations = annotations@ontology@relations,
        filters = annotations@filters
      )
    },
    list(inputs = list(
      network = network@report,
      annotations = if (has_terms) annotations@report
    ))
  )
}
