test_that("a label is the best shared term, if that is significant", {
  withr::local_seed(1)
  data <- planted_functions()
  ann <- FunctionAnnotations(data$labels)
  sets <- c(
    unname(as.list(findModules(data$net, ModularityParam()))),
    replicate(2010, sample(nodeNames(data$net), 6), simplify = FALSE)
  )
  tests <- quietly(enrichModules(sets, data$net, ann, adjust = "module"))
  shared <- tests[tests$count > 1, ]
  best <- shared$FDR[match(seq_along(sets), shared$module)]
  label <- function(...) quietly(labelModules(sets, data$net, ann, ...))
  expect_identical(label(max.fdr = 1)$FDR, best)
  labels <- label()
  expect_identical(labels$FDR, replace(best, best > 0.05, NA))
  expect_identical(is.na(labels$name), is.na(labels$FDR))
  expect_setequal(is.na(labels$term[!is.na(best)]), c(TRUE, FALSE))
})

test_that("too few walks for a low rate do not cost a module its label", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  ann <- FunctionAnnotations(data.frame(
    protein = ids, term = c(rep(1:6, each = 8), ids, paste(ids, "again"))
  ))
  labels <- labelModules(
    list(ids[1:8], ids[c(1, 2, 9, 10, 17, 18)]), x$net, ann,
    background = "local", walks = 80, seed = 1
  )
  expect_identical(labels$term, c("1", NA))
  expect_gt(labels$FDR[1], 0.05)
})

test_that("a gene set goes by its id", {
  x <- clique_inputs()
  tasks <- paste("task", 1:6)
  expect_identical(labelModules(x$mods[1:6], x$net, x$ann)$name, tasks)
  expect_setequal(enrichModules(x$mods, x$net, x$ann)$name, tasks)
  found <- quietly(predictFunctions(x$net, x$ann, known = TRUE, top = 1))
  expect_setequal(as.character(found$name), tasks)
})
