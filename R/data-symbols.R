# Gene symbols: what people see of a protein, while its id stays the key.

# The symbols that an input or a result knows, as text named by id. Networks and
# annotations keep them in an attribute, because many sources have none.
symbols_of <- function(x) {
  if (is(x, "Annotated")) {
    metadata(x)[["symbols"]]
  } else if (is.list(x) && !is.data.frame(x)) {
    unlist(lapply(unname(Filter(isS4, x)), symbols_of))
  } else {
    attr(x, "symbols", exact = TRUE)
  }
}

# `symbols` are named by id. The first of an id counts, and one that only
# repeats its id is not kept.
set_symbols <- function(x, symbols) {
  ids <- names(symbols)
  symbols <- symbols[which(!is.na(ids) & nzchar(symbols) & symbols != ids)]
  symbols <- if (length(symbols)) symbols[!duplicated(names(symbols))]
  if (is(x, "Annotated")) {
    metadata(x)$symbols <- symbols
  } else {
    attr(x, "symbols") <- symbols
  }
  x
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
    shown <- data.table::fcoalesce(shown, labels_at(symbols, ids, NULL))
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
  at <- match_ids(as_ids(names(labels)), ids, sides)$index
  unname(as.character(labels))[match(seq_along(ids), at)]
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
    S4Vectors::unstrsplit(character_list(symbols[sorted], sets$sizes), ", ")
  })
}

# The column of symbols that goes with each column of ids.
symbol_headings <- c(
  protein = "symbol", hits = "hit.symbols", proteins = "term.symbols",
  members = "symbols"
)
