# The metrics of each term, over all proteins, scored or not.

compare_terms <- function(tables) {
  pairs <- lapply(tables, scored_pairs)
  labels <- table_labels(tables, vapply(pairs, `[[`, "", "method"))
  shared <- shared_proteins(lapply(pairs, `[[`, "proteins"))
  rows <- lapply(unname(pairs), measure_terms, proteins = shared)
  data.frame(
    method = rep(labels, vapply(rows, nrow, 1L)), do.call(rbind, rows)
  )
}

shared_proteins <- function(proteins) {
  shared <- Reduce(intersect, proteins)
  if (!length(shared)) {
    fail("input", c(
      "The tables in {.arg cv} have no protein in common.",
      i = "Measure them one at a time, or give them one kind of id."
    ))
  }
  others <- setdiff(unlist(proteins), shared)
  if (length(others)) {
    inform("Terms are measured over the proteins that all tables have
            ({big(length(shared))}). Left out: {big(length(others))}.")
  }
  shared
}

measure_terms <- function(pairs, proteins = pairs$proteins) {
  chosen <- pairs$proteins %in% proteins
  kept <- chosen[pairs$protein]
  width <- length(pairs$terms)
  known <- as.integer(pairs$known$term[chosen[pairs$known$protein]])
  n <- length(proteins) - tabulate(known, width)
  positives <- tabulate(pairs$term[kept & pairs$truth], width)
  ranked <- order(pairs$term, -pairs$score, na.last = NA, method = "radix")
  ranked <- ranked[kept[ranked]]
  scored <- tabulate(pairs$term[ranked], width)
  before <- cumsum(scored) - scored
  terms <- match(sort_ids(pairs$terms), pairs$terms)
  figures <- vapply(terms, function(term) {
    rows <- ranked[before[term] + seq_len(scored[term])]
    term_figures(
      pairs$score[rows], pairs$truth[rows], positives[term], n[term]
    )
  }, c(auroc = 0, auprc = 0, mcc = 0, fmax = 0))
  data.frame(
    term = pairs$terms[terms], proteins = n[terms],
    positives = positives[terms], scored = scored[terms], t(figures)
  )
}

# From the ranked predictions of a term that `positives` of `n` proteins have.
term_figures <- function(score, truth, positives, n) {
  if (positives %in% c(0L, n)) {
    return(rep(NA_real_, 4L))
  }
  tally <- running_sums(
    score, list(predicted = rep(1, length(score)), hits = truth)
  )
  precision <- tally$hits / tally$predicted
  recall <- tally$hits / positives
  false_rate <- (tally$predicted - tally$hits) / (n - positives)
  mcc <- matthews(tally$hits, tally$predicted, positives, as.double(n))
  c(
    sum(diff(c(0, false_rate, 1)) * (c(0, recall) + c(recall, 1)) / 2),
    average_precision(precision, recall), if (length(mcc)) max(mcc) else 0,
    max(0, f_measure(precision, recall))
  )
}
