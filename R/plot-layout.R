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
  spans <- pair_matrix(n, edges, span)
  at <- 2 * place_nodes(spans, 0.85) - (1 + 1i)
  if (ring) ring_seats(Arg(at - mean(at))) else at
}

is_dense <- function(n, edges) {
  n <= 36L && nrow(edges) >= min(2.5 * n, 0.7 * choose(n, 2L))
}

# Even places on the unit circle, in the order of some angles.
ring_seats <- function(angle) {
  turn <- (rank(unname(angle), ties.method = "first") - 0.5) / length(angle)
  exp(1i * pi * (2 * turn - 1))
}

# How many edges start at each protein. They lie in that order.
edges_from <- function(network) {
  tabulate(network@from, length(network@nodes))
}

# A symmetric matrix with a value for each edge, and 0 elsewhere.
pair_matrix <- function(n, edges, value) {
  pairs <- matrix(0, n, n)
  pairs[cbind(c(edges$from, edges$to), c(edges$to, edges$from))] <- value
  pairs
}

# The edges among some proteins, as positions in `members`, and their weights.
# Two proteins that share complexes are joined, most strongly by small ones.
weighted_edges <- function(network, members, starting) {
  own <- items_of(starting, sort(members))
  from <- match(network@from[own], members)
  to <- network@to[own]
  if (!is_bipartite(network)) {
    to <- match(to, members)
    edges <- list(from = from, to = to, weight = network@weight[own])
    return(lapply(edges, `[`, !is.na(to)))
  }
  holds <- matrix(0, length(members), length(unique(to)))
  holds[cbind(from, match(to, unique(to)))] <- 1
  shared <- holds %*% (t(holds) / colSums(holds))
  pairs <- unname(which(shared > 0 & upper.tri(shared), arr.ind = TRUE))
  list(from = pairs[, 1L], to = pairs[, 2L], weight = signif(shared[pairs]))
}

protein_edges <- function(network, members, starting = edges_from(network)) {
  list2DF(weighted_edges(network, members, starting)[c("from", "to")])
}

# For each pair of proteins that is joined, how alike their partners are, up to
# 1: Tanimoto's coefficient. Weights count by rank, since each source has its
# own scale.
edge_likeness <- function(network, members, starting = edges_from(network)) {
  edges <- weighted_edges(network, members, starting)
  weight <- edges$weight
  strength <- findInterval(weight, sort.int(weight)) / length(weight)
  ties <- pair_matrix(length(members), edges, strength^2)
  shared <- crossprod(ties + diag(length(members)))
  own <- diag(shared)
  (ties > 0) * shared / (own + rep(own, each = length(own)) - shared)
}

# The one layout of a module: `x` and `y` from 0 to 1 for the proteins at the
# ascending positions `members`. Edges between proteins with like partners are
# short, so that subcomplexes stand apart even where nearly all pairs are
# joined. For many modules, give `starting`.
module_positions <- function(network, members, starting = edges_from(network),
                             room = 0.7) {
  likeness <- edge_likeness(network, members, starting)
  spans <- (likeness > 0) * (1.1 - likeness / max(likeness, 1e-300))
  at <- place_nodes(spans, room)
  list2DF(list(x = Re(at), y = Im(at)))
}

# Points in the unit square, as complex numbers, for a matrix of edges' lengths.
# At a `room` of 1 they are about as far apart as on an even grid.
place_nodes <- function(spans, room) {
  n <- nrow(spans)
  if (n < 3L) {
    return(complex(real = to_unit(seq_len(n)), imaginary = rep(0.5, n)))
  }
  args <- list(n = n, span = spans, room = room / sqrt(n))
  at <- run_core(C_layout, args, new_control())
  complex(real = at[seq_len(n)], imaginary = at[-seq_len(n)])
}

# Adds to some points from -1 to 1 one near each `wanted` place, clear of the
# others.
with_free_places <- function(at, wanted) {
  room <- 1.2 / sqrt(length(at) + length(wanted))
  steps <- seq(-1, 1, length.out = 41L)
  grid <- c(outer(steps, 1i * steps, "+"))
  clear <- Reduce(function(gap, z) pmin(gap, Mod(grid - z)), at, room)
  for (place in wanted) {
    best <- grid[which.min(Mod(grid - place) - 20 * clear)]
    clear <- pmin(clear, Mod(grid - best))
    at <- c(at, best)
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
