# Telling expression data from networks.

is_expression_source <- function(x) {
  if (inherits(x, c("MolecularNetwork", "igraph", "graph"))) {
    FALSE
  } else if (inherits(x, c("ExpressionData", "SummarizedExperiment", "eSet"))) {
    TRUE
  } else if (is_frame(x)) {
    is_expression_table(as.data.frame(x, optional = TRUE))
  } else if (length(dim(x)) == 2L) {
    is_expression_matrix(x)
  } else {
    fail("argument", c(
      "A source of evidence must be a network or expression data, not
       {describe_value(x)}.",
      i = "Read files with {.fn readNetwork} or {.fn readExpression}, and give
           complexes as a {.fn ComplexNetwork}."
    ))
  }
}

# Expression data need three samples, and an adjacency matrix is square.
is_expression_matrix <- function(x) {
  if (ncol(x) != nrow(x)) {
    return(ncol(x) > 2L || is.numeric(x) && !is.null(rownames(x)))
  }
  if (is.null(rownames(x)) || ncol(x) < 3L) {
    return(FALSE)
  }
  columns <- setdiff(colnames(x), paste0("V", seq_len(ncol(x))))
  ids <- make.names(columns) %in% make.names(rownames(x))
  if (!length(ids) && isSymmetric(unname(as.matrix(x)))) {
    return(FALSE)
  }
  one_kind(expression = !any(ids), network = all(ids))
}

# Expression data have one column of ids, and then nothing but samples. Ids that
# are numbers look like counts, so only their heading can tell.
is_expression_table <- function(x) {
  numeric <- vapply(x, is.numeric, NA)
  if (is_adjacency_table(x) || names_memberships(x)) {
    return(FALSE)
  }
  if (sum(numeric) < 3L) {
    # A row for each gene and sample looks like a row for each edge.
    long <- is_headed(names(x)[1:2], "(sample|tissue|condition).*")
    return(one_kind(expression = FALSE, network = !any(long)))
  }
  if (all(numeric) && is.character(attr(x, "row.names"))) {
    return(TRUE)
  }
  gene <- is_headed(names(x)[1:2], id_heading)
  ids <- !numeric[1L] | gene[1L] & !anyDuplicated(x[[1L]])
  rest <- numeric | is_headed(names(x), gene_fact)
  second <- !gene[2L] | is_headed(names(x)[2L], "(gene)?(symbol|name)")
  square <- all(make.names(names(x)[-1L]) %in% make.names(x[[1L]]))
  edges <- has_edge_headings(x)
  one_kind(all(ids, rest[-1L], second, !square, !edges), edges)
}

# Those of a database of interactions, or two ends in front.
has_edge_headings <- function(x) {
  table <- as_table(x, "ProteinNetwork")
  find <- function(layouts) {
    declared_layout(table, list(layouts = layouts), table$header)$at
  }
  !is.null(find(layouts_of(databases()))) ||
    setequal(find(edge_kind(table)$layouts), 1:2)
}

# TRUE for expression data and FALSE for a network. Both or neither is doubt.
one_kind <- function(expression, network) {
  if (expression == network) {
    fail("input", c(
      "A source of evidence could be a network or expression data.",
      i = "Give it as a {.fn ProteinNetwork} or as {.fn ExpressionData}."
    ))
  }
  expression
}
