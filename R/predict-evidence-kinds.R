# Telling expression data from networks.

# `proteins` are the main network's.
is_expression_source <- function(x, proteins) {
  if (inherits(x, c("MolecularNetwork", "igraph", "graph"))) {
    FALSE
  } else if (inherits(x, c("SummarizedExperiment", "eSet"))) {
    TRUE
  } else if (is_frame(x)) {
    is_expression_table(as.data.frame(x, optional = TRUE), proteins)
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
  is_square_expression(x)
}

is_square_expression <- function(x) {
  columns <- colnames(x)
  if (length(columns) && !identical(columns, paste0("V", seq_along(columns)))) {
    return(!names_rows(columns, rownames(x)))
  }
  if (!isSymmetric(unname(as.matrix(x)))) {
    fail_source_kind()
  }
  FALSE
}

names_rows <- function(columns, ids) {
  mean(make.names(columns) %in% make.names(ids)) > 0.5
}

is_expression_table <- function(x, proteins) {
  numeric <- vapply(x, is.numeric, NA)
  if (is_adjacency_table(x) || names_memberships(x)) {
    return(FALSE)
  }
  if (sum(numeric) < 3L) {
    check_not_long(x)
    return(FALSE)
  }
  if (all(numeric) && is.character(attr(x, "row.names"))) {
    return(TRUE)
  }
  !lists_edges(x, proteins)
}

# A row for each gene and sample looks like a row for each edge.
check_not_long <- function(x) {
  front <- utils::head(names(x), 2L)
  if (any(is_headed(front, "(sample|tissue|condition).*"))) {
    fail_source_kind()
  }
}

# For a table with ids and several columns of numbers.
lists_edges <- function(x, proteins) {
  if (names_rows(names(x)[-1L], x[[1L]])) {
    fail_source_kind()
  }
  top <- utils::head(x, 5000L)
  text <- Filter(Negate(is.numeric), top)
  if (has_edge_headings(top) || has_two_ends(text, proteins)) {
    return(TRUE)
  }
  check_numbered_ids(top, proteins)
  FALSE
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

# Whether two columns name different proteins, as the ends of edges do.
has_two_ends <- function(columns, proteins) {
  keys <- loose_ids(proteins)
  ids <- lapply(columns, function(column) loose_ids(as.character(column)))
  ids <- Filter(function(column) any(column %in% keys), ids)
  any(vapply(ids[-1L], function(other) {
    both <- ids[[1L]] %in% keys & other %in% keys
    sum(ids[[1L]][both] != other[both]) > sum(both) / 2
  }, NA))
}

# Ids that are numbers look like counts, so only the headings can tell.
check_numbered_ids <- function(x, proteins) {
  whole <- vapply(x[1:2], function(column) {
    is.numeric(column) && all(column == round(column), na.rm = TRUE)
  }, NA)
  gene <- is_headed(names(x)[1:2], id_heading)
  genes_first <- gene[1L] && !gene[2L] && !anyDuplicated(x[[1L]])
  if (!genes_first && all(whole) &&
        has_two_ends(lapply(x[1:2], as_ids), proteins)) {
    fail_source_kind()
  }
}

fail_source_kind <- function() {
  fail("input", c(
    "A source of evidence could be a network or expression data.",
    i = "Give a network as a {.fn ProteinNetwork}, and expression data as a
         matrix with genes as row names and samples as column names."
  ))
}
