# Recovering known yeast complexes, by the protocol of Nepusz et al. (2012), and
# the speed of the default and of Markov clustering. See common.R.
source("inst/benchmarks/common.R")
options(width = 120)
quiet <- suppressMessages

files <- c(
  sapply(
    c("collins", "gavin", "krogan-core", "krogan-extended"),
    function(name) data_file("complexes", paste0(name, ".tsv.gz"))
  ),
  biogrid = data_file("yeast", "biogrid.tsv.gz")
)
networks <- quiet(lapply(files, readNetwork))
read_sets <- function(...) {
  quiet(readModules(data_file("complexes", paste0(..., ".txt"))))
}
references <- lapply(c("mips", "sgd"), function(x) read_sets("reference-", x))

recovery <- function(modules, network, references) {
  scores <- sapply(references, function(reference) {
    metadata(quiet(matchModules(modules, reference, network)))$scores
  })
  c(rowMeans(scores)[c("composite", "f")], modules = sum(lengths(modules) > 2))
}

# A row for each network.
by_network <- function(param) {
  t(sapply(names(networks), function(name) {
    modules <- if (is.null(param)) {
      read_sets("clusterone-", name)
    } else {
      findModules(networks[[name]], param, seed = 1)
    }
    recovery(modules, networks[[name]], references)
  }))
}

found <- lapply(list(
  default = MultiscaleParam(), clusterone = NULL, mcl.2 = MclParam(2),
  mcl.3 = MclParam(3), modularity = ModularityParam(), link = LinkParam(),
  potts = PottsParam(0.2)
), by_network)
print(round(t(sapply(found, colMeans)), 3))
print(round(cbind(found$default, found$clusterone), 3))
means <- colMeans(found$default)
report("Mean composite", means[["composite"]], at.least = 1.8)
report("Mean F", means[["f"]], at.least = 0.55)
report("Mean number of modules", means[["modules"]], at.most = 770)
lead <- found$default[, "composite"] - found$clusterone[, "composite"]
report("Least lead over ClusterONE's composite", min(lead), at.least = 0)

# Each network is scored with the settings that are best on the other four,
# among those that give them at most 770 modules on average.
grid <- expand.grid(
  cohesion = c(0.3, 0.4, 0.5), size = c(0.5, 0.65, 0.8),
  min.score = seq(0.35, 0.85, by = 0.1)
)
tried <- lapply(split(grid, seq_len(nrow(grid))), function(row) {
  param <- MultiscaleParam(row$min.score)
  param@powers <- c(row$cohesion, row$size)
  by_network(param)
})
left_out <- t(sapply(seq_along(networks), function(i) {
  others <- sapply(tried, function(scores) colMeans(scores[-i, ]))
  merit <- (others["composite", ] + others["f", ]) *
    (others["modules", ] <= 770)
  c(tried[[which.max(merit)]][i, ], unlist(grid[which.max(merit), ]))
}))
cat("With each network left out of the choice of settings:\n")
print(round(rbind(left_out, mean = colMeans(left_out)), 3))

# GO's human protein complexes, without electronic annotations.
terms <- as.list(quiet(FunctionAnnotations(
  org.Hs.eg.db::org.Hs.eg.db, namespace = "CC", drop.evidence = "IEA"
)))
go <- split(rep(names(terms), lengths(terms)), unlist(terms))
go <- go[names(go) %in% GO.db::GOCCOFFSPRING[["GO:0032991"]]]
string <- quiet(readNetwork(
  data_file("yeast", "4932.protein.physical.links.v12.0.txt.gz")
))
further <- list(
  human = list(human_network(), list(go)), string = list(string, references)
)
for (name in names(further)) {
  network <- further[[name]][[1]]
  params <- list(
    default = MultiscaleParam(), mcl.2 = MclParam(2), mcl.3 = MclParam(3)
  )
  runs <- lapply(params, function(param) timed(findModules(network, param)))
  cat(name, "\n")
  print(round(t(sapply(runs, function(run) {
    c(
      recovery(run$value, network, further[[name]][[2]]),
      y = run$seconds / yardstick()$seconds
    )
  })), 3))
}

run <- timed(findModules(human_network()))
report_time("The default on the human network", run, at.most = 0.4)
if (nzchar(Sys.which("mcl"))) {
  file <- tempfile()
  data.table::fwrite(
    edgeTable(human_network()), file, sep = "\t", col.names = FALSE
  )
  theirs <- timed(
    system2("mcl", c(file, "--abc -te 2 -o -"), stdout = TRUE, stderr = FALSE)
  )
  ours <- timed(findModules(human_network(), MclParam()))
  nmi <- compareModules(ours$value, strsplit(theirs$value, "\t"))
  report("MCL's NMI with the program mcl", nmi, at.least = 0.97)
  report("  times as fast, both on two threads", theirs$seconds / ours$seconds,
    "x", at.least = 2
  )
}
