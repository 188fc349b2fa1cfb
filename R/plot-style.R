# What all the plots share. ggplot2 is called by name, so that workers and
# sessions that draw nothing do not wait for it to load.

# Okabe and Ito's colours. Shape or line type always repeats what they say.
inks <- c(
  red = "#D55E00", blue = "#0072B2", black = "#000000", green = "#009E73",
  pink = "#CC79A7", orange = "#E69F00", sky = "#56B4E9", grey = "#999999"
)

# A row for each level of outcomes().
outcome_styles <- data.frame(
  row.names = c(
    "both", "commwalker", "significant only", "rejected as chance",
    "homogeneity", "neither"
  ),
  name = c(
    "Accepted: both", "Accepted: CommWalker only", "Significant only",
    "Rejected as chance", "Rejected: homogeneity only", "Rejected: neither"
  ),
  ink = unname(inks[c("orange", "blue", "green", "pink", "black", "grey")]),
  shape = c(16L, 17L, 18L, 1L, 15L, 4L),
  line = c("solid", "42", "2262", "82", "12", "4212")
)

outcome_names <- function(outcome) {
  outcome_styles$name[match(outcome, rownames(outcome_styles))]
}

# aes() from the names of columns, as in aes_of(x = "focus").
aes_of <- function(...) {
  ggplot2::aes(!!!rlang::data_syms(list(...)))
}

plot_theme <- function() {
  left <- function(...) ggplot2::element_text(hjust = 0, ...)
  ggplot2::theme_bw(base_size = 11) + ggplot2::theme(
    panel.grid.minor = ggplot2::element_blank(),
    panel.grid.major = ggplot2::element_line(colour = "grey94"),
    strip.background = ggplot2::element_blank(),
    strip.text = left(face = "bold"),
    legend.key.width = ggplot2::unit(2, "lines"),
    plot.title.position = "plot", plot.caption.position = "plot",
    plot.caption = left(colour = "grey30")
  )
}

without_axes <- function() {
  blank <- ggplot2::element_blank()
  ggplot2::theme(
    axis.text.x = blank, axis.text.y = blank, axis.ticks = blank,
    axis.title = blank, panel.grid.major = blank, panel.border = blank
  )
}

new_plot <- function(data = NULL, ...) {
  ggplot2::ggplot(data, aes_of(...)) + plot_theme()
}

empty_plot <- function(reason) {
  new_plot() + without_axes() + ggplot2::annotate(
    "text",
    x = 0, y = 0, label = sentences(reason, width = 45L), colour = "grey30"
  )
}

# Wrapped to fit a figure six inches wide. NULL if there is nothing to say.
sentences <- function(..., width = 90L) {
  if (length(c(...))) {
    paste(strwrap(paste(c(...), collapse = " "), width), collapse = "\n")
  }
}

not_drawn <- function(n, what, why) {
  if (n > 0L) sprintf("Not drawn: %s %s.", count_of(n, what), why)
}

rounded <- function(x) {
  as.character(signif(x, 3L))
}

one_line <- function(text) {
  gsub("[[:cntrl:]]", " ", text)
}

shorten <- function(text, width = 30L) {
  text <- one_line(text)
  long <- which(nchar(text) > width)
  replace(text, long, paste0(substr(text[long], 1L, width - 3L), "..."))
}

# Shortened in the middle, since terms often differ only in their last words.
abridge <- function(text, width) {
  text <- one_line(text)
  end <- (width - 3L) %/% 2L
  ifelse(nchar(text) > width, paste0(
    substr(text, 1L, width - 3L - end), "...",
    substring(text, nchar(text) - end + 1L)
  ), text)
}

two_lines <- function(text, width, cut = shorten) {
  vapply(strwrap(text, width, simplify = FALSE), function(lines) {
    rest <- if (length(lines) > 1L) paste(lines[-1L], collapse = " ")
    paste(cut(c(lines[1L], rest), width), collapse = "\n")
  }, "")
}

# One legend for the colour, shape and line type of some series.
series_scales <- function(name, levels, labels = levels, colours = inks,
                          shapes = c(16L, 17L, 15L, 18L, 1L, 2L, 0L),
                          lines = c("solid", "42", "12", "4212", "82")) {
  scale <- function(make, values) {
    make(
      name = name, values = rep_len(unname(values), length(levels)),
      limits = levels, labels = labels
    )
  }
  list(
    scale(ggplot2::scale_colour_manual, colours),
    scale(ggplot2::scale_shape_manual, shapes),
    scale(ggplot2::scale_linetype_manual, lines)
  )
}

# `counts` is named by the levels of outcomes().
verdict_scales <- function(counts) {
  style <- outcome_styles[names(counts), ]
  series_scales(
    "Decision: verdict", names(counts),
    sprintf("%s (%s)", style$name, big(counts)), style$ink, style$shape,
    style$line
  )
}

# Lines through the groups that have two points or more. ggplot2 complains of
# the others.
series_lines <- function(data, group, ...) {
  joined <- data[group %in% group[duplicated(group)], , drop = FALSE]
  if (nrow(joined)) ggplot2::geom_path(data = joined, ...)
}

# Points shrink and fade as they crowd.
crowd_points <- function(n, ...) {
  crowding <- min(max(log10(n) - 1.5, 0) / 2.5, 1)
  ggplot2::geom_point(
    size = 2.4 - 1.5 * crowding, alpha = 1 - 0.55 * crowding, ...
  )
}

# The points of a curve that can be told apart: its ends, and the first in each
# cell of a fine grid.
visible_points <- function(x, y, cells = 1000) {
  cell <- function(z) round(cells * to_unit(z))
  first <- !duplicated(cell(x) * (cells + 1) + cell(y))
  which(first | seq_along(x) == length(x))
}

to_unit <- function(x) {
  span <- if (length(x)) max(x) - min(x) else 0
  if (span > 1e-12) (x - min(x)) / span else rep(0.5, length(x))
}

# The position of `module` among the `labels` of some modules.
