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
  c(
    rowMeans(scores)[c("one.to.one", "composite")],
    modules = sum(lengths(modules) > 2)
  )
}

# A row for each network.
by_network <- function(param) {
  t(sapply(names(networks), function(name) {
    modules <- if (is.null(param)) {
      read_sets("clusterone-", name)
    } else {
      quiet(findModules(networks[[name]], param, seed = 1))
    }
    recovery(modules, networks[[name]], references)
  }))
}

# Each network is scored with the settings that are best on the other four.
left_out <- function(params) {
  tried <- lapply(params, by_network)
  t(sapply(setNames(seq_along(networks), names(networks)), function(i) {
    merit <- sapply(tried, function(scores) mean(scores[-i, "one.to.one"]))
    tried[[which.max(merit)]][i, ]
  }))
}

# A rival gets its best setting for each network, which flatters it.
at_best <- function(params) {
  tried <- lapply(params, by_network)
  t(sapply(names(networks), function(i) {
    tried[[which.max(sapply(tried, `[`, i, "one.to.one"))]][i, ]
  }))
}

grid <- expand.grid(
  cohesion = c(0.8, 1.2, 1.6), size = c(0.5, 0.65, 0.8),
  overlap = c(0.45, 0.55, 0.65)
)
settings <- lapply(split(grid, seq_len(nrow(grid))), function(row) {
  param <- MultiscaleParam(overlap = row$overlap)
  param@powers <- c(row$cohesion, row$size)
  param
})
inflations <- c(1.6, 1.8, 2, 2.5, 3, 4, 5)
found <- list(
  default = by_network(MultiscaleParam()), left.out = left_out(settings),
  nested = by_network(MultiscaleParam(overlap = 0.8, fdr = 1)),
  clusterone = by_network(NULL), mcl = at_best(lapply(inflations, MclParam)),
  potts = at_best(lapply(c(0.05, 0.1, 0.2, 0.3, 0.5), PottsParam))
)
print(round(t(sapply(found, function(x) c(x[, 1], colMeans(x)))), 3))
means <- colMeans(found$default)
report("Mean one-to-one F", means[["one.to.one"]], at.least = 0.62)
report("Mean composite", means[["composite"]], at.least = 1.65)
lead <- found$default[, "one.to.one"] - found$clusterone[, "one.to.one"]
report("Least lead over ClusterONE", min(lead), at.least = 0)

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
  params <- c(default = MultiscaleParam(), lapply(c(1.8, 2, 3), MclParam))
  cat(name, "by the default, and by MCL at inflations 1.8, 2 and 3\n")
  print(round(t(sapply(params, function(param) {
    modules <- quiet(findModules(network, param, seed = 1))
    recovery(modules, network, further[[name]][[2]])
  })), 3))
}

net <- human_network()
run <- timed(quiet(findModules(net, seed = 1)))
report_time("The default on the human network", run, at.most = 0.2)
set.seed(1)
ids <- data.frame(old = nodeNames(net), new = sample(nodeNames(net)))
again <- quiet(findModules(translateIds(net, ids), seed = 2))
again <- duplicated(c(quiet(translateIds(again, ids[2:1])), run$value))
report(
  "Modules that come again under other names",
  100 * mean(utils::tail(again, length(run$value))), "%", at.least = 90
)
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
