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

# Points from -1 to 1 either way. A small, dense graph has no room for names
# between its edges, so it becomes a ring.
arrange_nodes <- function(n, edges, span = 1, ring = is_dense(n, edges)) {
  if (n < 3L) {
    return(ring_seats(seq_len(n)) * 1i * (n - 1))
  }
  at <- place_nodes(n, edges, span)
  # The longest axis is laid level.
  at <- at * exp(-0.5i * Arg(sum(at^2)))
  if (ring) ring_seats(Arg(at)) else spread_out(at)
}

is_dense <- function(n, edges) {
  n <= 36L && nrow(edges) >= min(2.5 * n, 0.7 * choose(n, 2L))
}

# Even places on the unit circle, in the order of some angles.
ring_seats <- function(angle) {
  turn <- (rank(unname(angle), ties.method = "first") - 0.5) / length(angle)
  exp(1i * pi * (2 * turn - 1))
}

# Pushes apart the points that are too close for a node and its name.
spread_out <- function(at) {
  room <- 1.75 / sqrt(length(at))
  # Points that coincide, or lie on one line, need a direction to part in.
  at <- at / max(Mod(at)) + 0.2 * room * sunflower(length(at))
  for (i in seq_len(40L)) {
    at <- complex(real = to_unit(Re(at)), imaginary = to_unit(Im(at)))
    at <- 2 * at - (1 + 1i)
    gap <- outer(at, at, "-")
    at <- at + 0.3 * rowSums(gap * pmax(room / (Mod(gap) + 1e-9) - 1, 0))
  }
  at / max(abs(c(Re(at), Im(at))))
}

# How many edges start at each protein. They lie in that order.
edges_from <- function(network) {
  tabulate(network@from, length(network@nodes))
}

# The edges among some proteins, as positions in `members`. Two proteins that
# share a complex are joined.
protein_edges <- function(network, members, starting = edges_from(network)) {
  row <- replace(integer(length(network@nodes)), members, seq_along(members))
  own <- items_of(starting, sort(members))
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

on_page <- function(at) {
  data.frame(x = to_unit(Re(at)), y = to_unit(Im(at)))
}

edge_ends <- function(edges, nodes) {
  data.frame(
    edges,
    x = nodes$x[edges$from], y = nodes$y[edges$from],
    xend = nodes$x[edges$to], yend = nodes$y[edges$to]
  )
}

edge_layer <- function(edges, nodes, mapping = NULL, ...) {
  ends <- edge_ends(edges, nodes)
  ggplot2::geom_segment(
    do.call(aes_of, c(list(xend = "xend", yend = "yend"), mapping)), ends, ...
  )
}

network_plot <- function(nodes, margin = c(0.03, 0.02)) {
  new_plot(nodes, x = "x", y = "y") + without_axes() + ggplot2::coord_cartesian(
    c(-margin[1L], 1 + margin[1L]), c(-margin[2L], 1 + margin[2L]),
    clip = "off"
  )
}
