test_that("two triangles have the known modularity", {
  net <- toy_network("a-b b-c c-a d-e e-f f-d c-d", c(rep(3, 6), 1))
  mods <- findModules(net, ModularityParam())
  expect_identical(given_sets(mods), list(letters[1:3], letters[4:6]))
  expect_equal(runSummary(mods)$quality, 0.447368, tolerance = 1e-6)
})

test_that("quality is that of the partition, whose modules are connected", {
  skip_if_not_installed("igraph")
  set.seed(1)
  for (weighted in c(FALSE, TRUE)) {
    net <- random_network(120, weighted = weighted)
    graph <- asIgraph(net)
    for (resolution in c(0, 0.3, 1, 8)) {
      mods <- findModules(net, ModularityParam(resolution))
      membership <- membership_of(mods, nodeNames(net))
      expect_equal(runSummary(mods)$quality, igraph::modularity(
        graph, membership,
        weights = edgeTable(net)$weight, resolution = resolution
      ))
      expect_true(all(vapply(as.list(mods), function(ids) {
        igraph::is_connected(igraph::induced_subgraph(graph, ids))
      }, NA)))

      potts <- findModules(net, PottsParam(resolution / 10))
      expect_equal(runSummary(potts)$quality, slow_quality(
        adjacency(net), membership_of(potts, nodeNames(net)), resolution / 10,
        potts = TRUE
      ))
    }
  }
})

test_that("no single protein is better off elsewhere", {
  set.seed(2)
  net <- random_network(30, weighted = TRUE)
  mods <- findModules(net, ModularityParam(1.5))
  membership <- membership_of(mods, nodeNames(net))
  a <- adjacency(net)
  moved <- outer(1:30, 0:length(mods), Vectorize(function(v, module) {
    slow_quality(a, replace(membership, v, module), 1.5)
  }))
  expect_lte(max(moved), runSummary(mods)$quality + 1e-9)
})

test_that("a run depends on the seed and its resolution alone", {
  set.seed(3)
  net <- random_network(300)
  run <- function(resolution, ...) {
    mods <- findModules(net, ModularityParam(resolution), ...)
    as.list(mods[mcols(mods)$resolution == 2])
  }
  expect_identical(run(2, seed = 1, num.threads = 1), run(c(5, 1, 2), seed = 1))
  expect_false(identical(run(2, seed = 1), run(2, seed = 2)))
  expect_identical(withr::with_seed(7, run(2)), withr::with_seed(7, run(2)))
})

test_that("size keeps what a filter in R would", {
  set.seed(4)
  net <- random_network(200)
  all <- findModules(net, ModularityParam(c(2, 9)), seed = 1)
  some <- findModules(net, ModularityParam(c(2, 9)), size = c(5, 9), seed = 1)
  expect_identical(as.list(some), as.list(all[lengths(all) %in% 5:9]))
  expect_identical(runSummary(some)$modules, runSummary(all)$modules)
  expect_length(findModules(net, ModularityParam(), size = c(500, Inf)), 0)
})

test_that("bad arguments are classed errors", {
  net <- toy_network("a-b")
  for (resolution in list(-1, NA, "1", numeric(), Inf)) {
    expect_error(ModularityParam(resolution), class = "modwalk_error_argument")
  }
  expect_error(findModules(net, "leiden"), class = "modwalk_error_argument")
  expect_error(findModules(net, size = 5), class = "modwalk_error_argument")
  expect_error(findModules(net, BPPARAM = 2), class = "modwalk_error_argument")
  expect_error(findModules(net, num.threads = 0), "num.threads")
})

test_that("a path is cut into pairs when a third protein gains nothing", {
  net <- random_network(1000, extra = 0)
  for (resolution in c(0.5, 0.7)) {
    found <- findModules(net, PottsParam(resolution), seed = 1)
    # Pairing neighbours at random until none are left covers 86% of a path.
    expect_gt(runSummary(found)$quality, 0.86 * 500 * (1 - resolution))
  }
})

test_that("the Potts model's default suits any scale of the weights", {
  withr::local_seed(7)
  net <- planted_complexes()$net
  plain <- findModules(net, PottsParam(), seed = 1)
  expect_identical(plain, findModules(net, PottsParam(0.1), seed = 1))
  edges <- edgeTable(net)
  edges$weight <- 900
  scored <- findModules(ProteinNetwork(edges), PottsParam(), seed = 1)
  expect_equal(runSummary(scored)$resolution, 90)
  expect_gt(compareModules(scored, plain), 0.8)
})
