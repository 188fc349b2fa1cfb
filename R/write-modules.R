module_formats <- c("tsv", "csv", "xlsx", "gmt", "graphml")

#' Export modules
#'
#' `writeModules()` saves modules with their scores, and [readModules()] reads
#' them back. An existing file is replaced only once the new one is complete.
#'
#' * `"xlsx"`: a spreadsheet with a row for each module. It needs openxlsx.
#' * `"tsv"`, `"csv"`: a table with a row for each member.
#' * `"gmt"`: a line for each module, with its scores as the description.
#' * `"graphml"`: the network for Cytoscape, with the attributes of
#'   [asIgraph()]. A node's `modules` are separated by `|`, and the network's
#'   attribute `memberships` holds every module and score as GMT. A node's id
#'   and `name` are the protein's id. For just the modules' proteins, give
#'   `subNetwork(network, modules)` as the network.
#'
#' `rows` chooses between the two tables:
#'
#' * `"modules"` is for people to read. It has the `module`, its `label` (the
#'   table's own, or its term's name) and its scores to three digits. Where gene
#'   symbols are known, it has the `symbols` of the members, and `hit.symbols`
#'   or `term.symbols` for the results of [testModules()] or [enrichModules()].
#'   `values` adds the members' `mean.value`. The ids come last, in `members`.
#'   The technical columns `analysis` and `test` are left out.
#' * `"members"` has each `module` and `protein`, with its `symbol` and `value`
#'   if known, and then the module's exact scores. An empty module has one row
#'   without a protein.
#'
#' A table about proteins, from [predictFunctions()], [rankProteins()] or
#' [annotationBias()], keeps its rows and columns, with each protein's `symbol`
#' and `value` if known. Only TSV, CSV and xlsx can hold it. That of
#' [connectHits()] can also be GraphML: the network of its proteins, with its
#' columns as their attributes.
#'
#' In a spreadsheet, ids and symbols are text, so `SEPT2` is not made a date. So
#' is `Inf`. It holds at most 1,048,575 rows, and 32,767 characters in a cell.
#'
#' A module that is given again gets a number after its id, and the column
#' `module.name` then has the ids. A column of lists, such as `complexes`, is
#' written as text separated by `|`. In a table, your own column `module`,
#' `members` or `protein` is written with `module_` before its name.
#'
#' In TSV, CSV and GMT, text that could be taken for a formula, a missing value
#' or a comment gets a leading apostrophe, as in `'=A1`, `'NA` or `'#1`. So does
#' text with a tab or a line break, which is written as in a URL: `'a%09b`. In
#' CSV, so do ids that a spreadsheet would turn into a date or another number,
#' such as `MARCH1` and `007`; TSV and GMT, which programs read, have them as
#' they are. [readModules()] undoes all this. Empty text is an empty cell, which
#' it reads from a table as `NA`.
#'
#' @param modules A [ModuleSet] or what that function takes. A table's columns
#'   are written as the scores. `writeModules()` also takes a table about
#'   proteins.
#' @param file One string: the path. If it ends in `.gz`, the file is gzipped.
#'   A link is followed. A pipe or a device is refused.
#' @param network For GraphML, for `annotations` or for its symbols, a
#'   [ProteinNetwork] or [ComplexNetwork].
#' @param format One string, from the formats above. `NULL` goes by the file's
#'   extension, and is TSV for `.txt` or none.
#' @param labels The names to write beside the ids. `NULL` gives the gene
#'   symbols that the network, the annotations or the modules know, and `FALSE`
#'   none. An OrgDb's symbols, or a character vector named by id, come before
#'   the known symbols. GMT and gene sets have room for one name: the id, unless
#'   an OrgDb or a vector is given.
#' @param values `NULL`, numbers named by id, or the table of limma, DESeq2 or
#'   edgeR for its fold changes. GMT cannot hold them.
#' @param annotations `NULL`, or a [FunctionAnnotations] from which
#'   [labelModules()] gives each module a `label`.
#' @param rows For a table, one string: `"modules"` or `"members"`. `NULL` is
#'   the format's default.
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
#' file <- writeModules(mods, tempfile(fileext = ".csv"),
#'   labels = c(TP53 = "p53", EP300 = "p300"), rows = "modules"
#' )
#' readLines(file)
#' if (requireNamespace("GSEABase", quietly = TRUE)) asGeneSets(mods)
#' @export
writeModules <- function(modules, file, network = NULL, format = NULL,
                         labels = NULL, values = NULL, annotations = NULL,
                         rows = NULL) {
  check_destination(file)
  format <- check_choice(format %||% format_of(file), module_formats, "format")
  network <- if (!is.null(network)) as_network(network)
  if (holds_proteins(format, modules)) {
    check_unused(rows, "rows", "modules")
    check_unused(annotations, "annotations", "modules")
    if (format == "graphml") {
      return(write_whole(graphml_hits(modules, network, labels, values), file))
    }
    table <- protein_table(modules, labels, values, network)
    return(write_table(table, file, format, "proteins"))
  }
  scored <- scored_modules(modules)
  ids <- c(members_of(scored$modules), if (!is.null(network)) network@nodes)
  shown <- as_labels(labels, ids, network, annotations, modules)
  scored <- symbol_scores(scored, labels, shown)
  if (!is.null(annotations)) {
    scored$scores$label <-
      labelModules(scored$modules, network, annotations)$name
  }
  if (format %in% c("gmt", "graphml")) {
    check_unused(rows, "rows", "tables")
    lines <- if (format == "gmt") {
      check_unused(values, "values", "tables and GraphML")
      gmt_lines(with_symbols(scored, if (!is.null(labels)) shown))
    } else {
      graphml_lines(scored, network, shown, values)
    }
    return(write_whole(lines, file))
  }
  rows <- rows %||% if (format == "xlsx") "modules" else "members"
  table <- switch(check_choice(rows, c("modules", "members")),
    modules = module_rows(scored, shown, values),
    members = member_rows(scored, shown, values)
  )
  write_table(table, file, format)
}

# Whether `x` is a table about proteins that the `format` can hold.
holds_proteins <- function(format, x) {
  has_protein_rows(x) && format != "gmt" &&
    (format != "graphml" || is_connected_hits(x))
}

#' @rdname writeModules
#' @export
asGeneSets <- function(modules, labels = NULL) {
  scored <- scored_modules(modules)
  shown <- as_labels(labels, members_of(scored$modules), modules)
  scored <- symbol_scores(scored, labels, shown)
  scored <- with_symbols(scored, if (!is.null(labels)) shown)
  need_package("GSEABase", "to make gene sets")
  sets <- Map(
    function(ids, name, description) {
      GSEABase::GeneSet(ids, setName = name, shortDescription = description)
    },
    unname(as.list(scored$modules)), scored$labels, score_descriptions(scored)
  )
  GSEABase::GeneSetCollection(sets)
}

# A result's own columns of symbols give way to those that are `shown`. The
# members' symbols are no score: each format has its own place for them.
symbol_scores <- function(scored, labels, shown) {
  if (!is.null(shown) || isFALSE(labels)) {
    own <- symbol_headings[symbol_headings %in% names(scored$scores)]
    lists <- setdiff(names(own), c("members", "protein"))
    lists <- Filter(is.character, scored$scores[lists])
    scored$scores[own[names(own) != "protein"]] <- NULL
    scored$scores <- c(scored$scores, symbol_columns(lists, shown))
  }
  scored
}

# Gene sets have no second column, so symbols take the place of the ids.
with_symbols <- function(scored, labels) {
  if (!is.null(labels)) {
    symbols <- shown_ids(members_of(scored$modules), labels)
    sizes <- lengths(scored$modules, use.names = FALSE)
    scored$modules <- unique(character_list(symbols, sizes))
  }
  scored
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
  if (has_protein_rows(x)) {
    fail("argument", c(
      "The scores in {.arg {arg}} are about proteins, not modules.",
      i = "{.fn writeModules} writes them as CSV, TSV or xlsx.",
      i = "For the modules that its rows name, give {.code ModuleSet({arg})}."
    ))
  }
  results <- has_modules(x)
  if (results) {
    x <- module_table(x, arg)
    x <- x[!is.na(row_members(x, arg)), , drop = FALSE]
  }
  modules <- as_modules(x, arg)
  labels <- make.unique(as_utf8(module_labels(modules)))
  scores <- if (results) {
    own <- setdiff(names(x), c("module", member_columns(x)))
    c(as.list(x)[own], given_columns(x))
  } else {
    as.list(module_columns(modules))
  }
  scores <- scores[!duplicated(names(scores))]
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
    join_each(cells)
  )
}
