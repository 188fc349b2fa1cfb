# The chance test's groups of equally annotated proteins.

# How deeply each of the network's proteins is annotated, or NA: its number of
# terms, or its mean similarity in a user's matrix.
depths <- function(similarity) {
  depth <- if (is.null(similarity$values)) {
    diff(similarity$terms$start)
  } else {
    # Rounded, so that the order of summing cannot split equal proteins.
    signif(rowSums(similarity$values) - diag(similarity$values), 10L)
  }
  depth[replace(similarity$position, similarity$position < 0L, NA) + 1L]
}

# Each stratum has at least a twentieth of the proteins, or 40 to draw from if
# that is more, or 200 if that is fewer.
depth_strata <- function(depth) {
  cut_strata(depth, min(max(sum(!is.na(depth)) %/% 20L, 40L), 200L))
}

# Core sets of at least `fewest` proteins by rising value, which keep those of
# equal value together.
cut_strata <- function(values, fewest) {
  proteins <- order(as.double(values), na.last = NA)
  n <- length(proteins)
  ends <- 0L
  for (end in cumsum(rle(as.double(values[proteins]))$lengths)) {
    if (end == n || min(end - ends[length(ends)], n - end) >= fewest) {
      ends <- c(ends, end)
    }
  }
  core_sets(diff(ends), proteins)
}
