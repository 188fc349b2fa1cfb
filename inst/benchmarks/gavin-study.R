# Tables 1 and 2 of Lee and Lee (2013): do optimal modules, and modules of the
# bipartite network, say more about function? Takes a few minutes.
source("inst/benchmarks/common.R")

net <- gavin_network()
ann <- funcat_annotations()
terms <- TermFilter(depth = 3)

modules <- list(
  CSA = findModules(net, CsaParam(), seed = 1),
  annealing = findModules(net, AnnealingParam(), seed = 1),
  projected = findModules(projectNetwork(net), CsaParam(), seed = 1)
)
print(do.call(rbind, lapply(modules, function(mods) {
  enriched <- suppressMessages(enrichModules(mods, net, ann, full = TRUE))
  data.frame(
    Q = runSummary(mods)$quality, modules = length(mods),
    enriched = sum(enriched$p.value < 0.05)
  )
})))

# Counting methods leave one out, as the paper does; learners use ten folds.
row_for <- function(param, folds, paper = "") {
  cv <- suppressMessages(crossValidate(net, ann, param, terms, folds, seed = 1))
  data.frame(predictionMetrics(cv)[c("auprc", "mcc")], paper)
}
by_modules <- function(make, folds, paper) {
  do.call(rbind, Map(row_for, lapply(modules, make), folds, paper))
}
print(digits = 3, rbind(
  counting = row_for(NeighborParam(), "loo", "0.185 / 0.321"),
  MRF = row_for(MarkovParam(), "loo", "0.270 / 0.406"),
  screened = by_modules(
    function(mods) ScreenParam(NeighborParam(), mods), "loo",
    c("- / 0.380", "- / 0.348", "- / 0.338")
  ),
  screened.MRF = by_modules(
    function(mods) ScreenParam(MarkovParam(), mods), "loo", ""
  ),
  forest = by_modules(ForestParam, 10, c("0.300 / 0.418", "0.293 / 0.401", "")),
  default = row_for(EnsembleParam(), 10)
))
