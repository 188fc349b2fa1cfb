# The candidates of one source, whose `sets` are each term's proteins.
slow_tests <- function(module, sets, known, n_tests, net) {
  drawn <- sum(module %in% known)
  count <- vapply(sets, function(set) sum(module %in% set), 1L)
  n <- lengths(sets)
  stratum <- slow_strata(net, c(table(factor(unlist(sets), known))))
  p <- rep(1, length(sets))
  p[count > 1] <- vapply(
    sets[count > 1], slow_term_p, 1,
    module = module, stratum = stratum
  )
  tests <- data.frame(
    term = names(sets), agreement = 2 * count / (length(module) + n),
    FDR = p.adjust(replace(p, count < max(2, drawn / 3), 1), "BH", n_tests),
    p.value = p
  )
  tests[tests$FDR <= 0.05, ]
}

test_that("a label is the significant term that agrees best", {
  withr::local_seed(1)
  ids <- protein_ids(300)
  net <- ProteinNetwork(data.frame(ids[-300], ids[-1]))
  stretch <- function(size, n) ids[sample(n - size, 1) + seq_len(size)]
  sets <- lapply(sample(3:40, 80, TRUE), stretch, 250)
  names(sets) <- sprintf("t%02d", 1:80)
  pairs <- setNames(stack(sets[1:60]), c("protein", "term"))
  sources <- list(first = FunctionAnnotations(pairs), second = sets[61:80])
  mods <- c(
    lapply(sample(2:40, 40, TRUE), stretch, 300),
    replicate(10, sample(ids, 6), simplify = FALSE)
  )
  found <- quietly(labelModules(mods, net, sources))
  own <- lapply(mods, function(module) {
    rbind(
      slow_tests(module, sets[1:60], unique(pairs$protein), 80, net),
      slow_tests(module, sets[61:80], ids, 80, net)
    )
  })
  least <- vapply(own, function(tests) min(tests$FDR, 1), 1)
  least <- sort(least[!duplicated(mods)])
  slow <- do.call(rbind, lapply(own, function(tests) {
    tests$FDR <- vapply(tests$FDR, function(rate) {
      min(pmax(rate, least) * length(least) / seq_along(least))
    }, 1)
    tests <- tests[tests$FDR <= 0.05, ]
    tests[order(-tests$agreement)[1], ]
  }))
  expect_true(all(3 * found$count >= found$annotated, na.rm = TRUE))
  expect_equal(as.list(found[names(slow)]), as.list(slow), ignore_attr = TRUE)
  expect_identical(found$source, names(sources)[1 + (found$term > "t60")])
  expect_setequal(found$source, c("first", "second", NA))
})

test_that("many meaningless modules get no label", {
  withr::local_seed(2)
  ids <- protein_ids(600)
  net <- ProteinNetwork(data.frame(ids[-600], ids[-1]))
  sets <- split(ids, rep(letters[1:5], 120))
  mods <- replicate(1000, sample(ids, 12), simplify = FALSE)
  labelled <- function(...) sum(!is.na(labelModules(mods, net, sets, ...)$term))
  expect_identical(labelled(), 0L)
  expect_gt(labelled(fdr = 1), 500)
  expect_identical(labelled(max.fdr = 1), labelled(NULL, 1))
})

test_that("named sets label only the modules that they cover", {
  ids <- protein_ids(200)
  net <- ProteinNetwork(data.frame(ids[-200], ids[-1]))
  mods <- list(ids[1:6], ids[1:7], c(ids[1:2], "absent"))
  labels <- quietly(labelModules(mods, net, list(pair = ids[1:2])))
  expect_identical(labels$name, c("pair", NA, "pair"))
  expect_identical(labels$agreement, c(0.5, NA, 1))
})

test_that("terms are chosen from every source, and ties go to the earlier", {
  x <- clique_inputs()
  sets <- list(own = as.list(x$mods)[[1]])
  label <- function(...) quietly(labelModules(x$mods[1:2], x$net, ...))$name
  expect_identical(label(list(sets, x$ann)), c("own", "task 2"))
  expect_identical(label(list(x$ann, sets)), c("task 1", "task 2"))
  expect_identical(label(list(x$ann, sets), terms = "own"), c("own", NA))
  expect_error(
    label(list(x$ann, sets), terms = "other"), class = "modwalk_error_input"
  )
  expect_error(
    label(list(x$ann, mine = list(a = c("no", "such")))), "mine",
    class = "modwalk_error_ids"
  )
})

test_that("too few walks for a low rate do not cost a module its label", {
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  ann <- FunctionAnnotations(data.frame(
    protein = ids, term = c(rep(1:6, each = 8), ids, paste(ids, "again"))
  ))
  labels <- labelModules(
    list(ids[1:8], ids[c(1, 2, 9, 10, 17, 18)]), x$net, ann,
    background = "local", walks = 80, seed = 1
  )
  expect_identical(labels$term, c("1", NA))
  expect_gt(labels$FDR[1], 0.05)
})

test_that("a gene set goes by its id", {
  x <- clique_inputs()
  tasks <- paste("task", 1:6)
  expect_identical(labelModules(x$mods[1:6], x$net, x$ann)$name, tasks)
  expect_setequal(enrichModules(x$mods, x$net, x$ann)$name, tasks)
  found <- quietly(predictFunctions(x$net, x$ann, known = TRUE, top = 1))
  expect_setequal(as.character(found$name), tasks)
})
