#' Read complexes or modules from a file
#'
#' Both functions read the same files, plain or gzipped, with cells separated
#' by tabs, commas, semicolons or spaces. Ids are kept as typed. Lines that
#' start with `#`, Markdown code fences and a row of `Total` and numbers are
#' passed over; where the ids are numbers too, such a row is an error.
#' [inputReport()] lists what was left out or merged.
#'
#' The `format` is told from the file. It is an error if that leaves doubt, as
#' when every line has two ids and none repeats.
#'
#' * `"lines"`: the members of one set on each line.
#' * `"named"`: a set's name, then its members.
#' * `"gmt"`: a set's name, a description, then its members.
#' * `"table"`: one membership on each row, with the set and the protein in
#'   either order. `readComplexes()` takes weights from a column `weight`.
#'   `readModules()` keeps the named columns that have one value for each module
#'   in `mcols()`.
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
#' @param columns For a table, the column of sets and then that of proteins, as
#'   names or positions. By default the header tells, or else the column whose
#'   values repeat holds the sets.
#' @param header For a table, `TRUE` or `FALSE`: does it start with column
#'   names? With `NA`, the file decides.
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
  source <- text_source(file, encoding)
  sets <- read_sets(source, format, columns, header, id, organism, sep)
  names <- sets$names %||% as.character(seq_len(sets$n))
  weighted <- which(tolower(names(sets$others)) == "weight")[1L]
  weight <- if (!is.na(weighted)) {
    parse_numbers(sets$others[[weighted]], sets$lines, "weight", sep = sets$sep)
  }
  sets$report[["columns not used"]] <-
    names(sets$others)[setdiff(seq_along(sets$others), weighted)]
  build_complexes(
    sets$ids, names[sets$set], weight,
    complexes = names, report = sets$report, rows = sets$lines
  )
}

#' @rdname readComplexes
#' @export
readModules <- function(file, format = "auto", columns = NULL, header = NA,
                        id = NULL, organism = NULL, sep = NULL,
                        encoding = "UTF-8") {
  source <- text_source(file, encoding)
  if (identical(format, "auto") && is_graphml(source)) {
    source <- graphml_sets(source)
    on.exit(unlink(source$path))
  }
  table <- if (identical(format, "auto") && is.null(columns)) {
    result_cells(source, sep)
  }
  if (has_modules(table)) {
    scores <- setdiff(names(table), c("module", origin_columns))
    scores <- setdiff(scores, member_columns(table))
    return(restore_columns(row_modules(table, "file"), table[scores]))
  }
  sets <- read_sets(source, format, columns, header, id, organism, sep)
  first <- match(seq_len(sets$n), sets$set)
  shared <- vapply(sets$others, function(x) {
    identical(x, x[first][sets$set])
  }, NA)
  sets$report[["columns that vary within a module, not used"]] <-
    names(sets$others)[!shared]
  modules <- build_modules(
    unescape_cells(sets$ids[order(sets$set)]), tabulate(sets$set, sets$n),
    unescape_cells(sets$names), sets$report
  )
  name_modules(restore_columns(modules, c(
    description_columns(sets$description),
    lapply(sets$others[shared], `[`, first)
  )))
}

# The cells of a file that may be a table of results, as write.csv() saves it.
result_cells <- function(source, sep) {
  top <- head_lines(source, 1L)
  if (any(grepl("(^|[\t,; ])\"?module\"?($|[\t,; ])", top))) {
    headings <- strsplit(top, "[\t,; \"]+")[[1L]]
    if (!"protein" %in% headings) read_id_table(source, TRUE, sep)$cells
  }
}

# What every format gives. There are `n` sets, with optional `names` and
# `description`. Each membership has an entry in `ids`, in `set`, which is a
# set's position, in `lines`, and in each of a table's `others` columns.
new_sets <- function(members, lines, names = NULL, description = NULL,
                     report = list()) {
  sizes <- lengths(members)
  list(
    n = length(members), names = names, description = description,
    ids = as.character(unlist(members, use.names = FALSE)),
    set = rep(seq_along(members), sizes), lines = rep(lines, sizes),
    report = report
  )
}

# The same, from the label of each membership's set.
paired_sets <- function(labels, ids, lines) {
  names <- unique(labels)
  list(
    n = length(names), names = names, ids = ids, set = match(labels, names),
    lines = lines
  )
}

read_sets <- function(source, format, columns, header, id, organism, sep) {
  line.formats <- c("lines", "named", "gmt")
  check_choice(format, c("auto", line.formats, "table", names(catalogues)))
  check_table_arguments(header, sep, NULL)
  top <- head_lines(source)
  found <- find_catalogue(top, format, source)
  if (!is.null(found)) {
    check_unused(columns, "columns", "a table of sets and proteins")
    return(read_catalogue(source, found, id, organism))
  }
  check_unused(id, "id", "CORUM and CYC2008")
  check_unused(organism, "organism", "CORUM and the Complex Portal")
  if (format == "auto") {
    tabular <- !is.null(columns) || !is.na(header)
    format <- if (tabular) "table" else guess_set_format(top, sep, source)
  }
  if (format == "table") {
    return(check_totals(read_set_table(source, columns, header, sep), source))
  }
  check_unused(columns, "columns", "a table of sets and proteins")
  check_totals(read_set_lines(source, format, sep), source)
}

# Where ids are numbers, a line such as "Total 7157" may be a set.
check_totals <- function(sets, source) {
  skipped <- sets$report[["title and comment lines skipped"]]
  totals <- skipped[matches(skipped, total_line) & matches(skipped, "\\d")]
  if (length(totals) && (!length(sets$ids) || any(is_whole(sets$ids)))) {
    fail("file", c(
      "The line {preview(totals[1L])} of {.file {source$name}} may be a row of
      totals or a set of that name.",
      i = "Remove the totals, or give the set another name."
    ))
  }
  sets
}

check_unused <- function(x, arg, files) {
  if (!is.null(x)) {
    fail("argument", c(
      "{.arg {arg}} applies only to {files}, and this file has another format.",
      i = "Leave it out."
    ))
  }
}
