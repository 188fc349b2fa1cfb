expect_metrics <- function(cv, score, truth, information) {
  metrics <- predictionMetrics(cv)
  expected <- slow_metrics(score, truth, information)
  testthat::expect_equal(metrics[names(expected)], expected)
  frequency <- replace(score, TRUE, colMeans(truth)[col(truth)])
  frequency[frequency == 0] <- NA
  testthat::expect_equal(
    metrics$baseline, slow_metrics(frequency, truth, information)
  )
}

# As modwalk 0.99.0 saved it.
as_validation <- function(x, information) {
  cv <- DataFrame(x$table[x$table$truth | !is.na(x$table$score), ])
  cv$score[is.na(cv$score)] <- 0
  metadata(cv) <- list(
    targets = rownames(x$truth), terms = colnames(x$truth), rows = nrow(cv),
    information = setNames(information, colnames(x$truth)), method = "mine"
  )
  cv
}

test_that("a user's table follows the definitions, whatever its scores", {
  withr::local_seed(1)
  for (values in list(-3:3, 0:1, c(NA, -Inf, 0, 2, Inf), rnorm(40), 1:2 / 2)) {
    x <- random_scores(20, 8, values)
    information <- -log2(pmax(colSums(x$truth), 1) / 20)
    expect_metrics(x$table, x$score, x$truth, information)
  }
})

test_that("a sparse cross-validation covers all its targets and terms", {
  withr::local_seed(2)
  for (i in 1:6) {
    x <- random_scores(25, 6, c(1:4 / 4, rep(NA, 3 * i)))
    information <- runif(6, 0, 5)
    cv <- as_validation(x, information)
    expect_metrics(cv, x$score, x$truth, information)
  }
})

test_that("losing the metadata does not turn missed pairs into hits", {
  withr::local_seed(3)
  cv <- as_validation(random_scores(30, 6, c(1:3 / 3, NA, NA)), rep(1, 6))
  expect_message(plain <- predictionMetrics(as.data.frame(cv)), "score of 0")
  expect_equal(plain$auprc, predictionMetrics(cv)$auprc)
})

test_that("a sparse cross-validation that was changed is refused", {
  withr::local_seed(5)
  cv <- as_validation(random_scores(60, 6, c(1:3 / 4, NA, NA)), rep(1, 6))
  rescaled <- lapply(list(function(x) x + 1e-9, rank, log, `-`), function(f) {
    cv$score <- f(cv$score)
    cv
  })
  for (x in c(rescaled, list(cv[cv$score > 0, ], cv[cv$truth, ]))) {
    expect_error(predictionMetrics(x), "lacks", class = "modwalk_error_input")
    x <- cbind(as.data.frame(x), fold = 1L)
    expect_error(predictionMetrics(x), "lacks", class = "modwalk_error_input")
  }
  expect_error(predictionMetrics(as.data.frame(rescaled[[1]])), "lacks")
})

test_that("methods are shown beside their baselines", {
  withr::local_seed(4)
  cv <- as_validation(random_scores(30, 6, 1:5 / 5), rep(1, 6))
  one <- as.data.frame(predictionMetrics(cv))
  expect_equal(one$method, c("mine", "frequency baseline"))
  expect_output(print(predictionMetrics(cv)), "mine.*frequency baseline")
  both <- predictionMetrics(list(a = cv, cv))
  expect_equal(both$method, c("a", one$method))
  expect_equal(both$fmax, one$fmax[c(1, 1, 2)])
  other <- random_scores(30, 5, 1:5)$table
  apart <- predictionMetrics(list(a = cv, b = other))
  expect_equal(apart$method[3:4], paste("frequency baseline for", c("a", "b")))
})

test_that("a universe past the range of integers is counted", {
  n <- 60000
  cv <- data.frame(protein = 1:n, term = 1:n, score = 1, truth = TRUE)
  expect_equal(
    unlist(predictionMetrics(cv)[1:4]),
    c(auprc = 1, mcc = 1, fmax = 1, smin = 0)
  )
})

test_that("degenerate and malformed tables get a result or a reason", {
  cv <- data.frame(protein = 1:2, term = "X", score = NA, truth = c(1, 0))
  expect_equal(
    unlist(predictionMetrics(cv)[1:4]),
    c(auprc = 0, mcc = 0, fmax = 0, smin = 0.5)
  )
  refuse <- function(cv, regexp) {
    expect_error(predictionMetrics(cv), regexp, class = "modwalk_error")
  }
  refuse(cv[0, ], "No pair")
  refuse(cv[2, ], "No pair")
  refuse(cv[1, ], "Every pair")
  refuse(cv[-3], "lacks the column score")
  refuse(rbind(cv, cv), "more than one row")
  refuse(transform(cv, truth = c(1, NA)), "truth")
  refuse(transform(cv, score = "1"), "score")
  refuse(transform(cv, term = NA), "no term")
  refuse(list(), "a table")
  refuse(list(a = 1), "a table")
})

test_that("missing scores do not turn unpredicted pairs into predictions", {
  set.seed(1)
  cv <- expand.grid(protein = 1:60, term = letters[1:10], fold = 1L)
  cv$truth <- runif(600) < 0.2
  score <- replace(pmin(runif(600, 0, 1.2), 1), 1:400, 0)
  figures <- function(score, rows = TRUE) {
    unlist(predictionMetrics(cbind(cv, score)[rows, ])[metric_names])
  }
  for (changed in list(score + 1e-9, log(score))) {
    expect_equal(figures(replace(changed, 1L, NA)), figures(score))
    expect_equal(figures(replace(changed, 1:400, NA)), figures(score))
  }
  listed <- score > 0 | cv$truth
  expect_error(figures(ifelse(listed, score + 1e-9, NA)), "true pairs alone")
  expect_error(
    figures(replace(score + 1e-9, 600L, NA), listed), "true pairs alone"
  )
})

test_that("a table of mostly zeros is told what they mean", {
  withr::local_seed(6)
  cv <- random_scores(30, 6, c(1:3 / 4, 0, 0, 0, 0, 0))$table
  expect_message(predictionMetrics(cv), "Scores of 0 count")
})

test_that("tables in one list share the scale of smin", {
  withr::local_seed(7)
  x <- random_scores(30, 6, 1:5 / 5)
  cv <- as_validation(x, rep(0.1, 6))
  both <- predictionMetrics(list(own = x$table, cv = cv))
  expect_equal(both$smin[1:2], rep(predictionMetrics(cv)$smin, 2))
  expect_message(predictionMetrics(cbind(x$table, fold = 1)), "another scale")
})
