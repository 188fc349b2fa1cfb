coexpressed <- function(values, threads = 2L) {
  coexpression_network(values, rownames(values), new_control(threads))
}

adjacency <- function(net) {
  n <- length(net@nodes)
  weights <- matrix(0, n, n, dimnames = list(net@nodes, net@nodes))
  weights[cbind(net@from, net@to)] <- net@weight
  weights + t(weights)
}

slow_coexpressed <- function(values) {
  r <- cor(t(values))
  diag(r) <- 0
  kept <- apply(-r, 2, rank) <= coexpressed_neighbors & r > 0
  r * (kept | t(kept))
}

random_expression <- function(genes, samples) {
  matrix(rnorm(genes * samples), genes, dimnames = list(protein_ids(genes)))
}

test_that("neighbours are those of cor(), on any number of threads", {
  set.seed(1)
  for (size in list(c(5, 4), c(33, 300), c(256, 17), c(530, 12), c(790, 9))) {
    values <- random_expression(size[1], size[2])
    net <- coexpressed(values)
    expect_true(validObject(net))
    expect_lt(max(abs(adjacency(net) - slow_coexpressed(values))), 1e-5)
    expect_identical(net, coexpressed(values[sample(size[1]), ], threads = 1L))
  }
})

test_that("ties go to the first genes", {
  values <- matrix(c(1, 2, 4) + 0.5, 300, 3, TRUE, list(protein_ids(300)))
  net <- coexpressed(values)
  expect_identical(net@from[net@to == 300L], seq_len(coexpressed_neighbors))
})

test_that("rows are averaged, gaps filled and constant genes reported", {
  set.seed(2)
  values <- random_expression(60, 10)
  noise <- rnorm(10)
  given <- rbind(
    values[-1, ],
    p0001 = values[1, ] + noise, p0001 = values[1, ] - noise,
    flat = 3, none = NA, two = c(1, 2, rep(NA, 8))
  )
  given["p0002", 1:2] <- NA
  values[2, 1:2] <- mean(values[2, -(1:2)])
  net <- coexpressed(given)
  expect_equal(adjacency(net), slow_coexpressed(values), tolerance = 1e-5)
  report <- inputReport(net)
  expect_identical(report$`constant genes left out`, c("flat", "none", "two"))
  expect_identical(report$`genes with several rows averaged`, "p0001")
  expect_error(coexpressed(values * 0), "fewer than two genes that vary")
})

test_that("counts are joined by their pattern, and not by sequencing depth", {
  set.seed(3)
  group <- rep(1:12, each = 25)
  level <- matrix(rnorm(12 * 30, sd = 0.5), 12)[group, ] + rnorm(300, 5)
  counts <- random_expression(300, 30)
  level <- level + counts / 4
  counts[] <- rpois(9000, exp(level + rep(rnorm(30, sd = 2), each = 300)))
  storage.mode(counts) <- "integer"
  net <- coexpressed(counts)
  expect_gt(mean(group[net@from] == group[net@to]), 0.9)
  raw <- which(slow_coexpressed(counts) > 0, arr.ind = TRUE)
  expect_lt(mean(group[raw[, 1]] == group[raw[, 2]]), 0.7)
  expect_length(inputReport(net)$`samples scaled and taken as logarithms`, 30)

  scaled <- log_abundances(counts + 1)
  ratios <- (counts + 1) / exp(rowMeans(log(counts + 1)))
  depth <- apply(ratios, 2, median)
  expect_equal(scaled, log2(sweep(counts + 1, 2, depth, "/") + 1))
})
