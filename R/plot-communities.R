#' @rdname plotModule
#' @export
plotCommunities <- function(modules, network, annotations = NULL) {
  modules <- as_modules(modules)
  network <- as_network(network)
  members <- locate_members(modules, network@nodes, "network")
  drawn <- largest_distinct(modules, members$sizes)
  if (!length(drawn)) {
    return(empty_plot("No module has a protein in the network."))
  }
  links <- links_between(members, drawn, projectNetwork(network))
  at <- place_nodes(length(drawn), links, 2 - to_unit(log(links$edges)))
  nodes <- data.frame(
    module = module_labels(modules)[drawn], proteins = members$sizes[drawn],
    on_page(space_evenly(at))
  )
  # Long names do not fit in a node, so they go in the key.
  short <- all(nchar(nodes$module) <= 5L)
  nodes$label <- if (short) as.character(nodes$module) else seq_along(drawn)
  key <- if (!short) shorten(nodes$module, 25L)
  if (!is.null(annotations)) {
    terms <- labelModules(modules[drawn], network, annotations)
    nodes$share <- replace(terms$count, is.na(terms$count), 0) / nodes$proteins
    name <- data.table::fcoalesce(terms$name, terms$term, "(no label)")
    name <- shorten(name, 45L)
    key <- if (short) name else paste(key, name, sep = ", ")
  }
  network_plot(nodes) +
    edge_layer(links, nodes, list(linewidth = "edges"),
      colour = "grey40", alpha = 0.35
    ) +
    community_nodes(shaded = !is.null(annotations)) +
    ggplot2::geom_text(aes_of(label = "label"), size = 2.7) +
    ggplot2::scale_linewidth(
      name = "Edges", range = c(0.05, 3), limits = c(0, NA),
      breaks = whole_breaks
    ) +
    ggplot2::theme(
      legend.position = "bottom", legend.justification = "left",
      legend.key.width = ggplot2::unit(1, "lines"),
      legend.text = ggplot2::element_text(size = 7)
    ) +
    side_key(sprintf("%s: %s", nodes$label, key)) +
    ggplot2::labs(caption = sentences(not_drawn(
      length(members$sizes) - length(drawn), "module",
      "no larger than these, or mostly within one of them"
    )))
}

# A sweep's largest modules are near-copies of each other. Only the top of a
# long list is searched for distinct ones.
largest_distinct <- function(modules, sizes) {
  ranked <- utils::head(order(-sizes), min(sum(sizes > 0L), 2000L))
  distinct <- find_stand_ins(modules[ranked], 0.5) == seq_along(ranked)
  utils::head(ranked[distinct], most_drawn[["communities"]])
}

# For each two `drawn` modules, the `edges` that join a protein of only the one
# to a protein of only the other.
links_between <- function(members, drawn, network) {
  sets <- lapply(drawn, member_items, members = members)
  from <- c(network@from, network@to)
  to <- c(network@to, network@from)
  inside <- lapply(sets, function(set) seq_along(network@nodes) %in% set)
  counts <- vapply(inside, function(own) {
    leaving <- which(own[from] & !own[to])
    vapply(inside, function(other) {
      sum(other[to[leaving]] & !other[from[leaving]])
    }, 1L)
  }, integer(length(drawn)))
  counts <- as.matrix(counts)
  linked <- which(counts > 0L & upper.tri(counts), arr.ind = TRUE)
  data.frame(from = linked[, 1L], to = linked[, 2L], edges = counts[linked])
}

community_nodes <- function(shaded) {
  points <- if (shaded) {
    ggplot2::geom_point(aes_of(size = "proteins", fill = "share"), shape = 21L)
  } else {
    ggplot2::geom_point(aes_of(size = "proteins"), shape = 21L, fill = "white")
  }
  list(
    points,
    ggplot2::scale_size_area(
      name = "Proteins", max_size = 11, limits = c(0, NA), breaks = whole_breaks
    ),
    ggplot2::scale_fill_gradient(
      name = "Share with\nthe term", low = "white", high = inks[["sky"]],
      limits = c(0, 1), breaks = c(0, 0.5, 1)
    )
  )
}

whole_breaks <- function(limits) {
  unique(pmax(round(signif(limits[2L] * c(0.15, 0.65), 1L)), 1))
}

# Lines of text beside a drawing. As an axis, they get the width they need.
side_key <- function(lines) {
  if (length(lines)) {
    list(
      ggplot2::scale_y_continuous(
        position = "right", labels = lines,
        breaks = 1 - (seq_along(lines) - 1) / (most_drawn[["communities"]] - 1)
      ),
      ggplot2::theme(axis.text.y = ggplot2::element_text(size = 7.5))
    )
  }
}
