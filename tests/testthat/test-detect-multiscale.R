unfiltered <- MultiscaleParam(fdr = 1)

test_that("scores are those of the formula, best first", {
  withr::local_seed(1)
  skewed <- edgeTable(random_network(150, 200))
  skewed$weight <- exp(rnorm(nrow(skewed), sd = 3))
  nets <- list(
    random_network(150, 200), random_network(150, 200, weighted = TRUE),
    quietly(ProteinNetwork(skewed)), random_complexes(150, 60, weighted = TRUE)
  )
  for (net in nets) {
    mods <- findModules(net, MultiscaleParam(overlap = 0, fdr = NULL))
    score <- mcols(mods)$score
    expect_gt(length(mods), 3)
    expected <- unname(slow_scores(net, as.list(mods)))
    expect_equal(score, expected, tolerance = 1e-4)
    expect_false(is.unsorted(-score))
    expect_gte(min(score), 0.05)
  }
})

test_that("the cores are the tree's best clusters, with the plain surprise", {
  withr::local_seed(5)
  for (i in 1:3) {
    net <- random_network(50, 150, weighted = TRUE)
    clusters <- slow_clusters(net)
    scores <- slow_scores(net, clusters)
    chosen <- list()
    for (cluster in clusters[order(-scores)]) {
      chosen <- c(chosen, list(cluster)[!any(cluster %in% unlist(chosen))])
    }
    apart <- findModules(net, MultiscaleParam(overlap = 0, fdr = NULL))
    expect_identical(unname(as.list(apart)), chosen)
    run <- multiscale_run(unfiltered, core_graph(net), new_control())
    modules <- split(net@nodes[run$modules$item], owners(run$modules$size))
    expect_equal(
      run$surprise, unname(slow_surprise(net, modules)), tolerance = 1e-4
    )
  }
})

test_that("the modules depend neither on the seed nor on the names", {
  withr::local_seed(6)
  net <- planted_complexes()$net
  ids <- data.frame(old = nodeNames(net), new = sample(nodeNames(net)))
  first <- quietly(findModules(net, seed = 1))
  again <- quietly(findModules(translateIds(net, ids), seed = 2))
  again <- translateIds(again, ids[2:1])
  expect_gte(mean(duplicated(c(first, again))[-seq_along(first)]), 0.9)
  expect_lte(length(first), 13)
})

test_that("planted complexes of all sizes are found, with a shared protein", {
  withr::local_seed(2)
  case <- planted_complexes()
  mods <- as.list(findModules(case$net))
  found <- overlaps(case$groups, mods)
  expect_true(all(apply(found, 1, max) >= 0.8))
  expect_true(all(apply(found, 2, max)[1:10] > 0.5))
  holders <- mods[apply(found[1:2, ], 1, which.max)]
  expect_identical(Reduce(intersect, holders), case$groups[[1]][1])
})

test_that("complexes that share proteins stay two, and both have them", {
  for (size in c(4, 6, 12)) {
    ids <- protein_ids(2 * size - size %/% 4)
    cliques <- list(head(ids, size), tail(ids, size))
    pairs <- do.call(cbind, lapply(cliques, utils::combn, 2))
    net <- quietly(build_network(pairs[1, ], pairs[2, ]))
    mods <- findModules(net, MultiscaleParam(fdr = NULL))
    expect_setequal(unname(as.list(mods)), cliques)
  }
})

test_that("no module is a near-copy, and each knows what contains it", {
  withr::local_seed(3)
  net <- planted_complexes()$net
  for (overlap in c(0, 0.3, 0.8, 1)) {
    mods <- findModules(net, MultiscaleParam(0.1, overlap, NULL), c(4, 25))
    sets <- as.list(mods)
    between <- overlaps(sets, sets) * !diag(length(sets))
    expect_lte(max(between), min(overlap, 0.999))
    expect_true(all(lengths(sets) %in% 4:25))
    smallest <- vapply(sets, function(set) {
      holds <- vapply(sets, function(other) all(set %in% other), NA)
      min(Inf, setdiff(lengths(sets)[holds], length(set)))
    }, 1)
    parent <- mcols(mods)$parent
    expect_equal(unname(lengths(sets)[parent]), unname(replace(
      smallest, smallest == Inf, NA
    )))
    expect_true(all(unlist(Map(`%in%`, sets, sets[parent])[!is.na(parent)])))
  }
  expect_gt(sum(!is.na(parent)), 0)
})

test_that("the scale of the weights, the threads and `size` change nothing", {
  withr::local_seed(4)
  edges <- edgeTable(random_network(300, 1500, weighted = TRUE))
  find <- function(scale = 1, ...) {
    edges$weight <- edges$weight * scale
    findModules(quietly(ProteinNetwork(edges)), seed = 1, ...)
  }
  expected <- find(param = unfiltered)
  expect_gt(length(expected), 20)
  for (scale in c(1000, 1 / 3, 1e-200)) {
    expect_identical(find(scale, unfiltered), expected)
  }
  expect_identical(find(1, unfiltered, num.threads = 1), expected)
  expect_identical(
    as.list(find(1, unfiltered, size = c(5, 8))),
    as.list(expected[lengths(expected) %in% 5:8])
  )
})

test_that("a module of a network of complexes lists those mostly in it", {
  net <- ComplexNetwork(list(
    A = letters[1:4], B = letters[2:4], C = c("d", "x", "y", "z"), D = "q"
  ))
  mods <- findModules(net)
  complexes <- lapply(as.list(mcols(mods)$complexes), sort)
  expect_setequal(complexes, list(c("A", "B"), "C"))
})

test_that("a complex that is too large to count is announced", {
  net <- ComplexNetwork(list(all = 1:1001, small = 1:4))
  expect_message(mods <- findModules(net), "left out 1 complex of")
  expect_identical(unname(as.list(mods)), list(as.character(1:4)))
})

test_that("networks without modules give none", {
  for (net in workload_networks(12)[c("empty", "tiny")]) {
    mods <- findModules(net)
    expect_length(mods, 0)
    expect_named(
      mcols(mods), c("method", "resolution", "score", "FDR", "parent")
    )
  }
  triangle <- findModules(toy_network("a-b b-c a-c"))
  expect_equal(mcols(triangle)$score, 3^0.65, tolerance = 1e-6)
  expect_error(MultiscaleParam(overlap = 2), class = "modwalk_error_argument")
})

test_that("complexes are found where every pair has a light edge", {
  withr::local_seed(9)
  ids <- protein_ids(240)
  group <- rep(1:18, rep(c(5, 10, 25), 6))
  pairs <- t(utils::combn(240, 2))
  inside <- group[pairs[, 1]] == group[pairs[, 2]]
  net <- ProteinNetwork(data.frame(
    from = ids[pairs[, 1]], to = ids[pairs[, 2]],
    weight = runif(nrow(pairs), 0.01, 0.1) + 0.8 * inside
  ))
  mods <- findModules(net, seed = 1)
  closest <- apply(overlaps(split(ids, group), as.list(mods)), 1, max)
  expect_equal(closest, rep(1, 18))
  best <- head(findModules(net, MultiscaleParam(overlap = 0, fdr = NULL)), 3)
  expect_equal(
    mcols(best)$score, unname(slow_scores(net, as.list(best))), tolerance = 1e-4
  )
})

test_that("a search that is too large is refused before it starts", {
  withr::local_seed(10)
  drawn <- function(n, size, proteins) {
    ComplexNetwork(replicate(n, sample(proteins, size), simplify = FALSE))
  }
  apart <- ComplexNetwork(split(1:45000, rep(1:45, 1000)))
  for (net in list(apart, drawn(60, 999, 19000), drawn(100, 700, 6200))) {
    expect_error(
      findModules(net), "largest complexes", class = "modwalk_error_limit"
    )
  }
  # The same pairs again and again are few.
  expect_silent(
    check_search_size(core_graph(drawn(50, 999, 1200)), new_control())
  )
  withr::local_options(modwalk.memory = 1e5)
  expect_error(
    findModules(random_network(200, 2000)), "lightest edges",
    class = "modwalk_error_memory"
  )
})
