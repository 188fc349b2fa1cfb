test_that("a term of all measured genes is not enriched among them", {
  ids <- protein_ids(400)
  net <- ring_network(ids)
  sets <- list(expressed = ids[1:100], complex = ids[c(1:8, 301:308)])
  mods <- list(ids[c(1:8, 301)], ids[41:60])
  run <- function(call, ...) quietly(call(mods, net, sets, ...))
  expect_identical(run(labelModules)$term, c("complex", "expressed"))
  tests <- data.frame(gene = ids[1:110], pvalue = c(1:100 / 100, rep(NA, 10)))
  universes <- list(
    ids[1:100], tests, quietly(GeneScores(tests)),
    GeneScores(ids[1:3], universe = ids[1:100])
  )
  for (universe in universes) {
    found <- run(enrichModules, universe = universe)
    expect_equal(c(found$count, found$annotated, found$carriers), c(8, 8, 8))
    expect_equal(log(found$p.value), -lchoose(100, 8))
    labels <- run(labelModules, universe = universe)
    expect_identical(labels$agreement, c(1, NA))
  }
  for (hits in list(GeneScores(ids[1:3]), transform(tests, pvalue = 1e-4))) {
    expect_error(run(enrichModules, universe = hits), "only the hits")
  }
  for (none in list(ids[200:210], c("no", "such"))) {
    expect_error(
      run(enrichModules, universe = none),
      class = "modwalk_error_ids"
    )
  }
})

test_that("modules of well-annotated proteins have no terms for that alone", {
  withr::local_seed(1)
  ids <- protein_ids(600)
  depth <- rep(c(30, 2), c(100, 500))
  ann <- FunctionAnnotations(data.frame(
    protein = rep(ids, depth), term = unlist(lapply(depth, sample, x = 50))
  ))
  mods <- split(ids, rep(1:30, each = 20))
  for (background in c("network", "local")) {
    found <- enrichModules(mods, ring_network(ids), ann,
      background = background, walks = 500, seed = 1
    )
    expect_identical(nrow(found), 0L)
  }
})
