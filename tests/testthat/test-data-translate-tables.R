result_tables <- function(net, ann, modules) {
  quietly(list(
    predictFunctions(net, ann, ScreenParam(modules = modules), known = TRUE),
    predictFunctions(net, ann, NeighborParam()),
    crossValidate(net, ann, MarkovParam(), folds = "loo"),
    predictionFeatures(net, ann, modules,
      holdout = nodeNames(net)[1], seed = 1
    ),
    annotationBias(net, ann, walks = 5, seed = 1),
    commWalker(modules, net, ann, walks = 5, seed = 1),
    enrichModules(modules, net, ann)
  ))
}

test_that("translating a result is like translating its inputs", {
  withr::local_seed(1)
  data <- planted_functions(3)
  ids <- nodeNames(data$net)
  mapping <- data.frame(ids, paste0("x", ids))
  inputs <- list(
    data$net, FunctionAnnotations(data$labels),
    ModuleSet(split(ids, rep(c("k", "l", "m"), each = 12)))
  )
  before <- do.call(result_tables, inputs)
  after <- do.call(result_tables, lapply(inputs, translateIds, mapping))
  recorded <- function(x) {
    x <- metadata(x)
    list(x$targets, x$unpredicted, x$parameters$holdout, as.list(x$modules))
  }
  for (i in seq_along(before)) {
    same <- setdiff(names(after[[i]]), "analysis")
    found <- translateIds(before[[i]], mapping)
    expect_equal(plain(found)[same], plain(after[[i]])[same])
    expect_identical(recorded(found), recorded(after[[i]]))
    frame <- translateIds(plain(before[[i]]), mapping)
    expect_equal(frame, plain(found), ignore_attr = "report")
    expect_identical(nrow(translateIds(plain(found)[0, ], mapping)), 0L)
  }
})

test_that("dropped and merged proteins leave no rows, and are reported", {
  ids <- protein_ids(72)
  mapping <- data.frame(
    old = c(ids[-1], ids[4]), new = c("both", "both", toupper(ids[-1:-3]), "Z")
  )
  found <- lapply(c(FALSE, TRUE), function(compact) {
    cv <- withr::with_seed(2, planted_validation(compact))
    expect_message(
      found <- translateIds(cv, mapping, ambiguous = "all"), "merged proteins"
    )
    expect_identical(
      inputReport(found)[["results of merged proteins dropped"]]$id, ids[2:3]
    )
    expect_setequal(found$protein, c(toupper(ids[-1:-3]), "Z"))
    expect_setequal(metadata(found)$targets, found$protein)
    expect_identical(
      found$score[found$protein == "Z"], cv$score[cv$protein == ids[4]]
    )
    predictionMetrics(found)
  })
  expect_equal(found[[1]], found[[2]])
})

test_that("lists of proteins name each new id once", {
  table <- data.frame(
    protein = "q", term = c("x", "y"), neighbors = c("c, a, b", "d"),
    module = c("m", NA), members = c("a|b|d|q", NA)
  )
  mapping <- data.frame(c("a", "b", "c", "q"), c("A", "A", "C", "Q"))
  found <- quietly(translateIds(table, mapping))
  expect_identical(found$neighbors, c("C, A", ""))
  expect_identical(found$members, c("A|Q", NA))
  expect_identical(inputReport(found)[["ids without a match dropped"]], "d")
  expect_error(
    translateIds(data.frame(module = "m", size = 3, tvalue = 1), mapping),
    "members",
    class = "modwalk_error_input"
  )
})
