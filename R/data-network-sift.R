# From a table's interactions to a network. Each format gives a list:
# - from, to, lines, report: always.
# - weight, score, nodes, symbol.a, symbol.b: if the format has them.
# - taxon.a, taxon.b: NCBI taxonomy ids, as text.
# - unfit: named flags for the rows that are no physical protein interaction.
# - evidence: flags for the rows with "binary" and with "cocomplex" evidence.

sift_interactions <- function(rows, options) {
  keep <- rep(TRUE, length(rows$lines))
  report <- rows$report
  organisms <- choose_organisms(rows, options$organism)
  reasons <- c(
    rows$unfit,
    list("rows of other organisms" = if (length(organisms)) {
      !rows$taxon.a %in% organisms | !rows$taxon.b %in% organisms
    }),
    list("rows with other evidence" = lacks_evidence(rows, options$evidence)),
    list("rows below `min.score`" = scores_low(rows$score, options$min.score))
  )
  for (reason in names(Filter(length, reasons))) {
    out <- keep & reasons[[reason]]
    report[[paste(reason, "dropped")]] <- describe_rows(rows, out)
    keep <- keep & !out
  }
  if (length(organisms) > 1L) {
    check_distinct_organisms(rows, keep)
  }
  roles <- c("from", "to", "weight", "lines", symbol_roles)
  edges <- Filter(Negate(is.null), rows[intersect(roles, names(rows))])
  if (!all(keep)) {
    edges <- take_rows(edges, keep)
  }
  network <- build_network(
    edges$from, edges$to, edges$weight, rows$nodes, report, edges$lines
  )
  if (!all(symbol_roles %in% names(edges))) {
    return(network)
  }
  set_node_symbols(network, row_symbols(
    c(edges$from, edges$to), c(edges$symbol.a, edges$symbol.b)
  ))
}

describe_rows <- function(rows, which) {
  shown <- intersect(
    c("lines", "from", "relation", "to", "taxon.a", "taxon.b"), names(rows)
  )
  table <- list2DF(lapply(rows[shown], `[`, which))
  stats::setNames(table, sub("lines", "line", shown, fixed = TRUE))
}

lacks_evidence <- function(rows, evidence) {
  if (is.null(evidence) || "physical" %in% evidence) {
    return(NULL)
  }
  if (is.null(rows$evidence)) {
    fail("argument", c(
      "The table does not tell binary from co-complex {.arg evidence}.",
      i = "Leave the argument out, and download the file of the kind you want."
    ))
  }
  !Reduce(`|`, rows$evidence[evidence])
}

scores_low <- function(score, min.score) {
  if (is.null(min.score)) {
    return(NULL)
  }
  if (is.null(score) || length(score) && all(is.na(score))) {
    fail("argument", c(
      "There are no scores to compare with {.arg min.score}.",
      i = "In an edge list, name their column in {.arg weight}."
    ))
  }
  is.na(score) | score < min.score
}
