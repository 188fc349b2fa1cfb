# Each protein has most of the six terms of one of ten families, which the
# network knows nothing of.
planted_families <- function(n = 600) {
  ids <- protein_ids(n)
  pairs <- data.frame(
    protein = rep(ids, each = 6),
    term = paste0(rep(sample(letters[1:10], n, TRUE), each = 6), 1:6)
  )
  edges <- data.frame(rep(ids, 3), sample(ids, 3 * n, TRUE))
  list(
    net = quietly(ProteinNetwork(edges)),
    pairs = pairs[runif(nrow(pairs)) < 0.7, ]
  )
}

predict_pairs <- function(net, pairs, ..., known = FALSE, num.threads = 2L) {
  quietly(predictFunctions(
    net, FunctionAnnotations(pairs), EnsembleParam(1, ...), unique(pairs$term),
    known = known, num.threads = num.threads, seed = 1
  ))
}

is_among <- function(found, pairs) {
  paste(found$protein, found$term) %in% paste(pairs$protein, pairs$term)
}

test_that("own terms find the missing ones, as often as the scores say", {
  set.seed(1)
  data <- planted_families()
  kept <- data$pairs[runif(nrow(data$pairs)) > 0.2, ]
  best <- function(...) {
    found <- predict_pairs(data$net, kept, ...)
    found <- found[order(-found$score)[1:1000], ]
    c(score = mean(found$score), hits = mean(is_among(found, data$pairs)))
  }
  with <- best()
  expect_gt(with[["hits"]], 0.25)
  expect_lt(abs(with[["score"]] - with[["hits"]]), 0.1)
  expect_lt(best(own.terms = FALSE)[["hits"]], 0.05)
  expect_gt(best(missing = 0.5)[["score"]], with[["score"]] + 0.1)
})

test_that("terms that are dealt at random give nothing away", {
  set.seed(2)
  data <- planted_families()
  pairs <- unique(transform(data$pairs, term = sample(term)))
  kept <- pairs[runif(nrow(pairs)) > 0.2, ]
  found <- predict_pairs(data$net, kept)
  found <- found[found$protein %in% kept$protein, ]
  hit <- is_among(found, pairs)
  expect_lt(mean(hit[order(-found$score)[1:2000]]), 2 * mean(hit))
  expect_lt(max(found$score), 0.15)
})

test_that("own terms change no score of a protein that has none", {
  set.seed(3)
  data <- planted_families(300)
  bare <- protein_ids(300)[1:20]
  kept <- data$pairs[!data$pairs$protein %in% bare, ]
  with <- plain(predict_pairs(data$net, kept))
  without <- plain(predict_pairs(data$net, kept, own.terms = FALSE))
  scores <- function(found) found$score[found$protein %in% bare]
  expect_length(scores(with), 20 * 60)
  expect_identical(scores(with), scores(without))
  expect_identical(plain(predict_pairs(data$net, kept, num.threads = 1L)), with)
})

test_that("cross-validation hides a protein's terms from this source too", {
  set.seed(4)
  data <- planted_families(200)
  validate <- function(...) {
    quietly(crossValidate(data$net, FunctionAnnotations(data$pairs),
      EnsembleParam(1, ..., unannotated = "negative"),
      folds = 2, seed = 1
    ))$score
  }
  expect_identical(validate(), validate(own.terms = FALSE))
})

test_that("gene lists shade into annotations, and the choice is named", {
  context <- list(related = list(start = 0:100))
  share <- function(covered, ..., child = NULL) {
    ontology <- FunctionAnnotations(list(a = "x"), child)@ontology
    labels <- list(annotated = 1:100 <= covered, ontology = ontology)
    negative_share(EnsembleParam(...), labels, context)
  }
  expect_equal(vapply(c(10, 40, 55, 70, 100), share, 1), c(1, 1, 0.5, 0, 0))
  expect_identical(share(10, unannotated = "unknown"), 0)
  expect_identical(share(90, unannotated = "negative"), 1)
  expect_identical(share(10, child = data.frame(child = "x", parent = "y")), 0)
  set.seed(5)
  data <- planted_families(100)
  ann <- quietly(FunctionAnnotations(data$pairs[1:60, ]))
  said <- capture_messages(predictFunctions(data$net, ann, EnsembleParam(1)))
  expect_match(said, "gene lists, so 100%", all = FALSE)
})

test_that("the settings are checked", {
  expect_error(EnsembleParam(own.terms = NA), "own.terms")
  expect_error(EnsembleParam(missing = 1), "missing")
  expect_error(EnsembleParam(unannotated = "none"), "unannotated")
})

test_that("own terms vote even if a filter leaves them out", {
  set.seed(6)
  data <- planted_families()
  family <- substr(data$pairs$term, 1, 1)
  common <- unique(data.frame(protein = data$pairs$protein, term = family))
  kept <- common[runif(nrow(common)) > 0.5, ]
  # Two families make one term, which alone passes the filter.
  merged <- function(x) transform(x, term = chartr("bdfhj", "acegi", term))
  sparse <- data$pairs[runif(nrow(data$pairs)) > 0.4, ]
  found <- quietly(predictFunctions(
    data$net, FunctionAnnotations(rbind(sparse, merged(kept))),
    EnsembleParam(1), TermFilter(proteins = c(45, 600)), top = 1, seed = 1
  ))
  found <- found[!found$protein %in% kept$protein, ]
  expect_gt(mean(is_among(found, merged(common))), 0.7)
})
