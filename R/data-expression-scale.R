# Whether expression data are logarithms yet, and taking those that are not.

# Each transform, and how a report tells of it.
transforms <- c(
  none = "samples used as they are", log = "samples taken as logarithms",
  normalize = "samples scaled and taken as logarithms"
)

# No logarithm of an abundance is larger.
largest_logarithm <- 50

# With fewer genes, a sample's depth cannot be told from their co-expression.
fewest_counted_genes <- 100L

# The rule that ?ExpressionData states. Doubt lies between the two answers, so
# no single value can turn one into the other.
find_transform <- function(values) {
  n <- 0
  for (j in seq_len(ncol(values))) {
    x <- values[which(values[, j] != 0), j]
    n <- n + c(
      all = length(x), large = sum(x > largest_logarithm),
      negative = sum(x < 0), whole = sum(x == trunc(x))
    )
  }
  share <- n / max(1, n[["all"]])
  many <- nrow(values) >= fewest_counted_genes
  counts <- many & share[["whole"]] >= 0.5
  large <- n[["large"]] > 1
  signed <- n[["negative"]] > 1
  if (any(signed & share[["negative"]] >= 0.01, !large & !counts)) {
    return("none")
  }
  if (all(many, large, !signed, counts | share[["large"]] >= 0.01)) {
    return("normalize")
  }
  fail("input", c(
    "The expression data do not show whether they need scaling and logarithms.",
    i = "They have {count_of(nrow(values), 'gene')}, and values from
         {signif(min(values, na.rm = TRUE), 3)} to
         {signif(max(values, na.rm = TRUE), 3)}.",
    i = "Give them as {.code ExpressionData(x, transform = \"normalize\")} if
         they are raw counts, with {.val log} if they are scaled by depth
         already, or with {.val none} to use them as they are."
  ))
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
log_abundances <- function(values, depths = sample_depths(values)) {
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

# The transform behind a table of co-expression; none for plain numbers.
transform_of <- function(x) {
  report <- if (is(x, "Annotated")) metadata(x)$report
  names(transforms)[transforms %in% names(report)]
}
