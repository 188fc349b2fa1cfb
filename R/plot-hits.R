#' Draw how the hits connect
#'
#' Draws the hits and linkers of [connectHits()], coloured by fold change if the
#' genes had one. Edges between two linkers are left out.
#'
#' If there are more than `most` proteins, it draws the best linkers, up to a
#' fifth of that number, and the strongest hits that have an edge to another
#' protein in the picture. The strongest have the largest fold changes, or else
#' the most hits among their partners beyond what chance would give.
#'
#' @param result The table from [connectHits()], or some of its rows.
#' @param network The network that [connectHits()] was given.
#' @inheritParams plotModule
#' @param most One whole number from 2 to 200: the most proteins to draw. More
#'   than the default need a figure wider than seven inches.
#'
#' @inherit plotVerdicts return
#' @family plots
#'
#' @examples
#' net <- exampleNetwork()
#' edges <- edgeTable(net)
#' genes <- edges$to[edges$from == names(which.max(table(edges$from)))]
#' plotHits(connectHits(net, head(genes, 15)), net)
#' @export
plotHits <- function(result, network, labels = NULL, most = 70L) {
  if (!is_connected_hits(result)) {
    fail_argument(result, "the table from connectHits()", "result")
  }
  most <- check_count(most, min = 2L, max = most_drawn[["members"]])
  if (!nrow(result)) {
    return(empty_plot("There are no hits."))
  }
  network <- as_network(network)
  labels <- as_labels(labels, network@nodes, network, result)
  network <- projectNetwork(subNetwork(network, result))
  rows <- columns_by_node(result, network)
  linker <- rows$role == "linker"
  network <- keep_edges(network, !(linker[network@from] & linker[network@to]))
  shown <- shown_hits(rows, network, most)
  drawing <- list(edges = protein_edges(network, shown), nodes = data.frame(
    id = network@nodes[shown], role = ifelse(linker[shown], "Linker", "Hit"),
    value = as.double(rows[["value"]])[shown],
    label = shorten(shown_ids(network@nodes[shown], labels), 20L),
    module_positions(network, shown, room = 0.9)
  ))
  record <- if (is(result, "DataFrame")) metadata(result)
  heading <- if (length(rows[["value"]])) {
    record$parameters$value %||% "Fold change"
  }
  draw_hits(drawing, heading) + ggplot2::labs(
    subtitle = if (length(record$edges)) {
      edges_sentence(record$edges, length(record$genes))
    },
    caption = sentences(
      if (anyNA(rows[["value"]][shown])) "Grey proteins have no value.",
      hits_left_out(linker, network, shown, nrow(result))
    )
  )
}

# The ascending positions of up to `most` of the `network`'s proteins, whose
# `rows` are those of connectHits(). Linkers and then hits are taken best first,
# and each is shown once it has a partner among those taken.
shown_hits <- function(rows, network, most) {
  n <- length(network@nodes)
  if (n <= most) {
    return(seq_len(n))
  }
  linker <- rows$role == "linker"
  excess <- (rows$count - (rows$expected %||% 0)) /
    sqrt(1 + (rows$expected %||% 0))
  size <- abs(rows[["value"]] %||% numeric(n))
  ranked <- order(!linker, rows$p.value %||% numeric(n), -size, -excess)
  spare <- linker[ranked] & seq_len(n) > max(most %/% 5L, most - sum(!linker))
  place <- match(seq_len(n), ranked[!spare])
  ends <- c(network@from, network@to)
  entry <- rep(pmax(place[network@from], place[network@to]), 2L)
  joined <- unique(ends[order(entry, place[ends], na.last = NA)])
  if (!length(joined)) {
    return(sort(ranked[seq_len(most)]))
  }
  # The limit may part the last protein from its partner.
  taken <- sort(utils::head(joined, most))
  taken[sort(unique(unlist(protein_edges(network, taken))))]
}

# `heading` names the nodes' values, if they have any.
draw_hits <- function(drawing, heading) {
  nodes <- drawing$nodes
  drawing$edges$inner <- rep(TRUE, nrow(drawing$edges))
  edges <- drawing$edges
  size <- min(max(30 / sqrt(nrow(nodes)), 2.6), 6)
  text <- min(max(6 / nrow(nodes)^0.2, 2.1), 3.5)
  linking <- nodes$role[edges$from] != nodes$role[edges$to]
  faint <- max(nrow(edges) / 60, 1)^-0.4
  looks <- data.frame(
    role = c("Hit", "Linker"), shape = c(21L, 23L),
    fill = if (is.null(heading)) c(inks[["orange"]], "grey80") else "white"
  )
  looks <- looks[looks$role %in% nodes$role, ]
  points <- function(...) {
    ggplot2::geom_point(..., size = size, stroke = 0.4, colour = "grey20")
  }
  network_plot(nodes, c(max(nchar(nodes$label), 7L) * text / 350, 0.04)) +
    edge_layer(edges[linking, ], nodes,
      colour = "grey65", linewidth = 0.25, alpha = faint
    ) +
    edge_layer(edges[!linking, ], nodes,
      colour = "grey30", linewidth = 0.4, alpha = faint
    ) +
    (if (is.null(heading)) {
      points(
        aes_of(shape = "role"),
        fill = looks$fill[match(nodes$role, looks$role)]
      )
    } else {
      list(
        points(aes_of(shape = "role", fill = "value")),
        fill_scale(nodes$value, TRUE, heading)
      )
    }) +
    ggplot2::scale_shape_manual(
      name = NULL, values = looks$shape, limits = looks$role,
      guide = if (nrow(looks) > 1L) {
        ggplot2::guide_legend(
          order = 2L, override.aes = list(fill = looks$fill, size = 4)
        )
      } else {
        "none"
      }
    ) +
    name_layer(name_places(drawing, size, text, 0.8), size, text) +
    ggplot2::theme(legend.key.width = ggplot2::unit(1.2, "lines"))
}

# `given` is the number of rows that were to be drawn.
hits_left_out <- function(linker, network, shown, given) {
  hidden <- !seq_along(linker) %in% shown
  lone <- hidden & !linker & protein_degrees(network) == 0L
  counted <- function(which, what, why) {
    if (any(which)) paste0(count_of(sum(which), what), why)
  }
  parts <- c(
    counted(lone, "hit", " without an edge to a hit or linker"),
    counted(hidden & !linker & !lone, "hit", " whose edges rank lower"),
    counted(hidden & linker, "linker", " ranked lower"),
    counted(seq_len(given) > length(linker), "protein", " not in the network"),
    if (sum(linker[shown]) > 1L) "edges between linkers"
  )
  if (length(parts)) paste0("Not drawn: ", paste(parts, collapse = "; "), ".")
}
