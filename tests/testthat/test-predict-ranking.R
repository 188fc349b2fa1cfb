slow_adjacency <- function(net) {
  graph <- core_graph(net)
  a <- matrix(0, graph$nodes, graph$nodes)
  a[cbind(graph$from, graph$to) + 1] <- graph$weight / mean(graph$weight)
  a + t(a)
}

slow_ranking <- function(net, genes) {
  ids <- nodeNames(net)
  b <- slow_adjacency(net)
  diag(b) <- 1
  e <- rowSums(b)
  y <- seq_along(e) %in% match(genes, ids)
  z <- b %*% (y / sqrt(e))
  shared <- b %*% (z^1.5 / e^0.75) / e^0.4
  score <- solve(diag(length(e)) - 0.1 * b / e, shared)
  setNames(score[seq_along(ids)], ids)
}

test_that("scores and support follow the definitions", {
  withr::local_seed(1)
  for (net in list(
    random_network(40), random_network(40, weighted = TRUE),
    random_complexes(40, 12), random_complexes(40, 12, weighted = TRUE)
  )) {
    ids <- nodeNames(net)
    a <- slow_adjacency(net)
    near <- (if (is_bipartite(net)) a %*% a else a) > 0
    for (size in c(1, 7)) {
      genes <- sample(ids, size)
      ranked <- rankProteins(net, genes)
      expect_setequal(ranked$protein, setdiff(ids, genes))
      expect_false(is.unsorted(-ranked$score))
      expect_equal(
        log(ranked$score), log(unname(slow_ranking(net, genes)[ranked$protein]))
      )
      partners <- lapply(match(ranked$protein, ids), function(i) {
        intersect(ids[which(near[i, seq_along(ids)])], genes)
      })
      expect_identical(ranked$support, lengths(partners))
      expect_identical(ranked$neighbors, vapply(partners, toString, ""))
      expect_identical(rankProteins(net, c(rev(genes), genes, NA)), ranked)
    }
  }
})

test_that("distant proteins are ordered, and those without a path come last", {
  path <- paste0(letters[26:13], "-", letters[25:12], collapse = " ")
  ranked <- rankProteins(toy_network(paste(path, "a-b")), "z")
  expect_identical(ranked$protein, c(letters[25:12], "a", "b"))
  expect_identical(ranked$score > 0, rep(c(TRUE, FALSE), c(14, 2)))
  expect_identical(nrow(rankProteins(toy_network("a-b"), c("a", "b"))), 0L)
  expect_identical(rankProteins(toy_network("a-b c-c"), "c")$support, c(0L, 0L))
})

test_that("weights count, and their unit does not", {
  ranked <- lapply(c(1, 1e-300, 1e300), function(unit) {
    rankProteins(toy_network("a-b a-c b-d c-d", c(1, 3, 2, 2) * unit), "a")
  })
  expect_identical(ranked[[1]]$protein[1], "c")
  expect_equal(ranked[[2]]$score, ranked[[1]]$score)
  expect_equal(ranked[[3]]$score, ranked[[1]]$score)
})

test_that("genes outside the network are reported, and wrong ones refused", {
  net <- toy_network("1-2 2-3 3-4")
  expect_message(ranked <- rankProteins(net, c(1, 9)), "not in the network")
  expect_identical(inputReport(ranked)[[1]], "9")
  expect_identical(metadata(ranked)$genes, "1")
  expect_error(
    rankProteins(net, c("TP53", "MDM2")), "translateIds",
    class = "modwalk_error_ids"
  )
  expect_error(rankProteins(net, ""), class = "modwalk_error_ids")
  wrong <- list(
    NULL, character(), TRUE, 1.5, c("3" = 1, "4" = 2), list("1"), diag(2)
  )
  for (genes in wrong) {
    expect_error(rankProteins(net, genes), class = "modwalk_error_argument")
  }
})

test_that("a ranking can be translated", {
  ranked <- rankProteins(toy_network("a-c b-c c-d"), c("a", "b"))
  new <- translateIds(ranked, data.frame(letters[1:4], c("W", "X", "Y", "Z")))
  expect_identical(new$protein, c("Y", "Z"))
  expect_identical(new$neighbors, c("W, X", ""))
  expect_identical(new$score, ranked$score)
  expect_identical(metadata(new)$genes, c("W", "X"))
})
