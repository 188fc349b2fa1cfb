# The chance test's strata: proteins of like degree and depth of annotation.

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

# Similarity follows depth closely, so depth is cut finely.
chance_strata <- function(network, similarity) {
  depth <- depths(similarity)
  like_proteins(network, !is.na(depth), depth, hubs = 0.95, parts = 100L)
}
