# modwalk beside other packages, on the same work in the same run. A peer that
# is not installed is left out. modwalk and NetworKit run on two threads, and
# the others on one. Python's peers are sought by the PATH's python3.
source("inst/benchmarks/common.R")
options(width = 150)
set.seed(1)
net <- human_network()
y <- yardstick()$seconds

row <- function(job, ours, peer, theirs, differs) {
  if (!requireNamespace(peer, quietly = TRUE)) {
    message(peer, " is not installed")
    return(NULL)
  }
  ours <- timed(suppressMessages(ours))
  theirs <- timed(suppressMessages(theirs))
  table_row(job, peer, ours, theirs, differs)
}

table_row <- function(job, peer, ours, theirs, differs) {
  message(job, ": done")
  data.frame(
    job, peer,
    modwalk.Y = signif(ours$seconds / y, 2),
    peer.Y = signif(theirs$seconds / y, 2),
    times = signif(theirs$seconds / ours$seconds, 2),
    note = differs(ours$value, theirs$value)
  )
}

compare_quality <- function(ours, quality) {
  sprintf(
    "mean modularity %.4f against %.4f", mean(runSummary(ours)$quality),
    mean(quality)
  )
}

graph <- asIgraph(net)
sweep <- row(
  "51 Leiden resolutions",
  findModules(net, ModularityParam(sweep_resolutions)),
  "igraph", lapply(sweep_resolutions, igraph_leiden, graph = graph),
  function(ours, theirs) compare_quality(ours, yardstick()$quality)
)

python_sweep <- function(peer) {
  python <- function(...) {
    suppressWarnings(system2("python3", c(...), stdout = TRUE, stderr = FALSE))
  }
  if (length(attr(python("-c", shQuote(paste("import", peer))), "status"))) {
    message("Python's ", peer, " is not installed")
    return(NULL)
  }
  file <- tempfile()
  write(t(igraph::as_edgelist(graph, names = FALSE)) - 1, file, 2)
  said <- python(
    "inst/benchmarks/peers-leiden.py", peer, shQuote(file), sweep_resolutions
  )
  quality <- mapply(function(modules, gamma) {
    igraph::modularity(graph, match(modules, modules), resolution = gamma)
  }, strsplit(said[-(1:2)], " "), sweep_resolutions)
  table_row(
    "51 Leiden resolutions", paste("Python", peer, said[1]),
    timed(findModules(net, ModularityParam(sweep_resolutions))),
    list(seconds = as.numeric(said[2]), value = quality), compare_quality
  )
}
if (nzchar(Sys.which("python3"))) {
  sweep <- rbind(sweep, python_sweep("networkit"), python_sweep("igraph"))
}

db <- org.Hs.eg.db::org.Hs.eg.db
set_up <- row(
  "GO annotations", ann <- FunctionAnnotations(db),
  "GOSemSim", go <- GOSemSim::godata("org.Hs.eg.db", ont = "BP"),
  function(ours, theirs) "it keeps all evidence, and closes no sets"
)
ann <- human_annotations()[nodeNames(net)]
few <- sample(names(ann), 50)
few_pairs <- row(
  "similarity, 50 proteins", proteinSimilarity(ann, few, "simgic"),
  "GOSemSim", GOSemSim::mgeneSim(few, go, measure = "Lin", verbose = FALSE),
  function(ours, theirs) "simGIC against Lin's best-match average"
)

many <- sample(names(ann), 1000)
if (requireNamespace("ontologySimilarity", quietly = TRUE)) {
  shipped <- new.env()
  utils::data("go", package = "ontologyIndex", envir = shipped)
  index <- shipped$go
  sets <- lapply(as.list(ann[many]), function(terms) {
    ontologyIndex::minimal_set(index, intersect(terms, index$id))
  })
}
many_pairs <- row(
  "similarity, 1,000 proteins", proteinSimilarity(ann, many, "simgic"),
  "ontologySimilarity",
  ontologySimilarity::get_sim_grid(ontology = index, term_sets = sets),
  function(ours, theirs) "simGIC against Lin's best-match average"
)

email <- readNetwork(data_file("graphs", "email.tsv"))
links <- row(
  "link communities, 5,451 edges", findModules(email, LinkParam()),
  "linkcomm", linkcomm::getLinkCommunities(
    as.matrix(edgeTable(email)[1:2]),
    hcmethod = "single", plot = FALSE, verbose = FALSE
  ),
  function(ours, theirs) {
    sprintf(
      "best partition density %.5f against %.5f", runSummary(ours)$quality,
      max(theirs$pdens[, 2])
    )
  }
)

web <- read.delim(data_file("bipartite", "elberling1999.tsv"))
barber <- row(
  "Barber modularity, elberling1999",
  findModules(ComplexNetwork(web, c(protein = 1, set = 2)), CsaParam()),
  "bipartite", bipartite::computeModules(unclass(table(web))),
  function(ours, theirs) {
    sprintf("Q %.6f against %.6f", runSummary(ours)$quality, theirs@likelihood)
  }
)

print(rbind(sweep, set_up, few_pairs, many_pairs, links, barber), right = FALSE)
