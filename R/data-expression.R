# Expression data as a numeric matrix with a gene's id on each row. Ids may
# repeat, and values may be missing. A plain matrix is returned as it is.
as_expression <- function(x, assay = NULL) {
  need_class_package(x)
  if (isS4(x) && is(x, "SummarizedExperiment")) {
    names <- SummarizedExperiment::assayNames(x)
    count <- length(SummarizedExperiment::assays(x))
    x <- SummarizedExperiment::assay(x, choose_assay(assay, names, count))
  } else if (isS4(x) && is(x, "eSet")) {
    names <- Biobase::assayDataElementNames(x)
    names <- names[order(names != "exprs")]
    x <- Biobase::assayDataElement(x, names[choose_assay(assay, names)])
  } else if (!is.null(assay)) {
    fail_argument(assay, "NULL for data that have no assays", "assay")
  }
  if (is_frame(x)) {
    x <- table_expression(expression_frame(x))
  } else if (isS4(x) && length(dim(x)) == 2L) {
    x <- as.matrix(x)
  }
  check_expression(x)
}

is_frame <- function(x) {
  is.data.frame(x) || is(x, "DataFrame")
}

# A data frame as a table, with its row names in front, as in a file.
expression_frame <- function(x) {
  x <- as.data.frame(x, optional = TRUE)
  named <- .row_names_info(x) > 0L
  columns <- c(if (named) list(attr(x, "row.names")), as.list(x))
  if (length(columns) < 2L || any(lengths(lapply(columns, dim)) > 1L)) {
    fail("input", c(
      "The expression data are no table of gene ids and samples.",
      i = "Give each sample a column of its own."
    ))
  }
  c(as_table(list2DF(columns), "readExpression"), list(row.names = named))
}

choose_assay <- function(assay, names, count = length(names)) {
  assay <- assay %||% 1L
  at <- if (is.character(assay)) {
    match(assay, names)
  } else if (is.numeric(assay)) {
    match(assay, seq_len(count))
  }
  if (length(at) != 1L || is.na(at)) {
    fail_argument(assay, paste0(
      "the name or position of one of ", count_of(count, "assay"),
      " (names: ", preview(names, 12L), ")"
    ), "assay")
  }
  at
}

check_expression <- function(x) {
  if (!is.matrix(x)) {
    fail_argument(x, paste(
      "a matrix, a data frame, a SummarizedExperiment or an ExpressionSet"
    ), "expression")
  }
  if (!nrow(x) || !ncol(x) || !is.numeric(x)) {
    fail("input", c(
      "The expression data hold no numbers: they are a {nrow(x)} by {ncol(x)}
      matrix of type {typeof(x)}.",
      i = "Give a numeric matrix with genes in rows and samples in columns."
    ))
  }
  if (is.null(rownames(x))) {
    fail("input", c(
      "The expression data have no gene ids.",
      i = "Give them as row names. If the genes are in columns, transpose with
           {.fn t}."
    ))
  }
  # Unlike is.infinite(), these need no second matrix.
  if (max(x, 0, na.rm = TRUE) == Inf || min(x, 0, na.rm = TRUE) == -Inf) {
    fail("input", c(
      "The expression data have infinite values, for
      {preview(rownames(x)[rowSums(is.infinite(x)) > 0])}.",
      i = "Set them to NA, or take logarithms as {.code log2(x + 1)}."
    ))
  }
  ids <- as_ids(rownames(x))
  if (!identical(ids, unname(rownames(x)))) {
    rownames(x) <- ids
  }
  x
}
