# How often the predictions in each band of scores are true.

probability_bands <- c(0, 0.01, 0.05, 0.1, 0.3, 0.5, 0.7, 1)

measure_bands <- function(pairs) {
  given <- !is.na(pairs$score)
  score <- pairs$score[given]
  breaks <- probability_bands
  if (any(score < 0 | score > 1)) {
    breaks <- unique(c(-Inf, pretty(score), Inf))
  }
  band <- droplevels(cut(score, breaks, include.lowest = TRUE))
  n <- tabulate(band, nlevels(band))
  true <- tabulate(band[pairs$truth[given]], nlevels(band))
  data.frame(
    band = levels(band), pairs = n, true = true,
    score = as.vector(rowsum(score, band)) / n, precision = true / n
  )
}

compare_bands <- function(tables) {
  pairs <- lapply(tables, scored_pairs)
  labels <- table_labels(tables, vapply(pairs, `[[`, "", "method"))
  bands <- lapply(unname(pairs), measure_bands)
  data.frame(
    method = rep(labels, vapply(bands, nrow, 1L)), do.call(rbind, bands)
  )
}
