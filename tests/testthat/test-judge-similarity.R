set_measures <- setdiff(measures, best_match_measures)

test_that("the worked example holds", {
  links <- data.frame(c("X", "Y", "X1", "X2"), c("R", "R", "X", "X"))
  ann <- FunctionAnnotations(list(a = "X1", b = "X2", c = "Y", d = "Y"), links)
  pair <- function(measure) proteinSimilarity(ann, measure = measure)["a", "b"]
  expect_equal(
    unname(vapply(measures, pair, 1)), c(1, 0.5, 0.2, 1, 0.5, 1.44 / 2.44)
  )
  gaps <- proteinSimilarity(ann, c("a", "z", "b"))
  expect_identical(unname(is.na(gaps)), outer(1:3 == 2, 1:3 == 2, "|"))
})

test_that("all measures equal the slow version on random ontologies", {
  set.seed(1)
  # Terms, proteins, and terms a protein. The large ones reach past the 512
  # commonest terms, and past one word of carriers and of marks.
  shapes <- list(c(3, 5, 1), c(40, 70, 4), c(1500, 150, 30), c(900, 200, 300))
  for (shape in shapes) {
    links <- random_links(shape[1])
    terms <- random_terms(protein_ids(shape[2]), links, shape[3])
    ann <- FunctionAnnotations(terms, links)
    some <- sample(names(ann), min(shape[2], 20))
    for (measure in set_measures) {
      expected <- slow_similarity(as.list(ann), measure, some)
      expect_lt(
        max(abs(proteinSimilarity(ann, some, measure) - expected)), 1e-8
      )
    }
  }
})

test_that("large, skewed annotations give the slow version's values", {
  set.seed(2)
  ann <- skewed_annotations(protein_ids(2600), 5000, 150)
  sets <- as.list(ann)
  # Rows against all proteins, which reach the rarest terms that pairs share.
  rows <- names(sets)[c(order(-lengths(sets))[c(1, 30, 300)], 1:3)]
  has <- Matrix::sparseMatrix(
    rep(seq_along(sets), lengths(sets)), as.integer(factor(unlist(sets))),
    x = 1, dimnames = list(names(sets), NULL)
  )
  expect_gt(sum(Matrix::colSums(has) > 1), 3000)
  pandey <- proteinSimilarity(ann)
  for (row in rows) {
    own <- unname(as.matrix(has[, has[row, ] > 0, drop = FALSE]))
    counts <- colSums(tcrossprod(1 - own, own) == 0)
    expect_equal(unname(pandey[row, names(sets)]), -log2(counts / nrow(own)))
  }
  for (measure in set_measures) {
    all <- proteinSimilarity(ann, measure = measure)
    expect_identical(all, t(all))
    expect_equal(all[rows, rows], slow_similarity(sets, measure, rows))
    # Few columns, other threads and little memory each take another path.
    some <- sample(names(sets), 40)
    expect_identical(proteinSimilarity(ann, some, measure), all[some, some])
    withr::with_options(list(modwalk.memory = 5e7), expect_identical(
      proteinSimilarity(ann, measure = measure, num.threads = 3), all
    ))
  }
})

test_that("many terms with the same carriers, or with one, are counted", {
  sets <- list(a = 1:3000, b = 1:2500, c = 1:2500, d = 1:700, e = 4000:4900)
  for (some in list(sets, sets[c("a", "d", "e")])) {
    ann <- FunctionAnnotations(lapply(some, function(set) paste0("t", set)))
    for (measure in set_measures) {
      expect_equal(
        proteinSimilarity(ann, measure = measure),
        slow_similarity(as.list(ann), measure, names(ann))
      )
    }
  }
})

test_that("long chains and interleaved blocks of terms are counted", {
  set.seed(3)
  chains <- lapply(1:12, function(i) c(seq_len(2000 + 100 * i), 9000 + i))
  blocks <- replicate(12, which(rep(runif(600) < 0.5, 10)), simplify = FALSE)
  for (sets in list(chains, blocks, c(chains, blocks))) {
    names(sets) <- protein_ids(length(sets))
    ann <- FunctionAnnotations(lapply(sets, function(set) paste0("t", set)))
    expect_equal(
      proteinSimilarity(ann),
      slow_similarity(as.list(ann), "pandey", names(ann))
    )
  }
})

test_that("unannotated and repeated proteins keep their places", {
  ann <- FunctionAnnotations(list(a = "x", b = c("x", "y"), c = "y"))
  all <- proteinSimilarity(ann, measure = "simui")
  for (ids in list(c("z", "c", "a", "q", "c", "b"), "z", character())) {
    place <- match(ids, rownames(all))
    expected <- all[place, place, drop = FALSE]
    dimnames(expected) <- list(ids, ids)
    expect_identical(proteinSimilarity(ann, ids, "simui"), expected)
  }
})

test_that("flat terms that nobody shares give 0", {
  ann <- FunctionAnnotations(list(a = "x", b = "y"))
  for (measure in set_measures) {
    expect_equal(unname(proteinSimilarity(ann, measure = measure)), diag(2))
  }
})

test_that("the human figures are reproduced", {
  skip_if_not_installed("org.Hs.eg.db")
  skip_if(packageVersion("org.Hs.eg.db") != "3.16.0")
  file <- shared_file("human", "biogrid-3.4.126.tsv.gz")
  net <- quietly(largestComponent(readNetwork(file)))
  ann <- quietly(FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db))
  ann <- ann[nodeNames(net)]
  expect_length(ann, 13082)
  brca <- vapply(set_measures, function(measure) {
    proteinSimilarity(ann, c(672, 675), measure)[1, 2]
  }, 1)
  expect_equal(unname(brca), c(12.6753, 0.3015521, 0.1906064), tolerance = 1e-6)
  res <- quietly(commWalker(list(), net, ann))
  expect_identical(round(metadata(res)$median, 2), 6.47)
})
