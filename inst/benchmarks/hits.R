# testModules() on lists that mean nothing, on planted modules and on two real
# experiments. See common.R.
source("inst/benchmarks/common.R")
options(width = 120)
set.seed(1)
human <- org.Hs.eg.db::org.Hs.eg.db
net <- human_network()
ids <- nodeNames(net)
degree <- c(table(unlist(edgeTable(net)[1:2]))[ids])
found <- findModules(net)
sweep <- findModules(net, ModularityParam(sweep_resolutions), c(6, 35))
mods <- head(unique(c(found, sweep)), 10000)
test <- function(...) suppressMessages(testModules(..., network = net))

meaningless <- list(
  "uniform lists" = function() sample(ids, 200),
  "lists drawn by degree" = function() sample(ids, 200, prob = degree),
  "permuted statistics" = function() setNames(rnorm(length(ids)), ids),
  "statistics that grow with degree" = function() {
    rnorm(length(ids)) * log1p(degree)
  }
)
for (name in names(meaningless)) {
  any_module <- replicate(200, {
    any(test(mods, meaningless[[name]]())$significant)
  })
  report(
    paste("Any module, for", name), 100 * mean(any_module), "%",
    at.most = 5
  )
}

planted <- vapply(sample(which(lengths(mods) >= 10), 50), function(i) {
  half <- sample(mods[[i]], length(mods[[i]]) / 2)
  res <- test(mods, c(half, sample(ids, 200 - length(half))))
  res$significant[res$module == names(mods)[i]]
}, NA)
report("Half-planted modules found", 100 * mean(planted), "%", at.least = 80)

run <- timed(test(mods, meaningless[[1]]()))
report_time("10,000 modules, a list", run, at.most = 0.1)
run <- timed(test(mods, meaningless[[3]]()))
report_time("10,000 modules, a statistic", run, at.most = 0.1)

show_best <- function(hit) {
  best <- translateIds(head(distinctModules(hit), 5), human, to = "SYMBOL")
  best$hits <- strtrim(best$hits, 80)
  print(as.data.frame(best[c("size", "count", "FDR", "hits")]), right = FALSE)
}

suppressMessages({
  tnf <- utils::read.delim(data_file("human", "tnfa-scores.tsv.gz"))
  show_best(test(found, translateIds(tnf, human)))

  file <- data_file("formats", "Leukemia_hgu95av2.gct.gz")
  utils::data("hgu95All", package = "annotate")
  probes <- utils::stack(as.list(get("hgu95All")))
  values <- translateIds(readExpression(file), probes, "ind", "values")
  design <- stats::model.matrix(~ startsWith(colnames(values), "ALL"))
  fit <- limma::eBayes(limma::lmFit(log2(pmax(values, 20)), design))
  tests <- limma::topTable(fit, 2, number = Inf)
  show_best(test(found, tests, alternative = "greater"))
  show_best(test(found, tests))
})
