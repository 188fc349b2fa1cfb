test_that("verdicts are drawn with their thresholds and counts", {
  res <- plot_case(threshold = 0.3)$res
  plot <- plotVerdicts(res)
  judged <- !is.na(res$verdict)
  expect_equal(drawn(plot, "Point")$x, res$homogeneity[judged])
  expect_equal(drawn(plot, "Point")$y, res$tvalue[judged])
  expect_equal(drawn(plot, "Hline")$yintercept, 0.3)
  expect_equal(drawn(plot, "Vline")$xintercept, metadata(res)$median)
  expect_identical(
    scale_labels(plot, "colour")[1],
    sprintf("Accepted: both (%d)", sum(res$verdict %in% "both" & res$accepted))
  )
  expect_draws(plot)
})

test_that("a module that chance explains is never drawn as accepted", {
  case <- plot_case(fdr = 0)
  low <- which(case$res$tvalue < 0.5)
  expect_identical(
    scale_labels(plotVerdicts(case$res), "colour")[c(1, 2, 4)],
    c(
      "Accepted: both (0)", "Accepted: CommWalker only (0)",
      sprintf("Rejected as chance (%d)", length(low))
    )
  )
  bias <- quietly(annotationBias(case$net, case$ann, walks = 20))
  expect_match(scale_labels(plotBias(bias, case$res), "colour")[1:2], "[(]0[)]")
  plot <- plotCoexpression(runif(nrow(case$res)), case$res)
  expect_match(scale_labels(plot, "x")[1:2], "n = 0")
  plot <- plotWalks(case$res, case$res$module[low[1]], case$net, case$ann)
  expect_match(plot$labels$subtitle, "^Not accepted")
  expect_false(any(resolutionProfile(case$res)$best))
  expect_length(
    scale_labels(plotVerdicts(plot_case(fdr = NULL)$res), "colour"), 4L
  )
})

test_that("modules that are significant only are a group in every plot", {
  case <- plot_case(threshold = 0.02)
  res <- case$res
  only <- res$decision == "significant only"
  expect_gt(sum(only), 0)
  plot <- plotVerdicts(res)
  expect_identical(
    scale_labels(plot, "colour")[3], sprintf("Significant only (%d)", sum(only))
  )
  points <- drawn(plot, "Point")
  expect_equal(points$y[points$colour == inks[["green"]]], res$tvalue[only])
  expect_match(plot$labels$caption, "Significant\\sonly:")
  bias <- quietly(annotationBias(case$net, case$ann, walks = 20))
  expect_identical(
    scale_labels(plotBias(bias, res), "colour")[3],
    sprintf("Significant only (%d)", length(unique(unlist(case$mods[only]))))
  )
  expect_match(
    scale_labels(plotCoexpression(runif(nrow(res)), res), "x")[3],
    sprintf("^Significant\nonly\n+n = %d$", sum(only))
  )
  row <- which(only)[1]
  res$label[row] <- "cohesin"
  plot <- plotWalks(res, res$module[row], case$net, case$ann)
  expect_match(plot$labels$title, "^cohesin: T-value")
  expect_identical(plot$labels$subtitle, "Significant only")
  # Coverage keeps to the verdicts, and a plot needs no FDR.
  expect_identical(
    verdictCoverage(res, bias)$modules[3:4],
    as.vector(table(factor(res$verdict, c("homogeneity", "neither"))))
  )
  res$FDR <- NULL
  expect_length(scale_labels(plotVerdicts(res), "colour"), 5L)
})

test_that("the walks drawn give the T-value, under either rule", {
  for (rule in c("conservative", "published")) {
    case <- plot_case(rule = rule)
    res <- case$res[order(-case$res$tvalue), ]
    for (row in c(1, 5, sum(!is.na(res$tvalue)))) {
      plot <- plotWalks(res, res$module[row], case$net, case$ann)
      bars <- drawn(plot, "Bar")
      beaten <- sum(bars$count[bars$fill != "grey75"])
      total <- sum(bars$count)
      if (rule == "published") {
        total <- res$size[row] * ceiling(300 / res$size[row])
      }
      expect_equal((beaten + 1) / (total + 1), res$tvalue[row])
    }
    expect_draws(plot)
  }
  expect_error(
    plotWalks(res, res$module[1], case$net, case$ann[1:60]),
    class = "modwalk_error_input"
  )
  expect_error(plotWalks(res, 999, case$net, case$ann), "no module 999")
})

test_that("bias is drawn in three ways", {
  case <- plot_case()
  bias <- quietly(annotationBias(case$net, case$ann, walks = 50))
  expect_equal(
    drawn(plotBias(bias), "Point")$x, bias$focus[!is.na(bias$homogeneity)]
  )
  plot <- plotBias(bias, case$res)
  both <- unlist(case$mods[case$res$verdict %in% "both" & case$res$accepted])
  top <- bias$protein[order(-bias$homogeneity)[1:12]]
  expect_equal(drawn(plot, "Point")$y[10], 100 * mean(top %in% both))
  around <- plotBias(bias, network = case$net, protein = top[1])
  expect_identical(around$data$protein[1], top[1])
  expect_gt(around$data$percentile[1], 99)
  named <- plotBias(
    bias,
    network = case$net, protein = top[1], labels = setNames("TOP", top[1])
  )
  expect_match(named$labels$title, "Around TOP")
  lapply(list(plotBias(bias), plot, around), expect_draws)
  expect_error(plotBias(bias, protein = "a"), class = "modwalk_error_argument")
})

test_that("co-expression follows the modules through sorting and subsets", {
  case <- plot_case()
  ids <- nodeNames(case$net)
  values <- matrix(rnorm(8 * length(ids)), ncol = 8, dimnames = list(ids))
  scores <- coexpression(case$mods, values)
  res <- case$res[order(case$res$tvalue)[-1], ]
  score <- scores$score[match(res$module, scores$module)]
  groups <- split(score, outcomes(res))
  medians <- unname(vapply(groups, median, 1))
  walks <- runif(1000)
  plot <- plotCoexpression(scores, res, walks)
  expect_equal(
    drawn(plot, "Boxplot")$middle, c(medians[!is.na(medians)], median(walks))
  )
  expect_match(
    scale_labels(plot, "x")[1],
    sprintf("overlap %.2f", mean(walks > quantile(groups$both, 0.25)))
  )
  expect_draws(plot)
  renumbered <- coexpression(case$mods[res$module], values)
  expect_identical(plotCoexpression(renumbered, res, walks)$data, plot$data)
  expect_error(plotCoexpression(scores[1:2, ], res), "does not match")
})

test_that("sweeps and traces are drawn as recorded", {
  case <- plot_case()
  profile <- resolutionProfile(case$res)
  expect_equal(
    drawn(plotResolutions(case$res), "Point")$y,
    c(profile$commwalker, profile$homogeneity)
  )
  runs <- runSummary(case$mods)[c(2, 3, 1), ]
  expect_equal(
    tail(drawn(plotResolutions(case$mods), "Point")$y, 3), runs$quality
  )
  mods <- findModules(case$net, BigclamParam(4))
  expect_equal(
    drawn(plotConvergence(mods), "Path")$y,
    runSummary(mods, trace = TRUE)$trace[[1]]
  )
  expect_draws(plotConvergence(mods))
  for (x in list(mods, case$res, c(mods, case$mods))) {
    expect_draws(plotResolutions(x))
  }
})

test_that("thinned curves keep their area and their best point", {
  set.seed(1)
  cv <- expand.grid(protein = 1:500, term = paste0("t", 1:100))
  cv$truth <- runif(nrow(cv)) < 0.1
  cv$score <- cv$truth + rnorm(nrow(cv))
  metrics <- predictionMetrics(cv)
  plot <- plotPredictions(list(a = cv, b = cv))
  line <- split(drawn(plot, "Path"), ~group)[[1]]
  expect_lt(nrow(line), nrow(cv) / 5)
  expect_equal(sum(diff(line$x) * line$y[-1]), metrics$auprc, tolerance = 0.005)
  expect_identical(
    sub(" .*", "", scale_labels(plot, "colour")), c("a", "b", "frequency")
  )
  expect_draws(plot)
  plot <- plotPredictions(cv, "mcc")
  expect_equal(drawn(plot, "Point")$y, c(metrics$mcc, metrics$baseline$mcc))
  expect_draws(plot)
  expect_draws(plotPredictions(cv[0, ]))
  cv$score <- NA_real_
  expect_draws(plotPredictions(cv))
})

test_that("results without modules or scores plot quietly", {
  case <- plot_case()
  bias <- quietly(annotationBias(case$net, case$ann, walks = 5, size = 500))
  for (mods in list(ModuleSet(), case$mods[1:2])) {
    res <- quietly(commWalker(mods, case$net, case$ann, size = c(99, 100)))
    expect_draws(plotVerdicts(res))
    expect_draws(plotResolutions(res))
    expect_draws(plotResolutions(mods))
    expect_draws(plotConvergence(mods))
    expect_draws(plotCommunities(mods, case$net))
    expect_draws(plotCoexpression(rep(NA_real_, nrow(res)), res, numeric()))
    expect_draws(plotBias(bias, res))
  }
  expect_draws(plotWalks(res, 1, case$net, case$ann))
  expect_draws(plotBias(bias))
  expect_draws(plotBias(bias, network = case$net, protein = bias$protein[1]))
})

test_that("link thresholds are on a linear axis", {
  net <- ProteinNetwork(data.frame(from = letters[1:4], to = letters[2:5]))
  thresholds <- c(0.01, 0.3, 0.6)
  plot <- plotResolutions(findModules(net, LinkParam(thresholds)))
  expect_setequal(drawn(plot, "Point")$x, thresholds)
})
