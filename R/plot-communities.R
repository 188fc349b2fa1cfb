#' Draw the network between modules
#'
#' Each module is a node, as in figure 5 of Lee and Lee (2013). A node's size
#' shows its proteins, and a grey line's width the edges between two modules,
#' leaving aside proteins that they share. A dashed line joins two that share a
#' fifth or more of the smaller one. In a [ComplexNetwork], an edge joins two
#' proteins that share a complex.
#'
#' Up to 25 modules are drawn. If there are more, these are the first of a table
#' or of a set with scores, and otherwise the largest. A module that mostly
#' overlaps an earlier one is passed over. If some rows of a longer table are
#' `significant` or `accepted`, only they are drawn.
#'
#' The key gives each module's label, from the table as in [plotModule()], or
#' from [labelModules()] if there are `annotations`. A node's shade is the share
#' of its proteins that are hits, for the table of [testModules()], or else that
#' have the term.
#'
#' @inheritParams plotModule
#' @param annotations A [FunctionAnnotations], or `NULL`.
#'
#' @inherit plotVerdicts return
#' @references Lee J, Lee J (2013). *PLoS ONE* 8, e60372.
#' @family plots
#'
#' @examples
#' net <- exampleNetwork()
#' plotCommunities(findModules(net, ModularityParam()), net)
#' @export
plotCommunities <- function(modules, network, annotations = NULL) {
  set <- as_modules(modules)
  network <- as_network(network)
  members <- locate_members(set, network@nodes, "network")
  drawn <- leading_modules(modules, set, members$sizes)
  if (!length(drawn)) {
    return(empty_plot("No module has a protein in the network."))
  }
  about <- about_modules(modules, set, drawn, network)
  links <- links_between(members, drawn, projectNetwork(network))
  overlaps <- overlaps_between(members, drawn)
  at <- arrange_nodes(
    length(drawn), rbind(links[c("from", "to")], overlaps),
    c(2 - to_unit(log(links$edges)), rep(0.7, nrow(overlaps))),
    ring = FALSE
  )
  nodes <- data.frame(
    module = module_labels(set)[drawn], proteins = members$sizes[drawn],
    on_page(at)
  )
  # Longer ids do not fit in a node, so they go in the key.
  short <- all(nchar(about$id) <= 2L)
  nodes$label <- if (short) about$id else seq_along(drawn)
  shade <- NULL
  if (!is.null(annotations)) {
    terms <- labelModules(set[drawn], network, annotations)
    about$label <- data.table::fcoalesce(terms$name, terms$term)
    nodes$share <- replace(terms$count, is.na(terms$count), 0) / nodes$proteins
    shade <- "Share with\nthe term"
  }
  if (about$tested) {
    nodes$share <- about$hits$sizes / nodes$proteins
    shade <- "Share of\nhits"
  }
  network_plot(nodes, c(0.04, 0.02)) +
    edge_layer(links, nodes, list(linewidth = "edges"),
      colour = "grey45", alpha = 0.3
    ) +
    edge_layer(overlaps, nodes, colour = inks[["red"]], linetype = "22") +
    community_nodes(shade) +
    side_key(nodes$label, key_texts(about, short)) +
    ggplot2::labs(caption = sentences(
      if (nrow(overlaps)) "Dashed lines join modules that overlap.",
      not_drawn(
        length(set) - length(drawn), "module",
        "ranked lower, much like one of these, or outside the network"
      )
    ))
}

# The positions in `set` of the modules to draw. `x` is what it was made from.
leading_modules <- function(x, set, sizes) {
  ranked <- order(-sizes)
  if (has_modules(x) || "score" %in% names(module_columns(set))) {
    ranked <- seq_along(sizes)
  }
  ranked <- ranked[sizes[ranked] > 0L]
  if (length(ranked) <= most_drawn[["communities"]]) {
    return(ranked)
  }
  if (has_modules(x)) {
    x <- module_table(x, "modules")
    passed <- x[["accepted"]] %||% x[["significant"]] %||% NA
    passed <- passed[table_rows(x, set)] %in% TRUE
    ranked <- if (any(passed[ranked])) ranked[passed[ranked]] else ranked
  }
  # Only the top of a long list is searched for distinct modules.
  ranked <- utils::head(ranked, 2000L)
  distinct <- find_stand_ins(set[ranked], 0.5) == seq_along(ranked)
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

overlaps_between <- function(members, drawn) {
  sizes <- members$sizes[drawn]
  shared <- crossprod(table(member_items(members, drawn), owners(sizes)))
  much <- 5 * shared >= outer(sizes, sizes, pmin)
  pairs <- unname(which(much & upper.tri(much), arr.ind = TRUE))
  data.frame(from = pairs[, 1L], to = pairs[, 2L])
}

# The smallest node holds two digits. `shade` is its legend's title, or NULL.
community_nodes <- function(shade) {
  points <- if (is.null(shade)) {
    ggplot2::geom_point(aes_of(size = "proteins"), shape = 21L, fill = "white")
  } else {
    ggplot2::geom_point(aes_of(size = "proteins", fill = "share"), shape = 21L)
  }
  list(
    points,
    ggplot2::geom_text(aes_of(label = "label"), size = 2.6),
    ggplot2::scale_size(
      name = "Proteins", range = c(5.5, 11), breaks = whole_breaks,
      guide = ggplot2::guide_legend(order = 1L)
    ),
    ggplot2::scale_fill_gradient(
      name = shade, low = "white", high = inks[["sky"]],
      limits = c(0, 1), breaks = c(0, 0.5, 1)
    ),
    ggplot2::scale_linewidth(
      name = "Edges", range = c(0.1, 2.5), limits = c(0, NA),
      breaks = whole_breaks, guide = ggplot2::guide_legend(order = 2L)
    ),
    ggplot2::theme(
      legend.position = "bottom", legend.justification = "left",
      legend.box.just = "bottom",
      legend.key.width = ggplot2::unit(0.8, "lines"),
      legend.title = ggplot2::element_text(size = 9),
      legend.text = ggplot2::element_text(size = 7)
    )
  )
}

whole_breaks <- function(limits) {
  unique(pmax(round(limits), 1))
}

# A label stands for an id that the package made. `short` ids are in the nodes.
key_texts <- function(about, short) {
  named <- !is.na(about$label)
  if (short) {
    return(if (any(named)) replace(about$label, !named, "(no label)"))
  }
  own <- ifelse(grepl(made_id, about$id), "", paste0(about$id, ": "))
  ifelse(named, paste0(own, about$label), about$id)
}

# Wrapped texts beside a drawing. As an axis, they get the width they need.
side_key <- function(marks, texts) {
  if (length(texts)) {
    lines <- lapply(shorten(texts, 200L), strwrap, width = 48L)
    # Two spaces are as wide as a digit.
    marks <- paste0(strrep("  ", 2L - nchar(marks)), marks)
    margin <- replace(
      rep("    ", sum(lengths(lines))),
      cumsum(lengths(lines)) - lengths(lines) + 1L, marks
    )
    down <- (seq_along(margin) - 1) / max(length(margin) - 1, 24)
    list(
      ggplot2::scale_y_continuous(
        position = "right", breaks = 1.04 - 1.08 * down,
        labels = paste(margin, unlist(lines), sep = "  ")
      ),
      ggplot2::theme(axis.text.y = ggplot2::element_text(
        size = if (length(margin) > 32L) 6.5 else 7.5, colour = "grey15"
      ))
    )
  }
}
