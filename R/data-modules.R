#' Sets of modules
#'
#' A list of modules, each a set of protein ids. It is a
#' [CharacterList][IRanges::AtomicList], so `[`, `[[`, `lengths()` and
#' `as.list()` work. `c()` joins sets, and `unique()` keeps the first of the
#' modules that have the same members.
#'
#' `mcols()` has the `method` and `resolution` that found each module, and its
#' `complexes` if it comes from a [ComplexNetwork]. That column is a list, which
#' `as.data.frame()` and `write.csv()` turn into text separated by `|`.
#'
#' Missing ids and repeated members are dropped, and [inputReport()] lists them.
#'
#' @section Ids:
#' A module's id is its name, and stays with it through `[`, `c()`,
#' [translateIds()] and saving. A module without a name gets one such as
#' `"m4f0c9x2kq7d"`, made from its members and the run that found it, so that
#' modules from separate calls are not confused. One that has the name of an
#' earlier, different module is renamed, and reported. The modules of a plain
#' list without names, given straight to another function, go by their
#' positions.
#'
#' @section Tables:
#' Every row about a module has its id in `module`, and its proteins in
#' `members`, as text separated by `|`. So a table can be sorted, filtered,
#' bound, merged, converted to a data frame or a tibble, or written with
#' `write.csv()` and read back. Every function that takes modules takes such a
#' table, as long as it keeps `members`. One that has lost them is an error.
#'
#' A table of results is a `DataFrame` that prints its main columns, with gene
#' symbols where they are known. `as.data.frame()` shows all of it, and so does
#' choosing columns, as in `result[c("module", "tvalue")]`.
#'
#' @param x One of:
#'   * a table of results, for the modules of its rows in their order;
#'   * a list of vectors of protein ids;
#'   * a vector of module labels, named by protein. Among colours, WGCNA's
#'     `grey` is no module;
#'   * any other table that [readModules()] takes, as a data frame, `DataFrame`
#'     or matrix. Without known headings, the modules are in the column with
#'     fewer values, and an error asks if that is unclear;
#'   * igraph's `communities`, `membership`, components or list of cliques;
#'   * a GSEABase `GeneSetCollection`.
#' @inheritParams readComplexes
#'
#' @return A `ModuleSet`.
#'
#' @seealso [findModules()]
#'
#' @examples
#' mods <- ModuleSet(list(c("a", "b", "c"), c("d", "e"), c("c", "b", "a")))
#' unique(mods)
#' ModuleSet(c(a = 1, b = 1, c = 2))
#' @aliases ModuleSet-class show,ModuleSet-method bindROWS,ModuleSet-method
#' @aliases unique,ModuleSet-method duplicated,ModuleSet-method
#' @aliases coerce,list,ModuleSet-method [[<-,ModuleSet-method
#' @aliases extractROWS,ModuleSet,ANY-method
#' @aliases ResultFrame-class show,ResultFrame-method
#' @aliases [<-,ModuleSet,ANY,ANY,ModuleSet-method
#' @export
ModuleSet <- function(x = list(), columns = NULL, id = NULL, organism = NULL) {
  modules <- gather_modules(x, "x", columns, id, organism)
  if (is(x, "ModuleSet") && is.null(names(x))) x else name_modules(modules)
}

gather_modules <- function(x, arg, columns = NULL, id = NULL, organism = NULL) {
  need_class_package(x)
  results <- is.null(columns) && has_modules(x)
  if (!results && is_set_table(x, columns)) {
    return(sets_as_modules(table_sets(
      as_table(x, "ModuleSet"), set_kind(FALSE, 1L), columns, NA, id, organism
    )))
  }
  check_no_table_arguments(columns, id, organism)
  if (is(x, "ModuleSet")) {
    check_valid(x, module_faults)
  } else if (is(x, "ComplexNetwork")) {
    complex_modules(check_valid(x))
  } else if (results) {
    row_modules(x, arg)
  } else {
    grey <- if (is.atomic(x) && length(names(x))) outside_label(x)
    x <- module_list(x)
    outside <- names(x) %in% grey
    report <- list("unassigned proteins left out" = unlist(unname(x[outside])))
    x[outside] <- NULL
    build_modules(list_ids(x, arg), lengths(x), names(x), report)
  }
}

# A network's complexes, labelled by their titles or else their names.
complex_modules <- function(network) {
  sizes <- tabulate(network@to, length(network@complexes))
  ids <- network@nodes[network@from[order(network@to, method = "radix")]]
  modules <- build_modules(ids, sizes, network@complexes)
  titles <- unname(set_titles(network, modules)) %||% NA_character_
  worded <- !matches(names(modules), numbered_name)
  labels <- ifelse(worded, names(modules), titles)
  if (!all(is.na(labels))) {
    mcols(modules)$label <- labels
  }
  set_symbols(modules, symbols_of(network))
}

is_set_table <- function(x, columns) {
  if (is.matrix(x)) !is.null(columns) || !is_incidence(x) else is_table(x)
}

# What `[[<-` and endoapply() call.
setAs("list", "ModuleSet", function(from) ModuleSet(from))

# The inherited method would write the id 100000 as "1e+05".
#' @export
setReplaceMethod("[[", "ModuleSet", function(x, i, j, ..., value) {
  S4Vectors::setListElement(x, i, if (!is.null(value)) as_ids(value))
})

module_list <- function(x) {
  if (inherits(x, "communities")) {
    need_package("igraph", "to read its communities")
    group_vertices(igraph::membership(x))
  } else if (inherits(x, "membership")) {
    group_vertices(x)
  } else if (identical(names(x), c("membership", "csize", "no"))) {
    group_vertices(x$membership)
  } else if (is(x, "GeneSetCollection")) {
    GSEABase::geneIds(x)
  } else if (is_plain_list(x)) {
    as.list(x)
  } else if (is.atomic(x) && !is.null(names(x))) {
    group_members(names(x), x)
  } else {
    fail_argument(x, "a list of modules, or labels named by protein", "x")
  }
}

group_vertices <- function(membership) {
  split(names(membership) %||% seq_along(membership), as.vector(membership))
}

# A protein without a label is in no module.
group_members <- function(proteins, labels) {
  labels <- decode_ids(labels)
  text <- as_ids(if (is.factor(labels)) labels else unclass(labels), "x")
  levels <- if (is.character(labels)) text else text[order(labels)]
  split(as_ids(proteins, "x"), factor(text, unique(levels)))
}

build_modules <- function(ids, sizes, names = NULL, report = list()) {
  spelled <- merge_spellings(ids)
  ids <- spelled$ids
  module <- owners(sizes)
  key <- pair_key(module, match(ids, ids), length(sizes))
  repeated <- duplicated(key) & !is.na(ids)
  keep <- !repeated & !is.na(ids)
  label <- names %||% seq_along(sizes)
  report <- c(report, spelled$report, list(
    "missing ids dropped" = data.frame(module = label[module[is.na(ids)]]),
    "repeated members merged" =
      data.frame(module = label[module[repeated]], protein = ids[repeated])
  ))
  n <- length(sizes)
  columns <- DataFrame(
    method = rep(NA_character_, n), resolution = rep(NA_real_, n)
  )
  if (any(repeated)) {
    columns$repeats <- tabulate(module[repeated], n)
  }
  modules <- new_modules(ids[keep], tabulate(module[keep], n), columns)
  names(modules) <- if (!is.null(names)) as_utf8(names)
  metadata(modules)$report <- announce(report, "Modules")
  modules
}

new_modules <- function(ids, sizes, columns) {
  modules <- new("ModuleSet", character_list(ids, sizes))
  mcols(modules) <- module_frame(columns)
  modules
}

# Modules from sets of the core's nodes, of which some may be complexes.
network_modules <- function(network, items, sizes, columns) {
  ids <- core_nodes(network)[items]
  if (is_bipartite(network)) {
    complex <- items > length(network@nodes)
    complexes <- tabulate(owners(sizes)[complex], length(sizes))
    columns$complexes <- character_list(ids[complex], complexes)
    ids <- ids[!complex]
    sizes <- sizes - complexes
  }
  new_modules(ids, sizes, columns)
}

as_modules <- function(x, arg = deparse(substitute(x))) {
  if (is.null(x) || (is.atomic(x) && !is.matrix(x) && is.null(names(x)))) {
    fail_argument(x, "a ModuleSet or a list of modules, as in list(ids)", arg)
  }
  modules <- gather_modules(x, arg)
  # Numbers stay numbers, so that tables of the same modules can be joined.
  numbered <- has_modules(x) && is.integer(x[["module"]]) &&
    all(grepl("^[0-9]+$", names(modules)))
  metadata(modules)$numbered <- if (numbered) TRUE
  if (is.null(names(modules))) modules else name_modules(modules)
}
