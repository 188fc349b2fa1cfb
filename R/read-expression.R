#' Read gene expression
#'
#' Reads a table with a row for each gene and a column for each sample, from a
#' file, plain or gzipped, or from a data frame. Ids are kept as typed, and a
#' gene that is listed twice keeps both rows.
#'
#' @section Genes and samples:
#' The ids are the row names or the first column. If that holds row numbers,
#' values or positions, they are the first column with a heading such as `gene`.
#'
#' The samples are the columns of numbers, except those that describe genes,
#' such as `entrez`, `gene_length`, `start_position` or `mean`. If a column
#' differs from the rest in its place, its kind of quantity or its values,
#' an error shows the table and asks for `samples`. So it does for test results
#' of DESeq2, limma or edgeR, and for a heading that may name a sample or not,
#' such as `Total`, or `Start` without a column of chromosomes. [inputReport()]
#' lists the columns that were and were not used.
#'
#' Empty cells, `NA`, `NaN`, `null`, `None` and spreadsheet errors such as
#' `#N/A` are missing values. Titles and lines that start with `#` or `!` are
#' passed over, and rows without an id are left out. Reading needs two to three
#' times the memory of the matrix.
#'
#' @section Formats:
#' * GCT 1.2 and 1.3. GTEx's files give Ensembl ids, or symbols with
#'   `columns = "Description"`.
#' * The counts of featureCounts, and of HTSeq without rows such as
#'   `__no_feature`.
#' * GEO series matrices. Their ids are probes, so give [translateIds()] the
#'   platform's table of probes and genes.
#' * MaxQuant's `proteinGroups.txt`. The samples are the LFQ intensities, or
#'   else the corrected reporter intensities, or else the plain ones. A group is
#'   named by its first id, and 0 is a missing value. Decoys, contaminants and
#'   groups that were only identified by site are left out.
#'
#' @param file One string, the path of a file; or a data frame.
#' @param columns,id.column One string or number: the name or position of the
#'   column of gene ids, which may be named by its role, as in
#'   `c(gene = "Symbol")`. Give either argument.
#' @param samples The names or positions of the samples' columns, or `NULL` to
#'   find them. A data frame's row names have no position.
#' @param header `TRUE` or `FALSE`: does the file start with sample names? With
#'   `NA`, a first row of numbers is an error, as they may be times or doses.
#' @param dec The decimal mark, `"."` or `","`, or `NULL` to find it.
#' @inheritParams readNetwork
#' @return A numeric matrix with gene ids as row names.
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c("gene;liver;lung", "TP53;1,5;2,25", "MDM2;0,5;"), file)
#' readExpression(file)
#'
#' x <- data.frame(gene = c("TP53", "MDM2"), batch = 1:2, a = 3:4, b = 6:5)
#' readExpression(x, samples = c("a", "b"))
#' @export
readExpression <- function(file, id.column = NULL, header = NA, sep = NULL,
                           dec = NULL, encoding = "UTF-8", columns = id.column,
                           samples = NULL) {
  if (!is.null(id.column) && !identical(columns, id.column)) {
    fail("argument", "Give {.arg columns} or {.arg id.column}, not both.")
  }
  table <- if (is_frame(file)) {
    header <- NA
    expression_frame(file)
  } else {
    # Each block costs time for every column, and a file may have thousands.
    block <- 4 * block_bytes
    gct_table(file_table(file, "readExpression", sep, encoding, block))
  }
  values <- table_expression(table, columns, samples, header, dec)
  attr(values, "report") <- announce(attr(values, "report"), "Expression")
  values
}
