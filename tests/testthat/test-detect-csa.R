quality_of <- function(net, param, ...) {
  runSummary(findModules(net, param, ...))$quality
}

test_that("both searches find the optimum of tiny networks", {
  set.seed(1)
  partitions <- all_partitions(7)
  for (objective in objectives) {
    for (weighted in c(FALSE, TRUE)) {
      net <- random_network(7, 8, weighted)
      a <- adjacency(net)
      best <- max(apply(partitions, 1, function(membership) {
        slow_quality(a, membership, 0.8, objective == "potts")
      }))
      for (method in c(CsaParam, AnnealingParam)) {
        param <- method(resolution = 0.8, objective = objective)
        expect_equal(quality_of(net, param), best)
      }
    }
  }
})

test_that("quality is the partition's, and the trace climbs to it", {
  set.seed(2)
  net <- random_network(150, weighted = TRUE)
  for (param in c(CsaParam(bank = 6), AnnealingParam(0.9))) {
    mods <- findModules(net, param)
    run <- runSummary(mods, trace = TRUE)
    membership <- membership_of(mods, nodeNames(net))
    expect_equal(run$quality, slow_quality(adjacency(net), membership, 1))
    expect_false(is.unsorted(run$trace[[1]]))
    expect_identical(max(run$trace[[1]]), run$quality)
  }
  expect_gt(
    quality_of(net, CsaParam(bank = 10)),
    max(quality_of(net, ModularityParam(rep(1, 5))))
  )
})

test_that("threads change nothing, and restarts differ", {
  set.seed(3)
  net <- random_network(200)
  twice <- c(2, 2)
  params <- c(
    CsaParam(resolution = twice, bank = 4),
    AnnealingParam(0.8, resolution = twice)
  )
  for (param in params) {
    mods <- findModules(net, param, seed = 1)
    expect_identical(findModules(net, param, seed = 1, num.threads = 1), mods)
    trace <- runSummary(mods, trace = TRUE)$trace
    expect_false(identical(trace[[1]], trace[[2]]))
  }
})

test_that("even the shortest time limit gives a partition", {
  set.seed(4)
  net <- random_network(3000)
  mods <- findModules(net, CsaParam(time.limit = 0.001))
  expect_setequal(unlist(mods), nodeNames(net))
  expect_gt(runSummary(mods)$quality, 0.3)
})

test_that("degenerate networks are partitioned", {
  for (param in c(CsaParam(), AnnealingParam(0.9))) {
    empty <- ProteinNetwork(data.frame(a = character(), b = character()))
    expect_length(findModules(empty, param), 0)
    expect_identical(quality_of(empty, param), 0)
    expect_length(findModules(toy_network("a-a b-b"), param), 2)
    expect_length(findModules(toy_network("a-b"), param), 1)
    expect_length(findModules(toy_network("a-b c-d e-e"), param), 3)
  }
})

test_that("the best known modularities are reached", {
  best <- c(karate = 0.419790, dolphins = 0.528519, polbooks = 0.527237)
  for (name in names(best)) {
    net <- readNetwork(shared_file("graphs", paste0(name, ".tsv")))
    expect_lt(abs(quality_of(net, CsaParam(), seed = 1) - best[[name]]), 1e-6)
  }
  web <- read.delim(shared_file("bipartite", "elberling1999.tsv"))
  web <- ComplexNetwork(web, c(protein = "plant", set = "visitor"))
  expect_gt(quality_of(web, CsaParam(), seed = 1), 0.512481)
})

test_that("bad settings and hopeless jobs are refused", {
  expect_error(CsaParam(-1), class = "modwalk_error_argument")
  expect_error(CsaParam(objective = "barber"), class = "modwalk_error_argument")
  expect_error(AnnealingParam(cooling = 1), class = "modwalk_error_argument")
  expect_error(
    findModules(random_network(3000), AnnealingParam(moves = 1000)),
    class = "modwalk_error_limit"
  )
  # Few moves, but each reads many edges.
  expect_error(
    findModules(random_network(1000, 50000), AnnealingParam(moves = 20)),
    class = "modwalk_error_limit"
  )
})
