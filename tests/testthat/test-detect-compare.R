test_that("NMI is igraph's", {
  skip_if_not_installed("igraph")
  set.seed(1)
  for (groups in list(c(1, 1), c(1, 4), c(3, 3), c(2, 30), c(40, 40))) {
    x <- setNames(sample.int(groups[1], 50, TRUE), protein_ids(50))
    y <- setNames(sample.int(groups[2], 50, TRUE), protein_ids(50))
    expect_equal(compareModules(x, sample(y)), igraph::compare(x, y, "nmi"))
  }
})

test_that("a sweep gives the matrix of its runs, repeats included", {
  set.seed(2)
  net <- random_network(60)
  runs <- Map(function(resolution, seed) {
    findModules(net, ModularityParam(resolution), seed = seed)
  }, c(1, 3, 3), 1:3)
  values <- compareModules(do.call(c, runs))
  expect_identical(
    rownames(values), paste("modularity", c("1", "3", "3 repeat 1"))
  )
  expect_equal(unname(values), outer(runs, runs, Vectorize(compareModules)))
  expect_equal(compareModules(rev(c(runs[[1]], runs[[2]]))), values[2:1, 2:1])
  expect_identical(dim(compareModules(ModuleSet())), c(0L, 0L))
})

test_that("proteins of one side are left out and reported", {
  x <- list(c("a", "b", "x"), c("c", "d"))
  y <- list(c("A", "b"), c("c", "d"), "y")
  expect_message(value <- compareModules(x, y), class = "modwalk_message")
  expect_identical(c(value), 1)
  expect_identical(inputReport(value)[["proteins only in x left out"]], "x")
  expect_identical(inputReport(value)[["proteins only in y left out"]], "y")
})

test_that("what is no pair of partitions is refused", {
  x <- list(c("a", "b"), "c")
  expect_error(compareModules(x, c(x, "a")), "`y` overlap, in a")
  expect_error(compareModules(x, list("z")), class = "modwalk_error_ids")
  expect_error(compareModules(x), class = "modwalk_error_argument")
  expect_error(compareModules(x, 1:3), "`y`", class = "modwalk_error_argument")
})
