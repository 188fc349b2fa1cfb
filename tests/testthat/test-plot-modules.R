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
  expect_identical(
    drawn(plot, "TextRepel")$label, replace(plot$data$id, 1L, "{sum}")
  )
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
  expect_identical(fills(c(p3 = Inf, p2 = 0, p1 = -Inf)), ends)
  expect_identical(fills(c(p1 = 1, p2 = 5, p3 = Inf))[3], fills(c(p1 = 9))[1])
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

# A clique of 24, whose three parts differ only in their weights.
three_parts <- function() {
  set.seed(1)
  part <- setNames(sample(rep(1:3, 8)), sprintf("p%02d", 1:24))
  pairs <- t(combn(names(part), 2))
  within <- part[pairs[, 1]] == part[pairs[, 2]]
  weight <- unname(runif(nrow(pairs), 400, 800) + 300 * within)
  edges <- data.frame(from = pairs[, 1], to = pairs[, 2], weight)
  list(net = quietly(ProteinNetwork(edges)), part = part)
}

test_that("the subcomplexes of a dense module stand apart", {
  case <- three_parts()
  plot <- plotModule(list(names(case$part)), 1, case$net)
  part <- unname(case$part[plot$data$id])
  found <- cutree(hclust(dist(plot$data[c("x", "y")]), "single"), 3)
  expect_identical(unname(found), match(part, unique(part)))

  edges <- plot$layers[[2]]$data
  within <- part[edges$from] == part[edges$to]
  alpha <- drawn(plot, "Segment", 2)$alpha
  expect_gt(min(alpha[within]), max(alpha[!within]))
})

test_that("a module keeps its positions in panels and among neighbours", {
  set.seed(1)
  for (net in list(random_network(40), random_complexes(40, 10))) {
    sets <- list(nodeNames(net)[12:1], nodeNames(net)[10:20])
    wanted <- scale(module_positions(net, 1:12), scale = FALSE)
    for (neighbors in c(FALSE, TRUE)) {
      for (module in list(1, 1:2)) {
        nodes <- plotModule(sets, module, net, neighbors = neighbors)$data
        at <- scale(nodes[1:12, c("x", "y")], scale = FALSE)
        expect_equal(c(at) / max(at), c(wanted) / max(wanted))
        first <- nodes[nodes$panel == 1, c("x", "y")]
        expect_gt(min(dist(first)), 0.03)
        expect_true(all(nzchar(nodes$label[nodes$role == "Neighbour"])))
      }
    }
  }
})

test_that("the strongest hit is named, however many there are", {
  net <- chain(200)
  ids <- paste0("p", 1:90)
  hit <- quietly(testModules(list(ids, ids[1:5]), ids[1:70], net))
  named <- function(...) {
    nodes <- plotModule(hit, 1:2, net, ...)$data
    nodes$id[nzchar(nodes$label) & nodes$panel == 1]
  }
  expect_setequal(named(), ids[1:70])
  tests <- data.frame(
    gene = ids, logFC = c(0.1, 2:90), P.Value = c(1e-30, 89:1 / 1000)
  )
  expect_true(all(c("p1", "p70", "p90") %in% named(values = tests)))
  expect_lt(length(named(values = tests)), 30L)

  star <- ProteinNetwork(data.frame(from = "hub", to = ids))
  plot <- plotModule(list(nodeNames(star)), 1, star, values = tests)
  expect_true("hub" %in% plot$data$label)
})

test_that("a title takes at most two lines, and keeps its last words", {
  net <- chain()
  sets <- split(paste0("p", 1:60), rep(1:12, each = 5))
  hit <- quietly(testModules(sets, paste0("p", 1:4), net))
  hit$label <- paste(strrep("regulation of\n", 20), "mitosis")
  title <- plotModule(hit, 1, net)$labels$title
  expect_match(title, "^[^\n]{1,60}\n[^\n]{1,53}mitosis$")
  for (panels in c(2, 6, 12)) {
    facet <- plotModule(hit, seq_len(panels), net)$facet
    titles <- unlist(facet$params$labeller(list(panel = seq_len(panels))))
    expect_match(titles, "^[^\n]{1,29}mitosis\n[^\n]{1,36}$")
  }
})
