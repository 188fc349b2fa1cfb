# The marks of plotModule()'s panels.

# How each kind of node looks. `fill` is for a plot without values.
node_roles <- data.frame(
  row.names = c("Hit", "Member", "Complex", "Neighbour"),
  shape = c(21L, 21L, 22L, 21L), size = c(1, 1, 0.55, 0.5),
  stroke = c(1.3, 0.35, 0.35, 0.3),
  colour = c("black", "grey35", "grey35", "grey55"),
  fill = c("#E69F00", "#56B4E9", "grey35", "white")
)

draw_panels <- function(drawings, shaded) {
  panels <- function(part) {
    do.call(rbind, lapply(seq_along(drawings), function(i) {
      rows <- part(drawings[[i]])
      rows$panel <- factor(rep(i, nrow(rows)), seq_along(drawings))
      rows
    }))
  }
  nodes <- panels(function(x) x$nodes)
  columns <- panel_columns(length(drawings))
  crowd <- max(table(nodes$panel[nodes$role != "Neighbour"])) * columns^1.5
  size <- min(max(28 / sqrt(crowd), 2.6), 6.5)
  # Among its neighbours, a module has less of the page.
  size <- size * if ("Neighbour" %in% nodes$role) 0.8 else 1
  text <- min(max(5.6 / crowd^0.2, 2.1), 3.5)
  edges <- panels(function(x) edge_ends(x$edges, x$nodes))
  # Edges thin and fade as they crowd, and most of all those that say least.
  inner <- edges[edges$inner, ]
  busy <- pmax(tabulate(inner$panel)[inner$panel] * columns / 30, 1)
  segments <- function(rows, ...) {
    ggplot2::geom_segment(aes_of(xend = "xend", yend = "yend"), rows, ...)
  }
  places <- panels(function(x) name_places(x, size, text, columns))
  # Long names need room beside the outermost nodes.
  longest <- max(nchar(nodes$label), 7L)^1.3 * text / 290
  network_plot(nodes, c(longest, 0.05) * columns^0.8) +
    segments(edges[!edges$inner, ],
      colour = "grey80", alpha = 0.5 / columns, linewidth = 0.15
    ) +
    segments(inner,
      colour = "grey50", alpha = busy^(0.5 * inner$emphasis - 0.65),
      linewidth = 0.15 + 0.15 * inner$emphasis + 0.2 / busy
    ) +
    node_layers(nodes, size, shaded) +
    name_layer(places, size, text) +
    ggplot2::theme(legend.key.width = ggplot2::unit(1.2, "lines"))
}

node_layers <- function(nodes, size, shaded) {
  looks <- node_roles[rownames(node_roles) %in% nodes$role, ]
  key <- replace(looks, "size", list(4 * looks$size))
  looks$size <- size * looks$size
  looks$stroke <- looks$stroke * min(size / 4.5, 1)
  if (shaded) {
    key$fill[rownames(key) != "Complex"] <- "white"
  }
  points <- function(rows, ...) {
    look <- looks[rows$role, ]
    ggplot2::geom_point(
      data = rows, ...,
      size = look$size, stroke = look$stroke, colour = look$colour
    )
  }
  plain <- nodes[!shaded | nodes$role == "Complex", ]
  lacking <- nodes[shaded & is.na(nodes$value) & nodes$role != "Complex", ]
  mapped <- c(list(shape = "role"), if (shaded) list(fill = "value"))
  roles <- c(rownames(looks), if (nrow(lacking)) "No value")
  key <- rbind(key, if (nrow(lacking)) list(4L, 2, 0.5, "grey30", NA))
  list(
    if (shaded) {
      points(
        nodes[nodes$role != "Complex", ], aes_of(fill = "value"),
        shape = 21L, show.legend = FALSE
      )
    },
    points(plain,
      shape = looks[plain$role, "shape"], fill = looks[plain$role, "fill"]
    ),
    ggplot2::geom_point(
      data = lacking, shape = 4L, colour = "grey30",
      size = 0.5 * looks[lacking$role, "size"]
    ),
    # The legends come from this unseen layer, whose look does not vary by row.
    ggplot2::geom_point(do.call(aes_of, mapped), alpha = 0),
    ggplot2::scale_shape_manual(
      name = NULL, values = key$shape, limits = roles,
      guide = if (length(roles) > 1L) {
        ggplot2::guide_legend(order = 2L, override.aes = c(key, alpha = 1))
      } else {
        "none"
      }
    )
  )
}

# Whether a scale diverges depends on `all` the proteins' values, so that a
# module that only rises has the colours of one that also falls. `given` is the
# expression for the user's `values`.
value_scale <- function(nodes, all, values, given) {
  title <- values_heading(values) %||%
    if (is.name(given)) as.character(given) else "Value"
  signed <- length(values@contrasts[[1L]]$effect) > 0L ||
    has_signs(all) && has_signs(-all)
  fill_scale(nodes$value, signed, title)
}

fill_scale <- function(values, signed, title) {
  shown <- values[is.finite(values)]
  limits <- if (signed) c(-shown, shown) else shown
  if (length(unique(limits)) < 2L) {
    limits <- if (signed) c(-1, 1) else c(0, 1, shown)
  }
  colours <- if (signed) {
    c("#2166AC", "#92C5DE", "white", "#F4A582", "#B2182B")
  } else {
    grDevices::hcl.colors(7L, "YlGnBu", rev = TRUE)[-7L]
  }
  list(
    ggplot2::scale_fill_gradientn(
      colours = colours, limits = range(limits), na.value = "grey80",
      oob = function(x, range) pmin(pmax(x, range[1L]), range[2L]),
      guide = ggplot2::guide_colourbar(order = 1L, frame.colour = "grey35")
    ),
    ggplot2::labs(fill = title)
  )
}

# Each node's name, or "" if the panel has no room for it. `p` has the nodes'
# p-values, or NA.
node_names <- function(nodes, edges, labels, panels, p) {
  room <- most_drawn[["labelled"]] / sqrt(panels)
  hit <- nodes$role == "Hit"
  member <- hit | nodes$role == "Member"
  if (sum(member) > room) {
    room <- room / 2
  }
  place <- function(x) rank(replace(x, !member, NA), "keep", "first")
  strength <- pmin(place(-abs(nodes$value)), place(p), na.rm = TRUE)
  degree <- tabulate(unlist(edges[edges$inner, c("from", "to")]), nrow(nodes))
  # Hubs get a third of the names that the hits leave.
  turn <- pmin(strength, 2L * place(-degree), na.rm = TRUE)
  turn[hit] <- strength[hit]
  ranked <- order(!member, !strength %in% 1L, !hit, turn)
  # A hit without a value may be the strongest.
  named <- member & order(ranked) <= room | hit & is.na(strength) |
    nodes$role == "Neighbour"
  complex <- nodes$role == "Complex"
  named <- named | (complex & sum(complex) * panels <= 8L)
  names <- replace(shown_ids(nodes$id, labels), complex, nodes$id[complex])
  replace(shorten(names, 20L), !named, "")
}

# ggrepel sees only points. So each name starts on the side of its node where it
# hides least, as judged for a figure five inches wide, and ggrepel settles what
# overlaps remain at the size that is drawn.
name_places <- function(drawing, size, text, columns) {
  nodes <- drawing$nodes
  at <- complex(real = nodes$x, imaginary = nodes$y)
  edges <- drawing$edges[drawing$edges$inner, ]
  step <- at[edges$to] - at[edges$from]
  count <- ceiling(Mod(step) / 0.012)
  edge <- owners(count)
  lines <- at[edges$from[edge]] + step[edge] * sequence(count) / count[edge]
  mm <- columns / 95
  radius <- (0.4 * size + 0.5) * mm
  sides <- exp(2i * pi * (seq_len(16L) + 3L) / 16L)
  taken <- reach <- complex()
  start <- at
  for (i in which(nzchar(nodes$label))) {
    half <- text * mm * (0.36 * nchar(nodes$label[i]) + 0.5i)
    # From the name's middle to its border, towards the node.
    border <- pmin(Re(half) / abs(Re(sides)), Im(half) / abs(Im(sides)))
    tried <- at[i] + sides * (1.3 * radius + border)
    hidden <- function(points, around) {
      gap <- outer(points, tried, "-")
      box <- half + around
      colSums(abs(Re(gap)) < Re(box) & abs(Im(gap)) < Im(box))
    }
    near <- lines[Mod(lines - at[i]) < 2 * (Mod(half) + radius)]
    outward <- Re(sides * Conj(at[i] - (0.5 + 0.5i)))
    if (nodes$role[i] == "Neighbour") {
      outward <- 20 * outward
    }
    cost <- hidden(near, 0) - outward + 40 * hidden(taken, reach) +
      40 * hidden(at[-i], radius * (1 + 1i))
    start[i] <- tried[which.min(cost)]
    taken <- c(taken, start[i])
    reach <- c(reach, half)
  }
  data.frame(nodes, dx = Re(start - at), dy = Im(start - at))
}

name_layer <- function(places, size, text) {
  faces <- c(Hit = "bold", Member = "plain", Complex = "italic")
  places$face <- data.table::fcoalesce(unname(faces[places$role]), "plain")
  outside <- places$role == "Neighbour"
  ggrepel::geom_text_repel(
    aes_of(label = "label", fontface = "face"), places,
    nudge_x = places$dx, nudge_y = places$dy, point.size = size,
    size = text * ifelse(outside, 0.85, 1),
    colour = ifelse(outside, "grey35", "black"),
    box.padding = 0.06, point.padding = 0.1, force = 0.5, force_pull = 2,
    bg.colour = "white", bg.r = 0.12,
    segment.size = 0.2, min.segment.length = 0.4,
    # Without a limit of time, the same figure always comes out the same.
    max.overlaps = Inf, max.time = Inf, max.iter = 2000L, seed = 1L
  )
}
