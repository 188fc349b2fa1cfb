ring_ids <- sprintf("p%03d", 1:300)
ring <- ProteinNetwork(data.frame(
  from = c(ring_ids, rep("hub", 12)),
  to = c(ring_ids[c(2:300, 1)], ring_ids[1:12])
))
arcs <- split(ring_ids, rep(sprintf("m%02d", 1:30), each = 10))

test_that("hits are drawn with their linkers and fold changes", {
  hit <- 1:300 %in% c(1:10, 100)
  table <- data.frame(
    gene = ring_ids, pvalue = ifelse(hit, 1e-8, 1:300 / 300),
    logFC = 1:300 / 100 * c(-1, 1)
  )
  result <- quietly(connectHits(ring, table))
  plot <- plotHits(result, ring)
  expect_setequal(plot$data$id, c("hub", ring_ids[hit]))
  expect_identical(plot$data$value, table$logFC[match(plot$data$id, ring_ids)])
  expect_identical(plot$data$id[plot$data$role == "Linker"], "hub")
  expect_draws(plot)

  few <- plotHits(as.data.frame(result), ring, most = 5)
  expect_setequal(few$data$id, c("hub", ring_ids[7:10]))
  expect_match(few$labels$caption, "1 hit without an edge")
  expect_match(few$labels$caption, "6 hits")
  expect_error(plotHits(table, ring), "connectHits")
})

test_that("hits without any edge are drawn", {
  expect_draws(plotHits(connectHits(ring, "p100"), ring))
  plot <- plotHits(connectHits(ring, ring_ids[1:9 * 30]), ring, most = 4)
  expect_identical(nrow(plot$data), 4L)
  expect_draws(plot)
})

test_that("contrasts keep their order, and each shows its best module", {
  result <- testModules(arcs, setNames(arcs[1:28], 28:1), ring)
  plot <- plotContrasts(result)
  expect_identical(levels(plot$data$contrast), as.character(28:1))
  called <- plot$data[plot$data$significant, ]
  titles <- scale_labels(plot, "y")[as.character(called$row)]
  expect_identical(
    unname(substr(titles, 1, 4)), ring_ids[as.integer(called$contrast) * 10 - 9]
  )
  expect_identical(nrow(called), 28L)
  expect_draws(plot)
  result$label <- ifelse(result$module < "m03", "twin", NA)
  expect_identical(
    unname(scale_labels(plotContrasts(result, most = 30), "y")[
      as.character(called$row[match(c(28, 27), called$contrast)])
    ]),
    c("twin: p001 +9", "twin: p011 +9")
  )
  plain <- plotContrasts(as.data.frame(result), most = 3)
  expect_identical(levels(plain$data$contrast), as.character(1:28))
  expect_match(plain$labels$caption, "25 significant modules")
})

test_that("a table with nothing significant says so", {
  plot <- plotContrasts(testModules(arcs, ring_ids[1:9 * 30], ring))
  expect_match(plot$labels$caption, "No module is significant")
  expect_draws(plot)
})

test_that("plotModule() marks the hits of the row's own contrast", {
  genes <- list(early = ring_ids[1:7], late = ring_ids[8:10])
  result <- testModules(arcs, genes, ring)
  for (row in which(result$module == "m01")) {
    plots <- list(
      plotModule(result, row, ring), plotModule(result[row, ], "m01", ring)
    )
    for (plot in plots) {
      expect_setequal(
        plot$data$id[plot$data$role == "Hit"], genes[[result$contrast[row]]]
      )
      expect_match(plot$labels$title, result$contrast[row])
    }
  }
})
