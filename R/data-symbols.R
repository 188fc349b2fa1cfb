# Gene symbols: what people see of a protein, while its id stays the key.

# The symbols that an input or a result knows, as text named by id. Networks and
# annotations keep them in an attribute, because many sources have none.
symbols_of <- function(x) {
  if (is(x, "Annotated")) {
    metadata(x)[["symbols"]]
  } else if (is.list(x) && !is.object(x)) {
    unlist(lapply(unname(Filter(isS4, x)), symbols_of))
  } else {
    attr(x, "symbols", exact = TRUE)
  }
}

# `symbols` are named by id. The first of an id counts, and one that only
# repeats its id is not kept.
set_symbols <- function(x, symbols) {
  ids <- names(symbols)
  symbols <- symbols[!is.na(ids) & !is.na(symbols) & nzchar(symbols)]
  symbols <- symbols[!duplicated(names(symbols)) & symbols != names(symbols)]
  symbols <- if (length(symbols)) symbols
  if (is(x, "Annotated")) {
    metadata(x)$symbols <- symbols
  } else {
    attr(x, "symbols") <- symbols
  }
  x
}

# The symbols in the rows of a table, named by id. An id that has several gets
# the first in bytewise order, so that the order of the rows does not matter.
row_symbols <- function(ids, symbols) {
  if (!length(symbols)) {
    return(NULL)
  }
  first <- data.table::chmatch(ids, ids)
  same <- symbols == symbols[first] & first != seq_along(ids)
  rows <- which(!is.na(ids) & !is.na(symbols) & (is.na(same) | !same))
  symbols <- setNames(capture(symbols[rows], "^([^|;]+)"), ids[rows])
  symbols <- symbols[!looks_like_date(symbols) & !symbols %in% c("-", NA)]
  symbols[order(names(symbols), symbols, method = "radix")]
}

# A network with those of `symbols` that are its proteins'.
set_node_symbols <- function(network, symbols) {
  nodes <- network@nodes
  set_symbols(network, setNames(labels_at(symbols, nodes, NULL), nodes))
}

# The first of the `ids` of `x`, as in "TP53 (7157), MDM2 (4193), ...".
preview_proteins <- function(ids, x) {
  ids <- utils::head(ids, 5L)
  shown <- shown_ids(ids, symbols_of(x))
  preview(ifelse(shown == ids, ids, sprintf("%s (%s)", shown, ids)))
}

# What to show for those of `ids` that have a name: text named by id, or NULL.
# The user's `labels` come first, and then the symbols of each input in `...`.
as_labels <- function(labels, ids, ...) {
  if (isFALSE(labels) || !length(ids)) {
    return(NULL)
  }
  ids <- unique(ids)
  shown <- own_labels(labels, ids)
  for (symbols in Filter(length, lapply(list(...), symbols_of))) {
    if (anyNA(shown)) {
      shown <- data.table::fcoalesce(shown, labels_at(symbols, ids, NULL))
    }
  }
  if (!all(is.na(shown))) setNames(shown, ids)[!is.na(shown)]
}

own_labels <- function(labels, ids) {
  if (is(labels, "OrgDb")) {
    labels <- suppressMessages(
      translateIds(ids, labels, to = "SYMBOL", ambiguous = "first")
    )
  } else if (!is.null(labels) &&
               (!is.character(labels) || is.null(names(labels)))) {
    fail_argument(
      labels, "an OrgDb, a character vector named by id, or FALSE", "labels"
    )
  }
  labels_at(labels, ids, c("labels", "proteins"))
}

# The label of each of `ids`, or NA. Ids match as between any two inputs.
labels_at <- function(labels, ids, sides) {
  labels <- labels[!is.na(labels) & nzchar(labels)]
  row <- match(ids, names(labels))
  if (length(labels) && anyNA(row)) {
    at <- match_ids(as_ids(names(labels)), ids, sides)$index
    row <- data.table::fcoalesce(row, match(seq_along(ids), at))
  }
  as_utf8(labels)[row]
}

# Each id's label, or the id itself if it has none. `labels` are as_labels()'s.
shown_ids <- function(ids, labels) {
  shown <- as.character(labels)[match(ids, names(labels))]
  data.table::fcoalesce(shown, as.character(ids))
}

# Cells of ids, as join_ids() writes them, as sorted lists of symbols to read.
listed_symbols <- function(cells, labels) {
  per_value(cells, function(cells) {
    sets <- split_ids(cells)
    symbols <- shown_ids(sets$ids, labels)
    sorted <- order(owners(sets$sizes), symbols, method = "radix")
    join_each(character_list(symbols[sorted], sets$sizes), ", ")
  })
}

# The column of symbols that goes with each column of ids.
symbol_headings <- c(
  protein = "symbol", hits = "hit.symbols", proteins = "term.symbols",
  members = "symbols", neighbors = "neighbor.symbols",
  source.neighbors = "source.symbols"
)
