figures <- function(cv) {
  as.data.frame(quietly(predictionMetrics(cv)))[c("auprc", "mcc", "fmax")]
}

test_that("compact columns behave as ordinary ones", {
  cv <- withr::with_seed(1, planted_validation(TRUE))
  full <- withr::with_seed(1, planted_validation())
  expect_null(grid_axes(full))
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

test_that("a compact table gives what an ordinary one gives", {
  cv <- withr::with_seed(1, planted_validation(TRUE))
  full <- withr::with_seed(1, planted_validation())
  uses <- expression(
    x[, "score"], x[3:9, "score"], x[c(NA, 2), ], x[0, ], x[-1, ], as.list(x),
    x[x$score > 0 | x$truth, ], rbind(x, x), cbind(x, a = 1), DataFrame(x),
    as(x, "SimpleList"), merge(x, data.frame(term = "g1", a = 1)),
    S4Vectors::as.env(x)$score, `[<-`(full, "a", value = x["score"]),
    as.list(`[<-`(x, x$truth, "score", value = NA)),
    as.list(`[<-`(x, nrow(x) + 1, , value = x[1, ]))
  )
  for (use in uses) {
    expect_identical(
      eval(use, list(x = cv)), eval(use, list(x = full)),
      info = deparse(use)
    )
  }
})

test_that("what is taken from a compact table is ordinary data", {
  cv <- withr::with_seed(1, planted_validation(TRUE))
  before <- cv$score
  table <- as.data.frame(cv)
  data.table::set(table, 2L, "score", 0.123)
  expect_identical(c(table$score[2], (table$score + 0)[2]), c(0.123, 0.123))
  expect_identical(cv$score, before)

  own <- data.frame(truth = cv$truth, score = cv[["score"]])
  for (x in list(own, table, cv[1:9, "term"], as.list(cv))) {
    expect_length(grepRaw("modwalk", serialize(x, NULL), fixed = TRUE), 0L)
  }
})

test_that("a compact table expands only on demand, and within the limit", {
  cv <- withr::with_seed(2, planted_validation(TRUE))
  ids <- metadata(cv)$targets
  # Too little for one whole column.
  withr::local_options(modwalk.memory = 8 * nrow(cv) - 1)
  cv <- unserialize(serialize(cv, NULL))
  expect_output(show(cv), "p0001")
  expect_gt(predictionMetrics(cv)$auprc, 0.3)
  expect_s3_class(plotPredictions(cv), "ggplot")
  cv$mine <- seq_len(nrow(cv))
  cv[, "fold"] <- 1L
  renamed <- translateIds(cv, data.frame(ids, paste0("x", ids)))
  expect_equal(predictionMetrics(renamed), predictionMetrics(cv))
  expect_identical(renamed$mine, cv$mine)
  expect_error(cv$score, class = "modwalk_error_limit")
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
