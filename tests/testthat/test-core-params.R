test_that("settings are shown under the names of their arguments", {
  shown <- function(param) capture.output(show(param))
  expect_identical(
    shown(BigclamParam(c(5, 12345))), c("BigclamParam", "k: 5, 12345")
  )
  expect_identical(shown(LinkParam(1 / 3)), c("LinkParam", "threshold: 0.3333"))
  expect_identical(
    shown(PottsParam(0.5, 2)),
    c("PottsParam", "iterations: 2", "resolution: 0.5")
  )
  expect_identical(shown(NeighborParam()), "NeighborParam")
})

test_that("a methods paragraph calls BigCLAM's resolution k", {
  mods <- findModules(toy_network("a-b b-c a-c"), BigclamParam(2), seed = 1)
  expect_match(describe_detection(mods), "(k 2; seed 1)", fixed = TRUE)
})
