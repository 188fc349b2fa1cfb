# What predictors learn from.

# The checked inputs of a prediction: the `network`, the `labels` of the chosen
# terms, the `closed` sets and `counts` of all terms, and what was reported.
prediction_task <- function(network, annotations, terms, subject) {
  network <- as_network(network)
  annotations <- as_annotations(annotations)
  closed <- network_terms(network, annotations)
  counts <- tabulate(closed$terms, closed$n_terms)
  selected <- select_terms(terms, annotations@ontology, counts)
  list(
    network = network, closed = closed, counts = counts,
    labels = select_labels(closed, annotations@ontology, as.vector(selected)),
    report = c(announce(closed$report, subject), attr(selected, "report")),
    provenance = provenance(network, annotations)
  )
}

# Each protein's number of `selected` terms in `sizes`, and those `terms`,
# numbered from 1 to `n_terms`. A protein is `annotated` if it has any term,
# selected or not, and `closed` has all of those.
select_labels <- function(closed, ontology, selected) {
  terms <- match(closed$terms, selected)
  kept <- !is.na(terms)
  list(
    sizes = tabulate(owners(closed$sizes)[kept], length(closed$sizes)),
    terms = terms[kept], annotated = closed$sizes > 0L,
    n_terms = length(selected), ontology = ontology, selected = selected,
    closed = closed[c("sizes", "terms")]
  )
}

# The labels as they would be if `rows` had never been annotated.
hide_labels <- function(labels, rows) {
  hidden <- seq_along(labels$sizes) %in% rows
  labels$terms <- labels$terms[rep.int(!hidden, labels$sizes)]
  labels$sizes[hidden] <- 0L
  labels$annotated[hidden] <- FALSE
  labels
}

label_keys <- function(labels) {
  pair_key(owners(labels$sizes), labels$terms, length(labels$sizes))
}

# Whether each of the `protein` and `term` in `pairs` is among the labels.
is_labelled <- function(pairs, labels) {
  keys <- pair_key(pairs$protein, pairs$term, length(labels$sizes))
  keys %in% label_keys(labels)
}

term_ids <- function(labels) {
  labels$ontology@terms[labels$selected]
}
