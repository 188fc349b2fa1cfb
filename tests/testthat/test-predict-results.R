figures <- function(cv) {
  as.data.frame(quietly(predictionMetrics(cv)))[c("auprc", "mcc", "fmax")]
}

test_that("compact columns behave as ordinary ones", {
  cv <- withr::with_seed(1, planted_validation(TRUE))
  full <- withr::with_seed(1, planted_validation())
  expect_null(table_grid(full))
  rows <- c(5, NA, 1, nrow(cv), nrow(cv) + 1)
  for (name in names(cv)) {
    expect_identical(cv[[name]][rows], full[[name]][rows])
  }
  expect_identical(tail(cv), tail(full))
  expect_identical(subset(cv, truth), subset(full, truth))
  by_term <- function(x) lapply(S4Vectors::split(x, x$term), plain)
  expect_identical(by_term(cv), by_term(full))
  expect_identical(plain(cv), plain(full))
  expect_equal(predictionMetrics(cv), predictionMetrics(full))

  cv <- unserialize(serialize(cv, NULL))
  cv$score[1:50] <- full$score[1:50] <- 2
  expect_equal(predictionMetrics(cv), predictionMetrics(full))
  cv$truth[1:9] <- full$truth[1:9] <- TRUE
  cv$protein[1] <- full$protein[1] <- "other"
  expect_identical(plain(unserialize(serialize(cv, NULL))), plain(full))
})

test_that("a compact table expands only on demand, and within the limit", {
  cv <- withr::with_seed(2, planted_validation(TRUE))
  ids <- metadata(cv)$targets
  withr::local_options(modwalk.memory = 100)
  cv <- unserialize(serialize(cv, NULL))
  expect_output(show(cv), "p0001")
  expect_gt(predictionMetrics(cv)$auprc, 0.3)
  expect_s3_class(plotPredictions(cv), "ggplot")
  renamed <- translateIds(cv, data.frame(ids, paste0("x", ids)))
  expect_equal(predictionMetrics(renamed), predictionMetrics(cv))
  expect_error(cv$score + 1, class = "modwalk_error_limit")
})

test_that("changes that keep the order of the scores keep the figures", {
  steps <- list(
    function(x) replace(x, "score", list(x$score + 1e-9)),
    function(x) replace(x, "score", list(rank(x$score) - 1000)),
    function(x) replace(x, "score", list(log(x$score - min(x$score)) * 2)),
    function(x) x[sample(nrow(x)), ], as.data.frame,
    function(x) merge(as.data.frame(x), data.frame(term = unique(x$term))),
    function(x) {
      file <- withr::local_tempfile()
      write.csv(x, file, row.names = FALSE)
      read.csv(file)
    }
  )
  for (seed in 1:12) {
    withr::local_seed(seed)
    cv <- planted_validation(seed %% 2 == 0)
    changed <- Reduce(function(x, step) step(x), sample(steps, 3), cv)
    expect_equal(figures(changed), figures(cv))
  }
})

test_that("the figures are those of the definitions, or the table is refused", {
  cv <- withr::with_seed(3, planted_validation())
  wide <- function(x) matrix(x, ncol = length(metadata(cv)$terms), byrow = TRUE)
  score <- wide(replace(cv$score, cv$score == 0, NA))
  slow <- slow_metrics(score, wide(cv$truth), metadata(cv)$information)
  expect_equal(predictionMetrics(cv)[names(slow)], slow)
  for (x in list(cv, plain(cv))) {
    for (rows in list(x$score > 0, x$truth, x$truth | x$score > 0.4)) {
      expect_error(predictionMetrics(x[rows, ]), class = "modwalk_error_input")
    }
    expect_error(predictionMetrics(rbind(x, x)), "more than one row")
  }
})

test_that("a named term is scored as it is among all", {
  withr::local_seed(4)
  data <- planted_functions(4)
  ann <- FunctionAnnotations(data$labels)
  expect_among_all <- function(fun, ...) {
    run <- function(terms) {
      x <- plain(fun(data$net, ann, ..., terms = terms, seed = 1))
      as.list(x[x$term == "g2", ])
    }
    one <- run("g2")
    expect_gt(length(one$term), 5)
    expect_identical(one, run(NULL))
  }
  for (param in predictors()) {
    expect_among_all(crossValidate, param, folds = 2)
    expect_among_all(predictFunctions, param, known = TRUE, top = Inf)
  }
  expect_among_all(predictionFeatures, ModularityParam())
})

test_that("one term's Fmax counts the proteins that lack it", {
  cv <- withr::with_seed(5, planted_validation())
  metrics <- predictionMetrics(cv[cv$term == "g1", ])
  expect_equal(metrics$baseline$fmax, 2 / (6 + 1))
  curve <- metrics$curve
  expect_equal(curve$f, 2 / (1 / curve$precision + 1 / curve$recall))
})
