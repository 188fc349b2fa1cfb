paper_grid <- seq(0, 0.6, length.out = 121)

test_that("every cut is that of brute-force single linkage", {
  set.seed(1)
  for (weights in rep(list(1, 0.1, c(0.1, 0.3), runif(50)), 3)) {
    net <- scattered_network(sample(10:24, 1), sample(12:40, 1), weights)
    pairs <- slow_edge_pairs(adjacency(net))
    heights <- unique(pmin(pairs$similarity[pairs$similarity > 0], 1))
    thresholds <- sample(unique(c(heights, paper_grid[seq(1, 121, 10)])))
    slow <- lapply(thresholds, slow_link_cut, pairs = pairs)
    mods <- findModules(net, LinkParam(thresholds))
    runs <- runSummary(mods)
    expect_identical(runs$resolution, thresholds)
    expect_equal(runs$quality, vapply(slow, `[[`, 1, "density"))
    expect_identical(
      unname(lapply(split(as.list(mods), owners(runs$kept)), module_keys)),
      lapply(slow, function(cut) module_keys(cut$modules))
    )

    # Alone, a threshold is the lowest, below which no edges are linked.
    for (i in 1:3) {
      alone <- findModules(net, LinkParam(thresholds[i]))
      expect_identical(module_keys(alone), module_keys(slow[[i]]$modules))
      expect_equal(runSummary(alone)$quality, slow[[i]]$density)
    }

    best <- findModules(net, LinkParam())
    expect_equal(runSummary(best)$quality, max(runs$quality))
    again <- findModules(net, LinkParam(runSummary(best)$resolution))
    expect_identical(as.list(again), as.list(best))
  }
})

test_that("a tie merges whatever the rounding, and a near miss does not", {
  # The leaves of a star have a similarity of 1/3.
  for (weight in c(1, 0.1, 0.7, 1e-300, 1e300)) {
    star <- toy_network("h-a h-b h-c", rep(weight, 3))
    mods <- findModules(star, LinkParam(1 / 3 + c(0, 1e-15, 1e-9)))
    expect_identical(runSummary(mods)$modules, c(1L, 1L, 3L))
  }
  set.seed(2)
  net <- scattered_network(40, 300)
  sweep <- function(grid) as.list(findModules(net, LinkParam(grid)))
  expect_identical(sweep(paper_grid), sweep(0:120 / 200))
})

test_that("weights of very different sizes do not disturb each other", {
  edges <- "a-b b-c a-c c-d w-x x-y w-y y-z"
  sweep <- function(weight) {
    as.list(findModules(toy_network(edges, weight), LinkParam(0:10 / 10)))
  }
  expect_identical(sweep(c(1:4 * 1e-250, 1:4 * 1e250)), sweep(c(1:4, 1:4)))
  path <- toy_network("a-b b-c", c(1e-300, 1e300))
  expect_length(findModules(path, LinkParam(0)), 1)
})

test_that("two triangles overlap in their shared protein", {
  mods <- findModules(toy_network("a-b b-c a-c c-d d-e c-e"), LinkParam())
  expect_identical(module_keys(mods), c("a, b, c", "c, d, e"))
  expect_identical(runSummary(mods)$method, "link")
  expect_equal(runSummary(mods)$resolution, 0.6)
  expect_equal(runSummary(mods)$quality, 1)
})

test_that("threads and seeds change nothing", {
  set.seed(3)
  for (weighted in c(FALSE, TRUE)) {
    net <- random_network(300, 1500, weighted)
    for (param in list(LinkParam(), LinkParam(c(0.2, 0.1, 0.2)))) {
      one <- findModules(net, param, num.threads = 1, seed = 1)
      two <- findModules(net, param, num.threads = 2, seed = 2)
      expect_identical(as.list(one), as.list(two))
      expect_identical(runSummary(one)[1:5], runSummary(two)[1:5])
    }
  }
})

test_that("size keeps what a filter in R would", {
  set.seed(4)
  net <- random_network(200)
  all <- findModules(net, LinkParam(c(0.2, 0.15)))
  some <- findModules(net, LinkParam(c(0.2, 0.15)), size = c(4, 9))
  expect_gt(length(some), 0)
  expect_identical(as.list(some), as.list(all[lengths(all) %in% 4:9]))
  expect_identical(runSummary(some)$modules, runSummary(all)$modules)
})

test_that("networks with nothing to merge have a density of 0", {
  for (param in list(LinkParam(), LinkParam(0))) {
    mods <- findModules(toy_network("a-b c-d"), param)
    expect_identical(module_keys(mods), c("a, b", "c, d"))
    expect_identical(runSummary(mods)$quality, 0)
    none <- findModules(toy_network("a-a"), param)
    expect_length(none, 0)
    expect_identical(runSummary(none)$quality, 0)
  }
})

test_that("a hub needs memory for its edges and not for their pairs", {
  star <- ProteinNetwork(data.frame(from = "hub", to = protein_ids(4000)))
  withr::local_options(modwalk.memory = 3e6)
  expect_equal(unname(lengths(findModules(star, LinkParam()))), 4001)
  withr::local_options(modwalk.memory = 4e5)
  expect_error(findModules(star, LinkParam()), class = "modwalk_error_memory")
})

test_that("the human network gives the figures of the authors' program", {
  file <- shared_file("human", "biogrid-3.4.126.tsv.gz")
  net <- quietly(largestComponent(readNetwork(file)))
  mods <- findModules(net, LinkParam(0.2137))
  expect_length(mods, 90935)
  expect_identical(sum(lengths(mods) > 2), 12214L)
  expect_identical(sum(lengths(mods) %in% 6:35), 1833L)
  expect_equal(runSummary(mods)$quality, 0.0332274, tolerance = 2e-6)
})

test_that("a bad threshold is a classed error", {
  for (threshold in list(-0.1, 1.1, NA, NA_real_, "0.2", numeric())) {
    expect_error(
      LinkParam(threshold), "threshold",
      class = "modwalk_error_argument"
    )
  }
})

test_that("complexes join clusters but do not count towards a module's size", {
  set.seed(5)
  members <- replicate(8, sample(protein_ids(15), 4), simplify = FALSE)
  names(members) <- paste0("c", 1:8)
  ids <- c(unique(unlist(members)), names(members))
  a <- matrix(0, length(ids), length(ids), dimnames = list(ids, ids))
  a[cbind(unlist(members), rep(names(members), each = 4))] <- 1
  pairs <- slow_edge_pairs(a + t(a))
  net <- quietly(ComplexNetwork(members))
  for (threshold in c(0, 0.2, 0.25, 0.3)) {
    slow <- slow_link_cut(pairs, threshold)
    n <- lengths(lapply(slow$modules, setdiff, names(members)))
    mods <- findModules(net, LinkParam(threshold), size = c(2, Inf))
    nodes <- Map(c, as.list(mods), as.list(mcols(mods)$complexes))
    expect_identical(module_keys(nodes), module_keys(slow$modules[n >= 2]))
    expect_identical(unname(lengths(mods)), sort(n[n >= 2], decreasing = TRUE))
    expect_equal(runSummary(mods)$quality, slow$density)
  }
})
