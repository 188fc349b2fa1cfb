# Adjacency matrices and the graph package's objects, as lists of edges.

graph_edges <- function(x) {
  need_package("graph", "to read a graphNEL")
  nodes <- graph::nodes(x)
  targets <- graph::edges(x)[nodes]
  weights <- unlist(graph::edgeWeights(x)[nodes], use.names = FALSE)
  to <- match(unlist(targets, use.names = FALSE), nodes)
  arcs_as_edges(
    rep(seq_along(nodes), lengths(targets)), to, weights, as_ids(nodes)
  )
}

adjacency_edges <- function(x) {
  if (is.data.frame(x)) {
    x <- as.matrix(x)
  }
  ids <- adjacency_ids(x)
  filled <- if (is.matrix(x)) which else Matrix::which
  at <- filled(x != 0 | is.na(x), arr.ind = TRUE)
  at <- matrix(at, ncol = 2L)
  weight <- as.double(x[at])
  edges <- arcs_as_edges(at[, 1L], ids$columns[at[, 2L]], weight, ids$nodes)
  c(edges, list(rows = edges$from))
}

# A table as an adjacency matrix, or NULL if it is none: columns of numbers that
# are named after the first column's ids, or that mirror the rows.
adjacency_grid <- function(table, dec) {
  first <- first_row(table)
  if (any(is.na(first), all(lengths(table$top) < 3L))) {
    return(NULL)
  }
  header <- isTRUE(table$header) || !all(is_number(table$top[[first]]))
  found <- below_row(table, first - !header, header)
  ids <- found$cells[[1L]]
  named <- all(header, length(ids) > 1L, !anyDuplicated(ids)) &&
    all(make.names(ids) %in% make.names(found$headings[-1L]))
  at <- seq_along(found$headings)
  values <- at[at > named]
  if (!(named || is_mirrored(found$cells)) ||
        !any(vapply(found$cells[values], are_numbers, NA))) {
    return(NULL)
  }
  found$at <- setNames(at, ifelse(at > named, "weight", "id"))
  cells <- take_roles(table, found, numbers = "weight", dec = dec)
  grid <- do.call(cbind, unname(cells[values]))
  dimnames(grid) <- list(cells$id, if (header) found$headings[values])
  grid
}

is_mirrored <- function(cells) {
  n <- length(cells[[1L]])
  square <- n > 2L && (n == length(cells) || n >= 19L && n < length(cells))
  grid <- if (square) unname(do.call(cbind, cells[seq_len(n)]))
  square && identical(grid, t(grid)) && length(unique(diag(grid))) == 1L
}

# Graphs and matrices have no columns to choose.
object_network <- function(edges, options) {
  check_options(options, "graph", "min.score")
  edges$lines <- edges$rows %||% seq_along(edges$from)
  edges$score <- edges$weight
  if (isFALSE(options$weight)) {
    edges$weight <- NULL
  }
  sift_interactions(edges, options)
}

# The `nodes` of the rows, and the row that each of the `columns` stands for.
adjacency_ids <- function(x) {
  rows <- rownames(x) %||% colnames(x) %||% seq_len(nrow(x))
  names <- colnames(x) %||% rows
  # Unnamed columns become V1, V2 and so on in a data frame.
  same <- identical(rows, names) ||
    identical(names, paste0("V", seq_along(rows)))
  columns <- if (same) seq_len(ncol(x)) else match(names, rows)
  if (anyNA(columns)) {
    columns <- match(names, make.names(rows, unique = TRUE))
  }
  if (nrow(x) != ncol(x) || anyNA(columns) || anyDuplicated(columns)) {
    fail("input", c(
      "An adjacency matrix needs the same proteins in its rows and columns.",
      "*" = "rows ({nrow(x)}): {preview(rownames(x))}",
      "*" = "columns ({ncol(x)}): {preview(colnames(x))}",
      i = "For proteins by complexes, call {.fn ComplexNetwork}."
    ))
  }
  list(nodes = as_ids(rows, "rownames(x)"), columns = columns)
}

# An undirected edge is stored as two equal arcs, which is no repeat to report.
arcs_as_edges <- function(from, to, weight, nodes) {
  n <- as.double(length(nodes))
  back <- match(to * n + from, from * n + to)
  weight <- weight %||% numeric()
  keep <- !(from > to & (weight == weight[back]) %in% TRUE)
  list(
    from = nodes[from[keep]], to = nodes[to[keep]], weight = weight[keep],
    nodes = nodes,
    report = list("vertices with one name merged" = nodes[duplicated(nodes)])
  )
}
