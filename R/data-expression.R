#' Expression data, ready to be correlated
#'
#' Puts expression data on a logarithmic scale, if they are not yet.
#' [coexpression()], its background, [moduleReport()] and the `evidence` of
#' [predictFunctions()] all call it. Call it yourself to choose the transform or
#' the assay, or to do the work only once.
#'
#' @section Counts and logarithms:
#' Raw counts would correlate merely because samples differ in depth of
#' sequencing, and without logarithms the largest values would decide every
#' correlation. A message names the `transform`:
#' * `"normalize"` divides by each sample's depth and takes `log2(x + 1)`. The
#'   depth is the median ratio to the geometric means of the genes without
#'   zeros, or in sparse data the sample's total.
#' * `"log"` only takes `log2(x + 1)`. This and `"normalize"` take a negative
#'   value as missing.
#' * `"none"` uses the values as they are.
#'
#' `"auto"` chooses from the values other than 0. A single one that is negative
#' or above 50 is ignored.
#'
#' * It normalizes what look like counts, TPMs or intensities: at least 100
#'   genes, no negative values, and either 1% of the values above 50, or some
#'   above 50 and half of them whole numbers.
#' * It uses the values as they are if 1% are negative. It also does so if none
#'   is above 50, unless there are 100 genes or more and half of the values are
#'   whole numbers.
#' * Anything else is an error that asks for `transform`.
#'
#' @param expression A numeric matrix with genes as row names and samples as
#'   columns, a `SummarizedExperiment`, an `ExpressionSet`, an `ExpressionData`,
#'   or a data frame, whose genes and samples are found as by
#'   [readExpression()].
#' @param assay One string or number: which assay of a `SummarizedExperiment`.
#' @param transform One string: `"auto"`, `"normalize"`, `"log"` or `"none"`.
#'   See the section on counts and logarithms in [ExpressionData()].
#' @return An `ExpressionData`: a list of the matrix of `values` and the
#'   `transform` that gave them.
#' @examples
#' counts <- matrix(rpois(800, 90), 200, dimnames = list(paste0("g", 1:200)))
#' ExpressionData(counts)
#' ExpressionData(counts[1:5, ], transform = "log")$values
#' @export
ExpressionData <- function(expression, assay = NULL, transform = "auto") {
  data <- as_expression_data(expression, assay, transform)
  announce(inputReport(data), "Expression")
  data
}

#' @export
print.ExpressionData <- function(x, ...) {
  cat(sprintf(
    "ExpressionData: %s, %s, transform \"%s\"\n",
    count_of(nrow(x$values), "row"), count_of(ncol(x$values), "sample"),
    x$transform
  ))
  invisible(x)
}

# The `ids` of proteins show if the genes are in columns.
as_expression_data <- function(x, assay = NULL, transform = "auto",
                               ids = character()) {
  need_class_package(x)
  transform <- check_choice(transform, c("auto", names(transforms)))
  if (inherits(x, "ExpressionData")) {
    check_orientation(ids, x$values)
    return(check_finished(x, c(
      if (!is.null(assay)) "assay",
      if (!transform %in% c("auto", x$transform)) "transform"
    )))
  }
  values <- as_expression(x, assay)
  check_orientation(ids, values)
  report <- if (is_frame(x)) attr(values, "report") else list()
  if (transform == "auto") {
    transform <- find_transform(values)
  }
  samples <- colnames(values) %||% seq_len(ncol(values))
  report[[transforms[[transform]]]] <- samples
  if (transform != "none") {
    negative <- which(values < 0, arr.ind = TRUE)
    report[["negative values taken as missing"]] <- rownames(negative)
    values[negative] <- NA
    depths <- rep(1, ncol(values))
    if (transform == "normalize") depths <- sample_depths(values)
    report[["empty samples left out"]] <- samples[is.na(depths)]
    values <- log_abundances(values, depths)
  }
  structure(
    list(values = values, transform = transform),
    report = Filter(NROW, report), class = "ExpressionData"
  )
}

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
