# Saves objects of optional packages in the current folder, as a colleague who
# has those packages might send them. fresh-exports.R opens them without.
ids <- letters[1:4]
links <- matrix(1 - diag(4), 4, dimnames = list(ids, ids))
values <- matrix(sin(1:40), 4, dimnames = list(ids, LETTERS[1:10]))
network <- igraph::graph_from_adjacency_matrix(links, "undirected")

saveRDS(file = "inputs.rds", suppressPackageStartupMessages(list(
  igraph = network,
  communities = igraph::cluster_louvain(network),
  graph = graph::graphNEL(ids),
  sparse = Matrix::Matrix(links, sparse = TRUE),
  dense = Matrix::Matrix(values),
  eset = Biobase::ExpressionSet(values),
  experiment = SummarizedExperiment::SummarizedExperiment(list(values)),
  sets = GSEABase::GeneSetCollection(GSEABase::GeneSet(ids, setName = "set"))
)))
openxlsx::write.xlsx(data.frame(module = "m", protein = ids), "saved.xlsx")
