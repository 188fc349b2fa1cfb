# Abundances that must be scaled, and taken as logarithms, to be correlated.

# No logarithm of an abundance is larger.
largest_logarithm <- 50

# With fewer genes, a sample's depth cannot be told from their co-expression.
fewest_counted_genes <- 500L

is_unlogged <- function(values) {
  min(values, 0, na.rm = TRUE) == 0 &&
    max(values, 0, na.rm = TRUE) > largest_logarithm
}

# Nothing but the raw counts of a sequencer is all whole numbers.
are_counts <- function(values) {
  fractional <- function(j) any(values[, j] %% 1 != 0, na.rm = TRUE)
  is.na(Position(fractional, seq_len(ncol(values)))) && is_unlogged(values)
}

are_scalable_counts <- function(values) {
  nrow(values) >= fewest_counted_genes && are_counts(values)
}

# A sample's median ratio to the geometric means of the genes that all samples
# have. In sparse data those are too few, and the samples' totals serve. An
# empty sample has no depth.
sample_depths <- function(values) {
  totals <- colSums(values, na.rm = TRUE)
  filled <- which(totals > 0)
  logs <- 0
  for (j in filled) {
    logs <- logs + log(values[, j])
  }
  common <- which(is.finite(logs))
  depths <- rep(NA_real_, ncol(values))
  depths[filled] <- if (length(common) >= min(100, nrow(values) / 2)) {
    typical <- exp(logs[common] / length(filled))
    vapply(filled, function(j) stats::median(values[common, j] / typical), 1)
  } else {
    totals[filled] / mean(totals[filled])
  }
  depths
}

# On their own scale, counts correlate by the depth of sequencing and by their
# largest sample.
log_abundances <- function(values) {
  depths <- sample_depths(values)
  low <- Inf
  high <- -Inf
  for (j in which(!is.na(depths))) {
    low <- pmin(values[, j], low, na.rm = TRUE)
    high <- pmax(values[, j], high, na.rm = TRUE)
  }
  for (j in seq_along(depths)) {
    # Scaling would give all constant genes one pattern.
    values[, j] <- log2(values[, j] / depths[j] * (high > low) + 1)
  }
  values
}
