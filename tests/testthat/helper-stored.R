# The files in stored/ hold objects as a release saved them, with results that
# need no random numbers. Never remake one: for each release, add files
# with store_release(), and keep reading the old ones.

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
    enriched = enrichModules(
      x$modules, x$network, x$annotations,
      full = TRUE
    )$p.value,
    methods = vapply(x$detectors, function(param) {
      runSummary(findModules(x$network, param, seed = 1))$method[1]
    }, ""),
    predicted = plain(predicted$neighbor)
  )
}

store_objects <- function(file, detectors = list()) {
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
    detectors = c(detectors, list(
      ModularityParam(1:2), PottsParam(), CsaParam(bank = 2), LinkParam(),
      AnnealingParam(0.5), BigclamParam(2)
    )),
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

# Saves an object of each class, each kind of table and each kind of file that a
# release of format 2 or later makes.
store_release <- function(folder, version) {
  path <- function(kind, extension) {
    file.path(folder, paste0(kind, "-", version, ".", extension))
  }
  store_objects(path("objects", "rds"), list(MultiscaleParam(), MclParam(3)))
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  modules <- findModules(x$net, ModularityParam(c(0.3, 1)), seed = 1)
  judged <- commWalker(modules, x$net, x$ann, walks = 300, seed = 1)
  values <- matrix(sin((1:240)^2), 48, dimnames = list(ids))
  tables <- list(
    modules = modules, judged = judged, distinct = distinctModules(judged),
    enriched = enrichModules(modules, x$net, x$ann),
    labels = labelModules(modules, x$net, x$ann),
    coexpression = coexpression(modules, values),
    tested = testModules(modules, ids[1:7], x$net),
    shifted = testModules(modules, setNames(sin(1:48) + 48:1 / 9, ids), x$net),
    matched = matchModules(modules, x$mods, x$net),
    stability = moduleStability(modules, x$net, MclParam(), 2, seed = 1),
    predicted = predictFunctions(x$net, x$ann, known = TRUE, top = 1, seed = 1),
    ranked = rankProteins(x$net, ids[1:5]),
    features = predictionFeatures(x$net, x$ann, modules, "task 1", 2, seed = 1),
    bias = annotationBias(x$net, x$ann, seed = 1),
    runs = runSummary(modules), profile = resolutionProfile(judged),
    multiscale = findModules(x$net, seed = 1)
  )
  saveRDS(tables, path("results", "rds"), compress = "xz")
  for (extension in c("tsv", "csv", "gmt", "graphml.gz", "xlsx")) {
    writeModules(tables$distinct, path("judged", extension), x$net)
  }
  writeModules(tables$tested, path("tested", "tsv"), x$net)
  writeModules(tables$enriched, path("enriched", "csv"), x$net)
  store_validations(path("validations", "rds"))
}

# The large one has just over a million pairs of a protein and a term.
store_validations <- function(file) {
  validate <- function(n) {
    ids <- sprintf("p%04d", seq_len(n))
    net <- ProteinNetwork(data.frame(from = ids, to = c(ids[-1], ids[1])))
    terms <- sprintf("t%04d", c(1:n %/% 2, 1:n %/% 3 + n, 1:n %/% 5 + 2 * n))
    ann <- FunctionAnnotations(data.frame(protein = ids, term = terms))
    cv <- crossValidate(net, ann, NeighborParam(), folds = 3, seed = 1)
    list(
      cv = cv, metrics = as.data.frame(predictionMetrics(cv)),
      totals = c(sum(cv$score), sum(cv$truth))
    )
  }
  saveRDS(lapply(c(small = 20, large = 1000), validate), file, compress = "xz")
}
