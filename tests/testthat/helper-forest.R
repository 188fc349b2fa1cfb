# `examples` and `asked` are matrices of bins, with a column for each feature.
core_forest <- function(examples, truth, asked, trees, control) {
  columns <- function(bins) lapply(asplit(bins, 2L), as.raw)
  run_core(C_forest, list(
    examples = columns(examples), truth = truth, trees = as.integer(trees),
    asked = columns(asked)
  ), control)
}

gini <- function(truth) {
  2 * sum(truth) * mean(!truth)
}

# The cut of `tried` features that lowers the Gini impurity most, or NULL.
slow_split <- function(bins, truth, tried) {
  best <- NULL
  for (feature in tried) {
    filled <- sort(unique(bins[, feature]))
    for (cut in (filled[-1L] + filled[-length(filled)]) %/% 2L) {
      left <- bins[, feature] <= cut
      # The same as the impurity with its sign turned, but for a constant. It
      # rounds as the core does, so that ties fall the same way.
      purity <- sum(truth[left])^2 / sum(left) +
        sum(truth[!left])^2 / sum(!left)
      if (purity > max(best$purity, 0)) {
        gain <- gini(truth) - gini(truth[left]) - gini(truth[!left])
        best <- list(feature = feature, cut = cut, purity = purity, gain = gain)
      }
    }
  }
  best
}

# One tree's `score` and `gain`, with the core's random numbers.
slow_tree <- function(stream, examples, truth, asked, control) {
  numbers <- seeded_uniform(12L * length(truth), stream, control)
  used <- 0L
  draw <- function(n) {
    used <<- used + length(n)
    floor(numbers[used - length(n) + seq_along(n)] * n) + 1
  }
  score <- numeric(nrow(asked))
  gain <- numeric(ncol(asked))
  grow <- function(rows, reached) {
    split <- if (length(rows) > 10L && gini(truth[rows]) > 0) {
      shuffled <- integer(ncol(asked))
      for (i in seq_along(shuffled)) {
        j <- draw(i)
        shuffled[c(i, j)] <- c(shuffled[j], i)
      }
      slow_split(examples[rows, ], truth[rows], shuffled[1:3])
    }
    if (is.null(split)) {
      score[reached] <<- mean(truth[rows])
      return()
    }
    gain[split$feature] <<- gain[split$feature] + split$gain
    left <- examples[rows, split$feature] <= split$cut
    goes_left <- asked[reached, split$feature] <= split$cut
    grow(rows[left], reached[goes_left])
    grow(rows[!left], reached[!goes_left])
  }
  bootstrap <- draw(rep(length(truth), length(truth)))
  grow(bootstrap, seq_len(nrow(asked)))
  list(score = score, gain = gain)
}
