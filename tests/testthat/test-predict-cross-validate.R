test_that("leave-one-out scores each protein as if it alone were hidden", {
  set.seed(1)
  net <- random_network(25)
  ann <- random_annotations(net, 12)
  for (param in Filter(hides_own_labels, predictors())) {
    cv <- quietly(crossValidate(net, ann, param, folds = "loo", seed = 1))
    slow <- do.call(rbind, lapply(sort(names(ann)), function(protein) {
      plain(quietly(predictFunctions(
        net, ann[setdiff(names(ann), protein)], param, metadata(cv)$terms,
        proteins = protein, seed = 1
      )))
    }))
    slow <- slow[order(slow$protein, slow$term, method = "radix"), ]
    expect_gt(nrow(slow), 20)
    expect_identical(
      as.list(plain(cv)[cv$score > 0, score_fields]),
      as.list(slow[score_fields])
    )
    expect_identical(cv$fold, match(cv$protein, metadata(cv)$targets))
  }
})

test_that("a held-out protein's labels change none of its fold's scores", {
  set.seed(2)
  data <- planted_functions(5)
  changed <- replace(data$labels, "p0007", list(c("g2", "g3", "b")))
  for (param in predictors()) {
    runs <- lapply(list(data$labels, changed), function(labels) {
      ann <- FunctionAnnotations(labels)
      cv <- plain(crossValidate(data$net, ann, param, folds = 3, seed = 1))
      cv$same <- cv$fold == cv$fold[match("p0007", cv$protein)]
      scored <- cv[cv$score > 0, ]
      lapply(split(scored[score_fields], scored$same), as.list)
    })
    expect_true("p0007" %in% runs[[1]][["TRUE"]]$protein)
    expect_identical(runs[[1]][["TRUE"]], runs[[2]][["TRUE"]])
    expect_false(identical(runs[[1]][["FALSE"]], runs[[2]][["FALSE"]]))
  }
})

test_that("methods beat the baseline on true labels, and not on shuffled", {
  set.seed(3)
  data <- planted_functions(20)
  shuffled <- setNames(data$labels, sample(names(data$labels)))
  gain <- function(labels, param) {
    ann <- FunctionAnnotations(labels)
    cv <- crossValidate(data$net, ann, param, folds = 3, seed = 1)
    metrics <- predictionMetrics(cv)
    metrics$auprc - metrics$baseline$auprc
  }
  for (param in predictors()) {
    expect_gt(gain(data$labels, param), 0.1)
    expect_lt(gain(shuffled, param), 0.03)
  }
})

test_that("the table has every pair once, in balanced folds", {
  set.seed(4)
  net <- random_network(50, 10)
  ann <- random_annotations(net)
  cv <- quietly(crossValidate(net, ann, NeighborParam(), folds = 7))
  true <- stack(lapply(as.list(ann), setdiff, "t1"))
  pairs <- paste(cv$protein, cv$term)
  expect_setequal(pairs[cv$truth], paste(true$ind, true$values))
  expect_identical(anyDuplicated(pairs), 0L)
  expect_equal(nrow(cv), prod(lengths(metadata(cv)[c("targets", "terms")])))
  expect_setequal(table(cv$fold[!duplicated(cv$protein)]), 5:6)
  expect_setequal(metadata(cv)$targets, names(ann))
  expect_named(metadata(cv)$information, metadata(cv)$terms)
})

test_that("a seed fixes the result, whatever the threads and workers", {
  skip_on_os("windows")
  set.seed(5)
  data <- planted_functions(3)
  ann <- FunctionAnnotations(data$labels)
  workers <- BiocParallel::MulticoreParam(2)
  for (param in predictors()) {
    run <- function(fun, ...) fun(data$net, ann, param, seed = 9, ...)
    state <- .Random.seed
    cv <- run(crossValidate, folds = 3, num.threads = 1)
    expect_identical(.Random.seed, state)
    expect_identical(cv, run(crossValidate, folds = 3, BPPARAM = workers))
    expect_identical(
      run(predictFunctions, num.threads = 1),
      run(predictFunctions, BPPARAM = workers)
    )
  }
})

test_that("a forest leaves one out by a fold for each protein", {
  set.seed(6)
  net <- random_network(12)
  ann <- random_annotations(net, 8, share = 1)
  cv <- crossValidate(net, ann, predictors()$forest, folds = Inf)
  expect_identical(cv$fold, match(cv$protein, nodeNames(net)))
  expect_named(metadata(cv)$importance, feature_names)
  expect_equal(sum(metadata(cv)$importance), 1, tolerance = 1e-4)
})

test_that("folds are checked", {
  net <- toy_network("a-b b-c")
  ann <- FunctionAnnotations(list(a = "x", b = "x", c = "y"))
  for (folds in list(1, 2.5, NA, "all", 2:3)) {
    expect_error(
      crossValidate(net, ann, MarkovParam(), folds = folds),
      class = "modwalk_error_argument"
    )
  }
  expect_error(
    quietly(crossValidate(net, ann["a"], MarkovParam())), "two annotated"
  )
})

test_that("the counting methods come near the paper's Table 2", {
  data <- gavin_funcat()
  run <- function(param) {
    quietly(crossValidate(
      data$net, data$ann, param, TermFilter(depth = 3),
      folds = "loo", seed = 1
    ))
  }
  cv <- run(NeighborParam())
  expect_equal(mean(cv$score[cv$truth] > 0), 0.774, tolerance = 0.02)
  neighbor <- predictionMetrics(cv)
  expect_equal(neighbor$auprc, 0.185, tolerance = 0.1)
  expect_equal(neighbor$mcc, 0.321, tolerance = 0.1)
  markov <- predictionMetrics(run(MarkovParam()))
  expect_equal(markov$mcc, 0.406, tolerance = 0.1)
  screened <- predictionMetrics(run(ScreenParam(modules = ModularityParam())))
  expect_gt(screened$mcc, neighbor$mcc)
})
