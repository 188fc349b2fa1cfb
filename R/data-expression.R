# Expression data as a numeric matrix with a gene's id on each row. Ids may
# repeat, and values may be missing. A plain matrix is returned as it is.
as_expression <- function(x, assay = NULL) {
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
  if (is.data.frame(x) || is(x, "DataFrame")) {
    x <- table_expression(as.data.frame(x, optional = TRUE))
  } else if (isS4(x) && length(dim(x)) == 2L) {
    x <- as.matrix(x)
  }
  check_expression(x)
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

# Row names that are numbers may be left over from taking some rows, so a first
# column of text, or one named as ids are, comes before them.
table_expression <- function(x) {
  columns <- as.list(x)
  labels <- attr(x, "row.names")
  leads <- length(columns) > 0L &&
    (names_genes(names(x)[1L]) || !is_measured(columns[[1L]]))
  if (leads && (!is.character(labels) || all(is_whole(labels)) ||
                  names_genes(names(x)[1L]))) {
    labels <- columns[[1L]]
    columns <- columns[-1L]
  } else if (!is.character(labels) && is_numbering(x)) {
    fail_no_genes()
  }
  text <- names(columns)[!vapply(columns, is_measured, NA)]
  if (length(text)) {
    fail("input", c(
      "The expression data have columns that are not numbers: {preview(text)}.",
      i = "Keep only the ids and the samples, or use {.fn readExpression}."
    ))
  }
  values <- vapply(columns, as.double, numeric(nrow(x)))
  dim(values) <- c(nrow(x), length(columns))
  dimnames(values) <- list(as_ids(labels), names(columns))
  values
}

# read.delim(row.names = 1) makes Entrez ids whole numbers too. Of those that R
# made itself, only a subset of rows cannot be told from them.
is_numbering <- function(x) {
  max(0L, attr(x, "row.names")) == nrow(x)
}

is_measured <- function(x) {
  is.null(dim(x)) && (is.numeric(x) || is.logical(x) && all(is.na(x)))
}

# Whether a heading is one such as "gene", "Entrez_Gene_Id" or "ID_REF".
names_genes <- function(x) {
  grepl(paste0(
    "^(gene|protein|probe|probeset|transcript|feature|orf|yorf|locus|entrez|",
    "ensembl|uniprot|hugo|symbol|name|id|ref|accession|s(?=$))+(?<!^s)$"
  ), plain_name(x), perl = TRUE)
}

fail_no_genes <- function() {
  fail("input", c(
    "The expression data have no gene ids.",
    i = "Give them as row names, or as a data frame's first column, named
    {.field gene}. If the genes are in columns, transpose with {.fn t}."
  ))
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
    fail_no_genes()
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
