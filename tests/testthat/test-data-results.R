named_cliques <- function() {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  x$symbols <- setNames(sprintf("GENE%02d", seq_along(ids)), ids)
  x$net <- set_symbols(x$net, x$symbols)
  x$result <- quietly(commWalker(
    findModules(x$net, ModularityParam(), seed = 1), x$net, x$ann, seed = 1
  ))
  x
}

printed <- function(x) capture.output(print(x))

test_that("a result prints label, size, genes, decision and FDR, to fit", {
  result <- named_cliques()$result
  for (width in c(80, 120)) {
    withr::local_options(width = width)
    lines <- printed(result)
    expect_identical(lines[1], "6 modules: 6 accepted")
    expect_match(lines[2], "^ +label +size genes +decision +FDR$")
    expect_match(lines[3:8], "task \\d +8 GENE\\d\\d .* accepted")
    expect_lte(max(nchar(lines)), width)
    expect_false(any(grepl(paste0(result$module[1], "|network:"), lines)))
  }
  withr::local_options(width = 45)
  expect_match(printed(result)[5], "^ +GENE\\d\\d GENE.* [+]3$")
})

test_that("chosen and added columns are printed, and so is an empty table", {
  result <- named_cliques()$result
  expect_output(print(result[c("module", "se")]), result$module[1])
  result$mine <- "hello"
  expect_match(printed(result)[3], "hello$")
  expect_identical(printed(result[0, ])[1], "0 modules")
  expect_match(printed(rbind(result, result, result, result))[13], "14 more")
})

test_that("a list of genes is cut between names, and counts the rest", {
  expect_identical(fit_list(c("AAA", "BB", "C"), 8), "AAA BB C")
  expect_identical(fit_list(c("AAA", "BB", "CCCC"), 9), "AAA BB +1")
  expect_identical(fit_list(c("AAAAAA", "B"), 3), "AAAAAA +1")
  expect_identical(fit_list(NA_character_, 9), "")
})

test_that("every table has the symbols of its proteins, beside their ids", {
  x <- named_cliques()
  listed <- function(cells, gap = "|") {
    vapply(strsplit(cells, gap, fixed = TRUE), function(ids) {
      toString(sort(x$symbols[ids]))
    }, "")
  }
  genes <- nodeNames(x$net)[1:5]
  hits <- quietly(testModules(x$result, genes, x$net))
  for (table in list(x$result, hits, labelModules(x$result, x$net, x$ann))) {
    expect_identical(table$symbols, listed(table$members))
  }
  expect_identical(hits$hit.symbols[1], toString(x$symbols[genes]))
  expect_identical(hits$label[1], "task 1")
  ranked <- rankProteins(x$net, genes)
  expect_identical(ranked$neighbor.symbols, listed(ranked$neighbors, ", "))
  predicted <- quietly(
    predictFunctions(x$net, x$ann, NeighborParam(), known = TRUE)
  )
  for (table in list(ranked, predicted, annotationBias(x$net, x$ann))) {
    expect_identical(table$symbol, unname(x$symbols[table$protein]))
    expect_output(print(table), "GENE")
  }
})

test_that("all default modules are judged, and the decision says how", {
  withr::local_seed(1)
  data <- planted_functions()
  ids <- nodeNames(data$net)
  modules <- c(findModules(data$net), list(ids[1:3], ids[1:2], sample(ids, 40)))
  result <- quietly(
    commWalker(modules, data$net, FunctionAnnotations(data$labels))
  )
  expect_identical(result$decision == "not judged", result$size < 3)
  expect_identical(result$decision == "accepted", result$accepted)
  expect_identical(
    result$decision == "significant only", is_significant_only(result)
  )
})

test_that("a result counts the significant only, with a call to list them", {
  res <- plot_case(threshold = 0.02)$res
  only <- res$decision == "significant only"
  lines <- printed(res)
  expect_match(lines[1], sprintf("accepted, %d significant only", sum(only)))
  listed <- eval(str2lang(lines[length(lines)]))
  expect_identical(sum(listed$copies), sum(only))
  expect_setequal(listed$decision, "significant only")
  expect_match(printed(listed), "^Significant only [(]", all = FALSE)
  expect_false(any(grepl("distinctModules", printed(listed))))
  expect_false(any(grepl("ignificant only", printed(res[!only, ]))))
})

test_that("the first of several sources judges, and all of them label", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  broad <- FunctionAnnotations(data.frame(ids, rep(1:3, each = 16)))
  judge <- function(ann) quietly(commWalker(x$mods, x$net, ann, seed = 1))
  both <- judge(list(broad = broad, fine = x$ann))
  expect_identical(both$tvalue, judge(broad)$tvalue)
  expect_identical(both$label[1:6], paste("task", 1:6))
})
