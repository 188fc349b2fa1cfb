# Makes human-network.tsv.gz and human-symbols.tsv.gz in inst/extdata. From the
# top of the sources:
#
#   Rscript inst/scripts/make-human-network.R
#
# The shipped files were made with pathfindR.data 2.2.0 and org.Hs.eg.db 3.16.0.
# It also needs igraph. inst/extdata/README.md credits the data.

min_overlap <- 0.08

# Entrez ids named by gene symbol, without the symbols that several genes share.
entrez_ids <- function() {
  genes <- AnnotationDbi::toTable(org.Hs.eg.db::org.Hs.egSYMBOL)
  shared <- genes$symbol[duplicated(genes$symbol)]
  genes <- genes[!genes$symbol %in% shared, ]
  stats::setNames(genes$gene_id, genes$symbol)
}

# pathfindR.data keeps each network as an unexported list: symbol -> partners.
read_database <- function(name, entrez) {
  partners <- utils::getFromNamespace(name, "pathfindR.data")
  pairs <- cbind(
    entrez[rep(names(partners), lengths(partners))],
    entrez[unlist(partners, use.names = FALSE)]
  )
  pairs <- pairs[stats::complete.cases(pairs), ]
  igraph::simplify(igraph::graph_from_edgelist(pairs, directed = FALSE))
}

# For each edge, the Jaccard index of its two proteins' sets of partners.
partner_overlap <- function(graph) {
  partners <- lapply(igraph::as_adj_list(graph), as.integer)
  ends <- igraph::as_edgelist(graph, names = FALSE)
  mapply(
    function(a, b) length(intersect(a, b)) / length(union(a, b)),
    partners[ends[, 1]], partners[ends[, 2]]
  )
}

largest_component <- function(graph) {
  parts <- igraph::components(graph)
  igraph::induced_subgraph(graph, parts$membership == which.max(parts$csize))
}

write_extdata <- function(table, name) {
  utils::write.table(
    table, gzfile(file.path("inst/extdata", name), compression = 9),
    sep = "\t", quote = FALSE, row.names = FALSE
  )
}

entrez <- entrez_ids()
graph <- igraph::intersection(
  read_database("biogrid_adj_list", entrez),
  read_database("intact_adj_list", entrez)
)
weak <- which(partner_overlap(graph) < min_overlap)
graph <- largest_component(igraph::delete_edges(graph, weak))

ends <- matrix(as.integer(igraph::as_edgelist(graph)), ncol = 2)
edges <- data.frame(
  from = pmin(ends[, 1], ends[, 2]),
  to = pmax(ends[, 1], ends[, 2])
)
write_extdata(edges[order(edges$from, edges$to), ], "human-network.tsv.gz")
ids <- sort(unique(c(ends)))
write_extdata(
  data.frame(id = ids, symbol = names(entrez)[match(ids, entrez)]),
  "human-symbols.tsv.gz"
)
