# The default predictor: its accuracy beside other methods, and its cost.
#
# The whole takes long. To run a part, give for example
#   parts=yeast folds=1,2 methods=propagation,ridge
# `folds` and `methods` narrow the comparisons, whose parts are yeast and human.
# modwalk's own predictors run all folds, and are measured on those chosen.
source("inst/benchmarks/common.R")

mid_terms <- TermFilter(proteins = c(10, 300))

yeast_file <- function(read, name) {
  suppressMessages(read(data_file("yeast", name)))
}
yeast_network <- once(function() yeast_file(readNetwork, "biogrid.tsv.gz"))

validate <- function(net, ann, param, terms = mid_terms, seed = 1, ...) {
  suppressMessages(crossValidate(net, ann, param, terms, seed = seed, ...))
}

gavin <- function() {
  runs <- lapply(1:3, function(seed) {
    timed(predictionMetrics(validate(
      gavin_network(), funcat_annotations(), EnsembleParam(),
      TermFilter(depth = 3), seed
    )))
  })
  average <- function(name) mean(vapply(runs, function(x) x$value[[name]], 1))
  report("Gavin, area, mean of three seeds", average("auprc"), at.least = 0.47)
  report("Gavin, MCC, mean of three seeds", average("mcc"), at.least = 0.53)
  report_time("Gavin, ten folds", runs[[1]], 6)
}

cost <- function() {
  predict_all <- function(...) nrow(suppressMessages(predictFunctions(...)))
  net <- human_network()
  ann <- human_annotations()
  whole <- timed_alone(predict_all, net, ann)
  report_time("Human, all proteins and terms", whole, 3)
  report("Human, peak memory", whole$gb, "GB", at.most = 2)
  gtex <- list(gtex = gtex_means())
  whole <- timed_alone(predict_all, net, ann, evidence = gtex)
  report_time("Human with GTEx, all proteins and terms", whole, 3)
  report("Human with GTEx, peak memory", whole$gb, "GB", at.most = 2)
  validated <- timed_alone(function(net, ann) {
    cv <- suppressMessages(crossValidate(net, ann, NeighborParam(), seed = 1))
    predictionMetrics(cv)$auprc
  }, net, ann)
  report("Human, all pairs validated, peak memory", validated$gb, "GB",
    at.most = 4
  )
}

# Solves times(x) = b for each column of `b`, by conjugate gradients.
solve_columns <- function(times, b, tolerance = 1e-3) {
  x <- 0 * b
  residual <- direction <- b
  size <- colSums(b^2)
  goal <- tolerance^2 * size
  scaled <- function(m, above, below) {
    m * rep(ifelse(below > 0, above / below, 0), each = nrow(m))
  }
  while (any(size > goal)) {
    image <- times(direction)
    curvature <- colSums(direction * image)
    x <- x + scaled(direction, size, curvature)
    residual <- residual - scaled(image, size, curvature)
    before <- size
    size <- colSums(residual^2)
    direction <- residual + scaled(direction, size, before)
  }
  x
}

# Both rivals are linear in the centred labels. From the adjacency matrix, each
# makes a function that gives the weights of the `train` proteins' labels, in a
# column for each `held` protein.
rivals <- list(
  # As in GeneMANIA: symmetric normalisation, with half kept at each step.
  propagation = function(a, train) {
    root <- Matrix::Diagonal(x = 1 / sqrt(pmax(Matrix::rowSums(a), 1)))
    step <- root %*% a %*% root / 2
    function(held) {
      start <- outer(seq_len(nrow(a)), held, "==") / 2
      solve_columns(function(x) x - as.matrix(step %*% x), start)[train, ]
    }
  },
  # The kernel is the cosine of neighbourhoods, which include their protein. A
  # partner counts by one over the root of its degree.
  ridge = function(a, train, penalty = 1) {
    b <- a + Matrix::Diagonal(nrow(a))
    b <- b %*% Matrix::Diagonal(x = 1 / sqrt(Matrix::rowSums(b)))
    b <- Matrix::t(b / sqrt(Matrix::rowSums(b^2)))
    known <- b[, train]
    kernel <- function(x) as.matrix(Matrix::crossprod(known, x))
    function(held) {
      solve_columns(
        function(x) kernel(known %*% x) + penalty * x, kernel(b[, held])
      )
    }
  }
)

# A rival's table on the `folds` of `cv`, with a protein's best 400 terms.
validate_rival <- function(rival, net, cv, folds) {
  ids <- nodeNames(net)
  terms <- metadata(cv)$terms
  a <- igraph::as_adjacency_matrix(asIgraph(net))
  fold <- cv$fold[match(ids, cv$protein)]
  labels <- Matrix::sparseMatrix(
    match(cv$protein[cv$truth], ids), match(cv$term[cv$truth], terms),
    x = 1, dims = c(length(ids), length(terms))
  )
  do.call(rbind, lapply(folds, function(k) {
    train <- which(fold != k)
    held <- which(fold == k)
    weigh <- rival(a, train)
    blocks <- split(held, seq_along(held) %% ceiling(length(held) / 50))
    weights <- do.call(cbind, lapply(blocks, weigh))
    held <- unlist(blocks, use.names = FALSE)
    share <- Matrix::colMeans(labels[train, ])
    score <- as.matrix(Matrix::crossprod(labels[train, ], weights)) -
      outer(share, colSums(weights))
    truth <- t(as.matrix(labels[held, ])) > 0
    listed <- apply(-score, 2, rank, ties.method = "first") <= 400
    score[!listed] <- NA
    keep <- listed | truth
    data.frame(
      protein = ids[held][col(score)[keep]], term = terms[row(score)[keep]],
      score = score[keep], truth = truth[keep]
    )
  }))
}

calibration <- function(name, net, cv) {
  scored <- cv[cv$score > 0, ]
  band <- cut(scored$score, c(0, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1))
  degree <- igraph::degree(asIgraph(net))
  few <- degree[scored$protein] <= 2
  means <- function(rows) {
    rbind(
      predicted = tapply(scored$score[rows], band[rows], mean),
      true = tapply(scored$truth[rows], band[rows], mean)
    )
  }
  cat("All proteins\n")
  print(means(TRUE), digits = 2)
  cat("Proteins with one or two edges\n")
  print(means(few), digits = 2)
  high <- few & scored$score > 0.5
  report(
    paste(name, "score above 0.5 off by, 1 or 2 edges"),
    abs(mean(scored$score[high] - scored$truth[high])),
    at.most = 0.1
  )
}

compare <- function(name, net, ann) {
  params <- list(
    default = EnsembleParam(), counting = NeighborParam(), MRF = MarkovParam()
  )
  methods <- script_choice("methods", c(names(params), names(rivals)))
  folds <- script_choice("folds", 1:10)
  counting <- validate(net, ann, params$counting)
  tables <- lapply(setNames(nm = methods), function(method) {
    if (method %in% names(rivals)) {
      return(validate_rival(rivals[[method]], net, counting, folds))
    }
    cv <- validate(net, ann, params[[method]])
    if (length(folds) < 10) cv[cv$fold %in% folds, ] else cv
  })
  metrics <- vapply(tables, function(cv) {
    unlist(predictionMetrics(cv)[c("auprc", "mcc", "fmax")])
  }, numeric(3))
  cat("\n", name, ", GO terms of 10 to 300 proteins\n", sep = "")
  print(t(metrics), digits = 3)
  if (methods[1] == "default") {
    if (length(methods) > 1) {
      lead <- min(metrics[1:2, 1] - metrics[1:2, -1])
      report(paste(name, "lead over the best other method"), lead, at.least = 0)
    }
    calibration(name, net, tables$default)
  }
}

# Only the network's proteins keep their terms, so that all runs have the same
# targets and folds.
area_with <- function(net, ann, ...) {
  ann <- ann[intersect(names(ann), nodeNames(net))]
  predictionMetrics(validate(net, ann, EnsembleParam(), ...))$auprc
}

yeast_evidence <- function() {
  net <- yeast_network()
  area <- function(...) area_with(net, yeast_annotations(), ...)
  sources <- list(
    costanzo = yeast_file(readNetwork, "costanzo-genetic.tsv.gz"),
    hu = yeast_file(readNetwork, "hu-coexpression.tsv.gz"),
    gasch = yeast_file(readExpression, "gasch-expression.tsv.gz")
  )
  report("Yeast with Costanzo, Hu and Gasch, area", area(evidence = sources),
    at.least = 0.45
  )
  set.seed(1)
  ids <- nodeNames(net)
  random <- translateIds(net, data.frame(from = ids, to = sample(ids)))
  report("Yeast, area lost to a random network",
    area() - area(evidence = list(random = random)),
    at.most = 0.005
  )
}

human_evidence <- function() {
  area <- function(...) area_with(human_network(), human_annotations(), ...)
  cat(sprintf(
    "Human, area alone %.4f and with GTEx %.4f\n",
    area(), area(evidence = list(gtex = gtex_means()))
  ))
}

parts <- list(
  gavin = gavin, cost = cost,
  yeast = function() compare("Yeast", yeast_network(), yeast_annotations()),
  human = function() compare("Human", human_network(), human_annotations()),
  "yeast-evidence" = yeast_evidence, "human-evidence" = human_evidence
)
for (part in parts[script_choice("parts", names(parts))]) part()
