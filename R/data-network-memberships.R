# From each form of complexes that users have to the arguments of
# build_complexes().

list_memberships <- function(x) {
  complexes <- as_ids(names(x) %||% rep(NA, length(x)), "names(x)")
  unnamed <- which(is.na(complexes))
  # A position must not pass for another complex's name.
  numbered <- make.unique(c(unique(complexes[!is.na(complexes)]), unnamed))
  complexes[unnamed] <- utils::tail(numbered, length(unnamed))
  to <- rep(complexes, lengths(x))
  list(from = list_ids(x, "x"), to = to, complexes = complexes, rows = to)
}

check_not_grid <- function(x) {
  columns <- as.list(if (is.matrix(x)) as.data.frame(x) else x)
  columns <- columns[tolower(names(columns)) != "weight"]
  if (length(columns) && !names_memberships(x) && is_marked_grid(columns)) {
    fail("input", c(
      "The table's columns hold only 0 and 1, as in an incidence matrix.",
      i = "Give it as a matrix with the proteins as row names. If those are
           ids, choose among them with {.arg columns}."
    ))
  }
}

names_memberships <- function(x) {
  all(c("protein", "complex") %in% tolower(colnames(x)))
}

# Columns of 0 and 1, after one that may hold the proteins.
is_marked_grid <- function(columns) {
  marks <- vapply(columns, function(column) {
    (is.numeric(column) || is.logical(column)) && all(column %in% 0:1)
  }, NA)
  length(columns[[1L]]) > 1L && all(marks[-1L]) && sum(marks) > 1L
}

is_incidence <- function(x) {
  if (!is.matrix(x)) {
    return(is(x, "Matrix"))
  }
  if (!is.numeric(x) || names_memberships(x)) {
    return(is.logical(x))
  }
  ncol(x) != 2L || is.table(x) || cells_are_weights(x)
}

# Whether two columns of numbers are weights, and not ids. Numbers as row names
# say little, since a subset of a table has them too, and ids may start at 0.
cells_are_weights <- function(x) {
  values <- x[!is.na(x)]
  signs <- c(any(values == 0), !is.null(rownames(x)))
  certain <- all(values %in% 0:1) || any(values != round(values)) ||
    any(grepl("\\D", rownames(x))) || all(signs)
  if (!certain && any(signs)) {
    fail("input", c(
      "This matrix could be a table of ids or the weights of two complexes.",
      i = "For ids, use {.code as.data.frame(x)}; for weights,
           {.code Matrix::Matrix(x)}."
    ))
  }
  certain && nrow(x) > 0L
}

incidence_memberships <- function(x) {
  nodes <- as_ids(rownames(x) %||% seq_len(nrow(x)), "rownames(x)")
  complexes <- as_ids(colnames(x) %||% seq_len(ncol(x)), "colnames(x)")
  locate <- if (is.matrix(x)) which else Matrix::which
  cells <- unname(locate(x != 0 | is.na(x), arr.ind = TRUE))
  list(
    from = nodes[cells[, 1L]], to = complexes[cells[, 2L]],
    weight = as.double(x[cells]), nodes = nodes, complexes = complexes,
    rows = cells[, 1L]
  )
}

igraph_memberships <- function(x) {
  nodes <- igraph_ids(x)
  type <- igraph::vertex_attr(x, "type")
  if (length(type) != length(nodes) || !all(type %in% 0:1)) {
    fail("input", c(
      "The igraph does not say which of its vertices are complexes.",
      i = "Set {.code V(x)$type} to FALSE for proteins and TRUE for complexes."
    ))
  }
  type <- type %in% 1
  ends <- igraph::as_edgelist(x, names = FALSE)
  alike <- which(type[ends[, 1L]] == type[ends[, 2L]])
  if (length(alike)) {
    fail("input", c(
      "Edge {alike[1]} joins {nodes[ends[alike[1], ]]}, which have the same
       {.field type}.",
      i = "Every edge must join a protein and a complex. For interactions
           between proteins, call {.fn ProteinNetwork}."
    ))
  }
  reversed <- type[ends[, 1L]]
  ends[reversed, ] <- ends[reversed, 2:1]
  list(
    from = nodes[ends[, 1L]], to = nodes[ends[, 2L]],
    weight = igraph::edge_attr(x, "weight"), nodes = nodes[!type],
    complexes = nodes[type]
  )
}
