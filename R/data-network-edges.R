# From rows as users have them to the edges of a simple graph.

max_edges <- 1e8

# `rows` labels the rows in messages, and `nodes` adds proteins without edges.
build_network <- function(from, to, weight = NULL, nodes = NULL,
                          report = list(), rows = NULL) {
  edges <- usable_edges(from, to, weight, rows)
  ids <- unique(c(unique(edges$from), unique(edges$to), nodes[!is.na(nodes)]))
  spelled <- merge_spellings(ids)
  nodes <- sort_ids(spelled$ids)
  node <- match(spelled$ids, nodes)
  from <- node[data.table::chmatch(edges$from, ids)]
  to <- node[data.table::chmatch(edges$to, ids)]

  loop <- from == to
  simple <- simple_edges(
    pmin(from, to)[!loop], pmax(from, to)[!loop], edges$weight[!loop],
    nodes, nodes
  )
  report <- c(
    report, edges$report, spelled$report,
    list("self-interactions dropped" = nodes[from[loop]]), simple$report
  )
  with_slots(new("ProteinNetwork"),
    nodes = nodes, from = simple$from, to = simple$to, weight = simple$weight,
    report = announce(report, "Network")
  )
}

# The rows that have both ids, with their weights checked.
usable_edges <- function(from, to, weight, rows) {
  check_limit(length(from), max_edges, "rows", "Filter the interactions first.")
  rows <- rows %||% seq_along(from)
  edges <- list(from = from, to = to, weight = weight, rows = rows)
  lacking <- if (anyNA(from) || anyNA(to)) which(is.na(from) | is.na(to))
  if (length(lacking)) {
    edges <- take_rows(edges, -lacking)
  }
  edges$weight <- if (is.null(weight)) {
    rep(1, length(edges$from))
  } else {
    check_weights(edges$weight, edges$rows)
  }
  c(edges, list(report = list("rows without an id dropped" = rows[lacking])))
}

check_weights <- function(weight, rows) {
  if (!is.numeric(weight) && !all(is.na(weight))) {
    fail("input", c(
      "Weights must be numbers, not {class(weight)[1]}: {preview(weight)}.",
      i = "Convert the {.field weight} column, or remove it."
    ))
  }
  weight <- as.double(weight)
  bad <- which(!is.finite(weight) | weight < 0)
  if (length(bad)) {
    fail("input", c(
      "Weights must be finite and not negative, but row {rows[bad[1]]} has
       {weight[bad[1]]} ({count_of(length(bad), 'such row')} in all).",
      i = "Filter a table first, as in
           {.code subset(x, is.finite(weight) & weight > 0)}.",
      i = "In a network of pairs, {.code min.score = 0} drops the rows with a
           negative or missing weight, and {.code weight = FALSE} ignores all
           weights."
    ))
  }
  if (!is.finite(4 * sum(weight))) {
    fail("input", c(
      "The weights are too large to be summed.",
      i = "Divide them all by the largest."
    ))
  }
  weight
}

# Sorts edges, and keeps the largest weight of a repeated one: repeats are the
# same interaction seen twice, so their sum would count it twice. An edge of
# weight zero is no edge.
simple_edges <- function(from, to, weight, from_ids, to_ids) {
  sorted <- order(from, to, -weight, method = "radix")
  key <- pair_key(from, to, length(from_ids))[sorted]
  repeated <- key == data.table::shift(key, fill = 0)
  keep <- sorted[!repeated]
  zero <- keep[weight[keep] == 0]
  keep <- if (length(zero)) setdiff(keep, zero) else keep
  describe <- function(i) {
    data.frame(from = from_ids[from[i]], to = to_ids[to[i]], weight = weight[i])
  }
  list(from = from[keep], to = to[keep], weight = weight[keep], report = list(
    "repeated edges merged" = describe(sorted[repeated]),
    "edges of weight 0 dropped" = describe(zero)
  ))
}
