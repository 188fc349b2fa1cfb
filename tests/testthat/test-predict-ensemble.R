# Groups of 20 proteins that mostly interact within the group. Each group has a
# leaf of a random ontology, which a member carries with its own chance.
planted_hierarchy <- function(groups = 30) {
  ids <- protein_ids(20 * groups)
  group <- rep(seq_len(groups), each = 20)
  from <- rep(seq_along(ids), 4)
  to <- (group[from] - 1) * 20 + sample(20, length(from), TRUE)
  stray <- runif(length(to)) < 0.2
  to[stray] <- sample(length(ids), sum(stray), TRUE)
  links <- random_links(4 * groups)
  leaves <- sample(setdiff(links$child, links$parent), groups)
  terms <- random_terms(ids, links, 1)
  carries <- runif(length(ids)) < runif(groups)[group]
  terms[carries] <- Map(c, terms[carries], leaves[group[carries]])
  list(
    net = quietly(ProteinNetwork(data.frame(ids[from], ids[to]))),
    ann = FunctionAnnotations(terms, links), links = links
  )
}

test_that("scores are calibrated, and beat the paper's counting methods", {
  set.seed(1)
  data <- planted_hierarchy()
  validate <- function(param) {
    quietly(crossValidate(data$net, data$ann, param, folds = 4, seed = 1))
  }
  cv <- validate(EnsembleParam())
  scored <- cv[cv$score > 0, ]
  band <- cut(scored$score, c(0, 0.02, 0.1, 0.3, 0.6, 1))
  error <- tapply(scored$score - scored$truth, band, mean)
  expect_true(all(abs(error) < c(0.005, 0.02, 0.05, 0.08, 0.08)))
  for (param in c(NeighborParam(), MarkovParam())) {
    expect_gt(
      predictionMetrics(cv)$auprc, predictionMetrics(validate(param))$auprc
    )
  }
})

test_that("no term scores above an ancestor, even across unselected terms", {
  set.seed(2)
  data <- planted_hierarchy(10)
  terms <- sample(unique(unlist(as.list(data$ann))), 20)
  found <- quietly(predictFunctions(
    data$net, data$ann,
    terms = setdiff(terms, "t1"), known = TRUE
  ))
  score <- tapply(
    found$score, list(found$protein, found$term), sum, default = 0
  )
  pairs <- 0
  for (term in colnames(score)) {
    above <- intersect(slow_closure(term, data$links), colnames(score))
    expect_true(all(score[, term] <= score[, above]))
    pairs <- pairs + length(above) - 1
  }
  expect_gt(pairs, 5)
})

test_that("it reaches a protein that has no annotated neighbour", {
  net <- toy_network("a-b a-c b-c c-d d-e x-y y-z x-z z-w")
  ann <- FunctionAnnotations(
    list(a = "1", b = "1", c = "1", x = "2", y = "2", z = "2")
  )
  found <- quietly(predictFunctions(net, ann, proteins = "e"))
  expect_identical(found$term, "1")
  expect_identical(
    plain(found)[c("support", "distant", "neighbors")],
    data.frame(support = 0L, distant = 3L, neighbors = "")
  )
})

test_that("named terms are scored for everyone, alone as among others", {
  set.seed(4)
  data <- planted_hierarchy(12)
  # Far from most terms' carriers.
  net <- ProteinNetwork(rbind(
    as.data.frame(edgeTable(data$net))[c("from", "to")],
    data.frame(from = "u", to = "v")
  ))
  terms <- setdiff(unlist(as.list(data$ann)), "t1")
  scores <- function(terms) {
    found <- quietly(
      predictFunctions(net, data$ann, terms = terms, known = TRUE, seed = 1)
    )
    tapply(found$score, list(found$protein, found$term), sum)
  }
  together <- scores(terms)
  expect_identical(dim(together), c(length(nodeNames(net)), length(terms)))
  expect_true(all(together > 0))
  for (term in sample(terms, 3)) {
    expect_identical(scores(term)[, 1], together[, term])
  }
  ordered <- vapply(terms, function(term) {
    above <- intersect(slow_closure(term, data$links), terms)
    all(together[, term] <= together[, above])
  }, NA)
  expect_true(all(ordered))
})

test_that("a message says when too many terms are named for that", {
  named <- function(n) {
    list(named = TRUE, asked = !logical(n), sizes = integer(2e4))
  }
  expect_silent(announce_candidates(named(5000)))
  expect_message(announce_candidates(named(5001)), "Too many terms")
})

test_that("a protein's own terms can be kept out of its scores", {
  set.seed(5)
  data <- planted_functions(5)
  own_scores <- function(labels, protein) {
    found <- quietly(predictFunctions(
      data$net, FunctionAnnotations(labels), EnsembleParam(own.terms = FALSE),
      terms = paste0("g", 1:5), proteins = protein, known = TRUE, seed = 1
    ))
    found$score[order(found$term)]
  }
  moves <- vapply(protein_ids(60)[c(1, 13, 25, 37)], function(protein) {
    changed <- data$labels
    changed[[protein]][1] <- "g5"
    own_scores(changed, protein)[5] - own_scores(data$labels, protein)[5]
  }, 1)
  # Its examples still train the learner.
  expect_lt(max(abs(moves)), 0.1)
})

test_that("only a dense network is cut to each protein's heaviest edges", {
  set.seed(2)
  ends <- t(combn(protein_ids(30), 2))
  weight <- sample(60, nrow(ends), replace = TRUE)
  edges <- data.frame(from = ends[, 1], to = ends[, 2], weight)
  net <- quietly(ProteinNetwork(edges))
  third <- tapply(c(weight, weight), c(ends), function(x) sort(x, TRUE)[3])
  kept <- weight >= third[edges$from] | weight >= third[edges$to]
  expect_message(
    cut <- heaviest_edges(net, new_control(), 3L), paste(sum(kept), "of 435")
  )
  expect_equal(
    edgeTable(cut), edgeTable(quietly(ProteinNetwork(edges[kept, ])))
  )
  expect_identical(heaviest_edges(net, new_control(), 8L), net)
})

test_that("the measures of closeness follow their definitions", {
  set.seed(3)
  networks <- list(
    random_network(30), random_network(30, weighted = TRUE),
    random_complexes(30, 8), random_complexes(30, 8, weighted = TRUE)
  )
  for (net in networks) {
    modules <- random_modules(net, 10)
    found <- closeness_matrices(net, ModuleSet(modules))
    slow <- slow_closeness(net, modules)
    expect_named(found, names(slow))
    for (measure in names(slow)) {
      # The core's walk drops its faintest traces.
      expect_equal(
        found[[measure]], slow[[measure]] * (found$diffusion > 0),
        tolerance = if (measure == "diffusion") 1e-3 else 1e-6, label = measure
      )
    }
    expect_true(all(found$diffusion[slow$overlap > 0] > 0))
    expect_lt(max(0, slow$diffusion[found$diffusion == 0]), 1e-4)
  }
})

test_that("the ridge's votes are those of kernel ridge regression", {
  set.seed(6)
  # One voter of overlap 1 gets 1 over the kernel's diagonal.
  pair <- list(kernel = matrix(1, 2, 2), visible = c(TRUE, TRUE))
  diagonal <- 1 / ridge_votes(pair, 1)[2]
  expect_gt(diagonal, 1)
  for (n in c(3, 20, 100)) {
    source <- random_source(n)
    nearest <- setdiff(order(-source$kernel[1, ]), 1)
    voters <- head(nearest[source$visible[nearest]], 64)
    kernel <- source$kernel[voters, voters, drop = FALSE]
    diag(kernel) <- diagonal
    slow <- replace(numeric(n), voters, solve(kernel, source$kernel[voters, 1]))
    expect_equal(ridge_votes(source, 1), slow, tolerance = 1e-5)
  }
})

test_that("the candidates have the most votes, and the first win a tie", {
  set.seed(8)
  for (n in c(1, 31, 64, 700, 5000)) {
    draws <- list(rpois(n, 0.1), rpois(n, 4) - 2, 2^-sample(140, n, TRUE))
    for (votes in c(draws, list(sample(n), rep(1, n)))) {
      ranked <- order(-votes)[seq_len(sum(votes > 0))]
      expect_equal(best_voted(votes, 1), head(ranked, 1))
      expect_equal(best_voted(votes, 400), sort(head(ranked, 400)))
    }
  }
})

test_that("boosting starts from a logistic regression with offsets", {
  set.seed(7)
  x <- matrix(rnorm(6000), ncol = 2)
  offset <- x[, 1] + rnorm(3000)
  truth <- runif(3000) < plogis(x %*% c(1, -0.5) - 1 + offset)
  slow <- unname(coef(glm(truth ~ x, binomial, offset = offset)))
  # Trees are flat beyond the examples, so there the regression alone slopes.
  asked <- rbind(c(9, 9), c(10, 9), c(9, 10))
  odds <- boosted_odds(x, truth, offset, asked, estimates = 2)
  expect_equal(odds[2:3] - odds[1], slow[2:3], tolerance = 0.01)
  expect_equal(
    boosted_odds(x, truth, offset, estimates = 2), drop(cbind(1, x) %*% slow),
    tolerance = 0.05
  )
})

test_that("trees reach each cell's own odds, which no regression can", {
  set.seed(8)
  x <- matrix(sample(0:1, 12000, TRUE), ncol = 3)
  cell <- factor(x[, 1] + 2 * x[, 2])
  offset <- sample(c(0, 1), 4000, TRUE)
  truth <- runif(4000) < plogis(c(-2, 1, 0, -1.5)[cell] + offset)
  slow <- coef(glm(truth ~ 0 + cell, binomial, offset = offset))
  expect_equal(
    boosted_odds(x, truth, offset), unname(slow[cell]),
    tolerance = 0.12
  )
})

test_that("many rows, which get fewer models, reach the same odds", {
  set.seed(10)
  x <- matrix(sample(0:1, 180000, TRUE), ncol = 2)
  odds <- c(-2, 1, 0, -1.5)[1 + x[, 1] + 2 * x[, 2]]
  truth <- runif(90000) < plogis(odds)
  expect_equal(boosted_odds(x, truth), odds, tolerance = 0.05)
})

test_that("trees see only the order of values, and learn little from noise", {
  set.seed(9)
  x <- matrix(runif(6000), ncol = 3)
  truth <- runif(2000) < ifelse(abs(x[, 1] - 0.5) < 0.25, 0.8, 0.1)
  odds <- boosted_odds(x, truth)
  expect_gt(cor(odds, abs(x[, 1] - 0.5) < 0.25), 0.95)
  expect_identical(boosted_odds(2 * x, truth), odds)
  noise <- boosted_odds(x, sample(truth))
  expect_lt(mean(abs(plogis(noise) - mean(truth))), 0.03)
})

test_that("weights beyond a double's range of each other give probabilities", {
  set.seed(1)
  net <- quietly(ProteinNetwork(data.frame(
    from = sample(letters, 60, TRUE), to = sample(letters, 60, TRUE),
    weight = 10^sample(c(-320, -300, -150, 0, 150, 300), 60, TRUE)
  )))
  ann <- FunctionAnnotations(data.frame(letters[1:20], rep(1:4, 5)))
  score <- quietly(predictFunctions(net, ann, seed = 1))$score
  expect_gt(length(score), 0)
  expect_true(all(score > 0 & score < 1))
})

test_that("weights that underflow leave nothing behind for the next protein", {
  withr::local_seed(12)
  edges <- edgeTable(random_network(300))
  for (tiny in c(1e-170, 1e-320)) {
    edges$weight <- sample(c(1, tiny), nrow(edges), replace = TRUE)
    net <- ProteinNetwork(edges)
    near <- function(threads) {
      nearest_proteins(net, ModuleSet(), 20L, new_control(threads))
    }
    expect_identical(near(2L), near(1L))
  }
})
