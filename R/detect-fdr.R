# The FDR of scored modules, against rewired copies of their network.

# `search(graph)` gives a run whose `modules` have a `surprise`, and
# `run` is what it gave for `graph`. If no copy differs from the graph, as for
# one clique, there is nothing to compare with and the FDR is NA.
rewired_fdr <- function(run, graph, search, control) {
  if (!length(run$score)) {
    return(numeric())
  }
  copies <- rewired_copies(graph, copy_count(length(graph$from)), control)
  if (all(vapply(copies, identical, NA, graph))) {
    return(rep(NA_real_, length(run$score)))
  }
  null <- data.table::rbindlist(lapply(copies, function(copy) {
    score_table(search(copy), graph$proteins)
  }))
  real <- score_table(run, graph$proteins)
  fdr <- least <- rep(1, length(run$score))
  # Any copy might have held a triangle of the nodes with the fewest edges, or
  # what a smaller class holds.
  degree <- tabulate(c(graph$from, graph$to) + 1L)
  fewest <- max(min(degree[degree > 0L]), 2)
  triangle <- log(4 * length(graph$from) / fewest^2) / 3
  for (class in unique(real$class)) {
    i <- which(real$class == class & real$surprise > 0)
    i <- i[order(-real$surprise[i])]
    j <- null$class == class
    top <- max(null$surprise[null$class <= class], triangle)
    among <- function(i, j) {
      score_fdr(real$surprise[i], null$surprise[j], length(copies), top)
    }
    fdr[i] <- among(i, j)
    # One lucky spot gives several overlapping modules, which must not vouch
    # for each other.
    least[i] <- min(among(i[real$distinct[i]], j & null$distinct), 1)
  }
  # Each class is one more chance to find something in noise.
  pmin(pmax(fdr, least, min(least) * length(unique(real$class))), 1)
}

# The least sizes of the classes within which modules are compared. Noise gives
# triangles in a sparse network, and large loose modules in a dense one.
size_classes <- c(3L, 4L, 5L, 6L, 8L, 12L, 24L)

# A large network gives many scores in each copy, and so needs few.
copy_count <- function(edges) {
  min(max(ceiling(750 / sqrt(edges)), 2), 100)
}

# A list of `n` rewired copies of the core's graph.
rewired_copies <- function(graph, n, control) {
  copies <- run_core(C_rewire, list(
    graph = graph, order = order(graph$weight, method = "radix") - 1L,
    seeds = vapply(seq_len(n), function(i) part_control(control, i)$seed, 1L)
  ), control)
  lapply(copies, function(edges) replace(graph, names(edges), edges))
}

# A module is `distinct` if most of its proteins are in no better one of its
# `class` of size.
score_table <- function(run, n_proteins) {
  sets <- run$modules
  size <- protein_counts(sets, n_proteins)
  class <- findInterval(size, size_classes)
  owner <- owners(sets$size)
  first <- sets$item <= n_proteins &
    !duplicated(pair_key(class[owner], sets$item, length(size_classes)))
  list(
    surprise = run$surprise, class = class,
    distinct = 2L * tabulate(owner[first], length(size)) > size
  )
}

# For falling scores: the modules of a copy that score as well, over those of
# the network, at the best cut that keeps each. The copies are credited with one
# more, since a few of them cannot show that a score is never reached. Beyond
# `top` that one fades as a Pareto tail, so that a lone strong module can pass.
score_fdr <- function(score, null, copies, top) {
  unseen <- pmin(top / score, 1)^6
  reaching <- function(x) findInterval(-score * (1 - 1e-6), sort(-x))
  fdr <- (reaching(null) + unseen) / copies / reaching(score)
  pmin(rev(cummin(rev(fdr))), 1)
}
