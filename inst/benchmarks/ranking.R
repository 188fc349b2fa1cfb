# Ranking proteins for a gene set, by the protocol of Mutual Interactors
# (Eyuboglu, Zitnik and Leskovec), beside the means of their result files.
#
# All ten folds of both methods take long. To run a part, give for example
#   folds=1,2 methods=rankProteins tasks=yeast-processes
source("inst/benchmarks/common.R")

published <- rbind(
  "yeast-processes" = c(best = 0.331, GCN = 0.281, walk = 0.191, DIAMOnD = NA),
  "human-processes" = c(0.167, 0.122, 0.094, NA),
  "human-diseases" = c(0.096, 0.057, 0.063, 0.058)
)
listed <- 25

ranking_network <- function(task) {
  file <- data_file("ranking", sub("-.*", "-network.tsv.gz", task))
  suppressMessages(readNetwork(file))
}

# The members stay in the file's order, which decides the folds.
ranking_sets <- function(task) {
  lines <- readLines(data_file("ranking", paste0(task, ".gmt.gz")))
  sets <- lapply(strsplit(lines, "\t", fixed = TRUE), `[`, -(1:2))
  setNames(sets, paste0("set", seq_along(sets)))
}

# Each gives, for each of the `known` sets, the best proteins outside it.
rankers <- list(
  rankProteins = function(net, known) {
    lapply(known, function(genes) {
      head(rankProteins(net, genes)$protein, listed)
    })
  },
  predictFunctions = function(net, known) {
    ann <- FunctionAnnotations(data.frame(
      protein = unlist(known), term = rep(names(known), lengths(known))
    ))
    # The sets overlap, so a protein's other sets would give it away.
    pred <- predictFunctions(
      net, ann, EnsembleParam(own.terms = FALSE), names(known), seed = 1
    )
    best <- order(-pred$score)
    ranked <- split(pred$protein[best], factor(pred$term[best], names(known)))
    lapply(ranked, head, listed)
  }
)

# The mean share of a set's hidden members that are listed.
fold_recall <- function(fold, ranker, net, sets) {
  hide <- lapply(sets, function(set) sort(rep_len(1:10, length(set))) == fold)
  known <- Map(function(set, hidden) set[!hidden], sets, hide)
  found <- suppressMessages(ranker(net, known))
  mean(unlist(Map(
    function(set, hidden, best) mean(set[hidden] %in% best), sets, hide, found
  )))
}

folds <- script_choice("folds", 1:10)
methods <- script_choice("methods", names(rankers))
tasks <- script_choice("tasks", rownames(published))
recall <- do.call(rbind, lapply(setNames(nm = tasks), function(task) {
  net <- ranking_network(task)
  sets <- ranking_sets(task)
  vapply(rankers[methods], function(ranker) {
    mean(vapply(folds, fold_recall, 1, ranker, net, sets))
  }, 1)
}))
cat("Recall at ", listed, ", folds ", toString(folds), "\n", sep = "")
print(round(cbind(recall, published[tasks, , drop = FALSE]), 3))

if ("predictFunctions" %in% methods) {
  lead <- recall[, "predictFunctions"] / published[tasks, "best"]
  report("predictFunctions over the best, least", min(lead), at.least = 1.1)
  report("predictFunctions over the best, mean", mean(lead), at.least = 1.2)
}
if ("rankProteins" %in% methods) {
  rival <- pmax(published[, "walk"], published[, "DIAMOnD"], na.rm = TRUE)
  lead <- recall[, "rankProteins"] / rival[tasks]
  report("rankProteins over walk and DIAMOnD, least", min(lead),
    at.least = 1.334
  )
  net <- ranking_network("human-diseases")
  genes <- ranking_sets("human-diseases")[[1]]
  call <- timed(suppressMessages(rankProteins(net, genes)))
  report_time("rankProteins, one human set", call, 0.1)
}
