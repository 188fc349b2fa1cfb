# Bias scores for the whole human network, and co-expression at GTEx's size.
source("inst/benchmarks/common.R")

for (measure in c("pandey", "simui", "simgic", "enrichment")) {
  run <- timed(suppressMessages(
    annotationBias(human_network(), human_annotations(), measure)
  ))
  allowed <- if (measure == "pandey") 0.4 else 1.5
  report_time(paste("Bias scores,", measure), run, allowed)
  print(metadata(run$value)$correlation, digits = 2)
}

modules <- unique(findModules(
  human_network(), ModularityParam(sweep_resolutions),
  size = c(6, 35), seed = 1
))
large <- timed_alone(function(modules, genes) {
  values <- runif(2e8)
  dim(values) <- c(20000, 10000)
  rownames(values) <- c(genes, paste0("other", seq_len(20000 - length(genes))))
  system.time(coexpression(modules, values))[["elapsed"]]
}, modules, nodeNames(human_network()))
cat(sprintf(
  "Co-expression of %d modules, 20,000 x 10,000 (1.6 GB): %.2f Y, %.1f GB\n",
  length(modules), large$value / yardstick()$seconds, large$gb
))
