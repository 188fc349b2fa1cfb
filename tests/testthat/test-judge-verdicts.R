# At this `fdr`, chance explains some of the modules with a low T-value.
judged_sweep <- function(fdr = 1e-4) {
  data <- planted_functions()
  ann <- FunctionAnnotations(data$labels[-(1:10)])
  mods <- findModules(data$net, ModularityParam(c(8, 1, 3)), size = c(3, 35))
  list(
    net = data$net, ann = ann, mods = mods,
    res = quietly(
      commWalker(mods, data$net, ann, walks = 500, size = NULL, fdr = fdr)
    )
  )
}

test_that("distinct modules are those that a slow greedy pass keeps", {
  set.seed(1)
  sweep <- judged_sweep()
  res <- sweep$res
  sets <- as.list(sweep$mods)
  kept <- integer()
  beaten <- round(res$tvalue^2 * (1 - res$tvalue) / res$se^2 + res$tvalue) - 1
  for (i in order(res$tvalue * (beaten > 0), -res$homogeneity)) {
    overlaps <- vapply(sets[kept], function(set) {
      sum(set %in% sets[[i]]) / min(length(set), length(sets[[i]]))
    }, 1)
    if (res$accepted[i] && all(overlaps <= 0.5)) {
      kept <- c(kept, i)
    }
  }
  short <- distinctModules(res)
  expect_identical(short$module, names(sets)[kept])
  expect_identical(sum(short$copies), sum(res$accepted))
  expect_gt(sum(res$tvalue < 0.5, na.rm = TRUE), sum(res$accepted))
  expect_identical(nrow(distinctModules(res[0, ])), 0L)
  expect_identical(distinctModules(as.data.frame(res))$module, short$module)
})

test_that("coverage and profiles count the proteins of accepted modules", {
  set.seed(2)
  sweep <- judged_sweep()
  res <- sweep$res
  accepted <- res$accepted
  covered <- function(rows) unique(unlist(sweep$mods[accepted & rows]))

  bias <- quietly(annotationBias(sweep$net, sweep$ann, walks = 200))
  poor <- bias$protein[bias$focus <= quantile(bias$focus, 0.25)]
  coverage <- verdictCoverage(res, bias)[5, ]
  expect_equal(coverage$all, length(covered(TRUE)) / 120)
  expect_equal(coverage$poorly.studied, mean(poor %in% covered(TRUE)))

  profile <- resolutionProfile(res[order(res$tvalue), ])
  expected <- vapply(c(1, 3, 8), function(resolution) {
    length(covered(mcols(sweep$mods)$resolution == resolution))
  }, 1L)
  expect_identical(profile$commwalker, expected)
  expect_identical(profile$commwalker[profile$best], max(expected))
  expect_error(resolutionProfile(res[-1, ]), "unique")
})

test_that("modules that no walk reached go by homogeneity", {
  x <- clique_inputs()
  res <- commWalker(x$mods[1:5], x$net, x$ann, walks = 100, seed = 1)
  counted <- c(10010, 9000, 10000, 10000, 1000)
  res$tvalue <- (c(0, 0, 2, 1, 0) + 1) / (counted + 1)
  res$se <- sqrt(res$tvalue * (1 - res$tvalue) / counted)
  res$homogeneity <- c(1, 2, 5, 4, 3)
  expect_identical(distinctModules(res)$module, res$module[c(5, 2, 1, 4, 3)])

  skip_if_not_installed("igraph")
  res$members <- res$members[1]
  best <- function() igraph::V(asIgraph(x$net, res))$module[1]
  expect_identical(best(), res$module[5])
  res$accepted[5] <- FALSE
  expect_identical(best(), res$module[2])
})

test_that("the modules that pass only one test are counted and listed", {
  set.seed(3)
  sweep <- judged_sweep()
  res <- quietly(commWalker(
    sweep$mods, sweep$net, sweep$ann,
    walks = 500, size = NULL, threshold = 0.05, fdr = 0.01
  ))
  only <- which(res$FDR <= 0.01 & res$tvalue >= 0.05)
  expect_gt(length(only), 0)
  listed <- function(x) distinctModules(x, 1, "significant only")$module
  expect_setequal(listed(res), res$module[only])
  labels <- quietly(labelModules(res, sweep$net, sweep$ann))
  both_ways <- list(merge(res, labels, "module"), merge(labels, res, "module"))
  for (joined in both_ways) {
    expect_setequal(listed(joined), res$module[only])
    expect_setequal(distinctModules(joined, 1)$module, res$module[res$accepted])
  }

  bias <- quietly(annotationBias(sweep$net, sweep$ann, walks = 20))
  expect_identical(verdictCoverage(res, bias)$modules[8], length(only))
  res <- sweep$res
  counts <- verdictCoverage(res, bias)$modules
  expect_identical(sum(counts[1:2]), sum(res$accepted))
  expect_identical(counts[7], length(which(res$tvalue < 0.5 & res$FDR > 1e-4)))
  untested <- judged_sweep(NULL)$res
  expect_identical(nrow(verdictCoverage(untested, bias)), 6L)
  expect_error(listed(untested), "without the chance test")
})
