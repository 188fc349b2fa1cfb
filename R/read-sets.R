#' Read complexes or modules from a file
#'
#' Both functions read the same files, plain or gzipped, with cells separated
#' by tabs, commas, semicolons or spaces. Ids are kept as typed. Lines that
#' start with `#` are passed over. [inputReport()] lists the columns that
#' were used, and what was left out or merged.
#'
#' A file that does not show its `format` or its `columns` gives an error with
#' the calls to choose from.
#'
#' * `"lines"`: the members of one set on each line, as MCL and ClusterONE write
#'   them. This is recognised if the sets differ in size and overlap, so that
#'   the lines' first ids are seen to be members. With gene symbols it must
#'   mostly be stated, since a set may be named after a gene.
#' * `"named"`: a set's name, then its members. This must be stated.
#' * `"gmt"`: a set's name, a description, then its members.
#' * `"table"`: a set and a protein, or a list of proteins, on each row.
#'   Headings such as `module`, `complex`, `cluster`, `protein`, `gene` and
#'   `members` tell which is which, as do those of MCODE, ClusterONE, WGCNA,
#'   hu.MAP and STRING's clusters. Of two other columns that share no value, the
#'   sets are in the one whose values repeat, if the other's do not.
#'   WGCNA's `grey` and its label 0 are
#'   reported as unassigned. `readComplexes()` takes weights from a column
#'   `weight`. `readModules()` keeps the named columns that have one value for
#'   each module in `mcols()`. Sets are in the order of their first rows.
#' * `"cyc2008"`: the CYC2008 catalogue of yeast complexes.
#' * `"complexportal"`: the Complex Portal's ComplexTab files. Sets are named by
#'   accession. A nested complex is replaced by its proteins, an isoform or
#'   chain by its protein, and a molecule set by all its alternatives. Chemicals
#'   and RNAs are left out, and stoichiometry is not used.
#' * `"corum"`: CORUM's text files, old and current. Sets are named by CORUM id,
#'   because different complexes share names. Isoforms count as their protein.
#'
#' `readModules()` also reads all that [writeModules()] writes, with its scores,
#' and a table of results that was saved with `write.csv()`.
#'
#' @param file A string: the path of the file.
#' @param format A string: `"auto"`, or one of the formats above.
#' @param columns For a table, the names or positions of the columns `set`,
#'   `protein` and, for complexes, `weight`: in that order, or named, as in
#'   `c(protein = "gene", set = 3)`. Positions do not count row names. `module`
#'   and `complex` also name the set, and `gene` the protein.
#' @param header `TRUE` or `FALSE`: does the file start with column names? With
#'   `NA`, the file decides.
#' @param id A string: `"uniprot"`, `"symbol"` or `"entrez"` for CORUM, and
#'   `"orf"` or `"symbol"` for CYC2008. `NULL` is the first of these.
#' @param organism For CORUM and the Complex Portal, one NCBI taxon id, such as
#'   9606, or a name as the file has it, such as `"Human"`. `NULL` is the
#'   organism that has more than half the complexes, and an error if none has.
#' @inheritParams readNetwork
#' @return `readComplexes()` gives a [ComplexNetwork]. `readModules()` gives a
#'   [ModuleSet], with the file's descriptions, if any, in `mcols()`.
#' @examples
#' file <- tempfile()
#' writeLines(c("TP53 MDM2 EP300", "EP300 CREBBP"), file)
#' readComplexes(file)
#'
#' writeLines(c("gene,module", "TP53,a", "MDM2,a", "EP300,b"), file)
#' readModules(file)
#' @export
readComplexes <- function(file, format = "auto", columns = NULL, header = NA,
                          id = NULL, organism = NULL, sep = NULL,
                          encoding = "UTF-8") {
  table <-
    file_table(file, "readComplexes", sep, encoding, comment = hash_start)
  sets <- read_sets(table, TRUE, format, columns, header, id, organism)
  if (is(sets, "ModuleSet")) ComplexNetwork(sets) else sets_as_complexes(sets)
}

#' @rdname readComplexes
#' @export
readModules <- function(file, format = "auto", columns = NULL, header = NA,
                        id = NULL, organism = NULL, sep = NULL,
                        encoding = "UTF-8") {
  written <- spreadsheet_modules(file)
  if (!is.null(written)) {
    return(written)
  }
  table <- file_table(file, "readModules", sep, encoding, comment = hash_start)
  sets <- read_sets(table, FALSE, format, columns, header, id, organism)
  name_modules(if (is(sets, "ModuleSet")) sets else sets_as_modules(sets))
}

# What new_sets() gives or, for a table of results, its ModuleSet.
read_sets <- function(table, weighted, format, columns, header, id, organism) {
  kind <- set_kind(weighted, advice = paste(
    "If each line is a set, give {.code format = \"lines\"}, or",
    "{.code format = \"named\"} if it starts with the set's name."
  ))
  header <- known_header(table, header)
  found <- declared_layout(table, kind, header)
  check_set_format(format, table, kind, found)
  if (format == "auto" && is.null(columns)) {
    format <- set_format(table, found, header)
  }
  results <- if (format %in% c("table", "unknown") && is.null(columns)) {
    saved_results(table)
  }
  if (!is.null(results) || format %in% c("graphml", names(line_formats))) {
    check_no_table_arguments(columns, id, organism)
  }
  if (!is.null(results)) {
    return(result_modules(results))
  }
  switch(format,
    unknown = ask_for_format(table),
    graphml = read_line_sets(
      replace(table, c("sep", "na"), list("\t", "")), "gmt",
      text = graphml_text(table$source)
    ),
    lines = ,
    named = ,
    gmt = read_line_sets(table, format, isTRUE(header)),
    table_sets(join_corum_rows(table, found), kind, columns, header, id,
               organism)
  )
}

check_set_format <- function(format, table, kind, found) {
  catalogues <- unlist(lapply(kind$layouts, `[[`, "format"))
  check_choice(format, c("auto", names(line_formats), "table", catalogues))
  if (format %in% catalogues && !identical(found$layout$format, format)) {
    fail("file", c(
      "{table$name} lacks the column names of the format {.val {format}}.",
      i = "Keep the provider's header line, or give another {.arg format}."
    ))
  }
}

set_format <- function(table, found, header) {
  if (is_graphml(table)) {
    "graphml"
  } else if (has_extension(table$source, "gmt")) {
    "gmt"
  } else if (!is.null(found)) {
    # Cells beyond the headings may be more members.
    beyond <- seq_along(found$headings) > max(which(nzchar(found$headings)))
    if (any(beyond) && is.null(found$layout$ids)) "unknown" else "table"
  } else if (isTRUE(header)) {
    "table"
  } else {
    unheaded_format(table) %||% "unknown"
  }
}

# CORUM's comments hold line breaks. Each true row starts with a number.
join_corum_rows <- function(table, found) {
  if (!identical(found$layout$format, "corum") || found$at[["set"]] > 2L) {
    return(table)
  }
  text <- read_lines(table$source)
  at <- seq_along(text)
  starts <- grepl(sprintf("^[ \"]*\\d+[ \"]*\\Q%s\\E", table$sep), text,
                  perl = TRUE) | grepl(hash_start, text, perl = TRUE)
  last <- max(0L, grep(table$sep, text, fixed = TRUE))
  starts <- starts | at <= found$after + 1L | at > last |
    text == text[found$after] | !nzchar(text)
  if (all(starts)) {
    return(table)
  }
  text <- join_rows(text, which(!starts | !nzchar(text) & at > found$after))
  table$top <- line_cells(text[table$lines], table)
  table$read <- function(...) {
    file <- tempfile()
    on.exit(unlink(file))
    writeLines(text, file, useBytes = TRUE)
    source <- replace(text_source(file), "name", table$source$name)
    read_cells(source, table, ...)
  }
  table
}
