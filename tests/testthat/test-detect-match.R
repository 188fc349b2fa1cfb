slow_matching <- function(weights) {
  if (!nrow(weights)) {
    return(0)
  }
  rest <- weights[-1, , drop = FALSE]
  max(slow_matching(rest), vapply(which(weights[1, ] > 0), function(j) {
    weights[1, j] + slow_matching(rest[, -j, drop = FALSE])
  }, 1))
}

slow_one_to_one <- function(mods, known) {
  mods <- lapply(mods, intersect, unlist(known))
  mods <- mods[lengths(mods) >= 3]
  dice <- outer(known, mods, Vectorize(function(a, b) {
    2 * length(intersect(a, b)) / (length(a) + length(b))
  }))
  2 * slow_matching(dice) / (length(mods) + length(known))
}

test_that("matches and scores are those of their definitions", {
  withr::local_seed(1)
  net <- random_network(12)
  draw <- function(n) unique(lapply(random_modules(net, n, 3:6), sort))
  for (trial in 1:15) {
    known <- draw(6)
    mods <- draw(sample(2:7, 1))
    w <- overlaps(known, mods)
    shared <- round(sqrt(w * outer(lengths(known), lengths(mods))))
    res <- quietly(matchModules(mods, known, net))
    expect_equal(res$overlap, apply(w, 2, max))
    expect_equal(w[cbind(res$match, res$module)], res$overlap)
    expect_equal(res$shared, shared[cbind(res$match, res$module)])
    parts <- c(
      frac = mean(apply(w, 1, max) > 0.25),
      acc = sqrt(sum(apply(shared, 1, max)) / sum(lengths(known)) *
        sum(apply(shared, 2, max)) / sum(shared)),
      mmr = slow_matching(w * (w > 0.2)) / length(known)
    )
    precision <- mean(apply(w, 2, max) >= 0.2)
    recall <- mean(apply(w, 1, max) >= 0.2)
    expect_equal(metadata(res)$scores, c(
      parts, composite = sum(parts), precision = precision, recall = recall,
      f = 2 / (1 / precision + 1 / recall),
      one.to.one = slow_one_to_one(mods, known)
    ))
  }
})

test_that("references are cut to the network, and equal sets count once", {
  net <- ring_network(letters)
  known <- list(
    whole = letters[1:4], again = c(letters[1:4], "9"), pair = c("x", "y"),
    foreign = c(letters[5:7], 1:4)
  )
  mods <- list(letters[1:4], letters[4:1], c("a", "b"), letters[5:7])
  for (reference in list(known, ComplexNetwork(known))) {
    res <- quietly(matchModules(mods, reference, net))
    expect_identical(res$overlap, c(1, 1, 0.5, 0))
    expect_identical(is.na(res$match), c(FALSE, FALSE, FALSE, TRUE))
    expect_identical(metadata(res)$references, 1L)
    expect_equal(metadata(res)$scores[c("composite", "precision")],
      c(composite = 3, precision = 0.5)
    )
  }
  none <- quietly(matchModules(list(), known, net))
  expect_true(all(metadata(none)$scores == 0))
  expect_error(
    quietly(matchModules(mods, known["pair"], net)),
    class = "modwalk_error_input"
  )
})

test_that("a near-copy lowers the one-to-one F, which is printed", {
  net <- ring_network(letters)
  known <- list(letters[1:4], letters[5:8])
  # The first is cut to its complex, and the last to too few proteins.
  mods <- list(c(letters[1:4], "z"), letters[5:8], c("a", "b", "x", "y"))
  plain <- matchModules(mods, known, net)
  expect_equal(metadata(plain)$scores[["one.to.one"]], 1)
  copied <- matchModules(c(mods, list(letters[5:7])), known, net)
  expect_equal(
    metadata(copied)$scores[c("f", "one.to.one")], c(f = 1, one.to.one = 0.8)
  )
  expect_output(show(copied), "2 references: one-to-one F 0.80, composite")
})

test_that("ClusterONE's modules have their known one-to-one F", {
  read <- function(name) {
    quietly(readModules(shared_file("complexes", paste0(name, ".txt"))))
  }
  known <- lapply(c("reference-mips", "reference-sgd"), read)
  expected <- c(
    collins = 0.673, gavin = 0.640, "krogan-core" = 0.562,
    "krogan-extended" = 0.519, biogrid = 0.502
  )
  scores <- vapply(names(expected), function(name) {
    folder <- if (name == "biogrid") "yeast" else "complexes"
    net <- read_quietly(shared_file(folder, paste0(name, ".tsv.gz")))
    mods <- read(paste0("clusterone-", name))
    mean(vapply(known, function(reference) {
      matched <- quietly(matchModules(mods, reference, net))
      metadata(matched)$scores[["one.to.one"]]
    }, 1))
  }, 1)
  expect_equal(round(scores, 3), expected)
})

test_that("the default recovers complexes better than ClusterONE", {
  net <- read_quietly(shared_file("complexes", "collins.tsv.gz"))
  read <- function(name) quietly(readModules(shared_file("complexes", name)))
  known <- lapply(c("reference-mips.txt", "reference-sgd.txt"), read)
  scores <- function(modules) {
    rowMeans(vapply(known, function(reference) {
      metadata(quietly(matchModules(modules, reference, net)))$scores
    }, numeric(8)))
  }
  theirs <- scores(read("clusterone-collins.txt"))
  expect_equal(theirs[["composite"]], 1.922, tolerance = 5e-4)
  ours <- scores(findModules(net, seed = 1))
  expect_gt(ours[["one.to.one"]], theirs[["one.to.one"]])
})
