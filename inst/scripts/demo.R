# Finds modules in a human protein network, prints the most coherent ones and
# writes a report to the current folder.
suppressPackageStartupMessages(library(modwalk))

net <- exampleNetwork()
human <- org.Hs.eg.db::org.Hs.eg.db
go <- list(
  processes = FunctionAnnotations(human),
  components = FunctionAnnotations(human, namespace = "CC")
)
report <- moduleReport(net, go, "modwalk-report.html",
  title = "Modules of a human protein network", seed = 1
)

accepted <- report$result$accepted
cat("\nAccepted:", sum(accepted), "of", length(accepted), "modules\n")
cat("\nThe most significant distinct modules:\n")
options(width = 110L)
best <- report$distinct
head(best[order(best$FDR), ], 15)
cat("\nOpen the full report in a browser:", report$file, "\n")
