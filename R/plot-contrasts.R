#' Draw modules against contrasts
#'
#' Shows which modules respond at which time, or in which cluster. A triangle
#' marks a significant module and points the way that it moves. A diamond has
#' mixed directions, and a circle none. Stronger colours are lower FDRs.
#'
#' The best significant modules of each contrast are drawn, leaving out those
#' that mostly overlap one already chosen. If none is significant, those with
#' the lowest p-values are shown. A row is named by the table's `label`, or else
#' by its first hits.
#'
#' @param result The table from [testModules()], or some of its rows. Contrasts
#'   keep the order in which they were given, unless you make `contrast` a
#'   factor.
#' @inheritParams plotModule
#' @param most One whole number from 1 to 200: the most modules to draw.
#'
#' @inherit plotVerdicts return
#' @family plots
#'
#' @examples
#' net <- exampleNetwork()
#' mods <- findModules(net, ModularityParam(30), size = c(6, 35))
#' genes <- list(early = mods[[1]], late = c(mods[[1]], mods[[2]]))
#' plotContrasts(testModules(mods, genes, net))
#' @export
plotContrasts <- function(result, labels = NULL, most = 30L) {
  result <- as_hits(result)
  most <- check_count(most, max = 200L)
  if (!nrow(result)) {
    return(empty_plot("The table has no modules."))
  }
  contrast <- contrast_factor(result)
  module <- match(result$members, result$members)
  leading <- leading_rows(result, module, contrast, most)
  cells <- data.frame(
    contrast,
    row = match(module, module[leading]), significant = result$significant,
    direction = as.character(result[["direction"]] %||% NA), FDR = result$FDR
  )
  cells <- cells[!is.na(cells$row), ]
  sorted <- pattern_order(cells, length(leading))
  cells$row <- factor(cells$row, rev(sorted))
  titles <- setNames(row_titles(result[leading, ], labels), seq_along(leading))
  called <- unique(module[result$significant])
  slanted <- nlevels(contrast) * max(nchar(levels(contrast)) + 1L) > 36L
  new_plot(cells, x = "contrast", y = "row") +
    contrast_marks(cells, min(4, 75 / max(nlevels(contrast), length(sorted)))) +
    ggplot2::scale_x_discrete(limits = levels(contrast), labels = shorten) +
    ggplot2::scale_y_discrete(limits = levels(cells$row), labels = titles) +
    ggplot2::theme(
      axis.text = ggplot2::element_text(colour = "black", size = 8),
      axis.text.x = if (slanted) {
        ggplot2::element_text(angle = 90, hjust = 1, vjust = 0.5)
      } else {
        ggplot2::element_text()
      },
      legend.key.width = ggplot2::unit(1.2, "lines")
    ) +
    ggplot2::labs(x = NULL, y = NULL, caption = sentences(
      if (length(called)) {
        "A dot is not significant."
      } else {
        "No module is significant. These have the lowest p-values."
      },
      not_drawn(
        length(called) - length(leading), "significant module",
        "ranked lower, or much like one of these"
      )
    ))
}

# A table that has lost its metadata has its contrasts in natural order.
contrast_factor <- function(result) {
  contrast <- result[["contrast"]] %||% rep("", nrow(result))
  if (is.factor(contrast)) {
    return(droplevels(contrast))
  }
  contrast <- as.character(contrast)
  names <- unique(contrast)
  number <- as.double(capture(names, "([0-9]+)"))
  natural <- names[order(sub("[0-9].*", "", names), number, names)]
  given <- if (is(result, "DataFrame")) metadata(result)[["contrasts"]]
  # A contrast without a significant module stays, if only those rows were kept.
  factor(contrast, union(
    if (all(result$significant)) given else intersect(given, names), natural
  ))
}

# The best row of each module to draw. Equal modules share a number in `module`.
leading_rows <- function(result, module, contrast, most) {
  rows <- order(result$p.value)
  if (any(result$significant)) {
    rows <- rows[result$significant[rows]]
  } else {
    most <- min(most, 10L)
  }
  rows <- utils::head(rows[order(data.table::rowidv(contrast[rows]))], 2000L)
  distinct <- function(rows, ...) {
    stand_in <- find_stand_ins(row_modules(result[rows, ]), 0.5, ...)
    rows[stand_in == seq_along(rows)]
  }
  rows <- distinct(rows, contrast[rows])
  rows <- rows[order(data.table::rowidv(contrast[rows]))]
  utils::head(distinct(rows[!duplicated(module[rows])]), most)
}

# Modules that go up come first, by the contrasts in which they are significant.
pattern_order <- function(cells, n) {
  called <- cells[cells$significant, ]
  each <- function(x, f) {
    as.double(tapply(x, factor(called$row, seq_len(n)), f))
  }
  way <- (called$direction %in% "down") - (called$direction %in% "up")
  at <- as.integer(called$contrast)
  order(sign(each(way, sum)), each(at, min), each(at, mean))
}

# Each row's label, or else its first hits. Labels that repeat get a hit too.
row_titles <- function(rows, labels) {
  sets <- lapply(paste(rows[["hits"]], rows$members, sep = "|"), function(x) {
    unique(split_ids(x)$ids)
  })
  labels <- as_labels(labels, unlist(sets), rows)
  first <- function(n) {
    vapply(sets, function(ids) {
      fit_list(shorten(shown_ids(ids, labels), 20L), n)
    }, "")
  }
  label <- as.character(rows[["label"]] %||% rep(NA, nrow(rows)))
  label <- replace(label, !nzchar(label), NA)
  repeated <- !is.na(label) & label %in% label[duplicated(label)]
  label[repeated] <- paste0(abridge(label, 32L), ": ", first(1L))[repeated]
  data.table::fcoalesce(as.character(abridge(label, 48L)), first(28L))
}

contrast_marks <- function(cells, size) {
  dots <- ggplot2::geom_point(
    data = cells[!cells$significant, ], colour = "grey70", size = 0.5
  )
  called <- cells[cells$significant, ]
  if (!nrow(called)) {
    return(dots)
  }
  looks <- data.frame(
    way = c("Up", "Down", "Mixed", "Significant"),
    shape = c(24L, 25L, 23L, 21L),
    ink = c("#B2182B", "#2166AC", "#762A83", "#1B7837")
  )
  way <- match(called$direction, tolower(looks$way), 4L)
  called$way <- looks$way[way]
  called$strength <- pmin(-log10(called$FDR), 6)
  used <- looks[sort(unique(way)), ]
  list(
    dots,
    ggplot2::geom_point(
      aes_of(shape = "way"), called,
      fill = "white", colour = "white", size = size, show.legend = FALSE
    ),
    ggplot2::geom_point(
      aes_of(shape = "way", fill = "way", alpha = "strength"), called,
      stroke = 0, size = size
    ),
    ggplot2::geom_point(
      aes_of(shape = "way", colour = "way"), called,
      stroke = 0.3, size = size, show.legend = FALSE
    ),
    ggplot2::scale_shape_manual(NULL, values = used$shape, limits = used$way),
    ggplot2::scale_discrete_manual(
      c("fill", "colour"),
      name = NULL, values = used$ink, limits = used$way
    ),
    ggplot2::scale_alpha(
      "FDR",
      range = c(0.1, 1), limits = c(0, 6), breaks = c(2, 4, 6),
      labels = expression(10^-2, 10^-4, "" <= 10^-6),
      guide = ggplot2::guide_legend(
        order = 99L, override.aes = list(shape = 22L, fill = "grey15", size = 4)
      )
    )
  )
}
