# The files in stored/ hold objects as a release saved them, with results that
# need no random numbers. Never remake one: when a class changes, add a file
# with store_objects(), and keep reading the old ones.

stored_results <- function(x) {
  plain <- function(table) as.list(as.data.frame(table))
  judged <- commWalker(x$modules, x$network, x$annotations,
    walks = 5, size = c(2, 9), seed = 1
  )
  predicted <- lapply(x$predictors, function(param) {
    predictFunctions(x$network, x$annotations, param, x$filter, seed = 1)
  })
  predicted$neighbor$members <- NULL
  predicted$neighbor$distant <- NULL
  list(
    edges = plain(edgeTable(x$network)),
    projected = plain(edgeTable(projectNetwork(x$complexes))),
    ontology = plain(x$ontology),
    terms = as.list(x$annotations),
    similarity = proteinSimilarity(x$annotations),
    modules = as.list(x$modules),
    quality = runSummary(x$modules)$quality,
    homogeneity = judged$homogeneity,
    enriched = enrichModules(x$modules, x$network, x$annotations)$p.value,
    methods = vapply(x$detectors, function(param) {
      runSummary(findModules(x$network, param, seed = 1))$method[1]
    }, ""),
    predicted = plain(predicted$neighbor)
  )
}

store_objects <- function(file) {
  network <- toy_network("a-b a-c b-c c-d d-e d-f e-f f-g", weight = 8:1)
  ontology <- TermOntology(data.frame(
    child = c("x", "y", "z"), parent = c("top", "top", "x")
  ))
  terms <- list(a = "z", b = "z", c = "x", d = c("x", "y"), e = "y", f = "y")
  modules <- findModules(network, ModularityParam(), seed = 1)
  objects <- list(
    network = network, ontology = ontology, modules = modules,
    complexes = ComplexNetwork(list(k = c("a", "b", "c"), l = c("b", "c"))),
    annotations = FunctionAnnotations(terms, ontology),
    filter = TermFilter(proteins = 2),
    detectors = list(
      ModularityParam(1:2), PottsParam(), CsaParam(bank = 2), LinkParam(),
      AnnealingParam(0.5), BigclamParam(2)
    ),
    predictors = list(
      neighbor = NeighborParam(), MarkovParam(), EnsembleParam(1),
      ScreenParam(modules = modules), ForestParam(modules, 5)
    )
  )
  results <- quietly(stored_results(objects))
  saveRDS(list(objects = objects, results = results), file, compress = "xz")
}

# Saves a release's tables of results, and the files that it writes from them.
store_tables <- function(folder, version) {
  x <- clique_inputs()
  modules <- findModules(x$net, ModularityParam(c(0.3, 1)), seed = 1)
  judge <- function(modules) {
    commWalker(modules, x$net, x$ann, walks = 300, seed = 1)
  }
  values <- matrix(sin((1:240)^2), 48, dimnames = list(nodeNames(x$net)))
  judged <- judge(modules)
  tables <- list(
    modules = modules, judged = judged, distinct = distinctModules(judged),
    bound = rbind(judged, judge(x$mods[7:1])),
    enriched = enrichModules(modules, x$net, x$ann),
    labels = labelModules(modules, x$net, x$ann),
    coexpression = coexpression(modules, values),
    predicted = predictFunctions(x$net, x$ann, known = TRUE, top = 1, seed = 1)
  )
  path <- function(extension) {
    file.path(folder, paste0("tables-", version, ".", extension))
  }
  saveRDS(tables, path("rds"), compress = "xz")
  for (extension in c("tsv", "csv", "gmt", "graphml.gz")) {
    writeModules(tables$distinct, path(extension), x$net)
  }
}
