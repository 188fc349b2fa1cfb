report_of <- function(net, ann, ..., walks = 300) {
  file <- withr::local_tempfile(fileext = ".html")
  report <- suppressMessages(
    moduleReport(net, ann, file, ..., walks = walks, seed = 1)
  )
  report$html <- paste(readLines(file, encoding = "UTF-8"), collapse = "\n")
  json <- sub("(?s).*application/json\">(.*?)</script>.*", "\\1", report$html,
    perl = TRUE
  )
  c(report, list(data = jsonlite::fromJSON(json)))
}

test_that("the page holds what the separate calls give", {
  x <- clique_inputs()
  withr::local_seed(1)
  values <- matrix(rnorm(480), 48, dimnames = list(nodeNames(x$net), NULL))
  report <- report_of(x$net, x$ann, values, x$mods, labels = c(p01 = "ONE"))
  res <- commWalker(x$mods, x$net, x$ann, walks = 300, seed = 1)
  expect_identical(report$result$tvalue, res$tvalue)
  expect_identical(report$distinct$module, distinctModules(res)$module)
  expect_equal(report$data$tvalue, res$tvalue)
  expect_equal(report$data$coexpression, coexpression(x$mods, values)$score)
  expect_identical(report$data[["term"]], paste("task", c(1:6, 1)))
  expect_match(report$data$proteins[1], "^ONE, p02")
  expect_match(report$methods, "seed 1.*300 random walks.*10 samples")
  expect_false(grepl("(src|href)=\"(?!data:|#)", report$html, perl = TRUE))
})

test_that("the page says how modules were accepted, and follows that", {
  x <- clique_inputs()
  report <- report_of(x$net, x$ann, modules = x$mods, walks = NULL, fdr = 0)
  expect_match(report$methods, "10,000 random.*stopped early.*at most 0[.] ")
  expect_match(report$html, "accepts no module")
  expect_setequal(report$data$verdict, "Rejected as chance")
  expect_equal(report$data$fdr, report$result$FDR)
  report <- report_of(x$net, x$ann, modules = x$mods[1], fdr = NULL)
  expect_match(report$methods, "no test against chance")
  expect_false(grepl("early|Benjamini", report$methods))
  expect_true(report$data$accepted)
})

test_that("ids, labels and the title stay text", {
  ids <- c("<b>", "</script>", "{{data}}", "=SUM(A1)", sprintf("p%02d", 5:48))
  x <- clique_inputs(ids)
  mods <- list("<u>" = c(ids[1:8], "<em>"))
  report <- report_of(x$net, x$ann,
    modules = mods, title = "<i>", labels = c(p05 = "<s>")
  )
  expect_false(grepl("<(b|u|i|s|em)>", report$html))
  expect_match(report$data$proteins, "{{data}}", fixed = TRUE)
  expect_match(report$html, "&lt;em&gt;", fixed = TRUE)
  expect_match(
    report$data$proteins, "</script>, <b>, <em>, <s>, =SUM(A1)",
    fixed = TRUE
  )
})

test_that("a report needs no module in range, and no annotated one", {
  x <- clique_inputs()
  report <- report_of(x$net, x$ann, size = c(40, 45))
  expect_identical(nrow(report$result), 0L)
  expect_match(report$html, "No module could be judged")
  ann <- FunctionAnnotations(
    data.frame(protein = nodeNames(x$net)[9:48], term = c("a", "b"))
  )
  report <- report_of(x$net, ann, modules = x$mods[1])
  expect_match(report$data$note, "fewer than two annotated")
})

test_that("complexes and a similarity matrix can be reported on", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  net <- ComplexNetwork(c(as.list(x$mods), list(ids[seq(1, 48, by = 4)])))
  group <- setNames(rep(1:6, each = 8), ids)
  report <- report_of(net, outer(group, group, "==") + 0)
  expect_match(report$methods, "8 complexes.*13 runs.*similarity matrix")
  expect_gt(nrow(report$distinct), 0L)
  expect_null(report$data[["term"]])
})

test_that("bad arguments are refused, and the old page is kept", {
  x <- clique_inputs()
  file <- withr::local_tempfile(lines = "old")
  expect_error(moduleReport(x$net, x$ann, file, wlaks = 1), "wlaks")
  expect_error(moduleReport(x$net, x$ann, file, labels = "a"), "labels")
  expect_error(moduleReport(x$net, x$ann, tempdir()), "cannot be written")
  expect_identical(readLines(file), "old")
})

test_that("GO terms are shown by name, and the filters are stated", {
  x <- clique_inputs()
  terms <- rep(c("GO:0006281", "GO:0006412"), c(8, 40))
  ann <- FunctionAnnotations(data.frame(protein = nodeNames(x$net), terms))
  report <- report_of(x$net, ann, modules = x$mods[1])
  expect_identical(report$data[["term"]], "DNA repair")
  expect_match(report$methods, "namespace was BP; evidence codes")
})
