# The time of every exported call, on a small, a middling and a dense network.
# To run a part, give for example
#   networks=dense parts=workflow
# Later parts use the results of `workflow`, which always runs.
source("inst/benchmarks/common.R")
set.seed(1)

# Of STRING's size: heavy edges within overlapping groups, and many light ones
# between proteins of very unequal popularity.
dense_network <- function(n = 19000, edges = 6e6) {
  ids <- names(human_annotations())
  ids <- head(c(sample(ids), paste0("unknown", seq_len(n))), n)
  groups <- lapply(sample(5:60, 1500, TRUE), function(size) sample(n, size))
  heavy <- t(do.call(cbind, lapply(groups, utils::combn, 2)))
  popularity <- stats::rlnorm(n)
  n_light <- 1.05 * edges - nrow(heavy)
  light <- matrix(sample(n, 2 * n_light, TRUE, popularity), ncol = 2)
  ends <- rbind(heavy, light)
  suppressMessages(ProteinNetwork(data.frame(
    from = ids[ends[, 1]], to = ids[ends[, 2]],
    weight = c(
      stats::runif(nrow(heavy), 400, 999), 150 + stats::rexp(n_light, 1 / 80)
    )
  )))
}

# Lays a network out as STRING's site does, and gives the folder's address.
write_string_site <- function(edges, ids) {
  write <- function(kind, rows, sep = "\t") {
    name <- sprintf("protein.%s.v12.0", kind)
    dir.create(path(name), showWarnings = FALSE)
    file <- path(sprintf("%s/9606.%s.txt.gz", name, name))
    data.table::fwrite(rows, file, sep = sep)
  }
  protein <- sprintf("9606.ENSP%011d", seq_along(ids))
  ends <- match(c(edges$from, edges$to), ids)
  write("links", sep = " ", data.frame(
    protein1 = protein[ends],
    protein2 = protein[match(c(edges$to, edges$from), ids)],
    combined_score = as.integer(999 * edges$weight / max(edges$weight))
  ))
  write("info", data.frame(protein, preferred_name = paste0("G", ids)))
  write("aliases", data.frame(protein, alias = ids, source = "KEGG_GENEID"))
  paste0("file://", tempdir())
}

networks <- list(
  example = exampleNetwork, human = human_network, dense = dense_network
)

parts <- list(
  workflow = expression(
    mods <- findModules(net),
    res <- commWalker(mods, net, ann),
    best <- distinctModules(res),
    print(plotVerdicts(res)),
    testModules(mods, hits, net),
    predictFunctions(net, ann, terms = "GO:0006281"),
    moduleReport(net, ann, path("modules.html"))
  ),
  inputs = expression(
    edges <- edgeTable(net),
    data.table::fwrite(edges, path("edges.tsv"), sep = "\t"),
    readNetwork(path("edges.tsv")),
    site <- write_string_site(edges, nodeNames(net)),
    fetchNetwork(type = "full", url = site, cache = tempfile()),
    inputReport(largestComponent(ProteinNetwork(edges))),
    translateIds(net, human, to = "SYMBOL"),
    asIgraph(net),
    subNetwork(net, nodeNames(net)[1:500]),
    writeModules(mods, path("modules.gmt")),
    ModuleSet(readModules(path("modules.gmt"))),
    projectNetwork(ComplexNetwork(readComplexes(path("modules.gmt")))),
    FunctionAnnotations(human),
    TermOntology(readOntology(data_file("yeast", "go-2012.obo.gz"))),
    readAnnotations(path("modules.gmt")),
    readExpression(data_file("human", "gtex-tissue-means.tsv.gz")),
    ExpressionData(tissues),
    GeneScores(list(early = tested, late = tested)),
    exampleNetwork()
  ),
  find = expression(
    swept <- findModules(net, ModularityParam(sweep_resolutions)),
    findModules(net, PottsParam()),
    findModules(net, MclParam()),
    findModules(net, LinkParam(0.2), c(6, 35)),
    findModules(net, BigclamParam()),
    annealed <- findModules(net, CsaParam(time.limit = 10)),
    findModules(subNetwork(net, head(unlist(mods), 300)), AnnealingParam()),
    compareModules(annealed, findModules(net, ModularityParam())),
    runSummary(swept),
    print(plotConvergence(annealed)),
    matchModules(swept, mods, net),
    moduleStability(mods, net, MultiscaleParam()),
    commWalker(swept, net, ann, size = c(6, 35)),
    judged <- commWalker(swept, net, ann),
    resolutionProfile(judged),
    print(plotResolutions(judged)),
    labelModules(swept, net, ann)
  ),
  judge = expression(
    commWalker(head(res, 100), net, ann),
    proteinSimilarity(ann, head(names(ann), 1000)),
    enrichModules(mods, net, ann),
    enrichModules(head(res, 300), net, ann, background = "local"),
    bias <- annotationBias(net, ann),
    verdictCoverage(res, bias),
    print(plotBias(bias, res)),
    scores <- coexpression(res, gtex),
    background <- coexpressionBackground(net, gtex),
    overlapScore(scores, background),
    print(plotCoexpression(scores, res, background)),
    print(plotModule(res, 1, net)),
    print(plotWalks(res, 1, net, ann)),
    print(plotCommunities(head(res, 20), net, ann)),
    testModules(mods, tested, net),
    print(plotHits(connectHits(net, hits), net)),
    print(plotContrasts(testModules(mods, list(a = hits, b = mods[[1]]), net))),
    asGeneSets(mods),
    writeModules(res, path("modules.xlsx")),
    moduleReport(net, ann, path("modules.html"), gtex)
  ),
  predict = expression(
    pred <- predictFunctions(net, ann, EnsembleParam()),
    print(plotEvidence(pred, pred$protein[1], net)),
    predictFunctions(net, ann, proteins = hits[1]),
    predictFunctions(net, ann, MarkovParam(), common),
    predictFunctions(net, ann, ScreenParam(modules = mods), common),
    predictFunctions(net, ann, ForestParam(mods), "GO:0006281"),
    predictionFeatures(net, ann, mods, "GO:0006281"),
    rankProteins(net, hits),
    crossValidate(net, ann, NeighborParam(), common),
    cv <- crossValidate(net, ann, terms = TermFilter(proteins = c(10, 300))),
    predictionMetrics(cv),
    predictionMetrics(cv, by = "term"),
    validateLater(net, earlier, ann, terms = common),
    print(plotPredictions(cv)),
    TermFilter(depth = 3)
  )
)

# The two generics are for other packages to give methods to.
untimed <- setdiff(
  getNamespaceExports("modwalk"),
  c(all.names(do.call(c, unname(parts))), "detectModules", "scoreFunctions")
)
untimed <- Filter(function(name) {
  !startsWith(name, ".") && !methods::isGeneric(name)
}, untimed)
if (length(untimed)) stop("Not timed: ", toString(untimed), call. = FALSE)

path <- function(name) file.path(tempdir(), name)
human <- org.Hs.eg.db::org.Hs.eg.db
ann <- human_annotations()
common <- TermFilter(proteins = c(100, 300))
gtex <- gtex_means()
tissues <- as.matrix(utils::read.delim(
  data_file("human", "gtex-tissue-means.tsv.gz"),
  row.names = 1
))
tested <- with(study_data("GSE781"), limma_table(values, group))
earlier <- suppressMessages(FunctionAnnotations(utils::read.delim(
  data_file("later", "human-processes-2015.tsv.gz"),
  colClasses = "character"
)))
chosen <- union("workflow", script_choice("parts", names(parts)))
y <- yardstick()$seconds
grDevices::pdf(NULL)

for (name in script_choice("networks", names(networks))) {
  cat("\n", name, ": Y, seconds, and processor seconds\n", sep = "")
  net <- networks[[name]]()
  hits <- sample(nodeNames(net), 200)
  for (call in do.call(c, unname(parts[chosen]))) {
    run <- timed(tryCatch(
      suppressMessages(eval(call, globalenv())),
      modwalk_error_limit = identity
    ))
    cat(sprintf(
      "%7.3f %7.2f %7.2f  %s%s\n", run$seconds / y, run$seconds, run$cpu,
      deparse1(call), if (inherits(run$value, "error")) ": REFUSED" else ""
    ))
  }
}
cat(grep("^VmHWM", readLines("/proc/self/status"), value = TRUE), "\n")
