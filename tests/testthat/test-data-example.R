test_that("the example network is what its help page says", {
  expect_silent(net <- exampleNetwork())
  expect_length(nodeNames(net), 3825)
  expect_identical(nrow(edgeTable(net)), 19112L)
  expect_identical(nodeNames(largestComponent(net)), nodeNames(net))
})

test_that("the example network's ids are those of org.Hs.eg.db", {
  skip_if_not_installed("org.Hs.eg.db")
  known <- AnnotationDbi::keys(org.Hs.eg.db::org.Hs.eg.db)
  # Later releases retire a few genes.
  expect_gt(mean(nodeNames(exampleNetwork()) %in% known), 0.99)
})
