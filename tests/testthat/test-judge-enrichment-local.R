test_that("local p-values are those of enumerated walks", {
  set.seed(1)
  net <- random_network(9, 7, weighted = TRUE)
  ann <- random_annotations(net, 10)
  module <- nodeNames(net)[3:6]
  found <- quietly(enrichModules(list(module), net, ann,
    background = "local", walks = 40000, full = TRUE
  ))
  chance <- exact_module_walks(net, module)
  chance <- chance[names(chance) != paste(module, collapse = " ")]
  counts <- vapply(strsplit(names(chance), " "), function(walk) {
    c(table(factor(unlist(as.list(ann)[walk]), found$term)))
  }, integer(nrow(found)))
  chance <- chance / sum(chance)
  expect_lt(max(abs((counts >= found$count) %*% chance - found$p.value)), 0.01)
  expect_lt(max(abs(counts %*% chance - found$expected)), 0.02)
  whole <- quietly(enrichModules(list(module), net, ann, full = TRUE))
  expect_equal(found$FDR, pmax(
    p.adjust(found$p.value, "BH"), whole$FDR[match(found$term, whole$term)]
  ))
  expect_false(is.unsorted(found$p.value))
})

test_that("a term that the whole region has does not label the module", {
  ids <- protein_ids(200)
  net <- ProteinNetwork(data.frame(ids[-200], ids[-1]))
  terms <- data.frame(
    protein = c(ids[1:14], ids[c(6:8, seq(40, 200, 5))], ids),
    term = rep(c("region", "own", "everyone"), c(14, 36, 200))
  )
  label <- function(...) {
    mods <- list(m = ids[5:8], none = ids[100])
    quietly(labelModules(mods, net, FunctionAnnotations(terms), ...))$term
  }
  expect_identical(label(), c("region", NA))
  local <- function(...) label(background = "local", seed = 1, ...)
  expect_identical(local(fdr = 1), c("region", NA))
  expect_identical(local(), c(NA_character_, NA))
})

test_that("of terms that tie, the more specific is the label", {
  net <- toy_network("a-b b-c c-d")
  links <- data.frame(child = c("A", "Z", "B"), parent = c("R", "A", "R"))
  ann <- FunctionAnnotations(list(a = "Z", b = "Z", c = "B", d = "B"), links)
  label <- labelModules(list(c("a", "b")), net, ann, fdr = 1)
  expect_identical(label$term, "Z")
  expect_identical(nrow(labelModules(list(), net, ann)), 0L)
})

test_that("modules that cannot be walked from get NA", {
  net <- toy_network("a-b b-c c-d x-y")
  ann <- FunctionAnnotations(list(a = "1", b = "1", c = "2", x = "1", y = "1"))
  mods <- list(c("x", "y"), c("a", "b", "x"), c("a", "b"))
  run <- function(...) {
    quietly(enrichModules(mods, net, ann, ...,
      background = "local", seed = 1, full = TRUE
    ))
  }
  expect_identical(is.na(run()$p.value), c(TRUE, TRUE, FALSE))
  skip_on_os("windows")
  mods <- c(mods, list(c("b", "c")))
  expect_identical(run(BPPARAM = BiocParallel::MulticoreParam(2)), run())
})

test_that("a term's local test does not depend on the other terms", {
  withr::local_seed(1)
  net <- random_network(40)
  ids <- nodeNames(net)
  sizes <- sample(40, 700, TRUE)
  ann <- FunctionAnnotations(data.frame(
    protein = unlist(lapply(sizes, sample, x = ids)), term = owners(sizes)
  ))
  run <- function(...) {
    quietly(enrichModules(list(ids[1:20], ids[5:9]), net, ann, ...,
      background = "local", walks = 300, seed = 1, full = TRUE
    ))
  }
  across <- run()
  expect_true(all(across$FDR >= p.adjust(across$p.value, "BH")))
  all <- run(adjust = "module")
  for (p in split(as.data.frame(all), all$module)) {
    expect_true(all(p$FDR >= p.adjust(p$p.value, "BH")))
  }
  few <- run(terms = all$term[c(1, 64, 65, 256, 257, 600)])
  row <- match(paste(few$module, few$term), paste(all$module, all$term))
  expect_identical(few$p.value, all$p.value[row])
  expect_identical(few$expected, all$expected[row])
})
