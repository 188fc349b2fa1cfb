chain <- function(n = 60) {
  ids <- paste0("p", seq_len(n))
  ProteinNetwork(cbind(ids[-1], ids[-n]))
}

test_that("a module's neighbours are capped, and its names stay text", {
  ids <- c("a+b", "alpha[1", "stop('x')")
  net <- ProteinNetwork(
    data.frame(from = c(ids[1:2], rep(ids[1], 70)), to = c(ids[2:3], 1:70))
  )
  plot <- plotModule(list(ids), 1, net, c("a+b" = "{sum}"), neighbors = TRUE)
  expect_setequal(drawn(plot, "TextRepel")$label, c("{sum}", ids[2:3], ""))
  expect_identical(nrow(drawn(plot, "Point")), 43L)
  expect_identical(nrow(drawn(plot, "Segment", 2)), 2L)
  expect_match(plot$labels$caption, "Of 70 neighbours, the 40")
  expect_draws(plot)
  expect_setequal(plotModule(list(ids), 1, net)$data$id, ids)
  expect_draws(plotModule(list(ids[3], ids[1:2], "none"), 1:3, net))
  plot <- plotModule(list(nodeNames(net)), 1, net)
  expect_match(plot$labels$caption, "Not named: 43 members")

  net <- ComplexNetwork(list(x = c("a", "b", "c"), y = c("c", "d"), z = "e"))
  plot <- plotModule(list(c("a", "b")), 1, net, NULL, c(a = 1), TRUE)
  expect_identical(plot$data$id, c("a", "b", "x", "c"))
  expect_draws(plot)
  expect_draws(plotCommunities(list(c("a", "b"), c("c", "d")), net))
})

test_that("each protein has the colour of its value", {
  net <- chain()
  fills <- function(values) {
    plot <- plotModule(list(paste0("p", 1:4)), 1, net, values = values)
    expect_draws(plot)
    drawn(plot, "Point")$fill
  }
  ends <- c("#2166AC", "#FFFFFF", "#B2182B", "grey80")
  expect_identical(fills(c(p3 = 2, p2 = 0, p1 = -2, p9 = 50)), ends)
  expect_identical(fills(c(p3 = Inf, p2 = 0, p1 = -2)), ends)
  expect_identical(fills(c(p3 = 2, p2 = 0, p9 = -1))[2:3], ends[2:3])
  expect_identical(fills(c(p8 = 1, p9 = -1)), rep("grey80", 4))
  rising <- fills(c(p1 = 1, p2 = 2, p3 = 3, p4 = 4))
  expect_true(all(diff(colSums(grDevices::col2rgb(rising))) < 0))

  tests <- data.frame(gene = c("p1", "p3"), logFC = c(-2, 2), P.Value = 0.1)
  expect_identical(fills(tests)[c(1, 3)], ends[c(1, 3)])
  plot <- plotModule(list("p1"), 1, net, values = tests)
  expect_identical(plot$labels$fill, "logFC")
  expect_error(fills(1:4), class = "modwalk_error_argument")
})

test_that("a table gives each panel its own hits and title", {
  net <- chain()
  sets <- list(b = paste0("p", 4:12), a = paste0("p", 1:5))
  hit <- quietly(testModules(sets, paste0("p", 1:4), net))
  hit$label <- c("first", NA)
  for (table in list(hit, as.data.frame(hit)[-1])) {
    plot <- plotModule(table, 2:1, net)
    hits <- plot$data[plot$data$role == "Hit", ]
    expect_equal(unname(split(hits$id, hits$panel)), list("p4", sets$a[1:4]))
  }
  expect_draws(plot)
  expect_identical(plotModule(hit, "a", net)$labels$title, "first")
  labels <- plotModule(hit, "b", net)$labels
  expect_identical(labels$title, "Module b")
  expect_match(labels$subtitle, "^9 proteins, 1 hit, FDR")
  expect_error(plotModule(hit, NULL, net), class = "modwalk_error_argument")
  expect_error(plotModule(hit, 1:13, net), class = "modwalk_error_limit")
})

test_that("an OrgDb names the proteins", {
  skip_if_not_installed("org.Hs.eg.db")
  net <- ProteinNetwork(data.frame(from = "7157", to = "4193"))
  plot <- plotModule(list(nodeNames(net)), 1, net, org.Hs.eg.db::org.Hs.eg.db)
  expect_setequal(plot$data$label, c("TP53", "MDM2"))
})

test_that("a layout has the members' edges, and keeps them apart", {
  set.seed(1)
  net <- planted_functions()$net
  for (n in c(2, 3, 8, 30, 100)) {
    members <- sample(length(nodeNames(net)), n)
    edges <- protein_edges(net, members)
    ids <- nodeNames(net)[members]
    joined <- adjacency(net)[ids, ids] > 0
    expect_equal(nrow(edges), sum(joined) / 2)
    expect_true(all(joined[as.matrix(edges)]))
    at <- as.matrix(on_page(arrange_nodes(n, edges)))
    expect_true(all(at >= 0 & at <= 1))
    expect_gt(min(dist(at)), 0.4 / sqrt(n))
    at <- as.matrix(module_positions(net, sort(members)))
    expect_true(all(at >= 0 & at <= 1))
    expect_gt(min(dist(at)), 0.4 / sqrt(n))
  }
  net <- ComplexNetwork(list(x = c("a", "b", "c"), y = c("c", "d")))
  expect_identical(
    protein_edges(net, c(4L, 1L, 3L)), data.frame(from = 1:2, to = 3L)
  )
})
