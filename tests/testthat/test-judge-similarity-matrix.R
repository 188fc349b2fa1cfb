random_matrix <- function(ids, padding = character()) {
  all <- union(ids, padding)
  x <- matrix(NA_real_, length(all), length(all), dimnames = list(all, all))
  x[ids, ids] <- tcrossprod(runif(length(ids)))
  x
}

judge_matrix <- function(mods, net, ...) {
  quietly(commWalker(mods, net, random_matrix(...), walks = 20, size = NULL))
}

expect_unscored <- function(...) {
  testthat::expect_error(
    judge_matrix(...), "leaves the walks unscored",
    class = "modwalk_error_input"
  )
}

test_that("a matrix that was made for the modules is refused", {
  set.seed(1)
  for (net in list(random_network(300), random_complexes(300, 60))) {
    ids <- nodeNames(net)
    mods <- random_modules(net, 16, 10:12)
    members <- unique(unlist(mods))
    expect_unscored(mods, net, members)
    expect_unscored(mods, net, members[-(1:20)])
    expect_unscored(mods, net, members, padding = ids)
    expect_unscored(mods, net, union(members, sample(ids, 20)))
    expect_unscored(mods, net, union(members, sample(ids, 20)), padding = ids)
    expect_unscored(mods[1:3], net, members)
    expect_unscored(mods[1], net, mods[[1]])
  }
  chain <- toy_network("a-b b-c a-c c-d d-e e-f f-g")
  expect_unscored(list(c("a", "b", "c")), chain, c("a", "b", "c"))
})

test_that("a matrix that lacks only unannotated proteins is taken", {
  set.seed(2)
  net <- random_network(300)
  ids <- nodeNames(net)
  mods <- random_modules(net, 16, 10:12)
  for (share in c(0.9, 0.6, 0.3)) {
    known <- sample(ids, 300 * share)
    for (some in list(mods, mods[1])) {
      expect_identical(nrow(judge_matrix(some, net, known)), length(some))
    }
  }
  # Modules that are annotated twice as well as the rest need the rows of NA.
  known <- union(unlist(mods), sample(ids, 150))
  expect_identical(nrow(judge_matrix(mods, net, known, padding = ids)), 16L)

  tiny <- toy_network("a-b b-c a-c c-d d-e")
  expect_identical(
    judge_matrix(list(c("a", "b", "c")), tiny, c("a", "b", "c"))$annotated, 3L
  )
})
