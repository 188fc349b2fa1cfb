# Choosing and placing the nodes of a small drawing, without random numbers.

# Up to `limit` nodes within `steps` of the `seeds`, and how many were `found`.
# Nearer ones come first, then those with most edges to the step before.
surroundings <- function(graph, seeds, steps, limit) {
  from <- c(graph$from, graph$to) + 1L
  to <- c(graph$to, graph$from) + 1L
  degree <- tabulate(from, graph$nodes)
  seen <- last <- seeds
  for (step in seq_len(steps)) {
    ties <- replace(tabulate(to[from %in% last], graph$nodes), seen, 0L)
    last <- order(-ties, degree)[seq_len(sum(ties > 0L))]
    seen <- c(seen, last)
  }
  around <- setdiff(seen, seeds)
  list(nodes = utils::head(around, limit), found = length(around))
}

# The edges among some nodes, as positions in `nodes`.
edges_among <- function(graph, nodes) {
  from <- match(graph$from + 1L, nodes)
  to <- match(graph$to + 1L, nodes)
  inside <- !is.na(from) & !is.na(to)
  data.frame(from = from[inside], to = to[inside])
}

# A drawing of the proteins at positions `members`: its `nodes` in the unit
# square, and its `edges` as their rows.
module_layout <- function(network, members) {
  edges <- protein_edges(network, members)
  n <- length(members)
  at <- if (n) space_evenly(place_nodes(n, edges)) else complex()
  list(
    nodes = data.frame(
      id = network@nodes[members], x = (Re(at) + 1) / 2, y = (Im(at) + 1) / 2
    ),
    edges = edges
  )
}

# The edges among some proteins, as positions in `members`. Two proteins that
# share a complex are joined.
protein_edges <- function(network, members) {
  row <- replace(integer(length(network@nodes)), members, seq_along(members))
  own <- which(row[network@from] > 0L)
  from <- row[network@from[own]]
  to <- network@to[own]
  if (!is_bipartite(network)) {
    return(data.frame(from = from[row[to] > 0L], to = row[to][row[to] > 0L]))
  }
  holds <- matrix(0, length(members), length(unique(to)))
  holds[cbind(from, match(to, unique(to)))] <- 1
  shared <- tcrossprod(holds)
  pairs <- which(shared > 0 & upper.tri(shared), arr.ind = TRUE)
  data.frame(from = unname(pairs[, 1L]), to = unname(pairs[, 2L]))
}

# Floyd and Warshall's distances. Separate components lie just beyond the
# longest path.
path_lengths <- function(n, edges, span) {
  far <- matrix(Inf, n, n)
  far[cbind(c(edges$from, edges$to), c(edges$to, edges$from))] <- span
  diag(far) <- 0
  for (k in seq_len(n)) {
    far[] <- pmin.int(far, far[, k] + rep(far[k, ], each = n))
  }
  replace(far, is.infinite(far), max(far[is.finite(far)]) + 1)
}

# Points are complex numbers. These fill the unit disc evenly, from the middle.
sunflower <- function(n) {
  i <- seq_len(n) - 1L
  sqrt(i / max(i, 1L)) * exp(1i * pi * (3 - sqrt(5)) * i)
}

# Places `n` nodes by stress majorisation, so that distances on the page are
# close to those along edges of length `span`.
place_nodes <- function(n, edges, span = 1) {
  far <- path_lengths(n, edges, span)
  weight <- replace(far^-2, far == 0, 0)
  solver <- solve(diag(rowSums(weight), n) - weight + 1 / n)
  at <- sunflower(n)
  for (i in seq_len(80L)) {
    gap <- outer(at, at, "-")
    at <- drop(solver %*% rowSums(weight * far * gap / pmax(Mod(gap), 1e-9)))
  }
  at
}

# Gives each point a seat of its own in a sunflower, so that names have room.
# Two points swap seats as long as that brings them nearer to where they were.
space_evenly <- function(at) {
  seats <- sunflower(length(at))
  repeat {
    gain <- -Re(outer(at, at, "-") * Conj(outer(seats, seats, "-")))
    if (max(gain) < 1e-9) {
      return(seats)
    }
    pair <- c(arrayInd(which.max(gain), dim(gain)))
    seats[pair] <- seats[rev(pair)]
  }
}

on_page <- function(at) {
  data.frame(x = to_unit(Re(at)), y = to_unit(Im(at)))
}

edge_layer <- function(edges, nodes, mapping = NULL, ...) {
  ends <- data.frame(
    edges,
    x = nodes$x[edges$from], y = nodes$y[edges$from],
    xend = nodes$x[edges$to], yend = nodes$y[edges$to]
  )
  ggplot2::geom_segment(
    do.call(aes_of, c(list(xend = "xend", yend = "yend"), mapping)), ends, ...
  )
}

network_plot <- function(nodes) {
  new_plot(nodes, x = "x", y = "y") + without_axes() +
    ggplot2::coord_cartesian(c(-0.03, 1.03), c(-0.02, 1.02), clip = "off")
}
