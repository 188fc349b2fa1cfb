test_that("all 11 features equal their definitions", {
  for (seed in 1:6) {
    set.seed(seed)
    net <- if (seed %% 3) random_network(25) else random_complexes(25, 12, 8)
    ann <- random_annotations(net, 12)
    closed <- as.list(ann)
    modules <- if (seed %% 2) {
      unname(split(nodeNames(net), sample(3, 25, TRUE)))
    } else {
      random_modules(net, 5, 6:12)
    }
    terms <- paste0("t", 3:12)
    holdout <- sample(names(ann), 2)
    found <- plain(quietly(predictionFeatures(
      net, ann, modules, terms,
      folds = 4, holdout = holdout, seed = seed
    )))
    visible <- closed[setdiff(names(closed), holdout)]
    cv <- quietly(crossValidate(
      net, ann[names(visible)], NeighborParam(),
      folds = 4, seed = seed
    ))
    fold <- setNames(cv$fold, cv$protein)
    slow <- do.call(rbind, lapply(nodeNames(net), function(protein) {
      hidden <- names(which(fold == fold[protein]))
      shown <- visible[setdiff(names(visible), hidden)]
      slow_features(protein, net, shown, modules, paste0("t", 2:12))
    }))
    slow <- data.frame(slow[slow$term %in% terms, ], row.names = NULL)
    expect_equal(found[names(slow)], slow)
    expect_identical(found$fold, unname(fold[found$protein]))
    truth <- mapply(`%in%`, found$term, closed[found$protein])
    truth[!found$protein %in% names(closed)] <- NA
    expect_identical(found$truth, unname(truth))
  }
})

test_that("a holdout's labels shape no feature", {
  set.seed(1)
  data <- planted_functions(4)
  holdout <- names(data$labels)[c(1, 20)]
  features <- function(labels) {
    plain(predictionFeatures(
      data$net, FunctionAnnotations(labels), ModularityParam(),
      holdout = holdout, seed = 1
    ))
  }
  before <- features(data$labels)
  after <- features(replace(data$labels, holdout, list("g3", "g4")))
  expect_identical(before[names(before) != "truth"], after[-14])
  expect_false(identical(before$truth, after$truth))
})
