#' Plot the accuracy of predictions
#'
#' Draws precision against recall, or the Matthews correlation against the
#' number of predictions, as in figures 6 and 7 of Lee and Lee (2013). A point
#' marks each curve's highest correlation. The baseline of term frequency is
#' grey. Long curves are thinned to what can be seen; the legend's figures are
#' those of [predictionMetrics()], from the whole curve.
#'
#' @inheritParams predictionMetrics
#' @param curve One string: `"pr"` for precision and recall, or `"mcc"`.
#'
#' @inherit plotVerdicts return
#' @inherit plotModule references
#' @family plots
#'
#' @examples
#' cv <- expand.grid(protein = letters, term = LETTERS)
#' cv$truth <- runif(nrow(cv)) < 0.2
#' cv$score <- cv$truth + rnorm(nrow(cv))
#' plotPredictions(cv)
#' plotPredictions(list(mine = cv), "mcc")
#' @export
plotPredictions <- function(cv, curve = c("pr", "mcc")) {
  pr <- check_choice(curve, c("pr", "mcc")) == "pr"
  tables <- if (is_plain_list(cv)) as.list(cv) else list(cv)
  series <- prediction_series(tables, pr)
  data <- do.call(rbind, lapply(seq_along(series), function(i) {
    points <- series[[i]]$points
    data.frame(points, series = rep(as.character(i), nrow(points)))
  }))
  if (!NROW(data)) {
    return(empty_plot("There are no predictions."))
  }
  baseline <- vapply(series, `[[`, NA, "baseline")
  labels <- sprintf(
    "%s (%.3f)", shorten(names(series), 40L), vapply(series, `[[`, 1, "figure")
  )
  colours <- rep_len(inks[c(2:1, 3:7)], length(series))
  lines <- if (pr) precision_stairs(data) else data
  new_plot(data, x = "x", y = "y", colour = "series") +
    series_lines(lines, lines$series, aes_of(linetype = "series")) +
    ggplot2::geom_point(
      aes_of(shape = "series"), data[data$best, ],
      size = 2.6
    ) +
    series_scales(
      if (pr) "Method (area)" else "Method (highest)",
      as.character(seq_along(series)), labels,
      replace(colours, baseline, inks[["grey"]])
    ) +
    prediction_axes(pr) +
    ggplot2::labs(caption = "Points mark the highest Matthews correlation.")
}

prediction_axes <- function(pr) {
  if (pr) {
    list(
      ggplot2::coord_cartesian(xlim = c(0, 1), ylim = c(0, 1)),
      ggplot2::labs(x = "Recall", y = "Precision")
    )
  } else {
    list(
      ggplot2::scale_x_log10(labels = big),
      ggplot2::labs(x = "Predictions made", y = "Matthews correlation")
    )
  }
}

# A series for each table and for each distinct baseline, named for the legend.
prediction_series <- function(tables, pr) {
  tables <- Filter(function(x) !is_table(x) || nrow(x) > 0L, tables)
  found <- lapply(tables, function(cv) {
    pairs <- scored_pairs(cv)
    pairs$information <- numeric(length(pairs$terms)) # Smin is not drawn.
    list(
      name = pairs$method,
      method = tally_series(tally_scores(pairs), pairs, pr, FALSE),
      baseline = tally_series(tally_frequencies(pairs), pairs, pr, TRUE)
    )
  })
  labels <- table_labels(tables, vapply(found, `[[`, "", "name"))
  baselines <- lapply(found, `[[`, "baseline")
  first <- !duplicated(lapply(baselines, function(x) signif(x$points$y, 10L)))
  suffix <- if (sum(first) > 1L) paste(" for", labels[first]) else ""
  c(
    setNames(lapply(found, `[[`, "method"), labels),
    setNames(baselines[first], sprintf("frequency%s", suffix[any(first)]))
  )
}

tally_series <- function(tally, pairs, pr, baseline) {
  metrics <- summarise_tally(tally, pairs)
  curve <- metrics$curve
  x <- if (pr) curve$recall else tally$predicted
  y <- if (pr) curve$precision else curve$mcc
  best <- which.max(curve$mcc)
  kept <- sort(union(visible_points(if (pr) x else log(x), y), best))
  list(
    points = data.frame(x = x[kept], y = y[kept], best = kept %in% best),
    figure = if (pr) metrics$auprc else metrics$mcc, baseline = baseline
  )
}

# Each precision holds back to the recall before it. A straight line between
# the two would promise more than the area that is reported.
precision_stairs <- function(data) {
  before <- replace(c(0, data$x[-nrow(data)]), !duplicated(data$series), 0)
  stairs <- data[rep(seq_len(nrow(data)), each = 2L), ]
  stairs$x <- c(rbind(before, data$x))
  stairs
}
