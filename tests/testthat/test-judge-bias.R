slow_least_p <- function(proteins, sets) {
  known <- sets[intersect(proteins, names(sets))]
  if (length(known) < 2) {
    return(NA_real_)
  }
  counts <- table(unlist(known))
  counts <- counts[counts > 1]
  carriers <- table(unlist(sets))[names(counts)]
  -log10(min(1, phyper(counts - 1, carriers, length(sets) - carriers,
    length(known),
    lower.tail = FALSE
  )))
}

exact_bias <- function(net, ann, measure, size, restart = 0) {
  sets <- as.list(ann)
  similarity <- slow_similarity(sets, "simui")
  score <- switch(measure,
    simui = function(walk) slow_homogeneity(walk, similarity),
    enrichment = function(walk) slow_least_p(walk, sets)
  )
  unname(vapply(nodeNames(net), function(start) {
    chance <- exact_walks(step_chances(net), start, size, restart)
    walks <- strsplit(names(chance), " ")
    focus <- vapply(walks, function(walk) mean(walk %in% names(sets)), 1)
    scores <- vapply(walks, score, 1)
    c(sum(chance * focus), weighted.mean(scores, chance, na.rm = TRUE))
  }, numeric(2)))
}

test_that("focus and homogeneity are those of enumerated walks", {
  set.seed(1)
  net <- random_network(9, 6, weighted = TRUE)
  ann <- random_annotations(net, 12, share = 0.7)
  for (measure in c("simui", "enrichment")) {
    for (walk in list(c(size = 4, restart = 0), c(size = 3, restart = 0.6))) {
      bias <- quietly(annotationBias(
        net, ann, measure, 40000, walk[["size"]], walk[["restart"]]
      ))
      exact <- exact_bias(net, ann, measure, walk[["size"]], walk[["restart"]])
      expect_lt(max(abs(bias$focus - exact[1, ])), 0.005)
      expect_lt(max(abs(bias$homogeneity - exact[2, ])), 0.01)
    }
    expect_equal(
      metadata(bias)$correlation[["pearson"]], cor(bias$focus, bias$homogeneity)
    )
  }
})

test_that("equal homogeneities have no correlation", {
  set.seed(5)
  net <- random_network(40, weighted = TRUE)
  ids <- nodeNames(net)[1:30]
  equal <- matrix(0.3, 30, 30, dimnames = list(ids, ids))
  bias <- quietly(annotationBias(net, equal))
  expect_identical(unname(metadata(bias)$correlation), rep(NA_real_, 2))
})

test_that("enrichment is exact, for rare terms too", {
  set.seed(2)
  # In a component of four, every walk of four is the same.
  ids <- matrix(protein_ids(120), 4)
  net <- ProteinNetwork(data.frame(c(ids[-4, ]), c(ids[-1, ])))
  links <- random_links(1500)
  ann <- FunctionAnnotations(random_terms(c(ids), links, 150), links)
  bias <- annotationBias(net, ann, "enrichment", walks = 3, size = 4)
  expected <- apply(ids, 2, slow_least_p, as.list(ann))
  expect_equal(bias$homogeneity, rep(expected, each = 4))
})

test_that("small components get NA, and threads and workers change nothing", {
  net <- toy_network("a-b b-c c-d d-a x-y")
  ann <- FunctionAnnotations(list(a = "1", b = "1", c = "2", x = "1"))
  run <- function(...) quietly(annotationBias(net, ann, seed = 1, ...))
  expect_identical(is.na(run()$focus), rep(c(FALSE, TRUE), c(4, 2)))
  expect_identical(run(num.threads = 1), run())
  expect_true(all(is.na(run(size = 9)$homogeneity)))
  skip_on_os("windows")
  expect_identical(run(BPPARAM = BiocParallel::MulticoreParam(2)), run())
})

test_that("a module's walks are the ones that gave its T-value", {
  set.seed(3)
  net <- random_network(60)
  ann <- random_annotations(net)
  module <- sample(names(ann), 7)
  res <- quietly(commWalker(list(module), net, ann, rule = "published"))
  settings <- c(analysis_settings(res), walks = res$walks)
  walks <- module_walks(module, net, ann, settings)
  above <- sum(walks > res$homogeneity + 1e-8, na.rm = TRUE)
  expect_identical((above + 1) / (length(walks) + 1), res$tvalue)
})
