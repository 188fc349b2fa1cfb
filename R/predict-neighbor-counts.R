# What neighbours and modules say about terms, as counted by
# neighbor_counts.c in the core.

# In the order of `Feature` in src/predict/candidates.h.
feature_names <- c(
  "count", "margin", "fraction", "rank", "neighbor.p", "inside",
  "inside.ratio", "inside.fraction", "module.p", "inside.p", "background"
)

# Core sets of each protein's neighbours, by falling weight.
neighbor_sets <- function(network) {
  network <- projectNetwork(network)
  from <- c(network@from, network@to)
  to <- c(network@to, network@from)
  best <- order(from, -rep(network@weight, 2L), to, method = "radix")
  core_sets(tabulate(from, length(network@nodes)), to[best])
}

evidence_args <- function(labels, neighbors, members) {
  list(
    n_terms = labels$n_terms, labels = core_sets(labels$sizes, labels$terms),
    annotated = labels$annotated,
    neighbors = neighbors %||% core_sets(integer(length(labels$sizes)), NULL),
    modules = members %||% core_sets(NULL, NULL)
  )
}

# The `protein`, `term` and wanted features of each asked term of a neighbour.
# Of more than `most` such pairs, so many are drawn at random.
candidate_features <- function(context, labels, rows, control,
                               wanted = feature_names, most = Inf) {
  found <- run_core(C_candidates, c(
    evidence_args(labels, context[["related"]], context[["members"]]),
    list(
      rows = rows - 1L, asked = labels$asked,
      wanted = feature_names %in% wanted, most = most
    )
  ), control)
  c(
    list(protein = rep.int(rows, found$terms$size), term = found$terms$item),
    setNames(found$columns, feature_names)[wanted]
  )
}

# For `pairs` in order of protein: how many `direct` partners and `distant`
# related proteins have the term, and the `module` where it is most enriched, if
# below `p_value`. Pairs with direct support have `supporters`. 0 is none.
pair_support <- function(pairs, labels, graph, related, members, p_value,
                         control) {
  sizes <- tabulate(pairs$protein, length(labels$sizes))
  run_core(C_support, c(evidence_args(labels, related, members), list(
    graph = graph, pairs = core_sets(sizes, pairs$term),
    p_value = as.double(p_value)
  )), control)
}
