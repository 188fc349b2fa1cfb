slow_enrichment <- function(module, sets, terms, net) {
  having <- function(x) as.vector(table(factor(unlist(x), terms)))
  members <- sets[names(sets) %in% module]
  tests <- data.frame(
    term = terms, count = having(members), annotated = length(members),
    carriers = having(sets)
  )
  stratum <- slow_strata(net, lengths(sets))
  tests$p.value <- vapply(terms, function(term) {
    carriers <- names(Filter(function(x) term %in% x, sets))
    slow_term_p(module, carriers, stratum)
  }, 1, USE.NAMES = FALSE)
  tests$FDR <- p.adjust(tests$p.value, "BH")
  tests[tests$count > 0, ]
}

enrich <- function(..., full = TRUE) {
  as.data.frame(quietly(enrichModules(..., full = full)))
}

test_that("p-values and rates equal those of plain R", {
  withr::local_seed(1)
  whole <- random_network(100)
  ann <- random_annotations(whole)
  net <- random_network(80)
  sets <- as.list(ann[nodeNames(net)])
  used <- setdiff(unlist(sets), "t1")
  modules <- c(random_modules(whole, 12, 2:70), list(nodeNames(net)))
  for (terms in list(NULL, sample(used, 4))) {
    result <- enrich(modules, net, ann, terms, adjust = "module")
    across <- enrich(c(modules, modules[1:3]), net, ann, terms)
    keys <- lapply(modules, function(x) intersect(names(sets), x))
    distinct <- which(!duplicated(keys) & lengths(keys) > 0)
    p <- result$p.value[result$module %in% distinct]
    n_terms <- length(terms %||% used)
    expect_equal(
      across$FDR[across$module %in% distinct],
      p.adjust(c(p, rep(1, length(distinct) * n_terms - length(p))), "BH")[
        seq_along(p)
      ]
    )
    expect_equal(
      across[across$module > 13, -1], across[across$module <= 3, -1],
      ignore_attr = TRUE
    )
    expect_identical(result$proteins, mapply(function(i, term) {
      having <- names(Filter(function(x) term %in% x, sets))
      paste(intersect(having, modules[[i]]), collapse = "|")
    }, result$module, result$term))
    expect_equal(order(result$module, result$p.value), seq_len(nrow(result)))
    for (i in seq_along(modules)) {
      found <- result[result$module == i, ]
      expected <- slow_enrichment(modules[[i]], sets, terms %||% used, net)
      expect_setequal(found$term, expected$term)
      expect_equal(
        found[match(expected$term, found$term), names(expected)], expected,
        ignore_attr = TRUE, tolerance = 1e-10
      )
    }
  }
})

test_that("the tail over many strata is exact", {
  withr::local_seed(3)
  net <- random_network(900)
  ids <- nodeNames(net)
  depth <- setNames(sample(c(1, 2, 5), 900, TRUE), ids)
  sets <- lapply(depth, sample, x = letters[1:9], replace = FALSE, prob = 1:9)
  modules <- lapply(c(3, 10, 80, 600), sample, x = ids, prob = depth^2)
  found <- enrich(modules, net, FunctionAnnotations(sets))
  expect_gt(max(slow_strata(net, depth)), 4)
  for (i in seq_along(modules)) {
    own <- found[found$module == i, ]
    slow <- slow_enrichment(modules[[i]], sets, own$term, net)
    expect_equal(own$p.value, slow$p.value, tolerance = 1e-10)
  }
})

test_that("far tails keep their relative accuracy", {
  ids <- protein_ids(9000)
  net <- ProteinNetwork(data.frame(ids[-1], ids[-9000]))
  sizes <- c(1, 30, 120, 4500, 9000)
  # All have as many terms, since depth would explain the nested ones.
  ann <- FunctionAnnotations(data.frame(
    protein = c(ids[sequence(sizes)], ids[sequence(9000 - sizes, sizes + 1)]),
    term = c(rep(1:5, sizes), rep(6:10, 9000 - sizes))
  ))
  modules <- list(ids[1:100], ids[20:800], ids[2200:6700], ids[4490:9000])
  x <- enrich(modules, net, ann, terms = as.character(1:5))
  stratum <- slow_strata(net, lengths(as.list(ann)))
  expected <- mapply(function(module, term) {
    slow_term_p(modules[[module]], ids[seq_len(sizes[term])], stratum)
  }, x$module, as.integer(x$term))
  expect_lt(min(expected), 1e-200)
  expect_lt(max(abs(x$p.value / expected - 1)), 1e-10)
})

test_that("cuts, threads and workers change no row", {
  withr::local_seed(2)
  net <- random_network(80)
  ann <- random_annotations(net)
  planted <- names(Filter(function(x) "t5" %in% x, as.list(ann)))
  modules <- c(random_modules(net, 40), list(planted))
  for (adjust in c("module", "all")) {
    all <- enrich(modules, net, ann, adjust = adjust)
    most <- min(all$FDR) * 2
    cut <- enrich(modules, net, ann, fdr = most, adjust = adjust)
    expect_equal(cut, all[all$FDR <= most, ], ignore_attr = TRUE)
  }
  expect_identical(enrich(modules, net, ann, num.threads = 1), all)
  within <- enrich(modules, net, ann, adjust = "module")
  expect_equal(enrich(modules[1], net, ann), within[within$module == 1, ])
  skip_on_os("windows")
  workers <- BiocParallel::MulticoreParam(2)
  expect_identical(enrich(modules, net, ann, BPPARAM = workers), all)
})

test_that("empty, unannotated and foreign modules are reported", {
  net <- toy_network("a-b b-c c-d")
  ann <- FunctionAnnotations(list(a = "X", b = "X", c = "Y"))
  modules <- list(none = character(), bare = "d", far = "z", ok = c("a", "b"))
  expect_message(
    result <- enrichModules(modules, net, ann, full = TRUE), "Enrichment"
  )
  expect_equal(result$module, "ok")
  expect_equal(result$FDR, 2 / 3)
  expect_equal(
    inputReport(result)[["modules without an annotated member"]],
    c("none", "bare", "far")
  )
  expect_equal(dim(enrich(list(), net, ann)), c(0, 10))
  expect_error(enrich(list(c("y", "z")), net, ann), class = "modwalk_error_ids")
  expect_error(enrich(modules, net, ann, "Z"), class = "modwalk_error_input")
  expect_error(enrich(modules, net, ann, fdr = 5), "fdr")
})

test_that("a row's proteins are written as its members are", {
  net <- ring_network(awkward_ids)
  ann <- FunctionAnnotations(sapply(awkward_ids, c, "0", simplify = FALSE))
  found <- enrich(list(awkward_ids), net, ann)
  listed <- split_ids(found$proteins)
  expect_identical(listed$sizes, found$count)
  expect_setequal(listed$ids, awkward_ids)
  expect_identical(found$proteins, join_ids(listed$ids, listed$sizes))
})
