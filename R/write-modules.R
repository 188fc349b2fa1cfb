module_formats <- c("tsv", "csv", "gmt", "graphml")

#' Export modules
#'
#' `writeModules()` saves modules with their scores, and [readModules()] reads
#' them back. An existing file is replaced only once the new one is complete.
#'
#' * `"tsv"`, `"csv"`: a row for each `module` and `protein`, followed by the
#'   module's scores. An empty module has one row without a protein.
#' * `"gmt"`: a line for each module, with its scores as the description.
#' * `"graphml"`: the network for Cytoscape, with the attributes of
#'   [asIgraph()]. A node's `modules` are separated by `|`, and the network's
#'   attribute `memberships` holds every module and score as GMT.
#'
#' A module that is given again gets a number after its id, and the column
#' `module.name` then has the ids. A column of lists, such as `complexes`, is
#' written as text separated by `|`.
#'
#' In tables and GMT, text that could be taken for a formula, a missing value or
#' a comment gets a leading apostrophe, as in `'=A1`, `'NA` or `'#1`.
#' So does text with a tab or a line break, which is written as in a URL:
#' `'a%09b`. In CSV, so do ids that a spreadsheet would turn into a date or
#' another number, such as `MARCH1` and `007`; TSV and GMT, which programs read,
#' have them as they are. [readModules()] undoes all this.
#'
#' @param modules A [ModuleSet] or what that function takes. A table's columns
#'   are written as the scores.
#' @param file One string: the path. If it ends in `.gz`, the file is gzipped.
#' @param network For GraphML, a [ProteinNetwork] or [ComplexNetwork].
#' @param format One string, from the formats above. `NULL` goes by the file's
#'   extension, and is TSV for `.txt` or none.
#'
#' @return `writeModules()` gives `file`, invisibly. `asGeneSets()` gives a
#'   GSEABase `GeneSetCollection`, with each set's scores as its `description()`
#'   in the form that GMT has.
#'
#' @examples
#' mods <- ModuleSet(list(p53 = c("TP53", "MDM2"), hat = c("EP300", "TP53")))
#' mcols(mods)$score <- c(0.1, 0.7)
#' file <- writeModules(mods, tempfile(fileext = ".gmt"))
#' mcols(readModules(file))
#' if (requireNamespace("GSEABase", quietly = TRUE)) asGeneSets(mods)
#' @export
writeModules <- function(modules, file, network = NULL, format = NULL) {
  scored <- scored_modules(modules)
  check_destination(file)
  format <- check_choice(format %||% format_of(file), module_formats, "format")
  lines <- switch(format,
    tsv = table_lines(scored, "\t"),
    csv = table_lines(scored, ","),
    gmt = gmt_lines(scored),
    graphml = graphml_lines(scored, network)
  )
  write_whole(lines, file)
}

#' @rdname writeModules
#' @export
asGeneSets <- function(modules) {
  scored <- scored_modules(modules)
  need_package("GSEABase", "to make gene sets")
  sets <- Map(
    function(ids, name, description) {
      GSEABase::GeneSet(ids, setName = name, shortDescription = description)
    },
    unname(as.list(scored$modules)), scored$labels, score_descriptions(scored)
  )
  GSEABase::GeneSetCollection(sets)
}

format_of <- function(file) {
  name <- sub("[.]gz$", "", tolower(basename(file)))
  extension <- sub("^[^.]*$|.*[.]", "", name)
  if (extension %in% c("", "txt", "tab")) {
    return("tsv")
  }
  if (!extension %in% module_formats) {
    fail("argument", c(
      "The extension of {.file {file}} names no format for modules.",
      i = "Use one of {.val {module_formats}} as extension or {.arg format}."
    ))
  }
  extension
}

# The `modules`, their distinct `labels`, and their `scores` as a named list of
# plain vectors.
scored_modules <- function(x, arg = deparse(substitute(x))) {
  force(arg)
  if (has_modules(x)) {
    x <- module_table(x, arg)
    x <- x[!is.na(row_members(x, arg)), , drop = FALSE]
  }
  modules <- as_modules(x, arg)
  labels <- make.unique(enc2utf8(as.character(module_labels(modules))))
  scores <- if (has_modules(x)) {
    c(as.list(x)[setdiff(names(x), member_columns(x))], given_columns(x))
  } else {
    as.list(module_columns(modules))
  }
  scores <- scores[setdiff(names(scores), c("module", "protein"))]
  optional <- !names(scores) %in% names(x) | names(scores) %in% origin_columns
  empty <- vapply(scores, function(x) all(is.na(unlist(x))), NA)
  scores <- scores[!(optional & empty)]
  if (anyDuplicated(names(modules))) {
    scores$module.name <- names(modules)
  }
  list(modules = modules, labels = labels, scores = lapply(scores, flat_column))
}

# The mcols() of the modules that a table was made from, if it still has them.
given_columns <- function(x) {
  source <- if (is(x, "DataFrame")) metadata(x)$modules
  if (is(source, "ModuleSet")) {
    row <- match(
      paste(x[["module"]], row_members(x, "modules")),
      paste(module_labels(source), members_text(source))
    )
    if (!anyNA(row)) as.list(module_columns(source)[row, , drop = FALSE])
  }
}

score_cells <- function(x, coded = control_characters) {
  cells <- if (is.character(x)) {
    escape_cells(x, coded, also = is_typed(x))
  } else {
    format_values(x)
  }
  replace(cells, is.na(cells), "NA")
}

table_lines <- function(scored, sep) {
  quoted <- function(x) {
    odd <- grepl("[\",;]", x) & sep == "," | grepl("\"", x, fixed = TRUE)
    replace(x, odd, paste0("\"", gsub("\"", "\"\"", x[odd]), "\""))
  }
  # Spreadsheets open CSV without asking for the columns' types.
  id_cells <- function(x, ...) {
    quoted(escape_cells(x, ..., also = sep == "," & spreadsheet_changes(x)))
  }
  ids <- members_of(scored$modules)
  sizes <- lengths(scored$modules, use.names = FALSE)
  # Otherwise the ids would be read as lists of ids.
  listed <- holds_lists(ids, "[,;|]")
  coded <- paste0(control_characters, if (listed) "|[,;|]")
  module <- owners(pmax(sizes, 1L))
  proteins <- character(length(module))
  proteins[sizes[module] > 0L] <- id_cells(ids, coded)
  scores <- lapply(unname(scored$scores), function(x) {
    quoted(score_cells(x))[module]
  })
  header <- quoted(escape_cells(c("module", "protein", names(scored$scores))))
  labels <- id_cells(scored$labels)[module]
  c(
    paste(header, collapse = sep),
    do.call(paste, c(list(labels, proteins), scores, sep = sep))
  )
}

score_descriptions <- function(scored) {
  coded <- paste0(control_characters, "|[|=]")
  pairs <- Map(
    function(name, x) sprintf("%s=%s", name, score_cells(x, coded)),
    escape_cells(names(scored$scores), coded), scored$scores
  )
  tag <- rep("modwalk", length(scored$labels))
  do.call(paste, c(list(tag), unname(pairs), sep = "|"))
}

gmt_lines <- function(scored) {
  cells <- character_list(
    sprintf("\t%s", escape_cells(members_of(scored$modules))),
    lengths(scored$modules)
  )
  sprintf(
    "%s\t%s%s", escape_cells(scored$labels), score_descriptions(scored),
    S4Vectors::unstrsplit(cells)
  )
}
