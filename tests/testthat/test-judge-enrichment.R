slow_enrichment <- function(module, sets, terms) {
  having <- function(x) as.vector(table(factor(unlist(x), terms)))
  members <- sets[names(sets) %in% module]
  tests <- data.frame(
    term = terms, count = having(members), annotated = length(members),
    carriers = having(sets)
  )
  tests$p.value <- phyper(
    tests$count - 1, tests$carriers, length(sets) - tests$carriers,
    length(members),
    lower.tail = FALSE
  )
  tests$FDR <- p.adjust(tests$p.value, "BH")
  tests[tests$count > 0, ]
}

enrich <- function(...) as.data.frame(quietly(enrichModules(...)))

test_that("p-values and rates equal phyper() and p.adjust()", {
  withr::local_seed(1)
  whole <- random_network(100)
  ann <- random_annotations(whole)
  net <- random_network(80)
  sets <- as.list(ann[nodeNames(net)])
  used <- setdiff(unlist(sets), "t1")
  modules <- c(random_modules(whole, 12, 2:70), list(nodeNames(net)))
  for (terms in list(NULL, sample(used, 4))) {
    result <- enrich(modules, net, ann, terms)
    expect_equal(order(result$module, result$p.value), seq_len(nrow(result)))
    for (i in seq_along(modules)) {
      found <- result[result$module == i, ]
      expected <- slow_enrichment(modules[[i]], sets, terms %||% used)
      expect_setequal(found$term, expected$term)
      expect_equal(
        found[match(expected$term, found$term), names(expected)], expected,
        ignore_attr = TRUE, tolerance = 1e-10
      )
    }
  }
})

test_that("far tails keep their relative accuracy", {
  ids <- protein_ids(9000)
  net <- ProteinNetwork(data.frame(ids[-1], ids[-9000]))
  sizes <- c(1, 30, 120, 4500, 9000)
  ann <- FunctionAnnotations(data.frame(ids[sequence(sizes)], rep(1:5, sizes)))
  modules <- list(ids[1:100], ids[20:800], ids[2200:6700], ids[4490:9000])
  x <- enrich(modules, net, ann)
  expected <- phyper(
    x$count - 1, x$carriers, 9000 - x$carriers, x$annotated,
    lower.tail = FALSE
  )
  expect_lt(min(expected), 1e-200)
  expect_lt(max(abs(x$p.value / expected - 1)), 1e-10)
})

test_that("cuts, threads, workers and other modules change no row", {
  withr::local_seed(2)
  net <- random_network(80)
  ann <- random_annotations(net)
  modules <- random_modules(net, 40)
  all <- enrich(modules, net, ann)
  cut <- enrich(modules, net, ann, max.fdr = 0.6)
  expect_gt(nrow(cut), 0)
  expect_equal(cut, all[all$FDR <= 0.6, ], ignore_attr = TRUE)
  expect_identical(enrich(modules, net, ann, num.threads = 1), all)
  expect_equal(enrich(modules[1], net, ann), all[all$module == 1, ])
  skip_on_os("windows")
  workers <- BiocParallel::MulticoreParam(2)
  expect_identical(enrich(modules, net, ann, BPPARAM = workers), all)
})

test_that("empty, unannotated and foreign modules are reported", {
  net <- toy_network("a-b b-c c-d")
  ann <- FunctionAnnotations(list(a = "X", b = "X", c = "Y"))
  modules <- list(none = character(), bare = "d", far = "z", ok = c("a", "b"))
  expect_message(result <- enrichModules(modules, net, ann), "Enrichment")
  expect_equal(result$module, "ok")
  expect_equal(result$FDR, 2 / 3)
  expect_equal(
    inputReport(result)[["modules without an annotated member"]],
    c("none", "bare", "far")
  )
  expect_equal(dim(enrich(list(), net, ann)), c(0, 9))
  expect_error(enrich(list(c("y", "z")), net, ann), class = "modwalk_error_ids")
  expect_error(enrich(modules, net, ann, "Z"), class = "modwalk_error_input")
  expect_error(enrich(modules, net, ann, max.fdr = 5), "max.fdr")
})
