# The main job on the human network, on two threads: annotations, a sweep of
# resolutions, and CommWalker on the sweep's modules. See common.R.
source("inst/benchmarks/common.R")
net <- human_network()
peer <- yardstick()

# The time includes loading org.Hs.eg.db, as it does for a user.
annotating <- timed_alone(function() {
  FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
})
report_time("Annotations from org.Hs.eg.db", annotating, at.most = 0.5)
ann <- annotating$value

sweeping <- timed_alone(function(net, resolutions) {
  findModules(net, ModularityParam(resolutions), size = c(6, 35))
}, net, sweep_resolutions)
report_time("Sweep of 51 resolutions", sweeping, at.most = 0.12)
gain <- runSummary(sweeping$value)$quality - peer$quality
report("  modularity minus igraph's, mean", mean(gain), at.least = 0)
report("  modularity minus igraph's, worst", min(gain), at.least = 0)
mods <- unique(sweeping$value)
largest <- mods[which.max(lengths(mods))]

judge <- function(...) commWalker(...)
for (measure in c("pandey", "simui", "simgic", "resnik", "lin", "wang")) {
  allowed <- if (measure %in% c("resnik", "lin", "wang")) 2 else 1
  run <- timed_alone(judge, mods, net, ann, measure)
  what <- sprintf("CommWalker, %s, %d modules", measure, length(mods))
  report_time(what, run, at.most = 1.1 * allowed)
  report("  peak memory", run$gb, "GB", at.most = 1.5 * allowed)

  early <- timed_alone(judge, mods, net, ann, measure, fdr = NULL, seed = 1)
  report_time("  without the chance test", early, at.most = 0.7 * allowed)
  if (measure == "pandey") {
    full <- timed_alone(
      judge, mods, net, ann, walks = 10000, fdr = NULL, seed = 1
    )
    report_time("  and with all 10,000 walks", full, at.most = 1.5)
    changed <- sum(full$value$verdict != early$value$verdict, na.rm = TRUE)
    report("  verdicts that stopping early changed", changed, at.most = 0)
  }

  run <- timed_alone(judge, largest, net, ann, measure)
  what <- sprintf("  one module of %d proteins", lengths(largest))
  report_time(what, run, at.most = 0.2)
}

set.seed(1)
run <- timed_alone(judge, mods[sample(length(mods), 100)], net, ann)
report_time("CommWalker on 100 random modules", run, at.most = 0.12)

speed_up <- function(what, step) {
  seconds <- vapply(
    1:2, function(n) timed(suppressMessages(step(n)))$seconds, 1
  )
  report(paste("Two threads over one,", what), seconds[1] / seconds[2], "x",
    at.least = 1.7
  )
}
speed_up("sweep", function(n) {
  findModules(
    net, ModularityParam(sweep_resolutions), c(6, 35), num.threads = n
  )
})
annotated <- ann[nodeNames(net)]
speed_up("similarity", function(n) {
  proteinSimilarity(annotated, num.threads = n)
})
speed_up("walks", function(n) {
  commWalker(mods, net, ann, "simui", num.threads = n)
})
