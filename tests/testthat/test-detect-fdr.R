clique_ring <- function(size, n) {
  pairs <- t(utils::combn(size, 2))
  ends <- rbind(
    do.call(rbind, lapply(size * (seq_len(n) - 1), `+`, pairs)),
    cbind(size * seq_len(n), (size * seq_len(n)) %% (size * n) + 1)
  )
  ids <- protein_ids(size * n)
  ProteinNetwork(data.frame(from = ids[ends[, 1]], to = ids[ends[, 2]]))
}

test_that("a rewired copy keeps degrees and weights, and about the strengths", {
  withr::local_seed(1)
  nets <- list(
    random_network(100, 1000, weighted = TRUE),
    random_network(1500, 5000, weighted = TRUE),
    random_complexes(60, 30, weighted = TRUE)
  )
  for (graph in lapply(nets, core_graph)) {
    heavy <- runif(graph$nodes)
    graph$weight <- heavy[graph$from + 1] * heavy[graph$to + 1]
    copy <- rewired_copies(graph, 1L, new_control(seed = 1))[[1L]]
    ends <- function(x) c(x$from, x$to)
    keys <- function(x) paste(x$from, x$to)
    strength <- function(x) rowsum(rep(x$weight, 2), ends(x))[, 1]
    expect_identical(sort(ends(copy)), sort(ends(graph)))
    expect_identical(sort(copy$weight), sort(graph$weight))
    expect_true(all(copy$from < copy$to & copy$from < graph$proteins))
    expect_identical(anyDuplicated(keys(copy)), 0L)
    expect_lt(mean(keys(copy) %in% keys(graph)), 0.4)
    expect_gt(cor(strength(copy), strength(graph)), 0.9)
    expect_identical(order(copy$from, copy$to), seq_along(copy$from))
  }
})

test_that("the FDR is the copies' share at the best cut", {
  expect_equal(
    score_fdr(c(8, 3, 2, 2, 1), c(4, 2, 1, 1, 1), copies = 10, top = 4),
    c(2^-6 / 10, 3 / 40, 3 / 40, 3 / 40, 6 / 50)
  )
})

test_that("random networks give no modules, and the dropped are counted", {
  withr::local_seed(2)
  left <- vapply(1:6, function(i) {
    net <- random_network(300, 700, weighted = i > 3)
    expect_message(mods <- findModules(net), "rewired")
    runs <- runSummary(mods)
    expect_identical(runs$noise + runs$kept, runs$modules)
    expect_identical(nrow(inputReport(mods)[[1]]), runs$noise)
    length(mods)
  }, 1L)
  expect_lte(sum(left > 0), 1)
})

test_that("small networks keep their cliques", {
  for (n in c(2, 6)) {
    net <- clique_ring(5, n)
    mods <- quietly(findModules(net, seed = 1))
    cliques <- split(protein_ids(5 * n), rep(seq_len(n), each = 5))
    expect_setequal(unname(as.list(mods))[seq_len(n)], unname(cliques))
    all <- findModules(net, MultiscaleParam(fdr = 1), seed = 1)
    expect_identical(names(mods), names(all)[mcols(all)$FDR <= 0.05])
  }
  both <- c(mods, findModules(net, MclParam()))
  expect_identical(is.na(runSummary(both)$noise), c(FALSE, TRUE))
  triangle <- findModules(toy_network("a-b b-c a-c"))
  expect_identical(mcols(triangle)$FDR, NA_real_)
})

test_that("cliques that fill a network are kept", {
  for (sizes in list(c(6, 6), c(10, 10), c(30, 30), c(50, 50, 50))) {
    cliques <- split(protein_ids(sum(sizes)), rep(seq_along(sizes), sizes))
    pairs <- lapply(cliques, function(ids) t(utils::combn(ids, 2)))
    bridge <- c(cliques[[1]][1], cliques[[2]][1])
    net <- quietly(ProteinNetwork(rbind(do.call(rbind, pairs), bridge)))
    found <- findModules(net, seed = 1)
    expect_setequal(unname(as.list(found)), lapply(unname(cliques), sort))
  }
})

test_that("weights keep at most as many modules again as pass", {
  withr::local_seed(3)
  edges <- edgeTable(planted_complexes()$net)
  rates <- function(weight) {
    net <- quietly(ProteinNetwork(data.frame(edges[1:2], weight)))
    mcols(quietly(findModules(net)))$FDR
  }
  expect_lte(max(rates(2)), 0.05)
  weighted <- rates(runif(nrow(edges), 0.8, 1))
  expect_identical(sum(weighted > 0.05), sum(weighted <= 0.05))
})

test_that("a parameter object saved without `fdr` keeps all modules", {
  old <- MultiscaleParam()
  attr(old, "fdr") <- NULL
  net <- clique_ring(4, 3)
  expect_identical(
    findModules(net, old, seed = 1),
    findModules(net, MultiscaleParam(fdr = 1), seed = 1)
  )
  expect_error(MultiscaleParam(fdr = 2), class = "modwalk_error_argument")
})
