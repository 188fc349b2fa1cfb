later_case <- function() {
  ontology <- data.frame(
    child = c("X", "Y", "Z", "X1"), parent = c("R", "R", "R", "X")
  )
  list(
    net = ComplexNetwork(list(A = letters[1:4], B = letters[4:8])),
    old = FunctionAnnotations(
      list(a = "X1", b = "X1", c = "X", e = "Y", f = "Y", g = "Z"), ontology
    ),
    later = list(a = "X1", c = "X1", d = "X1", g = "Y", elsewhere = "Y")
  )
}

validate_case <- function(case, later = case$later, ...) {
  suppressMessages(
    validateLater(case$net, case$old, later, NeighborParam(), ...)
  )
}

true_pairs <- function(x) paste(x$protein, x$term)[x$truth]

test_that("the truth is what was gained, and the scores are the listed ones", {
  case <- later_case()
  found <- validate_case(case)
  expect_identical(metadata(found)$targets, c("c", "d", "g"))
  expect_identical(true_pairs(found), c("c X1", "d X", "d X1", "g Y"))
  key <- paste(found$protein, found$term)
  expect_identical(key[found$known], c("c X", "g Z"))
  listed <- suppressMessages(predictFunctions(
    case$net, case$old, NeighborParam(), metadata(found)$terms, c("c", "d", "g")
  ))
  at <- match(paste(listed$protein, listed$term), key)
  expect_identical(found$score, replace(numeric(12), at, listed$score))
})

test_that("known pairs count neither way", {
  found <- validate_case(later_case())
  open <- as.data.frame(found)[!found$known, ]
  metrics <- predictionMetrics(found)
  mcc <- vapply(metrics$curve$threshold, function(least) {
    cor(open$score >= least, open$truth)
  }, 1)
  expect_equal(metrics$curve$mcc, mcc)
  expect_equal(predictionMetrics(as.data.frame(found))$curve$mcc, mcc)
  expect_equal(metrics$baseline$curve$precision, c(1 / 2, 4 / 8, 4 / 10))
  expect_equal(predictionMetrics(found, "term")$proteins, c(2, 3, 3, 2))
  expect_s3_class(plotPredictions(found), "ggplot")
})

test_that("later terms are read in the old ontology", {
  # Y has moved below Z, and X2 is new.
  moved <- data.frame(
    child = c("X", "Z", "Y", "X2"), parent = c("R", "R", "Z", "X")
  )
  later <- FunctionAnnotations(list(e = "Y", h = "Y", d = "X2"), moved)
  found <- validate_case(later_case(), later)
  expect_identical(true_pairs(found), c("d X", "h Y"))
})

test_that("a release that adds nothing is refused", {
  case <- later_case()
  expect_error(validate_case(case, case$old), "gained", class = "modwalk_error")
  expect_error(validate_case(case, 3), "later", class = "modwalk_error")
})

test_that("bands of scores give the share that is true", {
  cv <- data.frame(
    protein = letters[1:5], term = "X", score = c(0.9, 0.8, 0.2, 0.2, NA),
    truth = c(TRUE, FALSE, FALSE, FALSE, TRUE)
  )
  expect_equal(predictionMetrics(cv, "score"), data.frame(
    band = c("(0.1,0.3]", "(0.7,1]"), pairs = 2L, true = 0:1,
    score = c(0.2, 0.85), precision = c(0, 0.5)
  ))
  wide <- transform(cv, score = 10 * score)
  both <- predictionMetrics(list(a = cv, b = wide), "score")
  expect_equal(as.vector(tapply(both$pairs, both$method, sum)), c(4, 4))
})
