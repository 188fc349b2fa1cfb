random_bins <- function(n, most = c(255, 255, 70, 9, 3, 1, 0, 255, 20, 5, 2)) {
  do.call(cbind, lapply(most, function(top) sample(0:top, n, TRUE)))
}

chance_of <- function(bins) {
  plogis((bins[, 1] - 150) / 40 + 2 * (bins[, 4] > 6) * bins[, 6])
}

test_that("the forest equals its trees grown in plain R", {
  set.seed(1)
  # More rows than go down a tree together.
  asked <- random_bins(8300)
  for (n in c(2, 11, 60, 300)) {
    examples <- random_bins(n)
    truth <- runif(n) < chance_of(examples)
    control <- new_control(2L, n)
    found <- core_forest(examples, truth, asked, 3, control)
    slow <- lapply(0:2, slow_tree, examples, truth, asked, control)
    expect_equal(found$score, mean_over_folds(slow, "score"), tolerance = 1e-6)
    expect_equal(found$gain, mean_over_folds(slow, "gain") * 3 / 2)
  }
})

test_that("the forest agrees with ranger as ranger does with itself", {
  skip_if_not_installed("ranger")
  set.seed(2)
  examples <- random_bins(1000)
  asked <- random_bins(500)
  colnames(examples) <- colnames(asked) <- feature_names
  truth <- runif(1000) < chance_of(examples)
  # ranger seeds a tree by a multiple of its seed, so small seeds share trees.
  peers <- lapply(c(1009, 2003), function(seed) {
    ranger::ranger(
      x = examples, y = factor(truth), num.trees = 200, probability = TRUE,
      importance = "impurity", num.threads = 1, seed = seed
    )
  })
  scores <- lapply(peers, function(peer) {
    predict(peer, asked, num.threads = 1)$predictions[, "TRUE"]
  })
  found <- core_forest(examples, truth, asked, 200, new_control())
  expect_lt(
    mean(abs(found$score - scores[[1]])),
    1.2 * mean(abs(scores[[2]] - scores[[1]]))
  )
  expect_equal(
    proportions(found$gain), proportions(peers[[1]]$variable.importance),
    tolerance = 0.05, ignore_attr = TRUE
  )
})

test_that("the most examples are counted rightly, and more are refused", {
  set.seed(3)
  expect_lte(most_training_pairs, 65535)
  alike <- matrix(0L, 65536, 11)
  truth <- runif(65536) < 0.9
  found <- core_forest(alike[-1, ], truth[-1], alike[1:2, ], 2, new_control())
  expect_equal(found$score, c(0.9, 0.9), tolerance = 0.01)
  expect_error(
    core_forest(alike, truth, alike[1:2, ], 2, new_control()),
    class = "modwalk_error_input"
  )
})

test_that("bins keep the order of values, and few values apart", {
  set.seed(4)
  bins_of <- function(x) {
    pairs <- setNames(rep(list(x), 11), feature_names)
    as.integer(bin_features(pairs, lapply(pairs, bin_edges))$count)
  }
  many <- sort(10^-rexp(5000, 0.1))
  expect_false(is.unsorted(bins_of(many)))
  expect_lte(max(table(bins_of(many))), 5000 / 120)
  few <- c(rep(1, 5000), 2:100)
  expect_identical(bins_of(few), as.integer(few) - 1L)
})

test_that("a sample, or a few terms, have the features of the whole table", {
  set.seed(5)
  net <- random_network(60)
  task <- quietly(prediction_task(net, random_annotations(net, 30), NULL, ""))
  labels <- task$labels
  control <- new_control(2L, 1L)
  modules <- ModuleSet(random_modules(net, 6, 6:20))
  context <- feature_context(modules, net, control)
  table_of <- function(labels, ...) {
    data.frame(candidate_features(context, labels, 1:60, ...))
  }
  whole <- table_of(labels, control)
  places <- function(part) {
    match(paste(part$protein, part$term), paste(whole$protein, whole$term))
  }

  samples <- lapply(1:40, function(seed) {
    table_of(labels, new_control(1L, seed), most = nrow(whole) %/% 2)
  })
  half <- samples[[1]]
  expect_equal(nrow(half), nrow(whole) %/% 2)
  expect_identical(as.list(half), as.list(whole[places(half), ]))
  drawn <- tabulate(unlist(lapply(samples, places)), nrow(whole)) / 40
  expect_lt(max(abs(tapply(drawn, whole$term, mean) - 0.5)), 0.2)

  labels$asked <- seq_len(labels$n_terms) %% 3L == 0L
  expect_identical(
    as.list(table_of(labels, control)), as.list(whole[whole$term %% 3L == 0L, ])
  )
})

test_that("a term's scores do not depend on what else is asked for", {
  set.seed(6)
  data <- planted_functions(5)
  scores <- function(...) {
    found <- plain(predictFunctions(
      data$net, FunctionAnnotations(data$labels), predictors()$forest, ...,
      known = TRUE, seed = 1
    ))
    as.list(found[found$term == "g1" & found$protein < "p0010", score_fields])
  }
  alone <- scores("g1", proteins = protein_ids(60)[1:9])
  expect_length(alone$score, 9L)
  expect_identical(alone, scores(c("g1", "g2", "a")))
})

test_that("pairs that are all true grow no forest", {
  net <- toy_network("a-b b-c a-c c-d")
  ann <- FunctionAnnotations(list(a = "x", b = "x", c = "x"))
  found <- quietly(predictFunctions(net, ann, predictors()$forest, "x"))
  expect_identical(found$protein, "d")
  expect_equal(found$score, (3 + 1) / (3 + 2))
  expect_null(metadata(found)$importance)
})

test_that("the default modules serve, even where none is found", {
  set.seed(7)
  data <- planted_functions(4)
  predict <- function(net, param) {
    ann <- FunctionAnnotations(data$labels)
    quietly(predictFunctions(net, ann, param, "g1", known = TRUE, seed = 1))
  }
  expect_identical(
    predict(data$net, ForestParam(trees = 5)),
    predict(data$net, ForestParam(MultiscaleParam(), 5))
  )
  found <- predict(random_network(48), ForestParam(trees = 5))
  expect_length(metadata(found)$modules, 0L)
  expect_gt(nrow(found), 5L)
  expect_identical(metadata(found)$importance[["module.p"]], 0)
})
