slow_auroc <- function(score, truth) {
  place <- match(score, sort(unique(score)), nomatch = 0L)
  mean(sign(outer(place[truth], place[!truth], "-")) + 1) / 2
}

test_that("each term's metrics follow the definitions", {
  withr::local_seed(1)
  for (values in list(-3:3, c(NA, -Inf, 0, 2, Inf), c(NA, rnorm(40)))) {
    x <- random_scores(30, 6, values)
    found <- predictionMetrics(x$table, by = "term")
    expect_setequal(found$term, colnames(x$truth))
    for (i in which(found$positives > 0L)) {
      score <- x$score[, found$term[i], drop = FALSE]
      truth <- x$truth[, found$term[i], drop = FALSE]
      slow <- slow_metrics(score, truth, 1)
      expect_equal(as.list(found[i, -1]), list(
        proteins = 30L, positives = sum(truth), scored = sum(!is.na(score)),
        auroc = slow_auroc(score, truth), auprc = slow$auprc, mcc = slow$mcc,
        fmax = max(2 / (1 / slow$curve$precision + 1 / slow$curve$recall))
      ))
    }
  }
})

test_that("terms without predictions or without two classes keep their rows", {
  cv <- data.frame(
    protein = c("a", "b"), term = rep(c("all", "none", "unscored"), each = 2),
    score = c(1, 2, 1, 2, NA, NA), truth = c(1, 1, 0, 0, 1, 0)
  )
  found <- predictionMetrics(cv, by = "term")
  expect_identical(found$auroc, c(NA, NA, 0.5))
  expect_identical(found$auprc, c(NA, NA, 0))
  expect_error(predictionMetrics(cv, "gene"), class = "modwalk_error_argument")
})

test_that("a compact table is measured as its rows are, without expanding", {
  cv <- withr::with_seed(1, planted_validation())
  compact <- withr::with_seed(1, planted_validation(compact = TRUE))
  found <- predictionMetrics(cv, by = "term")
  expect_equal(found$auroc, vapply(found$term, function(term) {
    slow_auroc(cv$score[cv$term == term], cv$truth[cv$term == term])
  }, 1, USE.NAMES = FALSE))
  withr::local_options(modwalk.memory = bytes_per_pair * (nrow(cv) - 1))
  expect_equal(predictionMetrics(compact, by = "term"), found)
  expect_error(predictionMetrics(cv, by = "term"), "rows to hold in memory")
})

test_that("tables are compared over the proteins that all have", {
  withr::local_seed(1)
  cv <- planted_validation()
  some <- cv[cv$protein %in% unique(cv$protein)[c(TRUE, FALSE)], ]
  expect_message(
    found <- predictionMetrics(list(all = cv, some = some), by = "term"),
    "that all tables have"
  )
  alone <- predictionMetrics(some, by = "term")
  expect_identical(found$method, rep(c("all", "some"), each = nrow(alone)))
  expect_equal(found[-1], rbind(alone, alone))
  rest <- cv[!cv$protein %in% some$protein, ]
  expect_error(
    predictionMetrics(list(some, rest), by = "term"), "no protein in common"
  )
})
