# Finds modules in a human protein network, prints the most coherent ones and
# writes a report to the current folder.
suppressPackageStartupMessages(library(modwalk))

net <- exampleNetwork()
human <- org.Hs.eg.db::org.Hs.eg.db
ann <- FunctionAnnotations(human)
report <- moduleReport(net, ann, "modwalk-report.html",
  labels = human, title = "Modules of a human protein network", seed = 1
)

accepted <- report$result$accepted
cat("\nAccepted:", sum(accepted), "of", length(accepted), "modules\n")
cat("\nThe ten best distinct modules:\n")
best <- head(report$distinct, 10)
shown <- as.data.frame(best[, c("size", "homogeneity", "tvalue", "FDR")])
shown$term <- strtrim(best$term.name, 42)
print(shown, digits = 3, right = FALSE, row.names = FALSE)
cat("\nOpen the full report in a browser:", report$file, "\n")
