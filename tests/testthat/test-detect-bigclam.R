clique_edges <- function(ids) {
  paste(utils::combn(ids, 2, paste, collapse = "-"), collapse = " ")
}

as_text <- function(modules) {
  sort(unname(vapply(as.list(modules), \(m) paste(sort(m), collapse = ""), "")))
}

core_fit <- function(graph, k, size = NULL) {
  input <- list(
    graph = graph, size = check_range(size), replicate = integer(length(k))
  )
  fit <- fit_bigclam(input, as.double(k), new_control(seed = 1))
  strengths <- matrix(0, graph$nodes, max(k))
  strengths[t(fit$affiliations[1:2, ])] <- fit$affiliations[3, ]
  list(run = fit$runs[[which.max(k)]], strengths = strengths)
}

slow_likelihood <- function(graph, strengths) {
  n <- graph$nodes
  y <- matrix(0, n, n)
  y[cbind(graph$from, graph$to) + 1] <- graph$weight / mean(graph$weight)
  y <- pmin(y + t(y), 1)
  log_absent <- log(1 - 1 / n) - tcrossprod(strengths)
  terms <- y * log(1 - exp(log_absent)) + (1 - y) * log_absent
  if (graph$proteins < n) {
    sum(terms[seq_len(graph$proteins), -seq_len(graph$proteins)])
  } else {
    sum(terms[upper.tri(terms)])
  }
}

test_that("quality is the log-likelihood of the affiliations", {
  set.seed(1)
  for (weighted in c(FALSE, TRUE)) {
    graph <- core_graph(random_network(60, weighted = weighted))
    for (k in list(1, 7, c(3, 12), 100)) {
      fit <- core_fit(graph, k)
      expect_equal(fit$run$quality, slow_likelihood(graph, fit$strengths))
    }
  }
})

test_that("members are the proteins that reach the threshold", {
  set.seed(2)
  graph <- core_graph(planted_cover(4, 20, 0.5, 0.2, 1)$net)
  fit <- core_fit(graph, 4)
  member <- fit$strengths >= sqrt(2 * length(graph$from) / graph$nodes^2)
  expect_equal(fit$run$modules$size, colSums(member))
  expect_equal(fit$run$modules$item, row(member)[member])
})

test_that("the likelihood never falls, in a run or along a sweep", {
  set.seed(3)
  mods <- findModules(random_network(150), BigclamParam(c(2, 10, 30)))
  runs <- runSummary(mods, trace = TRUE)
  expect_true(all(lengths(runs$trace) > 2))
  expect_false(is.unsorted(unlist(runs$trace)))
  expect_equal(vapply(runs$trace, max, 1), runs$quality)
})

test_that("planted overlapping modules are recovered", {
  set.seed(4)
  kinds <- list(
    list(4, 30, 0.5, 0.2), list(10, 20:60, 0.3, 0.2, 1),
    list(20, 8:15, 0.8, 0.2, 1), list(8, 30:50, 0.4, 0.5, 2)
  )
  for (kind in kinds) {
    planted <- do.call(planted_cover, kind)
    mods <- findModules(planted$net, BigclamParam(kind[[1]]))
    expect_gt(best_match_f1(mods, planted$modules), 0.9)
  }
})

test_that("threads change nothing", {
  set.seed(5)
  net <- planted_cover(40, 40, 0.4, 0.2, 1)$net
  fit <- function(threads) {
    findModules(net, BigclamParam(40), num.threads = threads, seed = 1)
  }
  expect_identical(fit(1), fit(2))
})

test_that("a sweep is reported in the order given", {
  set.seed(6)
  net <- random_network(50)
  mixed <- runSummary(findModules(net, BigclamParam(c(8, 2, 4, 2)), seed = 1))
  sorted <- runSummary(findModules(net, BigclamParam(c(2, 4, 8)), seed = 1))
  expect_equal(mixed$resolution, c(8, 2, 4, 2))
  expect_identical(mixed$quality, sorted$quality[c(3, 1, 2, 1)])
})

test_that("two cliques give two modules, however large k is", {
  apart <- paste(clique_edges(letters[1:6]), clique_edges(letters[7:12]))
  sharing <- paste(clique_edges(letters[1:6]), clique_edges(letters[6:11]))
  for (k in c(2, 10, 1e9)) {
    mods <- findModules(toy_network(apart), BigclamParam(k), seed = 1)
    expect_equal(as_text(mods), c("abcdef", "ghijkl"))
    mods <- findModules(toy_network(sharing), BigclamParam(k), seed = 1)
    expect_equal(as_text(mods), c("abcdef", "fghijk"))
  }
  bridged <- toy_network(paste(apart, "a-g"))
  text <- as_text(findModules(bridged, BigclamParam(10), seed = 1))
  expect_equal(anyDuplicated(text), 0)
  expect_true(all(c("abcdef", "ghijkl") %in% text))
})

test_that("size filters modules and still counts them", {
  net <- toy_network(
    paste(clique_edges(letters[1:4]), clique_edges(letters[5:10]))
  )
  mods <- findModules(net, BigclamParam(2), size = c(5, 9), seed = 1)
  expect_equal(as_text(mods), "efghij")
  expect_equal(runSummary(mods)$modules, 2)
})

test_that("weights reveal modules, whatever their unit", {
  ends <- utils::combn(12, 2)
  weight <- ifelse((ends[1, ] <= 6) == (ends[2, ] <= 6), 1, 0.01)
  for (unit in c(1e-6, 1, 1e6)) {
    net <- toy_network(clique_edges(letters[1:12]), weight * unit)
    mods <- findModules(net, BigclamParam(2), seed = 1)
    expect_equal(as_text(mods), c("abcdef", "ghijkl"))
  }
})

test_that("tiny and empty networks work", {
  mods <- findModules(toy_network("a-b"), BigclamParam(5), seed = 1)
  expect_equal(as_text(mods), "ab")
  none <- data.frame(from = character(), to = character())
  mods <- findModules(quietly(ProteinNetwork(none)), BigclamParam(1:2))
  expect_length(mods, 0)
  expect_equal(runSummary(mods)$quality, c(0, 0))
})

test_that("a bipartite graph pairs proteins with complexes only", {
  set.seed(7)
  pairs <- expand.grid(to = 60:89, from = 0:59)
  together <- pairs$from %/% 20 == (pairs$to - 60) %/% 10
  pairs <- pairs[together & runif(nrow(pairs)) < 0.8, ]
  graph <- c(pairs, list(
    nodes = 90L, proteins = 60L, weight = rep(1, nrow(pairs))
  ))
  fit <- core_fit(graph, 3, size = c(17, 20))
  expect_equal(fit$run$quality, slow_likelihood(graph, fit$strengths))
  found <- split(fit$run$modules$item, owners(fit$run$modules$size))
  planted <- lapply(0:2, \(i) c(1:20 + 20L * i, 61:70 + 10L * i))
  expect_gt(best_match_f1(found, planted), 0.95)
  expect_false(any(vapply(found, is.unsorted, TRUE)))
})

test_that("k must be whole and positive", {
  for (k in list(0, 2.5, NA, "3", numeric())) {
    expect_error(BigclamParam(k), "`k` must be", class = "modwalk_error")
  }
})
