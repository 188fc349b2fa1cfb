judged_sweep <- function() {
  data <- planted_functions()
  ann <- FunctionAnnotations(data$labels[-(1:10)])
  mods <- findModules(data$net, ModularityParam(c(8, 1, 3)), size = c(3, 35))
  list(
    net = data$net, ann = ann, mods = mods,
    res = quietly(commWalker(mods, data$net, ann, walks = 500, size = NULL))
  )
}

test_that("distinct modules are those that a slow greedy pass keeps", {
  set.seed(1)
  sweep <- judged_sweep()
  res <- sweep$res
  sets <- as.list(sweep$mods)
  kept <- integer()
  for (i in order(res$tvalue, -res$homogeneity)) {
    overlaps <- vapply(sets[kept], function(set) {
      sum(set %in% sets[[i]]) / min(length(set), length(sets[[i]]))
    }, 1)
    if (isTRUE(res$tvalue[i] < 0.5) && all(overlaps <= 0.5)) {
      kept <- c(kept, i)
    }
  }
  short <- distinctModules(res)
  expect_identical(short$module, names(sets)[kept])
  expect_identical(sum(short$copies), sum(res$tvalue < 0.5, na.rm = TRUE))
  expect_identical(nrow(distinctModules(res[0, ])), 0L)
  expect_identical(distinctModules(as.data.frame(res))$module, short$module)
})

test_that("coverage and profiles count the proteins of accepted modules", {
  set.seed(2)
  sweep <- judged_sweep()
  res <- sweep$res
  accepted <- res$verdict %in% c("both", "commwalker")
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
