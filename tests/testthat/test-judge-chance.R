chance <- function(modules, network, annotations, ..., walks = 1, seed = 1) {
  quietly(commWalker(
    modules, network, annotations, ...,
    walks = walks, size = NULL, seed = seed
  ))
}

# The share of all sets with as many members of each stratum that do as well.
exact_chance <- function(module, strata, similarity) {
  choices <- lapply(strata, function(pool) {
    utils::combn(pool, sum(module %in% pool), simplify = FALSE)
  })
  sets <- Reduce(function(sets, more) {
    unlist(lapply(sets, function(set) lapply(more, c, set)), recursive = FALSE)
  }, choices)
  values <- vapply(sets, slow_homogeneity, 1, similarity)
  mean(values > slow_homogeneity(module, similarity) - 1e-9)
}

expect_counted <- function(p, exact, draws) {
  error <- sqrt(exact * (1 - exact) / draws)
  expect_true(all(abs(p - exact) <= 4 * error + 1e-3))
}

test_that("p-values agree with enumeration", {
  withr::local_seed(1)
  for (measure in measures) {
    net <- random_network(12)
    ann <- random_annotations(net, 8)
    similarity <- proteinSimilarity(ann, measure = measure)
    mods <- random_modules(net, 6, 4:6)
    exact <- vapply(mods, exact_chance, 1, list(names(ann)), similarity)
    expect_counted(chance(mods, net, ann, measure)$p.value, exact, 16384)
    expect_counted(chance(mods, net, similarity)$p.value, exact, 16384)
  }
})

test_that("members are replaced by proteins of their own depth", {
  withr::local_seed(2)
  net <- random_network(84)
  strata <- split(nodeNames(net), rep(1:2, c(43, 41)))
  terms <- lapply(rep(c(1, 4), c(43, 41)), sample, x = letters[1:8])
  ann <- FunctionAnnotations(setNames(terms, nodeNames(net)))
  similarity <- proteinSimilarity(ann, measure = "simui")
  mods <- list(strata[[1]][1:2], strata[[2]][1:2], nodeNames(net)[43:44])
  exact <- vapply(mods, exact_chance, 1, strata, similarity)
  expect_counted(chance(mods, net, ann, "simui")$p.value, exact, 3000)
})

test_that("strata keep equal proteins together, and none is small", {
  withr::local_seed(3)
  for (n in c(5, 79, 400, 5000)) {
    net <- random_network(n)
    depth <- c(NA, rgeom(n - 1, 0.05))
    stratum <- like_proteins(net, !is.na(depth), depth, hubs = 0.95)
    kind <- paste(protein_degrees(net), depth)
    expect_identical(is.na(stratum), is.na(depth))
    expect_identical(stratum, stratum[match(kind, kind)])
    expect_gte(min(tabulate(stratum)), min(n - 1, if (n > 2000) 40 else 20))
  }
  expect_gt(max(stratum, na.rm = TRUE), 15)
})

test_that("hubs are not accepted for what all hubs share", {
  withr::local_seed(8)
  ids <- protein_ids(1500)
  hubs <- ids[1:500]
  others <- ids[-(1:500)]
  edges <- data.frame(
    from = c(others, rep(hubs, 15)), to = sample(hubs, 8500, TRUE)
  )
  terms <- c(sample(letters[1:3], 500, TRUE), sample(letters, 1000, TRUE))
  ann <- FunctionAnnotations(as.list(setNames(terms, ids)))
  similarity <- proteinSimilarity(ann, measure = "simui")
  mods <- replicate(100, sample(hubs, 12), simplify = FALSE)
  mods <- c(list(sample(hubs[terms[1:500] == "a"], 20)), mods)
  networks <- list(
    quietly(ProteinNetwork(edges)),
    quietly(ComplexNetwork(data.frame(
      protein = edges$from,
      complex = paste0("c", c(rep(1:500, 2), sample(501:700, 7500, TRUE)))
    )))
  )
  for (net in networks) {
    expect_identical(which(chance(mods, net, ann, "simui")$FDR <= 0.05), 1L)
    expect_gt(min(chance(mods[-1], net, similarity)$FDR), 0.05)
  }
})

test_that("meaningless modules are not accepted, but a planted one is", {
  withr::local_seed(4)
  net <- random_network(1500)
  ids <- nodeNames(net)
  mods <- c(list(sample(ids, 8)), random_modules(net, 2000, 6:9))
  # From a common function to one that few other proteins share.
  for (n_terms in c(30, 1e6)) {
    terms <- setNames(paste0("t", sample(n_terms, 1500, TRUE)), ids)
    terms[mods[[1]]] <- "t1"
    ann <- FunctionAnnotations(as.list(terms))
    res <- chance(mods, net, ann, "simui", walks = 200)
    expect_identical(which(res$accepted), 1L)
    expect_lt(mean(res$p.value < 0.05), 0.065)
  }
})

test_that("an extrapolated p-value is not below the true one by much", {
  # With two kinds of protein, the chance of a module of one kind is known.
  withr::local_seed(5)
  net <- random_network(1000)
  ids <- nodeNames(net)
  ann <- FunctionAnnotations(data.frame(ids, rep(letters[1:10], each = 100)))
  for (size in c(6, 9)) {
    mods <- replicate(20, sample(ids[1:100], size), simplify = FALSE)
    p <- chance(mods, net, ann, "simui")$p.value
    exact <- 10 * choose(100, size) / choose(1000, size)
    expect_gt(stats::median(p), exact / 2)
    expect_lt(stats::median(p), 1e-3)
  }
})

test_that("acceptance needs both tests, and other modules move only the FDR", {
  withr::local_seed(6)
  x <- clique_inputs()
  mods <- c(x$mods, ModuleSet(random_modules(x$net, 20, 4:8)), x$mods[1])
  res <- chance(mods, x$net, x$ann, walks = 300, threshold = 0.9)
  distinct <- !duplicated(mods)
  expect_identical(res$FDR[distinct], p.adjust(res$p.value[distinct], "BH"))
  expect_identical(res$accepted, res$tvalue < 0.9 & res$FDR <= 0.05)
  expect_identical(
    chance(mods[c(20, 9)], x$net, x$ann)$p.value, res$p.value[c(20, 9)]
  )
  paper <- chance(mods, x$net, x$ann, walks = 300, threshold = 0.9, fdr = NULL)
  expect_identical(paper$tvalue, res$tvalue)
  expect_identical(paper$accepted, res$tvalue < 0.9)
  expect_false(any(chance(mods, x$net, x$ann, walks = 300, fdr = 0)$accepted))
  expect_true(all(is.na(paper$p.value) & is.na(paper$FDR)))
  expect_error(distinctModules(rbind(res, paper)), "fdr")
})

test_that("only clearly rejected modules stop early", {
  withr::local_seed(7)
  net <- random_network(200)
  ann <- random_annotations(net)
  mods <- random_modules(net, 60, 4:30)
  for (threshold in c(0.01, 0.5, 0.95)) {
    judge <- function(mods, walks) {
      chance(mods, net, ann, walks = walks, threshold = threshold, fdr = NULL)
    }
    early <- judge(mods, NULL)
    full <- judge(mods, 10000)
    stopped <- early$walks < 10000
    expect_equal(full$walks, full$size * ceiling(10000 / full$size))
    expect_identical(early$verdict, full$verdict)
    expect_identical(early$tvalue[!stopped], full$tvalue[!stopped])
    expect_identical(early$se[!stopped], full$se[!stopped])
    expect_true(all(abs(early$tvalue - full$tvalue) <= 4 * early$se))
    expect_true(all(stopped[full$tvalue > threshold + 0.06]))
    expect_identical(judge(mods[2:3], NULL)$tvalue, early$tvalue[2:3])
  }
})
