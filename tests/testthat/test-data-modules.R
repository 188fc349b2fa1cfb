test_that("lists, labels and tables give the same modules", {
  expected <- list(x = c("a", "b"), y = "c")
  labels <- c(a = "x", b = "x", c = "y")
  table <- data.frame(protein = names(labels), module = labels)
  for (x in list(expected, labels, table, IRanges::CharacterList(expected))) {
    expect_identical(as.list(ModuleSet(x)), expected)
  }
  expect_identical(
    given_sets(ModuleSet(list(factor(c("b", "a")), 1e5, NULL))),
    list(c("b", "a"), "100000", character())
  )
})

test_that("communities and gene sets are taken as they are", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("GSEABase")
  found <- igraph::cluster_louvain(asIgraph(toy_network("a-b c-d")))
  expect_identical(
    unname(as.list(ModuleSet(found))), list(c("a", "b"), c("c", "d"))
  )
  sets <- GSEABase::GeneSetCollection(
    GSEABase::GeneSet(c("a", "b"), setName = "s")
  )
  expect_identical(as.list(ModuleSet(sets)), list(s = c("a", "b")))
})

test_that("c(), [ and unique() keep the class and the records", {
  net <- toy_network("a-b b-c c-a d-e e-f f-d c-d")
  both <- c(
    findModules(net, ModularityParam()), findModules(net, PottsParam(0.5)),
    quietly(ModuleSet(list(c("f", "e", "d", "d"), "a")))
  )
  expect_s4_class(both[2:3], "ModuleSet")
  expect_identical(runSummary(both)$method, c("modularity", "potts"))
  expect_identical(
    mcols(unique(both))$method, c("modularity", "modularity", NA)
  )
  expect_identical(as.list(base::unique(both)), as.list(both[c(1, 2, 6)]))
  expect_output(show(both), "6 modules")
  expect_output(show(unique(both[0])), "0 modules")
})

test_that("a list's long forms give the list back", {
  expected <- list(x = c("a", "b"), y = "c")
  mods <- ModuleSet(expected)
  tables <- list(
    as.data.frame(mods), stack(mods), utils::stack(expected),
    data.frame(Gene = c("a", "b", "c"), Cluster = c("x", "x", "y"))
  )
  for (x in tables) expect_identical(as.list(ModuleSet(x)), expected)
  unnamed <- ModuleSet(as.data.frame(unname(mods)))
  expect_identical(as.list(unnamed), setNames(expected, 1:2))
  expect_error(ModuleSet(cbind(c(a = 1, b = 0), 1)), class = "modwalk_error")
})

test_that("igraph's cliques and components give proteins, not positions", {
  skip_if_not_installed("igraph")
  graph <- asIgraph(toy_network("a-b c-d"))
  for (x in list(igraph::max_cliques(graph), igraph::components(graph))) {
    expect_setequal(lapply(ModuleSet(x), sort), list(c("a", "b"), c("c", "d")))
  }
})

test_that("modules can be replaced, renamed and joined by name", {
  mods <- ModuleSet(list(c("a", "b"), "c", c("b", "a")))
  expect_identical(duplicated(mods, fromLast = TRUE), c(TRUE, FALSE, FALSE))
  expect_identical(unique(mods, fromLast = TRUE), mods[2:3])
  expect_identical(endoapply(mods, rev)[[1]], c("b", "a"))
  scored <- mods
  mcols(scored)$scores <- IRanges::IntegerList(1:2, 3L, 4L)
  both <- quietly(do.call(c, list(first = mods, second = scored)))
  expect_identical(lengths(mcols(both)$scores), c(0L, 0L, 0L, 2L, 1L, 1L))
  mods[[2]] <- c(1e5, 7)
  expect_identical(mods[[2]], c("100000", "7"))
  expect_output(show(unname(mods)), "[2] (2) 100000, 7", fixed = TRUE)
})

test_that("a run summary can be written as a table", {
  net <- ProteinNetwork(data.frame(from = c("a", "c"), to = c("b", "d")))
  file <- tempfile()
  utils::write.csv(runSummary(findModules(net, CsaParam())), file)
  expect_equal(utils::read.csv(file)$quality, 0.5)
})

test_that("igraph's membership of unnamed vertices gives modules", {
  skip_if_not_installed("igraph")
  found <- igraph::cluster_louvain(igraph::make_undirected_graph(1:4))
  expect_identical(ModuleSet(igraph::membership(found)), ModuleSet(found))
})
