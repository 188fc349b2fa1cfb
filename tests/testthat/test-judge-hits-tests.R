z_table <- function(z) {
  data.frame(gene = names(z), logFC = z, pvalue = 2 * pnorm(-abs(z)))
}

ring_study <- function(n = 1000, size = 10) {
  ids <- protein_ids(n)
  module <- rep(seq_len(n / size), each = size)
  list(
    ids = ids, net = ring_network(ids), module = module,
    mods = unname(split(ids, module))
  )
}

test_rows <- function(x, ...) {
  result <- quietly(testModules(x$mods, ..., network = x$net))
  result[order(result$module), ]
}

test_that("both tests of a table are the obvious ones", {
  withr::local_seed(1)
  x <- ring_study(200, 5)
  table <- z_table(setNames(rnorm(200) + (x$module < 5), x$ids))
  result <- test_rows(x, table)
  simes <- tapply(table$pvalue, x$module, function(p) min(p.adjust(p, "BH")))
  expect_equal(result$p.change, as.vector(simes))

  steps <- qnorm(rank(table$logFC) / 201)
  drawn <- replicate(2e4, sum(sample(steps, 5, TRUE)))
  sums <- tapply(steps, x$module, sum)
  directed <- vapply(sums, function(s) 2 * mean(sign(s) * drawn >= abs(s)), 1)
  ranks <- test_rows(x, table, independent = TRUE)$p.value
  expect_lt(max(abs(result$p.standout - pmin(directed, 2 * ranks, 1))), 0.02)
})

test_that("genes that move together by chance give no module", {
  withr::local_seed(2)
  x <- ring_study()
  calls <- replicate(30, {
    z <- sqrt(0.6) * rnorm(100)[x$module] + sqrt(0.4) * rnorm(1000)
    table <- z_table(setNames(z, x$ids))
    c(
      any(test_rows(x, table)$significant),
      any(test_rows(x, table, independent = TRUE)$significant)
    )
  })
  expect_lte(sum(calls[1, ]), 4)
  expect_gte(sum(calls[2, ]), 25)
})

test_that("a called module has a direction, and the genes that drove it", {
  withr::local_seed(3)
  x <- ring_study()
  shift <- c(rep(c(5, -5), each = 10), rep(c(5, -5), 5), rep(0, 970))
  z <- setNames(rnorm(1000) + shift, x$ids)
  result <- test_rows(x, z_table(z))
  expect_identical(which(result$significant), 1:3)
  expect_identical(result$direction[1:3], c("up", "down", "mixed"))
  expect_identical(result$significant, result$FDR <= 0.05)

  # No gene of this complex passes alone.
  screen <- z_table(replace(z, 31:40, -2.3))
  result <- test_rows(x, screen, independent = TRUE)
  expect_false(any(x$ids[31:40] %in% metadata(result)$hits))
  expect_true(result$significant[4])
  expect_identical(split_ids(result$hits[4])$ids, x$ids[31:40])
  as_low <- screen$pvalue <= screen$pvalue[31]
  expect_equal(result$expected[4], 10 * mean(as_low))
})

test_that("a covariate explains hits that only follow it", {
  withr::local_seed(4)
  x <- ring_study(2000, 20)
  level <- setNames(rnorm(100)[x$module] + rnorm(2000, sd = 0.3), x$ids)
  hits <- sample(x$ids, 200, prob = plogis(3 * level - 4))
  expect_gt(sum(test_rows(x, hits)$significant), 3)
  expect_false(any(test_rows(x, hits, covariate = level)$significant))
  low <- which.min(tapply(level, x$module, mean))
  result <- test_rows(x, c(hits, x$mods[[low]][1:10]), covariate = level)
  expect_identical(which(result$significant), unname(low))
})

test_that("a protein's FDR is that of its partners as a module", {
  withr::local_seed(5)
  net <- random_network(300, 1500)
  edges <- edgeTable(net)
  partners <- split(c(edges$to, edges$from), c(edges$from, edges$to))
  centre <- names(which.max(lengths(partners)))
  genes <- setdiff(c(partners[[centre]], sample(nodeNames(net), 10)), centre)
  ranked <- quietly(rankProteins(net, genes))
  sets <- quietly(testModules(partners[ranked$protein], genes, net))
  sets <- sets[match(ranked$protein, sets$module), ]
  expect_equal(ranked$p.value, sets$p.value)
  expect_equal(ranked$expected, sets$expected)
  expect_identical(ranked$protein[ranked$FDR < 0.05], centre)
  expect_message(rankProteins(net, sample(nodeNames(net), 30)), "than hubs")
})

test_that("like proteins have about the same degree and trait", {
  withr::local_seed(6)
  net <- random_network(2000, 6000)
  among <- runif(2000) < 0.9
  degree <- protein_degrees(net)
  plain <- like_proteins(net, among)
  expect_identical(is.na(plain), !among)
  expect_false(is.unsorted(plain[order(degree)], na.rm = TRUE))
  expect_gte(min(table(plain)), 10)
  trait <- replace(rnorm(2000), 1:5, NA)
  both <- like_proteins(net, among, trait)
  expect_gte(min(table(both)), floor(40 * sum(among) / 2000))
  explained <- function(x) summary(lm(x ~ factor(both)))$r.squared
  expect_gt(min(explained(trait), explained(degree)), 0.8)
})
