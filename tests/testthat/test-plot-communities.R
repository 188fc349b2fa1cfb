test_that("communities are joined by the edges between them", {
  case <- plot_case()
  mods <- findModules(case$net, ModularityParam())
  plot <- quietly(plotCommunities(mods, case$net, case$ann))
  sets <- as.list(mods)[plot$data$module]
  links <- plot$layers[[1]]$data
  a <- adjacency(case$net)
  expect_equal(links$edges, mapply(function(from, to) {
    sum(a[sets[[from]], sets[[to]]])
  }, links$from, links$to))
  within <- vapply(sets, function(set) sum(a[set, set]), 1)
  expect_equal(sum(links$edges), (sum(a) - sum(within)) / 2)
  expect_equal(plot$data$proteins, unname(lengths(sets)))
  expect_draws(plot)
  expect_draws(plotCommunities(case$res, case$net))
  expect_draws(plotCommunities(mods[1], case$net))
})

test_that("the order of a table or of a scored set decides what is drawn", {
  ids <- paste0("p", 1:120)
  net <- ProteinNetwork(cbind(ids[-1], ids[-120]))
  sets <- c(
    list(best = ids[1:5], wide = ids[1:12]), split(ids[-(1:12)], rep(1:27, 4))
  )
  mods <- ModuleSet(sets)
  shown <- function(x) plotCommunities(x, net)$data$module
  expect_identical(intersect(c("best", "wide"), shown(mods)), "wide")
  mcols(mods)$score <- rev(seq_along(mods))
  expect_identical(shown(mods), names(mods)[c(1, 3:26)])
  hit <- quietly(testModules(mods, ids[1:5], net))
  expect_identical(shown(hit), "best")

  plot <- plotCommunities(hit[1:2, ], net)
  expect_identical(plot$data$module, c("best", "wide"))
  expect_equal(plot$data$share, c(1, 5 / 12))
  expect_identical(nrow(drawn(plot, "Segment", 2)), 1L)
  expect_draws(plot)

  hit$label <- paste(rep("a long term", 9), collapse = " ")
  key <- scale_labels(plotCommunities(hit[1, ], net), "y")
  expect_identical(
    paste(trimws(key), collapse = " "), paste("1  best:", hit$label[1])
  )
})
