# Expression data as a network of co-expressed genes.

coexpressed_neighbors <- 20L

# Joins each gene to those with which it is most correlated. `proteins` are the
# main network's, and show whether the data fit it before the work is done.
coexpression_network <- function(expression, proteins, control) {
  data <- as_expression_data(expression, ids = proteins)
  ids <- sort_ids(merge_spellings(rownames(data$values))$ids)
  match_ids(ids, proteins, evidence_sides)
  genes <- expression_genes(data, ids, "evidence")
  found <- run_core(
    C_correlated, c(genes$core, list(most = coexpressed_neighbors)), control
  )
  varies <- found$kind > 0L
  if (sum(varies) < 2L) {
    fail("input", c(
      "The expression data have fewer than two genes that vary.",
      i = "Give genes with at least three values that are not all the same."
    ))
  }
  place <- cumsum(varies)
  report <- c(genes$report, list(
    "constant genes left out" = genes$names[!varies]
  ))
  network <- with_edges(
    new("ProteinNetwork"), genes$names[varies], place[found$from],
    place[found$to], pmin(found$correlation, 1)
  )
  with_slots(network, report = report[!duplicated(names(report))])
}
