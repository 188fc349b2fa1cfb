most_partners <- 24L

#' Plot why a protein got its terms
#'
#' Draws a protein with its partners, each marked with those of the predicted
#' terms that it has. Below is each term's score, and what each source gave.
#'
#' Partners share an edge or a complex with the protein. Up to 24 are drawn:
#' first those that the table names for each term, then those with most of the
#' terms, then the others. Partners from a source of `evidence` have dashed
#' lines. Of the sources, the three with most support are shown.
#'
#' A table that has lost its `metadata()`, as in a text file, marks only the
#' partners that it names.
#'
#' The figure is laid out for 7 by 6 inches.
#'
#' @param predictions A table from [predictFunctions()], or some of its rows.
#'   Take rows to choose the terms.
#' @param protein One id or gene symbol.
#' @param network The [ProteinNetwork] or [ComplexNetwork] that the predictions
#'   came from.
#' @param top One whole number from 1 to 7: how many of the protein's best terms
#'   to show.
#' @inheritParams plotModule
#'
#' @inherit plotVerdicts return
#' @family plots
#'
#' @examples
#' net <- ComplexNetwork(list(A = 1:6, B = 4:9, C = 10:15, D = 9:12))
#' ann <- FunctionAnnotations(list(
#'   "4" = "repair", "5" = c("repair", "splicing"), "11" = "splicing",
#'   "12" = "splicing", "13" = "transport"
#' ))
#' plotEvidence(predictFunctions(net, ann, NeighborParam()), "9", net)
#' @export
plotEvidence <- function(predictions, protein, network, top = 5L,
                         labels = NULL) {
  predictions <- check_predictions(predictions)
  network <- as_network(network)
  top <- check_count(top, 1L, 7L)
  ids <- as_ids(predictions[["protein"]], "predictions")
  own <- set_symbols(character(), table_symbols(predictions))
  symbols <- function(labels, ids) {
    as_labels(labels, ids, predictions, own, network)
  }
  all <- c(ids, network@nodes)
  protein <- named_protein(
    protein, all, symbols(if (!isFALSE(labels)) labels, all)
  )
  rows <- which(ids == protein)
  ranked <- rows[order(-predictions[["score"]][rows])]
  shown <- predictions[utils::head(ranked, top), , drop = FALSE]
  name <- function(id) shorten(shown_ids(id, symbols(labels, c(all, id))), 16L)
  if (!length(rows)) {
    return(empty_plot(paste("The table has no prediction for", name(protein))))
  }
  partners <- partners_in(network, protein)
  marks <- partner_marks(shown, partners$id)
  drawn <- choose_partners(marks, partners)
  draw_evidence(shown, drawn, marks, nrow(partners), name(c(protein, drawn$id)))
}

check_predictions <- function(x) {
  needed <- c("protein", "term", "score", "support", "neighbors")
  if (!is_table(x) || !all(needed %in% colnames(x)) ||
    !is.numeric(x[["score"]]) || !is.numeric(x[["support"]])) {
    fail_argument(x, "a table from predictFunctions()", "predictions")
  }
  if (is.data.frame(x)) {
    # It may have been read from a file, where some ids are escaped.
    x[] <- lapply(x, unescape_cells)
  }
  update_object(x)
}

# The symbols in the columns of a table without metadata, named by id.
table_symbols <- function(x) {
  columns <- c("protein", "neighbors", "source.neighbors")
  columns <- columns[symbol_headings[columns] %in% names(x)]
  if (length(symbols_of(x))) {
    return(NULL)
  }
  unlist(lapply(columns, function(column) {
    ids <- listed_ids(x[[column]])
    symbols <- listed_ids(x[[symbol_headings[[column]]]])
    # translateIds() sorts lists of symbols, so only single ones pair up.
    single <- lengths(ids) == 1L & lengths(symbols) == 1L
    setNames(as.character(symbols[single]), as.character(ids[single]))
  }))
}

listed_ids <- function(cells) {
  cells <- as.character(cells)
  strsplit(replace(cells, is.na(cells), ""), ", ", fixed = TRUE)
}

# The id of `protein`. It may be a symbol, but an id comes first.
named_protein <- function(protein, ids, symbols) {
  protein <- as_ids(protein, "protein")
  if (length(protein) != 1L || is.na(protein)) {
    fail_argument(protein, "one id or gene symbol", "protein")
  }
  ids <- unique(ids[!is.na(ids)])
  found <- list(
    ids[match_ids(protein, ids, NULL)$index],
    names(symbols)[symbols == protein],
    names(symbols)[toupper(symbols) == toupper(protein)]
  )
  found <- Find(length, lapply(found, intersect, ids))
  if (length(found) != 1L) {
    fail("ids", c(
      "{.val {protein}} names {if (length(found)) 'several proteins' else
       'no protein'} of the predictions and the network.",
      i = "Give one id, like {preview(found %||% ids)}."
    ))
  }
  found
}

# The `id` of each partner, the most closely tied first, and in a network of
# complexes the smallest `complex` that it shares.
partners_in <- function(network, protein) {
  node <- match(protein, network@nodes, 0L)
  if (is_bipartite(network)) {
    edges <- which(network@to %in% network@to[network@from == node])
    edges <- edges[order(tabulate(network@to)[network@to[edges]])]
    other <- network@from[edges]
    complex <- network@complexes[network@to[edges]]
  } else {
    edges <- which(network@from == node | network@to == node)
    edges <- edges[order(-network@weight[edges])]
    other <- network@from[edges] + network@to[edges] - node
    complex <- rep(NA_character_, length(edges))
  }
  kept <- !duplicated(other) & other != node
  data.frame(id = network@nodes[other[kept]], complex = complex[kept])
}

# Which partner (`id`) has the `term` of which row. Those that the table names
# have their `rank` there, and the further `source` that they are from.
partner_marks <- function(shown, partners) {
  named <- function(column, source) {
    ids <- listed_ids(shown[[column]])
    data.frame(
      id = as.character(unlist(ids)), term = owners(lengths(ids)),
      rank = sequence(lengths(ids)), source = rep(source, lengths(ids))
    )
  }
  direct <- named("neighbors", rep(NA_character_, nrow(shown)))
  strangers <- setdiff(direct$id, partners)
  if (length(strangers) || any(shown[["support"]] > length(partners))) {
    fail("input", c(
      "The protein lacks partners in {.arg network} that it has in
       {.arg predictions}.",
      i = "Give the network that the predictions came from, with the same ids."
    ))
  }
  held <- table_record(shown)[["partner.terms"]]
  further <- named("source.neighbors", as.character(shown[["source"]]))
  rows <- which(held$proteins %in% c(partners, further$id))
  sizes <- as.integer(held$sizes)
  items <- held$items[items_of(sizes, rows)]
  others <- data.frame(
    id = rep(as.character(held$proteins[rows]), sizes[rows]),
    term = match(held$terms[items], as.character(shown[["term"]]))
  )
  others$rank <- rep(Inf, nrow(others))
  others$source <- rep(NA_character_, nrow(others))
  marks <- rbind(direct, further, others[!is.na(others$term), ])
  marks[!duplicated(marks[c("id", "term")]), ]
}

# The partners to draw, with their `complex` or further `source`. Those of one
# complex or source are together, and within it those with the same terms.
choose_partners <- function(marks, partners) {
  id <- unique(c(partners$id, marks$id))
  each <- factor(marks$id, id)
  per_partner <- function(x, fun, none) tapply(x, each, fun, default = none)
  pattern <- per_partner(2^-marks$term, sum, 0)
  drawn <- data.frame(
    id = id, complex = partners$complex[match(id, partners$id)],
    source = marks$source[match(id, marks$id)], pattern = as.vector(pattern)
  )
  drawn$source[id %in% partners$id] <- NA
  first <- order(per_partner(marks$rank, min, Inf), -tabulate(each, length(id)))
  drawn <- drawn[utils::head(first, most_partners), ]
  drawn[order(drawn$source, drawn$complex, -drawn$pattern,
    na.last = FALSE, method = "radix"
  ), ]
}
