# A small form of inst/benchmarks/nulls.R. Here hubs have more terms, and other
# terms, than the rest, and no module means anything.
biased_inputs <- function(n = 900) {
  ids <- protein_ids(n)
  study <- seq_len(n)^-0.7
  ends <- replicate(2, sample(ids, 6 * n, TRUE, study))
  network <- quietly(ProteinNetwork(data.frame(ends)))
  ids <- nodeNames(network)
  degree <- protein_degrees(network)
  terms <- lapply(degree, function(k) {
    sample(if (k > 15) 15 else 40, 1 + rbinom(1, 6, k / (k + 20)))
  })
  list(
    network = network, ids = ids, degree = degree,
    annotations = FunctionAnnotations(
      setNames(lapply(terms, function(term) paste0("t", term)), ids)
    ),
    modules = ModuleSet(
      replicate(40, sample(ids, 15, prob = degree^2), simplify = FALSE)
    )
  )
}

# A true rate of 5% exceeds the limit once in a hundred times.
expect_rarely_called <- function(runs, rates) {
  called <- vapply(seq_len(runs), function(run) {
    fdr <- quietly(rates())
    stopifnot(is.numeric(fdr))
    any(fdr <= 0.05, na.rm = TRUE)
  }, NA)
  expect_lte(sum(called), qbinom(0.99, runs, 0.05))
}

test_that("modules of hubs are rarely accepted", {
  withr::local_seed(1)
  expect_rarely_called(10, function() {
    x <- biased_inputs()
    commWalker(x$modules, x$network, x$annotations, walks = 1)$FDR
  })
})

test_that("meaningless lists rarely give a module or a protein", {
  withr::local_seed(2)
  x <- biased_inputs()
  modules <- findModules(x$network, ModularityParam(5), c(5, 50))
  for (power in 0:1) {
    genes <- function() sample(x$ids, 60, prob = x$degree^power)
    expect_rarely_called(12, function() {
      testModules(modules, genes(), x$network)$FDR
    })
    expect_rarely_called(12, function() {
      rankProteins(x$network, genes())$FDR
    })
  }
})

test_that("genes that only move together rarely give a module", {
  withr::local_seed(3)
  x <- biased_inputs()
  group <- sample(rep_len(1:45, length(x$ids)))
  modules <- ModuleSet(unname(split(x$ids, group)))
  expect_rarely_called(20, function() {
    z <- sqrt(0.5) * (rnorm(45)[group] + rnorm(length(group)))
    p <- 2 * pnorm(-abs(z))
    table <- data.frame(
      logFC = z, P.Value = p, adj.P.Val = p.adjust(p, "BH"), row.names = x$ids
    )
    testModules(modules, table, x$network)$FDR
  })
})

test_that("a random network rarely gives a module", {
  withr::local_seed(4)
  expect_rarely_called(6, function() {
    network <- biased_inputs(500)$network
    mcols(findModules(network, MultiscaleParam(fdr = 1)))$FDR
  })
})

test_that("shuffled annotations rarely give a term", {
  withr::local_seed(5)
  x <- biased_inputs()
  terms <- as.list(x$annotations)
  expect_rarely_called(10, function() {
    shuffled <- FunctionAnnotations(setNames(terms, sample(names(terms))))
    enrichModules(x$modules, x$network, shuffled)$FDR
  })
})
