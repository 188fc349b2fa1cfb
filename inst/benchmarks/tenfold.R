# Detection, CommWalker and prediction on a generated network of ten times the
# human one's size, beside the human one. Takes about ten minutes. With the
# argument `whole`, CommWalker judges whole sweeps, which takes half an hour.
# To run a part, give for example
#   parts=commwalker measures=pandey
source("inst/benchmarks/common.R")

# Copies of the human network, with a third of the edges' ends moved to the same
# protein of another copy, and with the largest hubs' edges all drawn to one.
# This keeps local structure and makes the tail of the degrees heavier.
enlarge_network <- function(net, copies = 11) {
  ids <- nodeNames(net)
  edges <- edgeTable(net)
  ends <- cbind(match(edges$from, ids), match(edges$to, ids))
  ends <- ends[rep(seq_len(nrow(edges)), copies), ]
  copy <- matrix(rep(seq_len(copies) - 1, each = nrow(edges)), nrow(ends), 2)
  moved <- runif(length(copy)) < 1 / 3
  copy[moved] <- sample(copies, sum(moved), TRUE) - 1
  copy[tabulate(ends)[ends] > 500 * copies] <- 0
  nodes <- ends + copy * length(ids)
  suppressMessages(ProteinNetwork(as.data.frame(nodes)))
}

# Each protein takes the terms of its original, keeps most of the most specific
# ones, and gains one from another protein, so that no two are the same.
enlarge_annotations <- function(net, large) {
  rows <- suppressMessages(AnnotationDbi::toTable(org.Hs.eg.db::org.Hs.egGO))
  rows <- rows[rows$Ontology == "BP" & !rows$Evidence %in% c("IPI", "ND"), ]
  terms <- lapply(split(rows$go_id, rows$gene_id), unique)[nodeNames(net)]
  ids <- nodeNames(large)
  terms <- terms[(as.integer(ids) - 1) %% length(terms) + 1]
  protein <- rep(ids, lengths(terms))
  term <- unlist(terms, use.names = FALSE)
  kept <- runif(length(term)) < 0.88
  annotated <- unique(protein)
  suppressMessages(FunctionAnnotations(data.frame(
    protein = c(protein[kept], annotated),
    term = c(term[kept], sample(term, length(annotated)))
  )))
}

set.seed(1)
large <- enlarge_network(human_network())
inputs <- list(
  human = list(
    name = "human", net = human_network(), ann = human_annotations()
  ),
  large = list(
    name = "large", net = large,
    ann = enlarge_annotations(human_network(), large)
  )
)
print(large)
scale <- c(human = 1, large = 10)

# Runs `step` on both networks. It returns the units of work that it did.
compare <- function(what, unit, step, ...) {
  runs <- Map(function(input, times) {
    timed_alone(step, input, times, ...)
  }, inputs, scale)
  cost <- vapply(runs, function(run) run$cpu / run$value, 1)
  cat(what, "\n", sprintf(
    "  %s: %.1f s (%.1f Y), and %.1f s of processor time\n", names(runs),
    sapply(runs, `[[`, "seconds"),
    sapply(runs, `[[`, "seconds") / yardstick()$seconds,
    sapply(runs, `[[`, "cpu")
  ), sep = "")
  report(paste("  cost of each", unit), cost[2] / cost[1], "x", at.most = 3)
  report("  peak memory", runs$large$gb, "GB", at.most = 8)
}

detection <- function() {
  compare("Sweep", "edge", function(input, times, resolutions) {
    findModules(input$net, ModularityParam(resolutions), size = c(6, 35))
    nrow(edgeTable(input$net))
  }, sweep_resolutions)
  for (param in list(MultiscaleParam(), MclParam())) {
    compare(class(param), "edge", function(input, times, param) {
      findModules(input$net, param)
      nrow(edgeTable(input$net))
    }, param)
  }
}

prediction <- function() {
  compare("Prediction", "protein", function(input, times) {
    suppressMessages(predictFunctions(input$net, input$ann))
    length(nodeNames(input$net))
  })
}

# Modules of one size need a resolution in proportion to the network's.
sweep_modules <- function(whole) {
  modules <- Map(function(input, times) {
    param <- ModularityParam(sweep_resolutions * times)
    unique(findModules(input$net, param, c(6, 35)))
  }, inputs, scale)
  if (whole) {
    return(modules)
  }
  # A thousand modules of each network, of the same sizes.
  sizes <- sample(lengths(modules$human), 1000)
  lapply(modules, function(mods) {
    by_size <- split(seq_along(mods), lengths(mods))
    mods[unlist(Map(sample, by_size[names(table(sizes))], table(sizes)))]
  })
}

commwalker <- function() {
  modules <- sweep_modules("whole" %in% commandArgs(trailingOnly = TRUE))
  print(lengths(modules))
  for (measure in script_choice("measures", c("pandey", "simui", "simgic"))) {
    what <- paste("CommWalker,", measure)
    compare(what, "module", function(input, times, modules, measure) {
      nrow(suppressMessages(commWalker(
        modules[[input$name]], input$net, input$ann, measure,
        fdr = NULL
      )))
    }, modules, measure)
  }
}

parts <- c("detection", "prediction", "commwalker")
for (part in script_choice("parts", parts)) {
  do.call(part, list())
}
