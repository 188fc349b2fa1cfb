# The chance that a walk on a path ends as each run of `n` proteins, by the
# run's first protein.
exact_runs <- function(steps, start, n, restart) {
  steps <- (1 - restart) * steps
  steps[, start] <- steps[, start] + restart
  size <- nrow(steps)
  # By first protein, and by the end of the run that the walk is at.
  chance <- matrix(0, size, 2L)
  chance[start, 1L] <- 1
  for (k in seq_len(n - 1L)) {
    after <- 0 * chance
    for (first in which(rowSums(chance) > 0)) {
      run <- first + seq_len(k) - 1L
      from <- tabulate(1L, k) * chance[first, 1L] +
        tabulate(k, k) * chance[first, 2L]
      visits <- solve(t(diag(k) - steps[run, run]), from)
      if (first > 1L) {
        after[first - 1L, 1L] <- visits[1L] * steps[first, first - 1L]
      }
      if (first + k <= size) {
        after[first, 2L] <- visits[k] * steps[run[k], first + k]
      }
    }
    chance <- after
  }
  rowSums(chance)
}

test_that("long walks on a path end where they should", {
  withr::local_seed(1)
  ids <- sprintf("p%03d", 1:130)
  weight <- runif(129, 1, 3)
  path <- ProteinNetwork(data.frame(from = ids[-130], to = ids[-1], weight))
  chain <- ComplexNetwork(setNames(Map(c, ids[-130], ids[-1]), 1:129))
  # A run is the more homogeneous, the further along it lies.
  similarity <- outer(setNames(1:130, ids), setNames(1:130, ids), `+`)
  for (case in list(list(path, 0), list(path, 0.002), list(chain, 0))) {
    steps <- step_chances(case[[1L]])[ids, ids]
    res <- quietly(annotationBias(
      case[[1L]], similarity,
      size = 100, walks = 300, restart = case[[2L]], seed = 1
    ))
    for (start in c(45L, 65L, 85L)) {
      chance <- exact_runs(steps, start, 100L, case[[2L]])
      value <- 2 * seq_along(ids) + 99
      expected <- sum(chance * value)
      error <- sqrt(sum(chance * (value - expected)^2) / 300)
      found <- res$homogeneity[res$protein == ids[start]]
      expect_lt(abs(found - expected), 4 * error)
    }
  }
})

test_that("the median counts each interacting pair once, in any batch", {
  withr::local_seed(1)
  for (n in c(30L, 31L, 1200L)) {
    ids <- protein_ids(n)
    net <- ComplexNetwork(list(a = ids[-(1:3)], b = ids[1:9], c = ids[2:20]))
    similarity <- matrix(runif(n^2), n, dimnames = list(ids, ids))
    similarity <- similarity + t(similarity)
    similarity[5L, ] <- similarity[, 5L] <- NA
    pairs <- edgeTable(projectNetwork(net))
    res <- quietly(commWalker(
      list(ids[6:11]), net, similarity,
      walks = 10, fdr = NULL
    ))
    expect_equal(
      metadata(res)$median,
      median(similarity[cbind(pairs$from, pairs$to)], na.rm = TRUE)
    )
  }
})
