#' Read function annotations from a file
#'
#' Reads a GAF file, NCBI's gene2go, a FunCat list, a GMT file or a table of
#' proteins and terms, plain or gzipped. The filters and the treatment of old
#' term ids are those of [FunctionAnnotations()].
#'
#' @section Formats:
#' * `"gaf"`: versions 2.0 to 2.2, with or without the version line.
#' * `"gene2go"`: with or without its header. Proteins have Entrez ids. Only the
#'   rows of `organism` are held in memory.
#' * `"funcat"`: a protein and its ids on each line, as in
#'   `YAL015C 10.01.05.01;32.01`. Without an ontology, the dots give the
#'   ancestors. An id that the scheme lacks keeps its place below its category.
#'   The categories 98 and 99 mean "unclassified", and are left out.
#' * `"gmt"`: a term, a description and the term's proteins on each line. It is
#'   known by the file's extension.
#' * `"table"`: the columns of [FunctionAnnotations()], laid out in any way that
#'   [readNetwork()] takes. Columns of GO ids, evidence codes and qualifiers are
#'   also known by their content, and a cell may list several GO ids.
#'
#' @inheritParams readOntology
#' @inheritParams FunctionAnnotations
#' @param ontology A [TermOntology], what that function takes, or the path of a
#'   file for [readOntology()]. With `NULL`, GO ids use GO.db.
#' @param id For GAF, the kind of protein id:
#'   * `"object"`: the database's own id, such as `P04637` or `S000000001`;
#'   * `"symbol"`: the gene symbol, such as `TP53` or `TFC3`;
#'   * `"synonym"`: the synonym that is a yeast ORF name, such as `YAL001C`, or
#'     else the first one. Where that is missing, or is also another gene's
#'     symbol or first synonym, the symbol is used.
#' @param organism For GAF and gene2go, the NCBI taxonomy id of the organism,
#'   such as `9606`, or several ids for its strains. `NULL` serves for a file of
#'   one taxon; for others it is an error that lists them.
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
                            encoding = "UTF-8") {
  source <- text_source(file, encoding)
  id <- check_choice(id, c("object", "symbol", "synonym"))
  organism <- as_taxa(organism)
  filters <- annotation_filters(namespace, drop.evidence, drop.negated)
  check_choice(format, c("auto", names(go_formats), "funcat", "gmt", "table"))
  check_table_arguments(header, NULL, NULL)
  format <- annotation_format(source, format)
  check_format_arguments(format$name, id, organism)
  rows <- switch(format$name,
    FunCat = read_funcat_list(source),
    GMT = read_gmt_annotations(source),
    table = read_annotation_table(source, header),
    read_go_annotations(source, format, id, organism)
  )
  if (is.null(ontology) && format$name == "FunCat") {
    ontology <- funcat_ontology(sort_ids(rows$term))
  }
  filters$id <- if (format$name == "GAF") id
  filters$organism <- organism
  build_annotations(rows, ontology, filters)
}

check_format_arguments <- function(format, id, organism) {
  unused <- c(
    id = id != "object" && format != "GAF",
    organism = !is.null(organism) && !format %in% c("GAF", "gene2go")
  )
  if (any(unused)) {
    fail("argument", c(
      "A {format} file has no choice of {.arg {names(which.max(unused))}}.",
      i = "Leave that argument out."
    ))
  }
}

# A list with the format's `name`, and for GAF and gene2go the file's layout.
annotation_format <- function(source, format) {
  lines <- head_lines(source, 10000L)
  may_be <- function(name) format %in% c("auto", name)
  for (name in Filter(may_be, names(go_formats))) {
    found <- find_go_format(lines, go_formats[[name]])
    if (!is.null(found)) {
      return(found)
    }
  }
  if (format == "auto") {
    format <- guess_annotation_format(lines, source)
  }
  if (format %in% names(go_formats)) {
    fail("file", c(
      "{.file {source$name}} has no whole row of {go_formats[[format]]$name}.",
      i = "Download it again, or give its {.arg format}."
    ))
  }
  list(name = c(funcat = "FunCat", gmt = "GMT", table = "table")[[format]])
}

guess_annotation_format <- function(lines, source) {
  signs <- c(
    gaf = any(grepl("^\"?!\\s*gaf-version", lines)),
    gene2go = any(grepl("^\"?#.*tax_id.*GO_ID", lines)),
    gmt = has_extension(source, "gmt") ||
      fits_lines("^[^\t]+\thttps?://[^\t]+\t", lines),
    funcat = is_funcat_list(lines),
    table = TRUE
  )
  names(which.max(signs))
}

read_gmt_annotations <- function(source) {
  sets <- read_line_sets(
    file_table(source$name, "readAnnotations", NULL, source$encoding), "gmt"
  )
  list(
    protein = sets$ids, term = sets$names[sets$set], report = sets$report,
    source = "GMT"
  )
}
