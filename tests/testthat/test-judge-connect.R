# A ring of 300, in which "hub" joins the first twelve.
ring_ids <- sprintf("p%03d", 1:300)
ring <- ProteinNetwork(data.frame(
  from = c(ring_ids, rep("hub", 12)),
  to = c(ring_ids[c(2:300, 1)], ring_ids[1:12])
))
connected <- connectHits(ring, ring_ids[1:10])

test_that("a planted linker and the hits' own edges are found", {
  expect_identical(connected$protein[connected$role == "linker"], "hub")
  expect_setequal(connected$protein[-1], ring_ids[1:10])
  expect_identical(connected$count, c(10L, rep(2L, 8), 1L, 1L))
  expect_identical(is.na(connected$FDR), connected$role == "hit")
  expect_identical(metadata(connected)$edges$count, 9L)
  expect_equal(metadata(connected)$edges$p.value, 0.001)
  expect_output(print(connected), "9 edges among 10 hits")
})

test_that("the test of edges agrees with all lists of like genes", {
  net <- ProteinNetwork(data.frame(c(1:7, 1, 2), c(2:8, 3, 4)))
  edges <- edgeTable(net)
  counts <- utils::combn(nodeNames(net), 3, function(genes) {
    sum(edges$from %in% genes & edges$to %in% genes)
  })
  ends <- utils::combn(nodeNames(net), 3, function(genes) {
    sum(c(edges$from, edges$to) %in% genes)
  })
  withr::local_seed(1)
  before <- .Random.seed
  test <- metadata(connectHits(net, c("4", "5", "6")))$edges
  expect_identical(.Random.seed, before)
  expect_equal(test$expected, mean(counts))
  reached <- counts * pmax(7 / ends, 1) >= 2
  expect_equal(test$p.value, mean(reached), tolerance = 0.3)
})

test_that("a table without hits says so", {
  table <- data.frame(gene = ring_ids, pvalue = 1:300 / 300, logFC = c(-1, 1))
  for (call in c(connectHits, rankProteins)) {
    expect_error(suppressMessages(call(ring, table)), "adjusted p-value")
  }
})

test_that("other calls take the result", {
  expect_setequal(nodeNames(subNetwork(ring, connected)), connected$protein)
  file <- writeModules(connected, withr::local_tempfile(fileext = ".csv"))
  expect_identical(utils::read.csv(file)$role, connected$role)
  map <- data.frame(from = nodeNames(ring), to = toupper(nodeNames(ring)))
  renamed <- suppressMessages(translateIds(connected, map))
  expect_identical(renamed$protein, toupper(connected$protein))
  expect_identical(renamed$role, connected$role)

  skip_if_not_installed("igraph")
  file <- withr::local_tempfile(fileext = ".graphml")
  expect_error(writeModules(connected, file), "network")
  writeModules(connected, file, ring)
  graphs <- list(igraph::read_graph(file, "graphml"), asIgraph(ring, connected))
  for (graph in graphs) {
    nodes <- igraph::vertex_attr(graph)
    expect_identical(nodes$name[nodes$role == "linker"], "hub")
    expect_equal(igraph::ecount(graph), 19)
  }
})

test_that("known complexes serve as modules, under their names", {
  sets <- list(exosome = ring_ids[1:8], "RNA polymerase" = ring_ids[21:30])
  result <- testModules(ComplexNetwork(sets), ring_ids[1:8], ring)
  expect_identical(result$label, names(sets))
  expect_identical(result$significant, c(TRUE, FALSE))
  expect_identical(as.list(ModuleSet(ComplexNetwork(sets)))[names(sets)], sets)
})
