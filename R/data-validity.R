#' @include core-classes.R
NULL

# What makes a network, an ontology and annotations valid.

setValidity("MolecularNetwork", function(object) {
  x <- object
  ends <- function() if (is_bipartite(x)) x@complexes else x@nodes
  slot_faults(x,
    nodes = are_ids(x@nodes),
    complexes = !is_bipartite(x) || are_ids(x@complexes),
    from = are_positions(x@from, x@nodes),
    to = are_positions(x@to, ends(), length(x@from)),
    to = is_bipartite(x) || all(x@from < x@to),
    to = !is.unsorted(pair_key(x@to, x@from, length(ends())), strictly = TRUE),
    weight = is.double(x@weight) && length(x@weight) == length(x@from),
    weight = min(x@weight, 1) > 0 && max(x@weight, 1) < Inf
  )
})

setValidity("TermOntology", function(object) {
  x <- object
  kinds <- attr(x, "link_kinds")
  slot_faults(x,
    terms = are_ids(x@terms),
    labels = length(x@labels) == length(x@terms),
    namespace = length(x@namespace) == length(x@terms),
    root = length(x@root) == length(x@terms) && !anyNA(x@root),
    child = are_positions(x@child, x@terms),
    parent = are_positions(x@parent, x@terms, length(x@child)),
    parent = test_once(
      list(x@child, x@parent),
      !anyDuplicated(pair_key(x@child, x@parent, length(x@terms))) &&
        !anyNA(term_depths(x))
    ),
    link_kinds = is.null(kinds) || is.integer(kinds) &&
      are_positions(kinds, relation_weights, length(x@child)),
    replaced = length(names(x@replaced)) == length(x@replaced),
    release = length(x@release) == 1L
  )
})

# Without further tests, enough for subsetting, which users may do in a loop.
annotation_faults <- function(x, ...) {
  slot_faults(x,
    ontology = .hasSlot(x@ontology, "terms"),
    proteins = are_ids(x@proteins),
    sizes = length(x@sizes) == length(x@proteins) && all(x@sizes > 0L),
    terms = are_positions(x@terms, x@ontology@terms, sum(as.double(x@sizes))),
    ...
  )
}

setValidity("FunctionAnnotations", function(object) {
  x <- object
  annotation_faults(x,
    ontology = is_valid(x@ontology),
    terms = test_once(
      list(x@sizes, x@terms, x@ontology@child, x@ontology@parent),
      are_closed(x)
    )
  )
})

# The core takes only sets that ascend.
are_closed <- function(x) {
  keys <- pair_key(x@terms, owners(x@sizes), length(x@ontology@terms))
  !is.unsorted(keys, strictly = TRUE) && identical(
    close_terms(core_sets(x@sizes, x@terms), x@ontology)$item, x@terms
  )
}
