test_that("planted complexes are stable, and random sets are not", {
  withr::local_seed(1)
  case <- planted_complexes()
  mods <- c(case$groups[6:10], random_modules(case$net, 5, 8:20))
  expect_message(
    res <- moduleStability(mods, case$net, replicates = 5, seed = 1),
    "sought by"
  )
  expect_true(all(res$stability[1:5] > 0.8))
  expect_true(all(res$stability[6:10] < 0.3))
  some <- moduleStability(res[c(7, 2), ], case$net, MultiscaleParam(),
    replicates = 5, seed = 1
  )
  expect_identical(some$stability, res$stability[c(7, 2)])
  skip_on_os("windows")
  spread <- moduleStability(mods, case$net, MultiscaleParam(),
    replicates = 5, seed = 1, BPPARAM = BiocParallel::MulticoreParam(2)
  )
  expect_identical(spread$stability, res$stability)
})

test_that("just the given share of the edges is dropped", {
  # A pair is found again with its edge, or else matches a lone protein by half.
  ids <- protein_ids(40)
  net <- quietly(ProteinNetwork(data.frame(from = ids[1:20], to = ids[21:40])))
  mods <- findModules(net, MclParam())
  for (drop in c(0, 0.1, 0.5)) {
    res <- moduleStability(mods, net, MclParam(), replicates = 3, drop = drop)
    expect_equal(mean(res$stability), 1 - drop / 2)
  }
  expect_error(moduleStability(mods, net), "mcl", class = "modwalk_error")
  withr::local_seed(2)
  net <- random_network(60)
  weak <- findModules(net, MultiscaleParam(fdr = NULL), seed = 1)
  mcols(weak)$score <- mcols(weak)$score / 100
  expect_error(moduleStability(weak, net), "min.score", class = "modwalk_error")
})
