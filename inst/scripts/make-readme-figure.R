# Makes man/figures/README-modules.png. With modwalk installed, from the top of
# the sources:
#
#   Rscript inst/scripts/make-readme-figure.R
library(modwalk)
set.seed(1)
human <- org.Hs.eg.db::org.Hs.eg.db
net <- exampleNetwork()
go <- list(
  processes = FunctionAnnotations(human),
  components = FunctionAnnotations(human, namespace = "CC")
)

file <- system.file("extdata/myoblast-expression.tsv.gz", package = "modwalk")
values <- translateIds(readExpression(file), human)
values <- values[rowMeans(values) > 1, ]
time <- sub("_.*", "", colnames(values))
fit <- limma::eBayes(limma::lmFit(values, model.matrix(~time)), trend = TRUE)
genes <- limma::topTable(fit, "timeh48", number = Inf)

modules <- labelModules(findModules(net), net, go)
hit <- distinctModules(testModules(modules, genes, net))
shown <- match(c("condensin complex", "actin cytoskeleton"), hit$label)
plot <- plotModule(hit, hit$module[shown], net, values = genes) +
  ggplot2::labs(fill = "log2 fold\nchange") +
  ggplot2::theme(legend.position = "right")
ggplot2::ggsave(
  "man/figures/README-modules.png", plot,
  width = 8.4, height = 4, dpi = 110, bg = "white"
)
