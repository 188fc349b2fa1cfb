# The default predictor: its accuracy beside simpler methods, and its cost.
source("inst/benchmarks/common.R")

validate <- function(net, ann, param, terms, seed = 1) {
  suppressMessages(crossValidate(net, ann, param, terms, seed = seed))
}

gavin <- lapply(1:3, function(seed) {
  timed(predictionMetrics(validate(
    gavin_network(), funcat_annotations(), EnsembleParam(),
    TermFilter(depth = 3), seed
  )))
})
average <- function(name) mean(vapply(gavin, function(x) x$value[[name]], 1))
report("Gavin, area, mean of three seeds", average("auprc"), at.least = 0.45)
report("Gavin, MCC, mean of three seeds", average("mcc"), at.least = 0.53)
report_time("Gavin, ten folds", gavin[[1]], 6)

whole <- timed_alone(function(net, ann) {
  nrow(suppressMessages(predictFunctions(net, ann)))
}, human_network(), human_annotations())
report_time("Human, all proteins and terms", whole, 12)
report("Human, peak memory", whole$gb, "GB", at.most = 4)

validated <- timed_alone(function(net, ann) {
  cv <- suppressMessages(crossValidate(net, ann, NeighborParam(), seed = 1))
  predictionMetrics(cv)$auprc
}, human_network(), human_annotations())
report("Human, all pairs validated, peak memory", validated$gb, "GB",
  at.most = 4
)

# Label propagation on the folds of `cv`: the labels' mean over the visits of a
# fading walk. Like the default, it lists 400 terms for a protein.
propagate <- function(net, cv, fading = 0.5, steps = 6) {
  ids <- nodeNames(net)
  terms <- metadata(cv)$terms
  a <- igraph::as_adjacency_matrix(asIgraph(net))
  step <- Matrix::t(a / Matrix::rowSums(a))
  fold <- cv$fold[match(ids, cv$protein)]
  labels <- Matrix::sparseMatrix(
    match(cv$protein[cv$truth], ids), match(cv$term[cv$truth], terms),
    x = 1, dims = c(length(ids), length(terms))
  )
  do.call(rbind, lapply(split(seq_along(ids), fold), function(held) {
    visits <- start <- 1 * outer(seq_along(ids), held, "==")
    for (i in seq_len(steps)) {
      visits <- start + fading * as.matrix(step %*% visits)
    }
    visits[is.na(fold) | seq_along(ids) %in% held, ] <- 0
    score <- t(as.matrix(Matrix::crossprod(visits, labels)) / colSums(visits))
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

compare <- function(name, net, ann) {
  params <- list(
    default = EnsembleParam(), counting = NeighborParam(), MRF = MarkovParam()
  )
  terms <- TermFilter(proteins = c(10, 300))
  tables <- lapply(params, validate, net = net, ann = ann, terms = terms)
  tables$propagation <- propagate(net, tables$default)
  metrics <- vapply(tables, function(cv) {
    unlist(predictionMetrics(cv)[c("auprc", "mcc", "fmax")])
  }, numeric(3))
  cat("\n", name, ", GO terms of 10 to 300 proteins\n", sep = "")
  print(t(metrics), digits = 3)
  lead <- min(metrics[1:2, 1] - metrics[1:2, -1])
  report(paste(name, "lead over the best other method"), lead, at.least = 0)
  scored <- tables$default[tables$default$score > 0, ]
  band <- cut(scored$score, c(0, 0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1))
  print(digits = 2, rbind(
    predicted = tapply(scored$score, band, mean),
    true = tapply(scored$truth, band, mean)
  ))
}
yeast <- suppressMessages(readNetwork(data_file("yeast", "biogrid.tsv.gz")))
compare("Yeast", yeast, yeast_annotations())
compare("Human", human_network(), human_annotations())
