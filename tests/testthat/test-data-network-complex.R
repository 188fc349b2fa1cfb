test_that("every form of complexes gives the same network", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("Matrix")
  set.seed(1)
  for (k in c(2, 5)) {
    net <- random_complexes(12, k, weighted = TRUE)
    table <- edgeTable(net)
    named <- setNames(table[3:1], c("Weight", "Complex", "Protein"))
    forms <- list(
      table, named[sample(nrow(named)), ], DataFrame(named), incidence(net),
      Matrix::Matrix(incidence(net), sparse = TRUE), asIgraph(net),
      stats::xtabs(weight ~ from + to, table)
    )
    for (x in forms) expect_identical(edgeTable(ComplexNetwork(x)), table)
    expect_identical(edgeTable(named), table)
    expect_identical(edgeTable(asIgraph(net)), table)
    plain <- ComplexNetwork(split(table$from, table$to))
    pattern <- Matrix::Matrix(incidence(net) > 0, sparse = TRUE)
    for (x in list(as.matrix(table[1:2]), incidence(net) > 0, pattern)) {
      expect_identical(edgeTable(ComplexNetwork(x)), edgeTable(plain))
    }
  }
})

test_that("two columns of numbers are ids, weights or refused", {
  ids <- ComplexNetwork(cbind(c(7157, 672, 675), c(1, 1, 2)))
  expect_identical(nodeNames(ids), c("672", "675", "7157"))
  marks <- ComplexNetwork(cbind(c(1, 1, 1, 0), c(0, 0, 1, 1)))
  expect_identical(marks, ComplexNetwork(list(1:3, 3:4)))
  counts <- ComplexNetwork(rbind(a = c(2, 3), b = c(4, 5)))
  expect_setequal(edgeTable(counts)$weight, 2:5)
  unclear <- list(cbind(0:2, c(3, 3, 4)), data.frame(c("a", "b"), 0:1, 1:0))
  for (x in unclear) {
    expect_error(ComplexNetwork(x), class = "modwalk_error_input")
  }
})

test_that("repeated names are reported, and positions take no one's name", {
  x <- list(A = c("a", "b", "a"), A = "c", "d", `3` = "e")
  expect_message(net <- ComplexNetwork(x), class = "modwalk_message")
  expect_identical(edgeTable(net)$to, c("A", "A", "A", "3.1", "3"))
  expect_identical(inputReport(net)[["complexes with one name merged"]], "A")
  expect_identical(inputReport(net)[["repeated edges merged"]]$from, "a")
  expect_output(show(net), "5 proteins, 3 complexes and 5 edges")
})

test_that("the order of unnamed complexes changes no module", {
  set.seed(2)
  x <- replicate(40, sample(protein_ids(80), 5), simplify = FALSE)
  find <- function(x) given_sets(findModules(ComplexNetwork(x), seed = 1))
  expect_identical(find(rev(x)), find(x))
})

test_that("the largest component has the most proteins", {
  x <- list(A = "a", B = "a", C = "a", D = "a", E = c("x", "y"), G = "y")
  net <- quietly(largestComponent(ComplexNetwork(x)))
  expect_identical(edgeTable(net), edgeTable(ComplexNetwork(x[5:6])))
  expect_identical(inputReport(net)[["complexes outside it"]], LETTERS[1:4])
})

test_that("the projection counts shared complexes", {
  set.seed(3)
  net <- random_complexes(30, 8, weighted = TRUE)
  shared <- tcrossprod(incidence(net) > 0)
  diag(shared) <- 0
  projection <- projectNetwork(net)
  expect_equal(adjacency(projection), shared)
  expect_identical(edgeTable(edgeTable(projection)), edgeTable(projection))
  expect_identical(projectNetwork(projection), projection)
  huge <- ComplexNetwork(list(1:15000))
  expect_error(projectNetwork(huge), class = "modwalk_error_limit")
})

test_that("qualities are Barber's and the bipartite Potts model's", {
  small <- findModules(
    ComplexNetwork(list(`1` = 1:3, `3` = 3:4)), ModularityParam()
  )
  expect_equal(runSummary(small)$quality, 0.32)
  expect_identical(given_sets(small), list(c("1", "2"), c("3", "4")))
  expect_identical(as.list(mcols(small)$complexes), list("1", "3"))
  set.seed(4)
  for (weighted in c(FALSE, TRUE)) {
    net <- random_complexes(40, 12, weighted = weighted)
    for (param in c(ModularityParam(), ModularityParam(3), PottsParam(0.3))) {
      mods <- findModules(net, param)
      expect_identical(sort(members_of(mods)), nodeNames(net))
      expect_equal(runSummary(mods)$quality, slow_bipartite_quality(
        incidence(net), mods, param@resolution, is(param, "PottsParam")
      ))
    }
  }
})

test_that("size counts proteins, and sets with and without complexes join", {
  net <- ComplexNetwork(list(A = 1:3, B = 1:3, C = 4:5))
  mods <- findModules(net, ModularityParam(), size = c(3, 3))
  plain <- ModuleSet(list("x", "y"))
  complexes <- function(...) as.list(mcols(c(...))$complexes)
  expected <- list(c("A", "B"), character(), character())
  expect_identical(complexes(mods, plain), expected)
  expect_identical(complexes(plain, mods), rev(expected))
  expect_identical(complexes(ModuleSet(), mods), expected[1])
})

test_that("the modules' columns can be written as a table", {
  mods <- findModules(
    ComplexNetwork(list(A = 1:3, B = 1:3, C = 4:5)), ModularityParam()
  )
  file <- withr::local_tempfile()
  written <- function(x) {
    write.csv(x, file)
    read.csv(file)$complexes
  }
  expect_identical(written(mcols(mods)), c("A|B", "C"))
  expect_identical(written(mcols(mods[2:1])["complexes"]), c("C", "A|B"))
  joined <- c(ModuleSet(list("x")), mods)
  expect_identical(written(mcols(joined)), c("", "A|B", "C"))
  expect_identical(as.data.frame(mcols(mods))$complexes, c("A|B", "C"))
  expect_identical(
    written(as.data.frame(mods, use.outer.mcols = TRUE)),
    rep(c("A|B", "C"), 3:2)
  )
})

expect_exact_tvalues <- function(net, mods, restart, walks) {
  ids <- nodeNames(net)
  similarity <- matrix(runif(length(ids)^2), length(ids), dimnames = list(ids))
  colnames(similarity) <- ids
  similarity <- similarity + t(similarity)
  for (rule in c("conservative", "published")) {
    res <- commWalker(mods, net, similarity,
      walks = walks, size = NULL, rule = rule, restart = restart
    )
    exact <- vapply(mods, function(module) {
      exact_tvalue(net, module, similarity, rule, restart)
    }, 1)
    testthat::expect_lt(max(abs(res$tvalue - exact) - 4 * res$se), 4 / walks)
  }
  pairs <- as.matrix(edgeTable(projectNetwork(net))[1:2])
  testthat::expect_equal(metadata(res)$median, median(similarity[pairs]))
}

test_that("T-values agree with walks enumerated through complexes", {
  set.seed(5)
  for (weighted in c(FALSE, TRUE)) {
    net <- random_complexes(7, 4, 3, weighted)
    for (restart in c(0, 0.4, 0.99)) {
      expect_exact_tvalues(net, random_modules(net, 3, 3:4), restart, 10000)
    }
  }
})

test_that("walks held by heavy memberships end where they should", {
  set.seed(6)
  net <- ComplexNetwork(data.frame(
    protein = c("a", "b", "c", "b", "d", "e", "c", "e", "f", "a", "f"),
    complex = rep(c("A", "B", "C", "D"), c(3, 3, 3, 2)),
    weight = c(1e9, 3e9, 1, 2, 5, 1, 1e9, 2, 1e9, 3, 1)
  ))
  mods <- combn(letters[1:6], 4, simplify = FALSE)[c(1, 2, 7, 12)]
  for (restart in c(0, 0.5)) expect_exact_tvalues(net, mods, restart, 8000)
})

test_that("complexes make no room for a walk", {
  net <- ComplexNetwork(list(A = 1:2, B = 1:2, C = 3:6))
  ann <- FunctionAnnotations(list(`1` = "t", `2` = "t", `3` = "u"))
  res <- quietly(commWalker(list(1:3), net, ann, size = NULL))
  expect_match(res$note, "component has only 2 proteins")
})

test_that("empty complexes are valid, and wrong inputs classed errors", {
  for (x in list(list(), list(A = NULL), matrix(0, 2, 3), matrix(0, 0, 2))) {
    net <- quietly(largestComponent(ComplexNetwork(x)))
    expect_output(show(net), "0 edges")
    expect_identical(nrow(edgeTable(projectNetwork(net))), 0L)
    expect_length(findModules(net, ModularityParam()), length(nodeNames(net)))
  }
  wrong <- list(
    NULL, 1:3, "file.txt", list(list("a")), data.frame(a = 1), -diag(3),
    data.frame(a = "x", weight = 1), diag(NA_real_, 3), toy_network("a-b")
  )
  for (x in wrong) expect_error(ComplexNetwork(x), class = "modwalk_error")
  expect_error(ProteinNetwork(ComplexNetwork(list("a"))), "projectNetwork")
  skip_if_not_installed("igraph")
  ring <- igraph::make_ring(3)
  expect_error(ComplexNetwork(ring), "which of its vertices")
  igraph::V(ring)$type <- c(TRUE, FALSE, FALSE)
  expect_error(ComplexNetwork(ring), "Edge 2 joins 2 and 3")
})
