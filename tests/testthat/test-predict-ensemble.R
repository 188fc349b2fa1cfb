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
  expect_identical(found$neighbors, "c, a, b")
})

test_that("overlap is the Jaccard index of neighbourhoods or of complexes", {
  set.seed(3)
  overlaps <- function(net) {
    context <- prepare(EnsembleParam(), net, new_control(2, 1))
    floats <- context$closeness$overlap
    overlap <- readBin(writeBin(floats, raw()), "double", length(floats), 4)
    found <- diag(length(nodeNames(net)))
    pairs <- cbind(
      owners(diff(context$related$start)), context$related$item + 1
    )
    replace(found, pairs, sqrt(overlap))
  }
  tanimoto <- function(rows) {
    shared <- unname(tcrossprod(rows))
    shared / (outer(diag(shared), diag(shared), "+") - shared)
  }
  net <- random_network(40, weighted = TRUE)
  a <- adjacency(net)
  diag(a) <- rowSums(a) / rowSums(a > 0)
  expect_equal(overlaps(net), tanimoto(a), tolerance = 1e-6)
  incidence <- cbind(matrix(runif(300) < 0.3, 30), TRUE)
  rownames(incidence) <- protein_ids(30)
  expect_equal(
    overlaps(ComplexNetwork(incidence)), tanimoto(incidence),
    tolerance = 1e-6
  )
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
