slow_coexpression <- function(genes, values) {
  means <- apply(values, 2, tapply, rownames(values), mean, na.rm = TRUE)
  means <- means[rownames(means) %in% genes, , drop = FALSE]
  r <- suppressWarnings(cor(t(means), use = "pairwise.complete.obs"))
  mean(abs(r[upper.tri(r)]), na.rm = TRUE)
}

random_expression <- function(ids, samples) {
  matrix(rnorm(length(ids) * samples, 30), length(ids), dimnames = list(ids))
}

test_that("a constant gene is left out and reported", {
  values <- rbind(a = 1:3, b = 3:1, c = 5L)
  found <- quietly(
    coexpression(list(c("a", "b", "c"), c("a", "c", "z")), values)
  )
  expect_equal(found$score, c(1, NA))
  expect_identical(found$measured, 2:1)
  expect_identical(inputReport(found)[["constant genes left out"]], "c")
  expect_identical(inputReport(found)[["proteins without expression"]], "z")
})

test_that("scores equal plain R, with repeated rows and missing values", {
  set.seed(1)
  ids <- protein_ids(50)
  mods <- replicate(20, sample(ids, sample(6:15, 1)), simplify = FALSE)
  for (samples in c(5, 16, 37)) {
    values <- random_expression(c(ids[1:45], sample(ids, 15)), samples)
    values[1:3, -1] <- 7
    values[sample(length(values), length(values) / 8)] <- NA
    expect_equal(
      quietly(coexpression(mods, values))$score,
      vapply(mods, slow_coexpression, 1, values)
    )
  }
})

test_that("containers give what their matrix gives", {
  skip_if_not_installed("SummarizedExperiment")
  set.seed(2)
  values <- random_expression(letters, 6)
  score <- function(x) coexpression(list(letters[1:9]), x)$score
  expect_identical(quietly(score(as.data.frame(values))), score(values))
  expect_identical(score(Biobase::ExpressionSet(values)), score(values))
  expect_identical(
    score(SummarizedExperiment::SummarizedExperiment(values)), score(values)
  )
})

test_that("genes in columns, other ids and too few samples are errors", {
  values <- random_expression(letters, 6)
  mods <- list(letters[1:9])
  colnames(values) <- paste0("sample", 1:6)
  expect_error(coexpression(mods, t(values)), "genes in columns")
  colnames(values) <- NULL
  expect_error(coexpression(mods, t(values)), "columns")
  expect_error(coexpression(list(1:9), values), class = "modwalk_error_ids")
  expect_error(coexpression(mods, values[, 1:2]), "three")
  expect_identical(nrow(coexpression(list(), values)), 0L)
})

test_that("the background and the overlap are those of enumerated walks", {
  set.seed(3)
  net <- random_network(8, 5)
  values <- random_expression(nodeNames(net), 10)
  background <- coexpressionBackground(net, values, size = 3, walks = 5000)
  chance <- unlist(lapply(nodeNames(net), function(start) {
    exact_walks(step_chances(net), start, 3) / 8
  }))
  exact <- vapply(strsplit(names(chance), " "), slow_coexpression, 1, values)
  expect_lt(abs(mean(background$score) - sum(chance * exact)), 0.003)

  scores <- c(0.1, 0.2, 0.3, 0.4, 0.5, 0.3, NA)
  overlap <- overlapScore(scores, background, by = c(rep("a", 5), "b", "c"))
  expected <- c(sum(chance[exact > 0.2]), sum(chance[exact > 0.3]))
  expect_lt(max(abs(overlap[1:2] - expected)), 0.01)
  expect_identical(overlap[["c"]], NA_real_)
})

test_that("the depth of sequencing is not taken for co-expression", {
  withr::local_seed(8)
  means <- outer(rlnorm(600, 5), rep(c(0.5, 1, 2), 10))
  means[1:5, ] <- means[1:5, ] * rep(rlnorm(30), each = 5)
  counts <- matrix(rpois(length(means), means), 600)
  ids <- rownames(counts) <- protein_ids(600)
  mods <- list(together = ids[1:5], apart = ids[6:20])
  expect_message(scores <- coexpression(mods, counts), "logarithms: 30")
  expect_gt(scores$score[1], 0.9)
  expect_lt(scores$score[2], 0.25)
  as_given <- coexpression(mods, counts, transform = "none")$score[2]
  r <- abs(cor(t(counts[6:20, ])))
  expect_equal(as_given, mean(r[upper.tri(r)]), tolerance = 1e-5)
})

test_that("sparse counts, floors and empty samples make no co-expression", {
  withr::local_seed(9)
  draw <- function(others) {
    means <- outer(c(rep(60, 10), others), rlnorm(100, 0, 0.7))
    matrix(rpois(length(means), means), 600, dimnames = list(protein_ids(600)))
  }
  score <- function(counts) {
    quietly(coexpression(list(protein_ids(600)[1:6]), counts))$score
  }
  expect_lt(score(draw(rexp(590, 2))), 0.2)
  deep <- draw(rlnorm(590, 5))
  expect_lt(score(cbind(deep, 0L)), 0.2)
  deep[1:6, ] <- 20L
  expect_identical(score(deep), NA_real_)
  expect_error(score(deep[1:99, ]), "transform", class = "modwalk_error_input")
})

test_that("no single value, and no fraction, changes the transform", {
  withr::local_seed(10)
  means <- outer(rlnorm(600, 5), rlnorm(20))
  counts <- matrix(rpois(12000, means), 600, dimnames = list(protein_ids(600)))
  score <- function(x) quietly(coexpression(list(protein_ids(600)[1:9]), x))
  for (x in list(counts, log2(counts + 1))) {
    for (value in c(x[600, 1] + 0.5, -3, 1e6, NA)) {
      changed <- score(as.data.frame(replace(x, 600, value)))
      expect_equal(changed$score, score(x)$score, tolerance = 0.01)
    }
  }
  salmon <- counts * runif(12000, 0.999, 1.001)
  expect_equal(score(salmon)$score, score(counts)$score, tolerance = 0.01)
  network <- coexpression_network(salmon, rownames(salmon), new_control())
  expect_length(inputReport(network)[[transforms[["normalize"]]]], 20)
  for (x in list(counts %% 3, replace(counts, 1:5, -1))) {
    expect_error(score(x), "transform", class = "modwalk_error_input")
  }
})

test_that("data are transformed once, and compared only with their like", {
  withr::local_seed(11)
  x <- matrix(rpois(40, 90), 4, dimnames = list(letters[1:4]))
  expect_message(data <- ExpressionData(x, transform = "log"), "logarithms")
  expect_equal(data$values, log2(x + 1))
  expect_identical(quietly(ExpressionData(data)), data)
  expect_output(print(data), "4 rows, 10 samples")
  expect_error(ExpressionData(data, transform = "none"), "finished")
  expect_true(is_expression_source(data))
  net <- ProteinNetwork(data.frame(from = letters[1:3], to = letters[2:4]))
  scores <- quietly(coexpression(list(letters[1:2]), data))
  expect_equal(scores$score, abs(cor(t(data$values))[1, 2]), tolerance = 1e-5)
  walks <- quietly(coexpressionBackground(net, x, size = 2, transform = "none"))
  expect_error(overlapScore(scores, walks), "different\\s+transforms")
})
