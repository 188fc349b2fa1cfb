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
    # A row for each gene and sample looks like a row for each edge.
    if (any(grepl("^(sample|tissue|condition)", tolower(utils::head(names(x), 2L))))) {
      fail_source_kind()
    }
    return(FALSE)
  }
  if (all(numeric) && is.character(attr(x, "row.names"))) {
    return(TRUE)
  }
  if (names_rows(names(x)[-1L], x[[1L]])) {
    fail_source_kind()
  }
  top <- utils::head(x, 5000L)
  !has_two_ends(top[!numeric], proteins) && !has_numbered_ends(top, proteins)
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
has_numbered_ends <- function(x, proteins) {
  whole <- vapply(x[1:2], function(column) {
    is.numeric(column) && all(column == round(column), na.rm = TRUE)
  }, NA)
  if (!all(whole) || !has_two_ends(lapply(x[1:2], as_ids), proteins)) {
    return(FALSE)
  }
  headings <- plain_name(names(x)[1:2])
  if (identical(headings, c("from", "to"))) {
    return(TRUE)
  }
  gene <- grepl(sprintf("^(?:%s)$", id_heading), headings, perl = TRUE)
  if (!gene[1L] || gene[2L] || anyDuplicated(x[[1L]]) > 0L) {
    fail_source_kind()
  }
  FALSE
}

fail_source_kind <- function() {
  fail("input", c(
    "A source of evidence could be a network or expression data.",
    i = "Give a network as a {.fn ProteinNetwork}, and expression data as a
         matrix with genes as row names and samples as column names."
  ))
}
