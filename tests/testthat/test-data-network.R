test_that("ids are text", {
  numbers <- ProteinNetwork(data.frame(c(7157, 672), c(672, 675)))
  expect_identical(nodeNames(numbers), c("672", "675", "7157"))
  mixed <- ProteinNetwork(data.frame(c(100000L, 5L), c(7, 1e5)))
  expect_identical(nodeNames(mixed), c("100000", "5", "7"))
  labels <- ProteinNetwork(
    data.frame(factor(c("z", "NA")), factor(c("T", "007")))
  )
  expect_identical(nodeNames(labels), c("007", "NA", "T", "z"))
})

test_that("what is dropped or merged is counted once and kept", {
  table <- data.frame(
    from = c("a", "b", "c", NA, "", "d"), to = c("b", "a", "c", "a", "a", "a"),
    weight = c(900, 900, 1, NA, 1, 0)
  )
  expect_message(net <- ProteinNetwork(table), class = "modwalk_message")
  expect_equal(edgeTable(net), data.frame(from = "a", to = "b", weight = 900))
  expect_identical(nodeNames(net), c("a", "b", "c", "d"))
  report <- inputReport(net)
  expect_identical(report[["rows without an id dropped"]], 4:5)
  expect_identical(report[["self-interactions dropped"]], "c")
  expect_identical(nrow(report[["repeated edges merged"]]), 1L)
  expect_identical(nrow(report[["edges of weight 0 dropped"]]), 1L)
})

test_that("the order and direction of rows leave no trace", {
  set.seed(1)
  net <- random_network(40, weighted = TRUE)
  table <- edgeTable(net)
  shuffled <- table[sample(nrow(table)), c(2, 1, 3)]
  expect_identical(edgeTable(ProteinNetwork(shuffled)), table)
})

test_that("bad weights name their row", {
  for (weight in list(c(1, NA), c(1, -1), c(1, Inf))) {
    expect_error(toy_network("a-b b-c", weight), "row 2",
      class = "modwalk_error_input"
    )
  }
  expect_error(toy_network("a-b b-c", c("1", "x")), class = "modwalk_error")
})

test_that("an igraph gives the network of its edge list", {
  skip_if_not_installed("igraph")
  directed <- igraph::make_graph(c(1, 2, 2, 1, 2, 3, 2, 3), n = 4)
  net <- quietly(ProteinNetwork(directed))
  expect_identical(edgeTable(net), edgeTable(toy_network("1-2 2-3")))
  expect_identical(nodeNames(net), as.character(1:4))
  weighted <- toy_network("a-b b-c", c(2, 3))
  expect_identical(ProteinNetwork(asIgraph(weighted)), weighted)
})

test_that("an igraph's weights are found, or chosen", {
  skip_if_not_installed("igraph")
  graph <- igraph::make_graph(c(1, 2, 2, 3))
  igraph::edge_attr(graph) <- list(weights = 2:3, year = c(2001, 2002))
  weights <- function(...) edgeTable(quietly(ProteinNetwork(graph, ...)))$weight
  expect_identical(weights(), c(2, 3))
  expect_identical(weights(weight = "year"), c(2001, 2002))
  expect_identical(weights(weight = FALSE), c(1, 1))
  expect_message(ProteinNetwork(graph), "not used")
})

test_that("the largest component keeps its edges and weights", {
  net <- quietly(largestComponent(toy_network("a-b x-y y-z", 1:3)))
  expect_identical(edgeTable(net), edgeTable(toy_network("x-y y-z", 2:3)))
})

test_that("an empty network is valid", {
  net <- ProteinNetwork(data.frame(from = character(), to = character()))
  expect_output(show(largestComponent(net)), "0 proteins and 0 edges")
  expect_length(findModules(net), 0)
})

test_that("wrong types are classed errors", {
  for (x in list(1:3, NULL, "file.txt", data.frame(a = 1), list(1, 2))) {
    expect_error(ProteinNetwork(x), class = "modwalk_error")
  }
})

test_that("weights and dates are not taken for ids", {
  table <- data.frame(weight = 2, from = "a", to = "b")
  expect_identical(edgeTable(ProteinNetwork(table)), table[c(2, 3, 1)])
  dated <- data.frame(as.Date("2020-03-01"), "b")
  expect_message(ProteinNetwork(dated), "spreadsheet")
})
