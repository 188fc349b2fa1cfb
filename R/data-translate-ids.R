#' Translate protein ids
#'
#' Gives a network, modules, annotations, expression data or a table of results
#' another kind of id. Differences of case, Ensembl versions and STRING's taxon
#' prefix do not matter.
#'
#' @section One to many:
#' Under `from = "ALIAS"`, a gene's official symbol means that gene alone, even
#' if it is also an alias of another. Any other id with several matches follows
#' `ambiguous`. The default drops it, because a guess may give one gene
#' another's data, and copies of a protein would look like a module.
#'
#' @section Organisms:
#' `"SYMBOL"` and `"ALIAS"` work with every OrgDb that has symbols. For yeast
#' they mean the standard names, which its OrgDb calls `"GENENAME"`. Without
#' `from`, locus names such as `YHR030C` or `AT1G01010` may be mixed with
#' symbols. No OrgDb knows microarray probes: give a table for those.
#'
#' @section Many to one:
#' Ids with the same match become one protein. It has all their edges, each with
#' its largest weight, and all their terms and modules. Expression rows stay
#' apart under one name, and are averaged when they are used.
#'
#' @section Gene symbols:
#' Networks, modules, annotations and results keep their symbols under the new
#' ids. Those of `mapping` come first: an OrgDb's, or a table's column with a
#' heading such as `symbol`, `gene_name` or `preferred_name`.
#'
#' @section Isoforms and groups:
#' A UniProt isoform or chain without a match of its own gets its protein's, and
#' `sp|P38398|BRCA1_HUMAN` is `P38398`. A group such as `Q00987;A0A0A8KB75` is
#' taken as the first of its members that has a match.
#'
#' @section Tables of tests:
#' The ids stay in their column or in the row names, and the table keeps its
#' class. If translated row names repeat, or stand beside other ids, the column
#' `gene.id` has them too.
#'
#' @section Tables of results:
#' The columns that list proteins, such as `members` and `hits`, are translated,
#' and so are those in `metadata()`. Module ids and all figures, such as `size`
#' and `score`, stay as they were computed. A row is left out if its `protein`
#' is dropped. So do the rows of proteins that merge, whose results cannot be
#' combined: to keep those, translate the inputs and run the analysis again.
#'
#' @param x A [ProteinNetwork], [ComplexNetwork], [ModuleSet] or
#'   [FunctionAnnotations]; an expression matrix, `SummarizedExperiment` or
#'   `ExpressionSet`; a table of results, also as a data frame or tibble;
#'   whatever [GeneScores()] takes; or a vector of ids. Whole numbers above 0
#'   are ids, even if they have names.
#' @param mapping An OrgDb, or a table of old and new ids.
#' @param from,to One string each. For an OrgDb, keytypes: by default `from` is
#'   the one that the ids look like, and `to` is the database's central one,
#'   usually `"ENTREZID"`. For a table, column names: by default its first two.
#' @param ambiguous One string: for an id with several matches, `"drop"` it,
#'   take the `"first"` in the order of their characters' codes, or take
#'   `"all"`.
#' @param unmapped One string: `"drop"` an id without a match, or `"keep"` it as
#'   it is.
#'
#' @return An object like `x`, a matrix for expression data, or a
#'   `GeneScores` for a file. A vector of ids
#'   gives their matches, named by the old ids. [inputReport()] lists every id
#'   that was dropped, had several matches or was merged.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(c("p53", "TP53"), c("MDM2", "BRCA1")))
#' ids <- data.frame(
#'   old = c("p53", "TP53", "MDM2", "BRCA1"), new = c(7157, 7157, 4193, 672)
#' )
#' edgeTable(translateIds(net, ids))
#'
#' if (requireNamespace("org.Hs.eg.db", quietly = TRUE)) {
#'   translateIds(exampleNetwork(), org.Hs.eg.db::org.Hs.eg.db, to = "SYMBOL")
#' }
#' @export
translateIds <- function(x, mapping, from = NULL, to = NULL,
                         ambiguous = c("drop", "first", "all"),
                         unmapped = c("drop", "keep")) {
  ambiguous <- check_choice(ambiguous, c("drop", "first", "all"))
  unmapped <- check_choice(unmapped, c("drop", "keep"))
  lookup <- function(ids) {
    pairs <- mapping_pairs(mapping, from, to, leading_ids(ids))
    found <- look_up_ids(ids, pairs, ambiguous, unmapped)
    # A function, because vectors and matrices have no use for them.
    found$symbols <- function() {
      known <- symbols_of(x)
      known <- known[order(!names(known) %in% ids, method = "radix")]
      moved <- look_up_ids(
        as.character(names(known)), pairs, ambiguous, unmapped, NULL
      )
      c(
        mapping_symbols(mapping, from, to),
        setNames(rep.int(as.character(known), moved$matches), moved$new)
      )
    }
    found
  }
  if (is(x, "MolecularNetwork") || inherits(x, c("igraph", "graph"))) {
    translate_network(as_network(x), lookup)
  } else if (is(x, "FunctionAnnotations")) {
    translate_annotations(as_annotations(x), lookup)
  } else if (is_result_table(x)) {
    translate_table(x, lookup)
  } else if (is_about_genes(x)) {
    translate_genes(x, lookup)
  } else if (is_plain_list(x)) {
    translate_modules(as_modules(x), lookup)
  } else if (is.atomic(x) && is.null(dim(x))) {
    translate_vector(as_ids(x), lookup)
  } else {
    values <- as_expression(x)
    if (is_frame(x)) {
      attr(values, "report") <- announce(attr(values, "report"), "Expression")
    }
    translate_expression(values, lookup)
  }
}

# The distinct pairs of an `old` and a `new` id.
mapping_pairs <- function(mapping, from, to, ids) {
  pairs <- if (is(mapping, "OrgDb")) {
    orgdb_pairs(mapping, from, to, ids)
  } else if (is_table(mapping)) {
    table_pairs(mapping, from, to)[c("old", "new")]
  } else {
    fail_argument(mapping, "an OrgDb or a table of two columns", "mapping")
  }
  pairs <- pairs[!is.na(pairs$old) & !is.na(pairs$new), ]
  pairs <- pairs[order(pairs$old, pairs$new, method = "radix"), ]
  pairs[!duplicated(data.table::rleid(pairs$old, pairs$new)), ]
}

# The symbols that the mapping itself has for the new ids.
mapping_symbols <- function(mapping, from, to) {
  if (is(mapping, "OrgDb")) {
    return(orgdb_symbols(mapping, to %||% central_keytype(mapping)))
  }
  pairs <- table_pairs(mapping, from, to)
  row_symbols(pairs$new, pairs[["symbol"]])
}

# The `old` and `new` ids, and the `symbol` if the new ids or one other column
# are headed so. A column that is not named is the first that is left, row
# numbers aside.
table_pairs <- function(mapping, from, to) {
  table <- as_table(mapping, "translateIds")
  if (table$width < 2L) {
    fail("input", "{.arg mapping} needs two columns: the old ids and the new.")
  }
  headings <- colnames(mapping) %||% paste0("V", seq_len(table$width))
  named <- function(name, arg) {
    match(if (!is.null(name)) check_choice(name, headings, arg), headings)[1L]
  }
  at <- c(named(from, "from"), named(to, "to"))
  numbered <- table$width > 2L && grepl(row_names_heading, headings[1L]) &&
    table$header && identical(
      table$read(1L, 0L)$cells[[1L]], as.character(seq_len(nrow(mapping)))
    )
  free <- setdiff(seq_along(headings), c(at, if (numbered) 1L))
  at[is.na(at)] <- free[seq_len(sum(is.na(at)))]
  symbol <- grep(
    "symbols?$|^(external)?genenames?$|^preferredname$", plain_name(headings)
  )
  # In what select() gives, GENENAME is a description.
  symbol <- setdiff(symbol, setdiff(which(headings == "GENENAME"), at))
  symbol <- if (at[2L] %in% symbol) at[2L] else if (length(symbol) == 1L) symbol
  list2DF(lapply(c(old = at[1L], new = at[2L], symbol = symbol), function(j) {
    as_ids(if (is.matrix(mapping)) mapping[, j] else mapping[[j]], "mapping")
  }))
}

# For the distinct `ids`, the number of `matches` of each, the `new` ids one
# after another, and a `report`.
look_up_ids <- function(ids, pairs, ambiguous, unmapped,
                        sides = c("input", "mapping")) {
  old <- rle(pairs$old)
  found <- match_proteins(ids, old$values, sides)
  missing <- is.na(found$index)
  count <- replace(old$lengths[found$index], missing, 0L)
  first <- replace(match(old$values, pairs$old)[found$index], missing, 1L)
  several <- count > 1L
  matches <- switch(ambiguous,
    drop = count * !several,
    first = pmin(count, 1L),
    all = count
  )
  report <- found$report
  report[[switch(ambiguous,
    drop = "matches of ambiguous ids dropped",
    first = "matches of ambiguous ids, of which the first was taken",
    all = "matches of ambiguous ids, all taken"
  )]] <- data.frame(
    id = rep.int(ids, count * several),
    as = pairs$new[sequence(count * several, first)]
  )
  keep <- missing & unmapped == "keep"
  matches[keep] <- 1L
  first[keep] <- nrow(pairs) + which(keep)
  new <- c(pairs$new, ids)[sequence(matches, first)]

  merged <- new %in% new[duplicated(new)]
  fate <- if (unmapped == "keep") "kept" else "dropped"
  report[[paste("ids without a match", fate)]] <- ids[missing]
  report[["ids merged by translation"]] <-
    data.frame(id = rep.int(ids, matches)[merged], as = new[merged])
  list(matches = matches, new = new, report = report)
}

# Replaces each of the positions `i` among the old ids by its matches: the new
# `id`, and the `row` of `i` that it came from.
expand_ids <- function(found, i) {
  list(
    id = found$new[items_of(found$matches, i)], row = owners(found$matches[i])
  )
}

translate_network <- function(network, lookup) {
  found <- lookup(network@nodes)
  from <- expand_ids(found, network@from)
  weight <- network@weight[from$row]
  translated <- if (is_bipartite(network)) {
    build_complexes(
      from$id, network@complexes[network@to[from$row]], weight,
      unique(found$new), network@complexes, found$report
    )
  } else {
    to <- expand_ids(found, network@to[from$row])
    build_network(
      from$id[to$row], to$id, weight[to$row], found$new, found$report
    )
  }
  attr(translated, "descriptions") <- attr(network, "descriptions")
  translated@report <- c(network@report, translated@report)
  set_node_symbols(translated, found$symbols())
}

translate_annotations <- function(annotations, lookup) {
  found <- lookup(annotations@proteins)
  rows <- expand_ids(found, owners(annotations@sizes))
  proteins <- sort_ids(found$new)
  n <- length(annotations@ontology@terms)
  keys <- pair_key(annotations@terms[rows$row], match(rows$id, proteins), n)
  keys <- sort(unique(keys), method = "radix") - 1
  annotations@filters$hint <- NULL
  with_slots(set_symbols(annotations, found$symbols()),
    proteins = proteins, sizes = tabulate(keys %/% n + 1, length(proteins)),
    terms = as.integer(keys %% n) + 1L,
    report = c(annotations@report, announce(found$report, "Annotations"))
  )
}

translate_modules <- function(modules, lookup) {
  members <- members_of(modules)
  ids <- unique(members)
  found <- lookup(ids)
  rows <- expand_ids(found, match(members, ids))
  module <- member_modules(modules)[rows$row]
  translated <- build_modules(
    rows$id, tabulate(module, length(modules)), names(modules), found$report
  )
  record <- metadata(modules)
  record$report <- c(record$report, inputReport(translated))
  mcols(translated) <- module_columns(modules)
  metadata(translated) <- record
  symbols <- found$symbols()
  set_symbols(translated, symbols[names(symbols) %in% rows$id])
}

# The new `id` of each `row` of `ids` that has one, and a `report`.
translate_rows_of <- function(ids, lookup, subject) {
  distinct <- unique(ids[!is.na(ids)])
  found <- lookup(distinct)
  rows <- expand_ids(found, match(ids[!is.na(ids)], distinct))
  list(
    id = rows$id, row = which(!is.na(ids))[rows$row],
    report = announce(found$report, subject)
  )
}

translate_vector <- function(x, lookup) {
  found <- translate_rows_of(x, lookup, "Ids")
  structure(setNames(found$id, x[found$row]), report = found$report)
}

translate_expression <- function(x, lookup) {
  found <- translate_rows_of(rownames(x), lookup, "Expression")
  report <- c(attr(x, "report"), found$report)
  x <- x[found$row, , drop = FALSE]
  rownames(x) <- found$id
  attr(x, "report") <- report
  x
}
