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
is_raw_counts <- function(values) {
  fractional <- function(j) any(values[, j] %% 1 != 0, na.rm = TRUE)
  nrow(values) >= fewest_counted_genes &&
    is.na(Position(fractional, seq_len(ncol(values)))) && is_unlogged(values)
}

# On their own scale, counts correlate by the depth of sequencing and by their
# largest sample. A sample's depth is its median ratio to the genes' geometric
# means, zeros aside.
log_abundances <- function(values) {
  samples <- seq_len(ncol(values))
  total <- seen <- numeric(nrow(values))
  for (j in samples) {
    at <- which(values[, j] > 0)
    total[at] <- total[at] + log(values[at, j])
    seen[at] <- seen[at] + 1
  }
  typical <- exp(total / seen)
  for (j in samples) {
    x <- values[, j]
    at <- which(x > 0)
    depth <- if (length(at)) stats::median(x[at] / typical[at]) else 1
    values[, j] <- log2(x / depth + 1)
  }
  values
}
