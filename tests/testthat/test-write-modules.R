extensions <- c(".tsv", ".csv", ".gmt", ".graphml", ".tsv.gz", ".gmt.gz")

round_trip <- function(mods, extension, net = ring_network(awkward_ids)) {
  file <- withr::local_tempfile(fileext = extension)
  suppressMessages(readModules(writeModules(mods, file, net)))
}

test_that("awkward ids, names and scores come back from every format", {
  skip_if_not_installed("xml2")
  withr::local_seed(1)
  for (n in c(1, 1, 2, 2, 3, 5, 8, 27)) {
    members <- lapply(sample(0:4, n, TRUE), sample, x = awkward_ids)
    mods <- ModuleSet(setNames(members, sample(awkward_ids, n)))
    mcols(mods)$score <- c(rnorm(n - 1), -1 / 3)
    mcols(mods)$text <- sample(awkward_ids, n)
    for (extension in extensions) {
      back <- round_trip(mods, extension)
      expect_identical(as.list(back), as.list(mods), info = extension)
      expect_identical(mcols(back)$score, mcols(mods)$score)
      expect_identical(mcols(back)$text, mcols(mods)$text)
    }
  }
})

test_that("repeated modules and ids that look like lists come back", {
  mods <- ModuleSet(list(a = c("PIP1;2", "a,b"), b = "a,b", "PIP1;2"))
  mods <- mods[c(1, 2, 1, 3)]
  for (extension in extensions[1:3]) {
    expect_identical(as.list(round_trip(mods, extension)), as.list(mods))
  }
})

test_that("no cell of a table starts a formula", {
  mods <- ModuleSet(setNames(as.list(awkward_ids), rev(awkward_ids)))
  file <- writeModules(mods, withr::local_tempfile(fileext = ".csv"))
  cells <- utils::read.csv(file, colClasses = "character")
  expect_identical(dim(cells), c(length(mods), 2L))
  expect_false(any(grepl("^[-=+@]", unlist(cells))))
})

test_that("a judged table keeps its rows and scores everywhere", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("GSEABase")
  x <- clique_inputs()
  res <- commWalker(x$mods, x$net, x$ann, walks = 300, seed = 1)[c(7, 1, 3), ]
  for (extension in extensions[1:3]) {
    back <- round_trip(res, extension)
    expect_named(back, names(x$mods)[c(7, 1, 3)])
    expect_identical(mcols(back)$tvalue, res$tvalue)
    expect_identical(mcols(back)$verdict, res$verdict)
  }
  graph <- asIgraph(x$net, res)
  expect_identical(igraph::V(graph)$modules[[1]], names(x$mods)[c(7, 1)])
  expect_identical(igraph::V(graph)$tvalue[1], min(res$tvalue[1:2]))
  expect_identical(igraph::graph_attr(graph, "modules")$tvalue, res$tvalue)
  sets <- asGeneSets(res)
  expect_identical(GSEABase::geneIds(sets), as.list(back))
  expect_match(GSEABase::description(sets[[1]]), "tvalue=0.", fixed = TRUE)
})

test_that("igraph reads the GraphML", {
  skip_if_not(l10n_info()[["UTF-8"]], "igraph reads UTF-8 in such locales only")
  skip_if_not_installed("igraph")
  net <- ring_network(awkward_ids)
  mods <- ModuleSet(list("<i>" = c("<b>", "NA"), "=1" = "<b>"))
  mcols(mods)$tvalue <- c(0.5, 0.25)
  file <- writeModules(mods, withr::local_tempfile(fileext = ".graphml"), net)
  graph <- igraph::read_graph(file, "graphml")
  expect_identical(igraph::V(graph)$name, nodeNames(net))
  expect_identical(
    igraph::as_edgelist(graph), igraph::as_edgelist(asIgraph(net))
  )
  expect_identical(igraph::V(graph)["<b>"]$modules, "<i>|=1")
  expect_identical(igraph::V(graph)["<b>"]$tvalue, 0.25)
})

test_that("a write that fails leaves the old file and no draft", {
  folder <- withr::local_tempdir()
  file <- file.path(folder, "old.graphml")
  writeLines("old", file)
  expect_error(writeModules(list("a"), file), "network")
  expect_error(write_whole(1, file), class = "modwalk_error_file")
  expect_identical(readLines(file), "old")
  expect_identical(dir(folder, all.files = TRUE, no.. = TRUE), "old.graphml")
  expect_error(writeModules(list("a"), file.path(file, "x")), "cannot be")
  expect_error(writeModules(list("a"), paste0(file, ".doc")), "extension")
})

test_that("a table and a graph may have no modules", {
  skip_if_not_installed("xml2")
  expect_length(round_trip(ModuleSet(), ".tsv"), 0L)
  expect_length(round_trip(ModuleSet(), ".graphml"), 0L)
})

test_that("CSV keeps ids from becoming dates and numbers", {
  ids <- c("007", "MARCH1", "SEPT2", "2310009E13", "7157", "MARCHF1")
  mods <- ModuleSet(list("10.10" = ids))
  csv <- writeModules(mods, tempfile(fileext = ".csv"))
  expect_identical(
    readLines(csv)[-1], paste0("'10.10,", rep(c("'", ""), c(4, 2)), ids)
  )
  expect_identical(as.list(readModules(csv)), as.list(mods))
  tsv <- writeModules(mods, tempfile(fileext = ".tsv"))
  expect_identical(readLines(tsv)[-1], paste0("10.10\t", ids))
})

test_that("a GMT without modules is read back", {
  file <- writeModules(ModuleSet(), tempfile(fileext = ".gmt"))
  expect_message(mods <- readModules(file), "empty")
  expect_length(mods, 0L)
})
