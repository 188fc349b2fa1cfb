# What predictors learn from.

# The checked inputs of a prediction: the `network`, the `labels` of the terms
# to score, the `closed` sets and `counts` of all terms, and what was reported.
# `labels$asked` says which of the scored terms are to be listed.
#
# With `evidence`, the network and the labels also have the proteins `added` by
# the further `sources`. The terms, `closed` and `counts` leave them out.
prediction_task <- function(network, annotations, terms, subject,
                            evidence = list(), control = new_control()) {
  network <- as_network(network)
  annotations <- as_annotations(annotations)
  ontology <- annotations@ontology
  closed <- network_terms(network, annotations)
  counts <- tabulate(closed$terms, closed$n_terms)
  asked <- select_terms(terms, ontology, counts)
  # Ranks and learners depend on the other terms, so naming a few must not take
  # the rest away. Only a filter narrows the field.
  scored <- if (is(terms, "TermFilter") && length(asked) > 1L) {
    as.vector(asked)
  } else {
    sort(union(asked, which(counts > 0L & !ontology@root)))
  }
  joined <- join_evidence(network, evidence, control)
  labels <- select_labels(
    with_added_terms(closed, joined, annotations), ontology, scored
  )
  labels$asked <- scored %in% asked
  labels$named <- is.character(terms)
  list(
    network = joined$network, sources = joined$sources, added = joined$added,
    closed = closed, counts = counts, labels = labels,
    report = c(
      announce(closed$report, subject), attr(asked, "report"), joined$report
    ),
    provenance = provenance(joined$network, annotations)
  )
}

# Keeps the pairs whose terms were asked for.
asked_pairs <- function(pairs, labels, columns = names(pairs)) {
  if (!all(labels$asked)) {
    pairs[columns] <- take_rows(pairs[columns], labels$asked[pairs$term])
  }
  pairs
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

# The labels as they would be if `rows` had never been annotated. Those are
# `held` out, so all their terms are asked for, and not only the missing ones.
hide_labels <- function(labels, rows) {
  hidden <- seq_along(labels$sizes) %in% rows
  labels$terms <- labels$terms[rep.int(!hidden, labels$sizes)]
  labels$sizes[hidden] <- 0L
  labels$annotated[hidden] <- FALSE
  labels$held <- TRUE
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
