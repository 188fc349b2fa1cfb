judge <- function(..., size = NULL) {
  quietly(commWalker(..., size = size))
}

test_that("T-values agree with enumerated walks", {
  set.seed(1)
  cases <- expand.grid(
    weighted = c(FALSE, TRUE), restart = c(0, 0.4), measure = measures,
    stringsAsFactors = FALSE
  )
  for (case in split(cases, seq_len(nrow(cases)))) {
    net <- random_network(8, 6, case$weighted)
    ann <- random_annotations(net, 6, share = 0.75)
    similarity <- slow_measure(ann, case$measure)
    mods <- lapply(3:4, function(n) {
      start <- sample(names(ann), 2)
      c(start, sample(setdiff(nodeNames(net), start), n - 2))
    })
    for (rule in c("conservative", "published")) {
      res <- judge(mods, net, ann, case$measure,
        walks = 40000, rule = rule, restart = case$restart
      )
      exact <- vapply(mods, function(module) {
        exact_tvalue(net, module, similarity, rule, case$restart)
      }, 1)
      expect_true(all(abs(res$tvalue - exact) < 4 * res$se + 2e-4))
      expect_equal(
        res$homogeneity, vapply(mods, slow_homogeneity, 1, similarity)
      )
    }
  }
})

test_that("walks held by heavy edges still end, where they should", {
  set.seed(2)
  net <- toy_network(
    "a-b b-c a-d b-e c-f d-e e-f", c(1e9, 3e9, 1, 2, 5, 1, 1e9)
  )
  similarity <- matrix(runif(36), 6, dimnames = rep(list(letters[1:6]), 2))
  similarity <- similarity + t(similarity)
  mods <- combn(letters[1:6], 4, simplify = FALSE)[c(1, 2, 3, 9)]
  res <- judge(mods, net, similarity, walks = 8000, rule = "published")
  exact <- vapply(mods, function(module) {
    exact_tvalue(net, module, similarity, "published")
  }, 1)
  expect_true(all(abs(res$tvalue - exact) < 4 * res$se + 5e-4))

  path <- random_network(40, extra = 0)
  far <- judge(list(protein_ids(20)), path, random_annotations(path),
    walks = 40, restart = 0.99, rule = "published"
  )
  expect_false(is.na(far$tvalue))
})

test_that("held walks are exact through complexes and restarts too", {
  set.seed(3)
  ids <- letters[1:7]
  similarity <- matrix(runif(49), 7, dimnames = list(ids, ids))
  similarity <- similarity + t(similarity)
  complexes <- ComplexNetwork(data.frame(
    complex = rep(c("k", "l", "m", "n"), c(3, 3, 2, 3)),
    protein = ids[c(1:3, 3:5, 5:6, 1, 6:7)],
    weight = c(1e6, 2e6, 1, 3, 1, 2, 1e6, 1e6, 1, 2, 4)
  ))
  pairs <- toy_network("a-b b-c c-d a-e e-f f-g d-g b-f", runif(8, 1, 3))
  for (case in list(list(complexes, 0), list(pairs, 0.97))) {
    module <- c("a", "b", "d", "f", "g")
    res <- judge(list(module), case[[1L]], similarity,
      walks = 8000, rule = "published", restart = case[[2L]]
    )
    exact <- exact_tvalue(
      case[[1L]], module, similarity, "published", case[[2L]]
    )
    expect_lt(abs(res$tvalue - exact), 4 * res$se + 5e-4)
  }
})

test_that("equal homogeneities tie, however they are summed", {
  # {a, b, c} has three similarities of 1/3, and every other triple sums to 1.
  ids <- c("a", "b", "c", "d")
  similarity <- matrix(1 / 3, 4, 4, dimnames = list(ids, ids))
  similarity["a", "b"] <- similarity["b", "a"] <- 1
  similarity["c", "d"] <- similarity["d", "c"] <- 1
  similarity["a", "c"] <- similarity["c", "a"] <- 0
  similarity["b", "d"] <- similarity["d", "b"] <- 0
  net <- toy_network("a-b a-c a-d b-c b-d c-d")
  rule <- function(rule) {
    judge(list(ids[1:3]), net, similarity, walks = 999, rule = rule)$tvalue
  }
  expect_identical(rule("conservative"), 1)
  expect_identical(rule("published"), 1 / 1000)
})

test_that("a whole component is accepted by the published rule only", {
  net <- toy_network("a-b b-c x-y")
  ann <- FunctionAnnotations(list(a = "1", b = "2", c = "3"))
  ours <- judge(list(letters[1:3]), net, ann)
  expect_identical(ours$tvalue, NA_real_)
  expect_match(ours$note, "the module itself")
  theirs <- judge(list(letters[1:3]), net, ann, rule = "published")
  expect_identical(theirs$verdict, "commwalker")
})

test_that("every NA has its reason", {
  net <- toy_network("a-b b-c c-d d-e e-a u-v x-y")
  ann <- FunctionAnnotations(list(a = "1", b = "1", c = "2", d = "2", x = "1"))
  mods <- list(
    c("a", "b", "x"), c("u", "v"), "a", c("a", "b", "b", "zz"), character()
  )
  res <- judge(mods, net, ann, size = c(2, 10))
  expect_identical(is.na(res$tvalue), c(TRUE, TRUE, TRUE, FALSE, TRUE))
  expect_identical(is.na(res$verdict), is.na(res$tvalue))
  expect_identical(res$size, c(3L, 2L, 1L, 2L, 0L))
  expect_identical(res$annotated, c(3L, 0L, 1L, 2L, 0L))
  reasons <- c(
    "component has only 2.*spans 2", "two annotated", "outside the range",
    "1 unknown.*1 repeated", "outside the range"
  )
  for (i in 1:5) expect_match(res$note[i], reasons[i])
})

test_that("verdicts follow the two thresholds", {
  set.seed(3)
  net <- random_network(60)
  ann <- random_annotations(net)
  similarity <- slow_similarity(as.list(ann), "simgic")
  edges <- edgeTable(net)
  middle <- median(na.rm = TRUE, mapply(function(a, b) {
    slow_homogeneity(c(a, b), similarity)
  }, edges$from, edges$to))
  res <- judge(random_modules(net, 60, 5:8), net, ann, "simgic",
    walks = 500, threshold = 0.3
  )
  expect_equal(metadata(res)$median, middle)
  expect_identical(res$verdict %in% c("both", "commwalker"), res$tvalue < 0.3)
  expect_identical(
    res$verdict %in% c("both", "homogeneity"), res$homogeneity > middle
  )
})

test_that("threads, workers, memory and other modules change nothing", {
  set.seed(4)
  net <- random_network(900, weighted = TRUE)
  ann <- random_annotations(net, 700)
  mods <- random_modules(net, 60, 4:20)
  run <- function(mods, ...) {
    as.data.frame(judge(mods, net, ann, walks = 2000, seed = 1, ...))[-1]
  }
  expected <- run(mods)
  expect_identical(run(mods, num.threads = 1), expected)
  expect_identical(run(rev(lapply(mods, rev)))$tvalue, rev(expected$tvalue))
  expect_identical(run(mods[c(7, 7)])$tvalue, expected$tvalue[c(7, 7)])
  # From no room for a table of similarities to just enough.
  for (memory in c(3e6, 5e6, 6e6)) {
    withr::with_options(
      list(modwalk.memory = memory),
      expect_identical(run(mods, num.threads = 1), expected)
    )
  }
  skip_on_os("windows")
  expect_identical(
    run(mods, BPPARAM = BiocParallel::MulticoreParam(2)), expected
  )
})

test_that("a table and batches of any size give the same T-values", {
  set.seed(6)
  net <- random_network(1500)
  ann <- skewed_annotations(nodeNames(net)[-(1:100)], 4000, 60)
  mods <- random_modules(net, 20, 10:30)
  for (measure in measures) {
    run <- function(mods, memory) {
      withr::local_options(modwalk.memory = memory)
      judge(mods, net, ann, measure, walks = 1000, seed = 1)$tvalue
    }
    # Only all the modules have enough pairs to repay a table.
    with_table <- run(mods, 4e9)[1:3]
    expect_identical(run(mods[1:3], 4e9), with_table)
    expect_identical(run(mods[1:3], 3e7), with_table)
  }
})

test_that("a matrix gives what its measure gives", {
  set.seed(5)
  net <- random_network(50)
  ann <- random_annotations(net)
  mods <- random_modules(net, 10, 5:8)
  matrix <- proteinSimilarity(ann, rev(nodeNames(net)), "simui")
  columns <- c("annotated", "homogeneity", "tvalue", "verdict")
  expect_equal(
    as.list(judge(mods, net, matrix, seed = 1)[columns]),
    as.list(judge(mods, net, ann, "simui", seed = 1)[columns])
  )
  known <- names(ann)[1:2]
  for (value in c(NA, 7)) {
    matrix[known[1], known[2]] <- value
    expect_error(judge(mods, net, matrix), known[1], class = "modwalk_error")
  }
})

test_that("empty inputs give empty results, and wrong ones classed errors", {
  net <- toy_network("a-b b-c")
  ann <- FunctionAnnotations(list(a = "1", b = "1"))
  nothing <- ProteinNetwork(edgeTable(net)[0, ])
  expect_identical(dim(judge(list(), net, ann)), c(0L, 19L))
  expect_identical(judge(list(c("a", "b")), nothing, ann)$size, 0L)
  expect_identical(judge(list(c("a", "b")), net, ann[0])$annotated, 0L)
  wrong <- list(
    list(walks = 0), list(walks = 1.5), list(restart = 1), list(rule = "x"),
    list(measure = "cosine"), list(seed = "a"), list(modules = c("a", "b")),
    list(network = 1), list(annotations = "x"), list(annotations = diag(2))
  )
  for (change in wrong) {
    args <- list(modules = list("a"), network = net, annotations = ann)
    args[names(change)] <- change
    expect_error(do.call(commWalker, args), class = "modwalk_error_argument")
  }
})

test_that("jobs past the limits are refused", {
  set.seed(6)
  net <- random_network(1200)
  ann <- random_annotations(net)
  limit <- "modwalk_error_limit"
  expect_error(judge(list(nodeNames(net)), net, ann), class = limit)
  mods <- random_modules(net, 400, 30:35)
  expect_error(judge(mods, net, ann, walks = 1e8), class = limit)
  expect_error(annotationBias(net, ann, walks = 1e8, size = 30), class = limit)
})

test_that("a matrix serves as the measure, and a range may be open", {
  net <- ProteinNetwork(data.frame(from = letters[1:4], to = letters[2:5]))
  values <- outer(1:5, 1:5)
  dimnames(values) <- list(letters[1:5], letters[1:5])
  judge <- function(...) {
    commWalker(list(c("b", "c"), "a"), net, ..., size = c(2, Inf), seed = 1)
  }
  result <- judge(measure = values)
  expect_identical(result, judge(values))
  expect_equal(result$homogeneity[1], 6, tolerance = 1e-3)
  expect_identical(result$note[2], "size is below 2")
})
