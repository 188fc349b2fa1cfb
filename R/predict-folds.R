# The folds in which labels are hidden from a predictor.

check_folds <- function(folds) {
  if (identical(folds, "loo") || identical(folds, Inf)) {
    return(Inf)
  }
  whole <- is.numeric(folds) && length(folds) == 1L && folds == round(folds)
  if (!isTRUE(whole && folds >= 2)) {
    fail_argument(folds, "a whole number of at least 2, or \"loo\"", "folds")
  }
  folds
}

# Deals the annotated proteins into folds whose sizes differ by one at most.
deal_folds <- function(labels, folds, control) {
  targets <- which(labels$annotated)
  n <- length(targets)
  if (folds >= n) {
    return(as.list(targets))
  }
  fold <- order(seeded_uniform(n, 0L, control)) %% as.integer(folds)
  unname(split(targets, fold))
}

# Each protein's fold, or NA.
fold_numbers <- function(held_out, labels) {
  owners(lengths(held_out))[match(seq_along(labels$sizes), unlist(held_out))]
}
