report_of <- function(net, ann, ..., walks = 300) {
  file <- withr::local_tempfile(fileext = ".html")
  report <- suppressMessages(
    moduleReport(net, ann, file, ..., walks = walks, seed = 1)
  )
  report$html <- paste(readLines(file, encoding = "UTF-8"), collapse = "\n")
  json <- sub("(?s).*application/json\">(.*?)</script>.*", "\\1", report$html,
    perl = TRUE
  )
  page <- jsonlite::fromJSON(json)
  contrasts <- jsonlite::fromJSON(json, simplifyDataFrame = FALSE)$contrasts
  c(report, list(data = page$modules, page = page, contrasts = contrasts))
}

# The ids that a module's members or edges refer to.
ids_in <- function(report, text) {
  report$page$proteins$id[as.integer(strsplit(text, " ")[[1L]]) + 1L]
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
  expect_identical(report$page$proteins$label[1:2], c("ONE", "p02"))
  expect_setequal(ids_in(report, report$data$members[7]), x$mods[[7]])
  expect_match(report$methods, "seed 1.*300 random walks.*10 samples")
  expect_false(grepl("(src|href)=\"(?!data:|#)", report$html, perl = TRUE))
})

test_that("the page says how modules were accepted, and follows that", {
  x <- clique_inputs()
  report <- report_of(x$net, x$ann, modules = x$mods, walks = NULL, fdr = 0)
  expect_match(report$methods, "10,000 random.*stopped early.*at most 0[.] ")
  expect_match(report$html, "accepts no module")
  expect_setequal(report$data$verdict, "Rejected as chance")
  expect_setequal(report$data$decision, "Rejected")
  expect_setequal(report$data$reason, "beats nearby walks, but not chance")
  expect_equal(report$data$fdr, report$result$FDR)
  report <- report_of(x$net, x$ann, modules = x$mods[1], fdr = NULL)
  expect_match(report$methods, "no test against chance")
  expect_false(grepl("early|Benjamini", report$methods))
  expect_identical(report$data$decision, "Accepted")
  expect_identical(report$data$reason, "beats nearby walks")
})

test_that("the page lists the distinct modules that are significant only", {
  x <- clique_inputs()
  report <- report_of(x$net, x$ann, modules = x$mods, threshold = 0)
  listed <- distinctModules(report$result, among = "significant only")
  expect_identical(report$significant.only$module, listed$module)
  expect_identical(
    report$data$module[order(report$data$significantRank, na.last = NA)],
    listed$module
  )
  expect_match(report$html, "The list has 6 of the 7, without near-copies")
  expect_setequal(report$data$reason, "beats chance, but not nearby walks")
})

test_that("ids, labels and the title stay text", {
  ids <- c("<b>", "</script>", "{{data}}", "=SUM(A1)", sprintf("p%02d", 5:48))
  x <- clique_inputs(ids)
  mods <- list("<u>" = c(ids[1:8], "<em>"))
  report <- report_of(x$net, x$ann,
    modules = mods, title = "<i>", labels = c(p05 = "<s>")
  )
  expect_false(grepl("<(b|u|i|s|em)>", report$html))
  expect_match(report$html, "&lt;em&gt;", fixed = TRUE)
  expect_setequal(ids_in(report, report$data$members), mods[[1]])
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
  expect_match(report$data$reason, "fewer than two annotated")
})

test_that("complexes and a similarity matrix can be reported on", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  net <- ComplexNetwork(c(as.list(x$mods), list(ids[seq(1, 48, by = 4)])))
  group <- setNames(rep(1:6, each = 8), ids)
  report <- report_of(net, outer(group, group, "==") + 0)
  expect_match(report$methods, "8 complexes.*1 run.*similarity matrix")
  expect_gt(nrow(report$distinct), 0L)
  expect_null(report$data[["term"]])
})

test_that("bad arguments are refused, and the old page is kept", {
  x <- clique_inputs()
  file <- withr::local_tempfile(lines = "old")
  expect_error(moduleReport(x$net, x$ann, file, wlaks = 1), "wlaks")
  expect_error(moduleReport(x$net, x$ann, file, labels = "a"), "labels")
  expect_error(moduleReport(x$net, x$ann, file, universe = "p01"), "genes")
  expect_error(moduleReport(x$net, x$ann, file, genes = list(1)), "genes")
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

test_that("each accepted module has its own places, edges and terms", {
  x <- clique_inputs()
  mods <- c(as.list(x$mods)[1:6], list(x$mods[[1]][-1], x$mods[[2]]))
  report <- report_of(x$net, x$ann, modules = unname(mods))
  expect_true(all(report$result$accepted))
  expect_identical(report$data$drawing, c(0:6, 1L))
  terms <- report$page$terms
  for (i in seq_along(mods)) {
    drawing <- report$page$drawings[report$data$drawing[i] + 1L, ]
    ends <- matrix(ids_in(report, drawing$edges), 2L)
    expect_setequal(
      apply(ends, 2L, function(pair) toString(sort(pair))),
      utils::combn(sort(mods[[i]]), 2L, toString)
    )
    places <- matrix(scan(text = drawing$places, quiet = TRUE), 3L)
    at <- module_positions(x$net, sort(match(mods[[i]], nodeNames(x$net))))
    expect_equal(places[2:3, ], round(1000 * rbind(at$x, at$y)))
    own <- terms$drawing == report$data$drawing[i]
    expect_identical(terms$id[own], report$data$termId[i])
    expect_setequal(ids_in(report, terms$proteins[own]), mods[[i]])
  }
})

test_that("each contrast has its own hits, modules and linkers", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  genes <- list(early = ids[1:7], late = ids[17:23])
  report <- report_of(x$net, x$ann, modules = x$mods[1:6], genes = genes)
  expect_identical(report$tests$FDR, testModules(x$mods[1:6], genes, x$net)$FDR)
  expect_match(report$methods, "modules and contrasts together.*Linkers were")
  for (i in 1:2) {
    shown <- report$contrasts[[i]]
    expect_identical(shown$name, names(genes)[i])
    expect_identical(ids[shown$hit == 1L], genes[[i]])
    expect_identical(which(shown$modules$hitRank == 1L), c(1L, 3L)[i])
    connected <- connectHits(x$net, genes[[i]])
    expect_identical(report$linkers[[i]]$FDR, connected$FDR)
    expect_identical(ids[shown$linkers$protein[1] + 1L], ids[c(8, 24)[i]])
    expect_setequal(ids_in(report, shown$linkers$partners[1]), genes[[i]])
  }
})

test_that("contrasts may have one hit or none, in a network of complexes", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  net <- ComplexNetwork(c(as.list(x$mods), list(ids[seq(1, 48, by = 4)])))
  calls <- cbind(many = 1:48 <= 7, one = 1:48 == 20, none = FALSE)
  rownames(calls) <- ids
  report <- report_of(net, x$ann, modules = x$mods, genes = calls)
  hits <- vapply(report$contrasts, function(shown) sum(shown$hit), 1L)
  expect_identical(hits, c(7L, 1L, 0L))
  expect_identical(report$linkers$many$protein[1], ids[8])
  expect_match(report$contrasts[[3]]$linkers$lead, "no hits")
})

test_that("the methods name the network's source and the default tests", {
  x <- clique_inputs()
  x$net@report$source <- "STRING 12.0"
  report <- report_of(x$net, list(first = x$ann, second = x$ann))
  expect_match(report$methods, paste0(
    "source was STRING 12.0[.] .*rewired copies.*above 0.05 were dropped[.] .*",
    "stratum of degree.*F1 score.*2 sources [(]first, second[)]"
  ))
  expect_false(grepl("Network: source", report$html))
})

test_that("hit modules are those of testModules(), whatever their size", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  report <- report_of(x$net, x$ann,
    modules = x$mods, genes = ids[17:24], universe = ids[1:40], size = c(9, 35)
  )
  tests <- testModules(x$mods, ids[17:24], x$net, ids[1:40])
  shown <- report$contrasts[[1]]
  expect_identical(report$tests$FDR, tests$FDR)
  expect_identical(report$hits$module, tests$module[1])
  expect_identical(report$hits$term.name, "task 3")
  expect_identical(which(shown$modules$hitRank == 1L), 3L)
  expect_equal(shown$modules$hitFdr[3], tests$FDR[1])
  expect_identical(which(shown$hit == 1L), 17:24)
  expect_null(report$contrasts[[1]]$value)
  expect_match(report$methods, "8 hit genes, in a universe of 40 genes")
  found <- report_of(x$net, x$ann, genes = ids[17:24], size = c(40, 45))
  expect_identical(found$hits$count[1], 8L)
})

test_that("values colour the proteins, and a side is followed", {
  x <- clique_inputs()
  change <- setNames(c(-(11:18), 1:40 %% 8 / 10), nodeNames(x$net))
  report <- report_of(x$net, x$ann, modules = x$mods, genes = change)
  expect_equal(report$contrasts[[1]]$value, unname(change))
  expect_identical(nrow(report$hits), 1L)
  report <- report_of(x$net, x$ann,
    modules = x$mods, genes = change, alternative = "greater"
  )
  expect_identical(nrow(report$hits), 0L)
  expect_match(report$html, "No module is hit more than by chance")
  expect_match(report$methods, "one-sided, upwards")
  tests <- data.frame(gene = names(change), p = 2 * pnorm(-abs(change)))
  report <- report_of(x$net, x$ann, modules = x$mods, genes = tests)
  expect_null(report$contrasts[[1]]$value)
  expect_identical(nrow(report$hits), 1L)
})
