# Conformational space annealing, with its defaults, against the best known
# modularities and against simulated annealing.
source("inst/benchmarks/common.R")

search <- function(net, param = CsaParam(), seed = 1) {
  run <- timed(runSummary(findModules(net, param, seed = seed)))
  c(run, quality = list(round(run$value$quality, 6)))
}

graphs <- c(
  karate = 0.419790, dolphins = 0.528519, polbooks = 0.527237,
  football = 0.604570, jazz = 0.445144, celegans = 0.453248, email = 0.582829,
  power = 0.940977, pgp = 0.886853
)
webs <- c(elberling1999 = 0.512482, junker2013 = 0.534534, kato1990 = 0.631620)

against_best <- function(name, net, best) {
  run <- search(net)
  # The records are rounded, some of them twice.
  report(paste(name, "Q"), run$value$quality, at.least = best - 1e-6)
  report_time(paste(name, "time"), run, 6)
}
for (name in names(graphs)) {
  net <- readNetwork(data_file("graphs", paste0(name, ".tsv")))
  against_best(name, net, graphs[[name]])
}
for (name in names(webs)) {
  web <- read.delim(data_file("bipartite", paste0(name, ".tsv")))
  web <- ComplexNetwork(web, c(protein = "plant", set = "visitor"))
  against_best(name, web, webs[[name]])
}
power <- readNetwork(data_file("graphs", "power.tsv"))
restarts <- vapply(c(2:10, 77), function(seed) {
  search(power, seed = seed)$value$quality
}, 1)
report("power, lowest Q of 10 more seeds", min(restarts),
  at.least = graphs[["power"]] - 1e-6
)
against_best("human", human_network(), 0.3885)

# Table 1 of Lee and Lee: ten runs of each method on the Gavin complexes.
csa <- lapply(1:10, search, net = gavin_network(), param = CsaParam())
report(
  "Gavin, lowest Q of 10 seeds", min(vapply(csa, `[[`, 1, "quality")),
  at.least = 0.690193
)
slowest <- csa[[which.max(vapply(csa, `[[`, 1, "seconds"))]]
report_time("Gavin, slowest of 10 seeds", slowest, 1)

annealed <- search(gavin_network(), AnnealingParam(resolution = rep(1, 10)))
table_row <- function(runs, cpu) {
  data.frame(
    Q = mean(runs$quality), sd = sd(runs$quality), best = max(runs$quality),
    modules = mean(runs$modules), cpu.seconds = cpu / nrow(runs)
  )
}
print(digits = 6, rbind(
  CSA = table_row(
    do.call(rbind, lapply(csa, `[[`, "value")), sum(vapply(csa, `[[`, 1, "cpu"))
  ),
  annealing = table_row(annealed$value, annealed$cpu)
))
