# Resnik, Lin and Wang beside other R packages, on the same terms of the same
# human proteins. A peer that is not installed is left out.
source("inst/benchmarks/common.R")
set.seed(1)
ann <- human_annotations()[nodeNames(human_network())]

links <- AnnotationDbi::toTable(GO.db::GOBPPARENTS)
links <- links[links[[3]] %in% c("isa", "part of") & links[[2]] != "all", ]
parents <- split(links[[2]], factor(links[[1]], union(links[[1]], links[[2]])))
specific_terms <- function(proteins) {
  lapply(as.list(ann[proteins]), function(set) {
    setdiff(set, unlist(parents[set]))
  })
}

compare <- function(peer, measure, proteins, theirs) {
  ours <- stats::median(replicate(
    3, timed(proteinSimilarity(ann, proteins, measure))$seconds
  ))
  theirs <- timed(theirs)$seconds
  what <- sprintf(
    "%s, %s, %d: %.1f s / %.3f s", peer, measure, length(proteins), theirs, ours
  )
  report(what, signif(theirs / ours, 3), "x", at.least = 100)
}

if (requireNamespace("ontologySimilarity", quietly = TRUE)) {
  index <- ontologyIndex::ontology_index(parents)
  carriers <- table(unlist(as.list(ann)))
  information <- -log2(c(carriers) / length(ann))
  sets <- specific_terms(sample(names(ann), 2000))
  for (measure in c("resnik", "lin")) {
    compare(
      "ontologySimilarity", measure, names(sets),
      ontologySimilarity::get_sim_grid(
        ontology = index, information_content = information, term_sets = sets,
        term_sim_method = measure
      )
    )
  }
}

if (requireNamespace("GOSemSim", quietly = TRUE)) {
  go <- GOSemSim::godata("org.Hs.eg.db", ont = "BP")
  sets <- specific_terms(sample(names(ann), 400))
  go@geneAnno <- data.frame(
    ENTREZID = rep(names(sets), lengths(sets)), GO = unlist(sets),
    EVIDENCE = "EXP", ONTOLOGY = "BP"
  )
  for (measure in c("Resnik", "Lin", "Wang")) {
    compare(
      "GOSemSim", tolower(measure), names(sets),
      GOSemSim::mgeneSim(names(sets), go, measure = measure, verbose = FALSE)
    )
  }
}
