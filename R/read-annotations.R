#' Read function annotations from a file
#'
#' Reads a table of proteins and terms, such as a GAF file, or a FunCat list or
#' GMT file, plain or gzipped. The filters and the treatment of old term ids are
#' those of [FunctionAnnotations()].
#'
#' @section Formats:
#' * `"gaf"`, `"gene2go"` and any other `"table"`: see Tables. Only the rows of
#'   `organism` are held in memory. GPAD is not read.
#' * `"funcat"`: a protein and its ids on each line, as in
#'   `YAL015C 10.01.05.01;32.01`. Without an ontology, the dots give the
#'   ancestors. An id that the scheme lacks keeps its place below its category.
#'   The categories 98 and 99 mean "unclassified", and are left out.
#' * `"gmt"`: a term, a description and the term's proteins on each line. It is
#'   known by the file's extension.
#'
#' @inheritSection FunctionAnnotations Tables
#' @inheritParams FunctionAnnotations
#' @inheritParams readOntology
#' @param format One of the formats below, or `"auto"` to find it.
#' @return A [FunctionAnnotations].
#' @examples
#' file <- tempfile()
#' writeLines(c("YAL015C 10.01.05;32.01", "YAL017W 01.04;01.05"), file)
#' as.list(readAnnotations(file))
#' @export
readAnnotations <- function(file, ontology = NULL,
                            id = c("object", "symbol", "synonym"),
                            organism = NULL,
                            namespace = "BP",
                            drop.evidence = c("IPI", "RCA", "ND"),
                            drop.negated = TRUE, format = "auto", header = NA,
                            encoding = "UTF-8", columns = NULL, sep = NULL) {
  table <- file_table(file, "readAnnotations", sep, encoding)
  filters <- annotation_filters(namespace, drop.evidence, drop.negated)
  check_choice(format, c("auto", "gaf", "gene2go", "funcat", "gmt", "table"))
  if (format == "auto" && is.null(columns)) {
    links <- nth_cell(table$top[lengths(table$top) > 2L], 2L)
    gmt <- has_extension(table$source, "gmt") ||
      length(links) && all(grepl("^https?://", links))
    found <- c(gmt = gmt, funcat = is_funcat_list(table$text), auto = TRUE)
    format <- names(which.max(found))
  }
  rows <- if (format %in% c("funcat", "gmt")) {
    check_choices(table, c(
      id = check_choice(id, gaf_ids) != "object",
      organism = !is.null(organism), columns = !is.null(columns)
    ))
    if (format == "gmt") gmt_annotations(table) else read_funcat_list(table)
  } else {
    table_annotations(table, columns, id, organism, header, format)
  }
  build_annotations(rows, ontology, filters)
}

gmt_annotations <- function(table) {
  sets <- line_sets(table)
  list(
    protein = as.character(unlist(sets$members)),
    term = rep(sets$names, lengths(sets$members)), report = sets$report,
    source = "GMT"
  )
}
