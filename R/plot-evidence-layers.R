# The marks of plotEvidence(). The page is 1 wide. The partners lie between the
# heights 0 and 1, and the table hangs below them.

term_shapes <- c(21L, 24L, 22L, 23L, 25L, 21L, 22L)
term_inks <- c("blue", "orange", "green", "pink", "sky", "red", "black")

# `names` are those of the protein and then of the `drawn` partners.
draw_evidence <- function(shown, drawn, marks, n_partners, names) {
  table <- evidence_table(shown, n_partners)
  nodes <- seat_partners(drawn)
  nodes$label <- names[-1L]
  marks <- marks[marks$id %in% nodes$id, ]
  marks <- marks[order(match(marks$id, nodes$id), marks$term), ]
  owner <- match(marks$id, nodes$id)
  count <- tabulate(owner, nrow(nodes))
  step <- 0.022 * nodes$side
  marks$x <- nodes$x[owner] + step[owner] * (sequence(count) - 1L)
  marks$y <- nodes$y[owner]
  nodes$beside <- nodes$x + step * (pmax(count, 1L) - 0.2)
  keys <- data.frame(x = 0.008, y = table$y, term = seq_along(table$y))
  marks <- rbind(marks[names(keys)], keys)

  new_plot(nodes, x = "x", y = "y") + without_axes() +
    ggplot2::coord_cartesian(
      c(-0.01, 1), c(min(table$y) - 0.1, 1.02),
      expand = FALSE, clip = "off"
    ) +
    tie_layers(nodes) +
    ggplot2::geom_point(
      data = nodes[count == 0L, ], shape = 21L, size = 2.2, fill = "white",
      colour = "grey55"
    ) +
    ggplot2::geom_point(
      data = marks, shape = term_shapes[marks$term], size = 3,
      fill = unname(inks[term_inks[marks$term]]), colour = "grey20",
      stroke = 0.3
    ) +
    ggplot2::geom_text(
      aes_of(x = "beside", label = "label"),
      hjust = (1 - nodes$side) / 2, size = 3,
      colour = ifelse(count > 0L, "black", "grey45")
    ) +
    ggplot2::annotate("label",
      x = 0.5, y = 0.5, label = names[1L], fontface = "bold", size = 4,
      fill = "grey95", label.padding = ggplot2::unit(0.4, "lines")
    ) +
    table$layers +
    ggplot2::labs(
      title = paste("Evidence for the predicted terms of", names[1L]),
      caption = evidence_caption(shown, drawn, n_partners)
    )
}

# Partners run down the right and up the left of an oval, at even heights, so
# that their names cannot overlap.
seat_partners <- function(nodes) {
  n <- nrow(nodes)
  right <- seq_len(n) <= ceiling(n / 2)
  sizes <- c(sum(right), sum(!right))
  size <- rep(sizes, sizes)
  nodes$side <- 2 * right - 1
  height <- nodes$side * ((size + 1) / 2 - sequence(sizes)) / pmax(size, 5)
  nodes$y <- 0.5 + height
  nodes$x <- 0.5 + nodes$side * 0.255 * sqrt(1 - 3 * height^2)
  nodes
}

# Lines from the protein to its partners. They pass through a complex or a
# further source, whose name stands where they part.
tie_layers <- function(nodes) {
  nodes$via <- data.table::fcoalesce(nodes$source, nodes$complex)
  nodes$line <- ifelse(is.na(nodes$source), "solid", "22")
  group <- paste(nodes$side, nodes$via, nodes$line)
  middle <- function(x) as.double(stats::ave(x, group))
  routed <- !is.na(nodes$via)
  nodes$xend <- 0.5 + 0.14 * nodes$side * routed
  nodes$yend <- 0.5 + 0.8 * (middle(nodes$y) - 0.5) * routed
  forks <- nodes[routed & !duplicated(group), ]
  forks[c("x", "y")] <- list(rep(0.5, nrow(forks)))
  forks$label <- shorten(forks$via, 14L)
  lines <- rbind(nodes, forks)
  list(
    ggplot2::geom_segment(
      aes_of(xend = "xend", yend = "yend"), lines,
      linetype = as.character(lines$line), colour = "grey60", linewidth = 0.35
    ),
    ggplot2::geom_label(
      aes_of(x = "xend", y = "yend", label = "label"), forks,
      size = 2.4, fontface = "italic", colour = "grey30",
      label.padding = ggplot2::unit(0.12, "lines")
    )
  )
}

# The `layers` of the table, and the height `y` of each term's row.
evidence_table <- function(shown, n_partners) {
  columns <- evidence_columns(shown, n_partners)
  widths <- 3 + vapply(names(columns), function(name) {
    lines <- unlist(strsplit(columns[[name]], "\n", fixed = TRUE))
    max(1.25 * nchar(name, "width"), nchar(lines, "width"))
  }, 1)
  left <- 0.03 + 0.97 * (cumsum(widths) - widths) / sum(widths)
  y <- -0.12 - 0.14 * seq_len(nrow(shown))
  cells <- data.frame(
    x = rep(unname(left), each = length(y) + 1L), y = c(-0.12, y),
    label = unlist(Map(c, names(columns), columns), use.names = FALSE)
  )
  rules <- c(-0.07, -0.175, min(y) - 0.08)
  list(y = y, layers = list(
    ggplot2::geom_text(
      aes_of(label = "label"), cells,
      hjust = 0, size = min(3, 330 / sum(widths)), lineheight = 0.85,
      fontface = ifelse(cells$y > y[1L], "bold", "plain")
    ),
    ggplot2::annotate("segment",
      x = -0.01, xend = 1, y = rules, yend = rules, linewidth = 0.3
    )
  ))
}

# Columns of text, named by their headings.
evidence_columns <- function(shown, n_partners) {
  named <- function(name, id) {
    name <- as.character(shown[[name]] %||% shown[[id]])
    ifelse(name %in% c(NA, ""), as.character(shown[[id]]), name)
  }
  sources <- source_counts(shown)
  sources <- utils::head(sources[order(-vapply(sources, sum, 1))], 3L)
  names(sources) <- sprintf("In %s", shorten(names(sources), 12L))
  known <- ifelse(shown[["known"]] %in% TRUE, "(known) ", "")
  columns <- c(
    list(
      Term = two_lines(paste0(known, named("name", "term")), 38L),
      Score = formatC(shown[["score"]], 2L, format = "fg", flag = "#"),
      Partners = paste(big(shown[["support"]]), "of", big(n_partners))
    ),
    if (any(shown[["distant"]] > 0L)) list(Nearby = big(shown[["distant"]])),
    lapply(sources, big)
  )
  share <- shown[["own.share"]]
  if (!all(is.na(share))) {
    own <- sprintf("%.0f%%: %s", 100 * share, named("own.name", "own.term"))
    columns[["Own term"]] <- two_lines(replace(own, is.na(share), "-"), 34L)
  }
  setNames(columns, make.unique(names(columns)))
}

evidence_caption <- function(shown, drawn, n_partners) {
  sources <- length(source_counts(shown))
  left_out <- n_partners - sum(is.na(drawn$source))
  sentences(
    width = 105L,
    if (length(table_record(shown)[["partner.terms"]])) {
      "Partners are marked with the terms that they have."
    } else {
      "Only the closest three partners with each term are marked."
    },
    "Counts are of proteins with the term.",
    if (any(shown[["distant"]] > 0L)) "Nearby: close, but not partners.",
    if (!all(is.na(drawn$complex))) "Small boxes name shared complexes.",
    if (!all(is.na(drawn$source))) "Dashed: closest partners in a source.",
    if (!all(is.na(shown[["own.share"]]))) {
      "Own term: one that the protein has, with the share of its other carriers
       that have the predicted term."
    },
    not_drawn(left_out, "partner", "for lack of room"),
    not_drawn(sources - 3L, "source", "with less support")
  )
}
