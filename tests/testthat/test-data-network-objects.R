net <- toy_network("a-b b-c c-d", c(2, 3, 0.5))
square <- adjacency(net)

test_that("an adjacency matrix gives the network of its edge list", {
  upper <- square * upper.tri(square)
  forms <- list(
    square, upper, t(upper), upper + t(upper) / 2, square[, 4:1],
    `rownames<-`(square, NULL), data.frame(square),
    data.frame(id = letters[1:4], square)
  )
  for (x in forms) {
    expect_identical(edgeTable(suppressMessages(as_network(x))), edgeTable(net))
  }
  expect_silent(ProteinNetwork(square))
  expect_identical(edge_text(ProteinNetwork(1 - diag(2))), "1-2 1")
  expect_identical(nodeNames(ProteinNetwork(diag(3) > 1)), c("1", "2", "3"))
  path <- ProteinNetwork(rbind(c(7157, 672), c(672, 675)))
  expect_identical(nodeNames(path), c("672", "675", "7157"))
})

test_that("so does a sparse one", {
  skip_if_not_installed("Matrix")
  sparse <- Matrix::Matrix(square, sparse = TRUE)
  forms <- list(
    sparse, Matrix::tril(sparse), as(sparse, "generalMatrix"),
    Matrix::Matrix(square, sparse = FALSE)
  )
  for (x in forms) {
    expect_identical(as_network(x), net)
  }
  expect_identical(
    ProteinNetwork(as(sparse, "nMatrix")), ProteinNetwork(square > 0)
  )
  expect_error(ProteinNetwork(sparse[-1, ]), class = "modwalk_error_input")
})

test_that("a matrix with bad cells or unequal names is refused", {
  for (x in list(-square, replace(square, 2, NA), `colnames<-`(square, 1:4))) {
    expect_error(ProteinNetwork(x), class = "modwalk_error_input")
  }
})

test_that("a graphNEL gives the network of its edge list", {
  skip_if_not_installed("graph")
  edges <- edgeTable(net)
  for (mode in c("directed", "undirected")) {
    x <- graph::ftM2graphNEL(as.matrix(edges[1:2]), edges$weight, NULL, mode)
    expect_identical(as_network(x), net)
  }
  expect_identical(nodeNames(ProteinNetwork(graph::graphNEL("a"))), "a")
})
