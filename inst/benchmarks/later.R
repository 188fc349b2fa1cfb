# Predicting the terms that later releases of GO added: yeast from 2011 to 2020,
# and human from 2015 to 2022. To run a part, give for example
#   organisms=yeast methods=default,propagation
# The terms are named, and so get the scores that predictFunctions() lists.
# terms=filtered learns among them alone, which is quicker.
source("inst/benchmarks/common.R")

experimental <- c(
  "EXP", "IDA", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"
)

later_file <- function(name) {
  utils::read.delim(data_file("later", name), colClasses = "character")
}

releases <- list(
  yeast = function() {
    list(
      net = yeast_network(), old = yeast_annotations(), goal = 0.075,
      later = later_file("yeast-processes-2020.tsv.gz")
    )
  },
  human = function() {
    now <- AnnotationDbi::toTable(org.Hs.eg.db::org.Hs.egGO)
    now <- now[now$Ontology == "BP" & now$Evidence %in% experimental, ]
    list(
      net = human_network(), goal = 0.02,
      old = FunctionAnnotations(later_file("human-processes-2015.tsv.gz")),
      later = data.frame(protein = now$gene_id, term = now$go_id)
    )
  }
)

# From the adjacency matrix and the 0/1 labels, each rival gives a score for
# every protein and term.
term_frequency <- function(a, labels, annotated) {
  outer(rep(1, nrow(labels)), colMeans(labels[annotated, ]))
}

# As in GeneMANIA: centred labels, symmetric normalisation, and half kept at
# each step. Ten steps leave an error of a thousandth. The score is what reaches
# a protein, since its own label is the one in doubt.
propagation <- function(a, labels, annotated) {
  root <- Matrix::Diagonal(x = 1 / sqrt(pmax(Matrix::rowSums(a), 1)))
  step <- root %*% a %*% root / 2
  start <- (labels - annotated * term_frequency(a, labels, annotated)) / 2
  score <- 0
  for (i in 1:10) score <- as.matrix(step %*% (start + score))
  score
}

rivals <- list(
  frequency = term_frequency, propagation = propagation,
  "propagation+frequency" = function(...) {
    propagation(...) + term_frequency(...) / 2
  }
)

# The table `found` of validateLater(), with the scores of a rival.
with_rival <- function(rival, found, net, old) {
  ids <- nodeNames(net)
  terms <- metadata(found)$terms
  known <- as.list(old[ids])
  labels <- matrix(0, length(ids), length(terms))
  at <- cbind(
    rep(match(names(known), ids), lengths(known)),
    match(unlist(known, use.names = FALSE), terms)
  )
  labels[at[!is.na(at[, 2]), ]] <- 1
  a <- igraph::as_adjacency_matrix(asIgraph(net))
  score <- rival(a, labels, ids %in% names(known))
  score <- as.vector(t(score[match(metadata(found)$targets, ids), ]))
  found$score <- ifelse(found$known, 0, score - min(score) + 1e-9)
  found
}

compare <- function(organism) {
  data <- suppressMessages(releases[[organism]]())
  params <- list(default = EnsembleParam(), counting = NeighborParam())
  methods <- script_choice("methods", c(names(params), names(rivals)))
  validate <- function(param, terms) {
    suppressMessages(
      validateLater(data$net, data$old, data$later, param, terms, seed = 1)
    )
  }
  terms <- TermFilter(proteins = c(10, 300))
  counting <- validate(params$counting, terms)
  if (script_choice("terms", c("named", "filtered"))[1] == "named") {
    terms <- metadata(counting)$terms
  }
  for (method in methods) {
    found <- if (method %in% names(rivals)) {
      with_rival(rivals[[method]], counting, data$net, data$old)
    } else {
      validate(params[[method]], terms)
    }
    area <- predictionMetrics(found)$auprc
    what <- paste0(organism, ", ", method, ", average precision")
    if (method == "default") {
      report(what, area, at.least = data$goal)
      print(predictionMetrics(found, by = "score"), digits = 2)
    } else {
      cat(sprintf("%-50s %10.6g\n", what, area))
    }
  }
}

for (organism in script_choice("organisms", names(releases))) compare(organism)
