# The groups of planted_functions() as `pairs`, `complexes` and `values`. The
# main network `net` is random, and lacks the last protein of each group.
planted_evidence <- function(groups = 10) {
  data <- planted_functions(groups)
  ids <- names(data$labels)
  group <- rep(seq_len(groups), each = 12)
  values <- matrix(rnorm(groups * 20), groups)[group, ] + rnorm(240 * groups)
  dimnames(values) <- list(ids, paste0("s", 1:20))
  own <- seq_along(ids) %% 12 > 0
  list(
    net = random_pairs(ids[own]), added = ids[!own], labels = data$labels,
    ann = FunctionAnnotations(data$labels),
    sources = list(
      pairs = data$net, complexes = ComplexNetwork(split(ids, -group)),
      values = values
    )
  )
}

random_pairs <- function(ids) {
  quietly(build_network(rep(ids, 3), sample(rep(ids, 3))))
}

validate <- function(data, evidence, ann = data$ann, ...) {
  quietly(crossValidate(
    data$net, ann, EnsembleParam(1),
    folds = 3, seed = 1, evidence = evidence, ...
  ))
}

predict_with <- function(data, evidence, ...) {
  quietly(predictFunctions(
    data$net, data$ann, EnsembleParam(1),
    seed = 1, evidence = evidence, ...
  ))
}

gain <- function(cv) {
  metrics <- predictionMetrics(cv)
  metrics$auprc - metrics$baseline$auprc
}

test_that("each kind of source helps on true labels, and not on shuffled", {
  set.seed(1)
  data <- planted_evidence(20)
  # One shuffle's gain scatters by 0.01.
  shuffles <- replicate(3, simplify = FALSE, {
    FunctionAnnotations(setNames(data$labels, sample(names(data$labels))))
  })
  expect_lt(gain(validate(data, NULL)), 0.03)
  for (source in data$sources) {
    expect_gt(gain(validate(data, source)), 0.2)
    gains <- vapply(shuffles, function(x) gain(validate(data, source, x)), 1)
    expect_lt(mean(gains), 0.02)
  }
})

test_that("a random source gets a share near zero", {
  set.seed(2)
  data <- planted_evidence(40)
  evidence <- list(
    random = random_pairs(names(data$labels)), real = data$sources$pairs
  )
  for (result in list(validate(data, evidence), predict_with(data, evidence))) {
    shares <- metadata(result)$sources
    expect_named(shares, c("network", "random", "real"))
    expect_equal(sum(shares), 1)
    expect_lt(shares[["random"]], 0.05)
    expect_gt(shares[["real"]], 0.8)
  }
})

test_that("through no source do held-out labels change their fold's scores", {
  set.seed(3)
  data <- planted_evidence(5)
  changed <- replace(data$labels, "p0007", list(c("g2", "g3", "b")))
  runs <- lapply(list(data$labels, changed), function(labels) {
    cv <- plain(validate(data, data$sources, FunctionAnnotations(labels)))
    split(cv$score, cv$fold == cv$fold[match("p0007", cv$protein)])
  })
  expect_gt(sum(runs[[1]][["TRUE"]]), 0)
  expect_identical(runs[[1]][["TRUE"]], runs[[2]][["TRUE"]])
  expect_false(identical(runs[[1]][["FALSE"]], runs[[2]][["FALSE"]]))
})

test_that("a second spelling of a protein does not carry its terms", {
  net <- toy_network("abc-x x-y")
  ann <- FunctionAnnotations(list(ABC = "t", x = "t", y = "u"))
  source <- toy_network("ABC-x Abc-y")
  task <- quietly(prediction_task(net, ann, NULL, "", list(a = source)))
  expect_identical(
    task$network@nodes[task$labels$annotated], c("abc", "x", "y")
  )
})

test_that("the pairs, folds and general terms are the main network's", {
  set.seed(4)
  data <- planted_evidence(5)
  data$labels[data$added] <- list(c("g1", "elsewhere"))
  data$ann <- FunctionAnnotations(data$labels)
  for (terms in list(NULL, TermFilter(proteins = c(5, 11)))) {
    alone <- validate(data, NULL, terms = terms)
    joined <- validate(data, data$sources, terms = terms)
    same <- c("protein", "term", "truth", "fold")
    expect_identical(plain(joined)[same], plain(alone)[same])
    same <- c("targets", "terms", "information")
    expect_identical(metadata(joined)[same], metadata(alone)[same])
  }
  data$ann <- FunctionAnnotations(c(
    lapply(data$labels[nodeNames(data$net)], c, "all"), data$labels[data$added]
  ))
  expect_identical(metadata(predict_with(data, data$sources))$general, "all")
})

test_that("a protein that only a source has is predicted, and votes", {
  set.seed(5)
  data <- planted_evidence()
  ann <- data$ann
  data$ann <- ann[nodeNames(data$net)]
  for (source in data$sources) {
    pred <- predict_with(data, list(a = source), proteins = data$added)
    pred <- pred[startsWith(pred$term, "g"), ]
    best <- pred$term[match(data$added, pred$protein)]
    expect_gte(sum(best == paste0("g", 1:10)), 8)
    expect_identical(
      inputReport(pred)$`a: proteins that the network lacks added`, data$added
    )
  }
  # Of the first group, only the added protein is annotated.
  score <- function(annotated) {
    data$ann <- ann[names(ann)[annotated]]
    pred <- predict_with(data, data$sources, proteins = "p0001")
    sum(pred$score[pred$term == "g1"])
  }
  data$labels$p0120 <- data$labels$p0119 <- "g1"
  ann <- FunctionAnnotations(data$labels)
  expect_gt(score(12:120), 2 * score(13:120))
})

test_that("a seed fixes the result, whatever the threads and workers", {
  skip_on_os("windows")
  set.seed(6)
  data <- planted_evidence(4)
  workers <- BiocParallel::MulticoreParam(2)
  for (run in c(validate, predict_with)) {
    expect_identical(
      run(data, data$sources, num.threads = 1),
      run(data, data$sources, BPPARAM = workers)
    )
  }
})

test_that("every form of a source gives the same network", {
  set.seed(7)
  data <- planted_evidence(3)
  read <- function(x) {
    joined <- quietly(join_evidence(data$net, list(x = x), new_control()))
    core_graph(joined$sources$x)
  }
  expect_all_same <- function(forms, first) {
    for (x in forms) expect_identical(read(x), read(first))
  }
  pairs <- data$sources$pairs
  edges <- as.data.frame(edgeTable(pairs))
  ids <- nodeNames(pairs)
  grid <- matrix(0, 36, 36, dimnames = list(ids, ids))
  grid[as.matrix(edges[1:2])] <- 1
  expect_all_same(list(
    edges, as.matrix(edges[1:2]), grid, as.data.frame(grid),
    `colnames<-`(grid + t(grid), NULL), cbind(edges, year = 2001, n = 2, p = 3)
  ), pairs)

  values <- data$sources$values
  expect_all_same(list(
    as.data.frame(values), data.frame(gene = ids, values, row.names = NULL),
    DataFrame(values), cbind(values, values[, 1:16] * NA)
  ), values)
  skip_if_not_installed("SummarizedExperiment")
  expect_all_same(list(
    SummarizedExperiment::SummarizedExperiment(list(values)),
    Biobase::ExpressionSet(values)
  ), values)
})

test_that("a source's ids are matched despite their case", {
  net <- toy_network("a-b b-c c-d")
  sources <- list(x = toy_network("A-C E-B"), y = toy_network("e-d"))
  joined <- quietly(join_evidence(net, sources, new_control()))
  expect_identical(joined$network@nodes, c("E", "a", "b", "c", "d"))
  ends <- function(net) paste(net@nodes[net@from], net@nodes[net@to])
  expect_identical(ends(joined$network), ends(net))
  expect_identical(
    lapply(joined$sources, ends), list(x = c("E b", "a c"), y = "E d")
  )
  expect_true(all(vapply(joined$sources, validObject, NA, test = TRUE)))
})

test_that("what could be a network or expression data is refused", {
  set.seed(8)
  ids <- as.character(1:30)
  kind <- is_expression_source
  numbers <- data.frame(1:30, 30:1, rpois(30, 9), rpois(30, 9))
  expect_false(kind(setNames(numbers, c("from", "to", "weight", "year"))))
  expect_true(kind(setNames(numbers, c("GeneID", "s1", "s2", "s3"))))
  expect_false(kind(setNames(numbers, c("gene1", "gene2", "score", "year"))))
  expect_false(kind(setNames(cbind(101:130, numbers), c(
    "#BioGRID Interaction ID", "Entrez Gene Interactor A",
    "Entrez Gene Interactor B", "Experimental System", "Score"
  ))))
  square <- matrix(runif(900), 30, dimnames = list(ids, NULL))
  for (x in list(
    setNames(numbers, c("a", "b", "c", "d")), square,
    data.frame(id = ids, `colnames<-`(square, ids)),
    data.frame(gene = ids, sample = "liver", value = 1)
  )) {
    expect_error(kind(x), "could be a network or expression data")
  }
})

test_that("sources get names, and bad ones an error that names them", {
  set.seed(9)
  data <- planted_evidence(3)
  pairs <- data$sources$pairs
  values <- data$sources$values
  named <- function(x) names(check_evidence(x, EnsembleParam()))
  expect_identical(named(as.data.frame(values)), "evidence1")
  expect_identical(
    named(list(a = pairs, pairs, a = pairs, network = pairs)),
    c("a", "evidence2", "a.1", "network.1")
  )
  expect_identical(predict_with(data, list()), predict_with(data, NULL))
  expect_match(
    capture_messages(predictFunctions(data$net, data$ann, evidence = pairs)),
    "Shares of the sources: .*evidence1 \\d+%",
    all = FALSE
  )

  refused <- function(x, message, kind) {
    error <- expect_error(
      predict_with(data, list(pairs, mine = x)), message,
      class = paste0("modwalk_error_", kind)
    )
    expect_match(conditionMessage(error), "mine")
  }
  refused(toy_network("x-y"), "do not match", "ids")
  refused(`rownames<-`(values, 1:36), "do not match", "ids")
  refused(t(values), "genes in columns", "input")
  refused(values[, 1:2], "2 samples", "input")
  refused("links.tsv", "readNetwork", "argument")
  refused(NULL, "must be a network", "argument")
  expect_error(
    predict_with(data, rep(list(pairs), 101)),
    class = "modwalk_error_limit"
  )
  for (param in predictors()[names(predictors()) != "ensemble"]) {
    for (run in c(predictFunctions, crossValidate)) {
      expect_error(
        run(data$net, data$ann, param, evidence = pairs), "cannot use",
        class = "modwalk_error_argument"
      )
    }
  }
})
