#' @include data-ontology.R
NULL

#' Read an ontology from a file
#'
#' Reads an OBO file, the FunCat scheme, or a table of children and parents,
#' plain or gzipped. The content tells which it is.
#'
#' @section OBO:
#' Parents come from `is_a` and from the `relationship` lines named in
#' `relations`, never from `intersection_of`. A relationship that leads into
#' another namespace is left out, so a molecular function does not imply a
#' biological process. So is a link to a term that the file does not define, as
#' happens in GO slims. GO's namespaces are named `"BP"`, `"MF"` and `"CC"`.
#'
#' An `alt_id` stands for its term. An obsolete term stands for every current
#' term that `replaced_by` leads to; `consider` is no replacement.
#'
#' @section FunCat:
#' Each line has an id and a name, such as `01.01 amino acid metabolism`. The
#' parent of an id is the part before its last dot.
#'
#' @section Tables:
#' The columns are those of [TermOntology()], and the file may be laid out in
#' any way that [readNetwork()] takes.
#'
#' @inheritParams TermOntology
#' @inheritParams readNetwork
#' @param header For a table, `TRUE` or `FALSE`: does it start with column
#'   names? `NA` finds out, or gives an error if that is unclear.
#' @param sep For a table, the character between its cells. With `NULL` the
#'   content decides.
#' @return A [TermOntology]. A cycle is an error that names its terms.
#' @seealso [readAnnotations()]
#' @examples
#' file <- tempfile(fileext = ".obo")
#' writeLines(c(
#'   "[Term]", "id: EX:1", "name: process", "",
#'   "[Term]", "id: EX:2", "name: growth", "is_a: EX:1 ! process"
#' ), file)
#' as.data.frame(readOntology(file))
#' @export
readOntology <- function(file, relations = c("is_a", "part_of"), header = NA,
                         encoding = "UTF-8", columns = NULL, sep = NULL) {
  table <- file_table(file, "readOntology", sep, encoding)
  relations <- check_strings(relations)
  if (is.null(columns) && is_obo(table$text)) {
    read_obo(table, relations)
  } else if (is.null(columns) && is_funcat_scheme(table$text)) {
    read_funcat_scheme(table)
  } else {
    table_ontology(table, relations, columns, header)
  }
}

setMethod("as_ontology", "character", function(ontology) {
  readOntology(check_string(ontology))
})
