hits_of <- function(...) {
  res <- quietly(testModules(...))
  res[order(res$module), ]
}

test_that("among genes of one degree, the test is the hypergeometric", {
  withr::local_seed(1)
  net <- ring_network(protein_ids(300))
  mods <- c(list(protein_ids(25)), random_modules(net, 30, 1:60))
  universe <- c(protein_ids(250), "elsewhere")
  genes <- c(protein_ids(20), sample(nodeNames(net), 30))
  res <- hits_of(mods, genes, net, universe)
  inside <- lapply(mods, intersect, universe)
  hits <- lapply(inside, intersect, genes)
  n <- length(intersect(genes, universe))
  exact <- phyper(lengths(hits) - 1, n, 250 - n, lengths(inside), FALSE)
  expect_equal(log(res$p.value), log(exact))
  expect_equal(res$expected, lengths(inside) * n / 250)
  expect_identical(split_ids(res$hits)$ids, unlist(lapply(hits, sort)))
  tested <- lengths(inside) > 0 & !duplicated(lapply(inside, sort))
  expect_equal(res$FDR[tested], p.adjust(exact[tested], "BH"))
  flags <- setNames(universe %in% genes, universe)
  expect_identical(hits_of(mods, flags, net)$p.value, res$p.value)
  for (calls in list(flags + 0, flags * rep_len(c(-1, 1), length(flags)))) {
    expect_identical(hits_of(mods, calls, net)$p.value, res$p.value)
    expect_identical(hits_of(mods, calls, net)$count, res$count)
  }
})

test_that("p-values are those of shuffling within strata of degree", {
  withr::local_seed(2)
  net <- random_network(200, 600)
  ids <- nodeNames(net)
  stratum <- like_proteins(net, rep(TRUE, 200))
  expect_gt(max(stratum), 3)
  mods <- random_modules(net, 12, 4:12)
  inputs <- list(sample(ids, 50), setNames(rnorm(200) * stratum, ids))
  for (genes in inputs) {
    contrast <- GeneScores(genes)@contrasts[[1]]
    score <- score_genes(contrast, ids, "two.sided")$score
    sums <- function(score) vapply(mods, function(x) sum(score[ids %in% x]), 1)
    shuffled <- replicate(2000, sums(ave(score, stratum, FUN = sample)))
    expect_lt(max(abs(
      hits_of(mods, genes, net)$p.standout - rowMeans(shuffled >= sums(score))
    )), 0.045)
  }
})

test_that("lists of hubs hit nothing, and a planted module is found", {
  withr::local_seed(3)
  ids <- protein_ids(1500)
  fame <- 1 / sqrt(seq_along(ids))
  ends <- matrix(sample(ids, 16000, TRUE, fame), ncol = 2)
  net <- quietly(ProteinNetwork(data.frame(from = ends[, 1], to = ends[, 2])))
  mods <- replicate(300, sample(ids, 20, prob = fame^2), simplify = FALSE)
  any_hit <- replicate(20, {
    any(hits_of(mods, sample(ids, 100, prob = fame), net)$significant)
  })
  expect_lte(sum(any_hit), 3)
  mods$planted <- sample(ids, 16)
  genes <- c(mods$planted[1:8], sample(ids, 50))
  statistic <- setNames(rnorm(1500) - 4 * (ids %in% mods$planted[1:8]), ids)
  first <- function(...) {
    utils::head(distinctModules(quietly(testModules(mods, ..., net)))$module, 1)
  }
  expect_identical(first(genes), "planted")
  expect_identical(first(statistic), "planted")
  expect_identical(first(statistic, alternative = "less"), "planted")
  expect_false("planted" %in% first(statistic, alternative = "greater"))
})

tests_case <- function() {
  ids <- as.character(sample(400))
  net <- ring_network(ids)
  z <- rnorm(400) + rep(c(5, -5, 0), c(8, 8, 384))
  p <- 2 * pnorm(-abs(z))
  list(
    net = net, mods = split(ids, rep(1:50, each = 8)), z = setNames(z, ids),
    table = data.frame(logFC = z, P.Value = p, adj.P.Val = p.adjust(p, "BH"),
      row.names = ids
    )
  )
}

test_that("a table of tests ranks as its statistic does, in any layout", {
  withr::local_seed(4)
  x <- tests_case()
  ids <- rownames(x$table)
  deseq <- setNames(x$table, c("log2FoldChange", "pvalue", "padj"))
  edger <- setNames(x$table, c("logFC", "PValue", "FDR"))
  unnamed <- data.frame(ID = ids, x$table, row.names = NULL)
  layouts <- list(
    x$table, DataFrame(deseq), list(table = edger, test = "exact"),
    unnamed[order(unnamed$P.Value), ], cbind(symbol = paste0("g", ids), unnamed)
  )
  for (side in c("two.sided", "greater", "less")) {
    test <- function(genes) {
      hits_of(x$mods, genes, x$net, alternative = side, independent = TRUE)
    }
    expected <- test(x$z)
    for (table in layouts) {
      res <- test(table)
      expect_identical(res$p.value, expected$p.value)
      expect_setequal(
        metadata(res)$hits,
        ids[x$table$adj.P.Val <= 0.05 &
              switch(side, greater = x$z > 0, less = x$z < 0, TRUE)]
      )
    }
  }
  odd <- setNames(unnamed, c("a", "b", "c", "d"))
  chosen <- hits_of(x$mods, odd, x$net, columns = c(gene = "a", p = 3))
  expect_identical(chosen$p.standout, hits_of(x$mods, x$z, x$net)$p.standout)

  mapping <- data.frame(old = paste0("g", ids), new = ids)
  symbols <- `rownames<-`(x$table, mapping$old)
  for (genes in list(symbols, setNames(x$z, mapping$old))) {
    again <- hits_of(x$mods, translateIds(genes, mapping), x$net,
      independent = TRUE
    )
    expect_identical(again$p.value, chosen$p.standout)
  }
})

test_that("limma's own table is taken as it is", {
  skip_if_not_installed("limma")
  withr::local_seed(5)
  x <- tests_case()
  # A gene with two probes makes limma move the ids into a column.
  values <- (outer(x$z, rep(0:1, 4)) + rnorm(3200, sd = 0.5))[c(1:400, 1), ]
  fit <- limma::eBayes(limma::lmFit(values, cbind(1, rep(0:1, 4))))
  res <- quietly(testModules(x$mods, limma::topTable(fit, 2, Inf), x$net))
  expect_setequal(distinctModules(res)$module, c("1", "2"))
})

test_that("the result goes on to other calls", {
  x <- clique_inputs()
  hit <- quietly(testModules(x$mods, x$mods[[3]], x$net))
  best <- distinctModules(as.data.frame(hit))
  expect_identical(as.list(ModuleSet(best)), as.list(x$mods[3]))
  expect_true(commWalker(best, x$net, x$ann)$accepted)
  upper <- data.frame(nodeNames(x$net), paste0("X", nodeNames(x$net)))
  expect_identical(
    split_ids(translateIds(best, upper)$hits)$ids, paste0("X", x$mods[[3]])
  )
  other <- quietly(testModules(x$mods, x$mods[[2]], x$net))
  expect_error(distinctModules(rbind(hit, other)), "different genes")
})

test_that("odd genes give a valid result or a clear error", {
  withr::local_seed(6)
  x <- tests_case()
  for (none in list(NULL, character(), NA_character_)) {
    expect_true(all(hits_of(x$mods, none, x$net)$p.value == 1))
  }
  expect_identical(nrow(hits_of(list(), x$z, x$net)), 0L)
  outside <- hits_of(x$mods, x$mods[[1]], x$net, unlist(x$mods[-1]))
  expect_true(all(outside$count == 0))
  expect_setequal(
    inputReport(outside)[["genes outside the universe left out"]], x$mods[[1]]
  )
  gaps <- hits_of(x$mods, replace(x$z, 1:3, c(NA, NaN, Inf)), x$net)
  expect_identical(gaps$measured[gaps$module == "1"], 6L)
  cut <- hits_of(x$mods, x$table[1:16, ], x$net, nodeNames(x$net))
  expect_setequal(cut$module[cut$significant], c("1", "2"))

  net <- ring_network(as.character(1:30))
  low <- data.frame(P.Value = 1:5 / 100, row.names = paste(11:15))
  expect_snapshot(error = TRUE, cnd_class = TRUE, {
    testModules(list(1:5), c("TP53", "MDM2"), net)
    testModules(list(1:5), c(0.5, 1.5), net)
    testModules(list(1:5), c("1" = 0.01, "2" = 0.7), net)
    testModules(list(1:5), c("1" = NA_real_), net)
    testModules(list(1:5), 1:3, net, alternative = "less")
    testModules(list(1:5), low, net)
    testModules(list(1:5), data.frame(pvalue = 1:9 / 10), net)
    testModules(list(1:5), log10(low), net)
  })
})

test_that("hits that are not significant genes are announced", {
  ids <- protein_ids(100)
  tests <- data.frame(gene = ids, pvalue = 1:100 / 100)
  expect_message(
    testModules(list(ids[1:9]), tests, ring_network(ids)),
    "no gene is significant"
  )
})
