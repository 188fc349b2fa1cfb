#' Plot a sweep or a search
#'
#' `plotResolutions()` helps to choose a resolution. For a [ModuleSet], it shows
#' the number of modules and the quality of each run. For the table from
#' [commWalker()], it shows the [resolutionProfile()] and marks the best.
#'
#' `plotConvergence()` shows how the quality rose in each run of [CsaParam()],
#' [AnnealingParam()] or [BigclamParam()], with a panel for each method and
#' resolution, up to 12. A line that still rises at its end calls for a longer
#' search.
#'
#' @param x A [ModuleSet] from [findModules()], or the table from [commWalker()]
#'   for all of its modules.
#' @param modules A [ModuleSet] from [findModules()].
#'
#' @inherit plotVerdicts return
#' @family plots
#'
#' @examples
#' plotResolutions(findModules(exampleNetwork(), ModularityParam(2^(0:6))))
#'
#' ring <- ProteinNetwork(data.frame(from = 1:60, to = c(2:60, 1)))
#' plotConvergence(findModules(ring, AnnealingParam()))
#' @export
plotResolutions <- function(x) {
  judged <- !is(x, "ModuleSet")
  if (judged && !has_modules(x)) {
    fail_argument(x, "a ModuleSet or the table from commWalker()", "x")
  }
  if (judged) {
    x <- as_verdicts(x, "x")
  }
  runs <- if (judged) x else runSummary(x)
  if (all(is.na(runs$resolution))) {
    empty_plot("These modules have no resolutions.")
  } else if (!judged) {
    runs_plot(runs[!is.na(runs$resolution), ])
  } else if (all(is.na(x$verdict))) {
    empty_plot("No module has a verdict.")
  } else {
    profile <- as.data.frame(resolutionProfile(x))
    profile_plot(profile[!is.na(profile$resolution), ])
  }
}

profile_plot <- function(profile) {
  judges <- c("CommWalker", "Homogeneity")
  data <- data.frame(
    profile[rep(seq_len(nrow(profile)), 2L), c("method", "resolution")],
    judge = rep(judges, each = nrow(profile)),
    value = c(profile$commwalker, profile$homogeneity)
  )
  best <- profile[profile$best, ]
  sweep_plot(data, "judge") +
    ggplot2::geom_point(
      aes_of(y = "commwalker"), best,
      shape = 1L, size = 5.5
    ) +
    series_scales("Accepted by", judges, colours = inks[c("blue", "orange")]) +
    ggplot2::facet_wrap("method", scales = "free_x") +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(
      y = "Proteins in accepted modules",
      caption = sentences(sprintf(
        "The ring marks %s's best resolution, %s.", best$method,
        rounded(best$resolution)
      ))
    )
}

runs_plot <- function(runs) {
  runs <- runs[order(runs$resolution), ]
  values <- list(
    "Modules found" = runs$modules, "Modules kept" = runs$kept,
    "Quality" = runs$quality
  )
  if (all(runs$kept == runs$modules)) {
    values[["Modules kept"]] <- NULL
  }
  data <- data.frame(
    method = runs$method, resolution = runs$resolution,
    what = factor(rep(names(values), each = nrow(runs)), names(values)),
    value = unlist(values, use.names = FALSE)
  )
  methods <- unique(runs$method)
  sweep_plot(data[is.finite(data$value), ], "method", "what") +
    series_scales(NULL, methods, colours = inks[c(2:1, 3:7)]) +
    ggplot2::facet_wrap(
      c("what", "method"),
      ncol = length(methods), scales = "free",
      labeller = function(x) list(paste0(x$what, ", ", x$method))
    ) +
    ggplot2::theme(legend.position = "none") +
    ggplot2::labs(y = NULL)
}

# `value` against `resolution`, for each `series` within each `panel`.
sweep_plot <- function(data, series, panel = "method") {
  x <- data$resolution
  # Link thresholds and BigCLAM's k are swept in even steps.
  wide <- min(x) > 0 && max(x) > 20 * min(x) &&
    !all(data$method %in% c("link", "bigclam"))
  new_plot(data, x = "resolution", y = "value") +
    series_lines(
      data, paste(data[[series]], data[[panel]]),
      aes_of(colour = series, linetype = series)
    ) +
    ggplot2::geom_point(aes_of(colour = series, shape = series)) +
    ggplot2::labs(x = "Resolution") +
    if (wide) ggplot2::scale_x_log10(labels = rounded)
}

#' @rdname plotResolutions
#' @export
plotConvergence <- function(modules) {
  runs <- runSummary(modules, trace = TRUE)
  runs <- runs[vapply(runs$trace, function(x) any(is.finite(x)), NA), ]
  if (!nrow(runs)) {
    return(empty_plot(
      "No run has a trace. Only CSA, annealing and BigCLAM keep one."
    ))
  }
  panel <- paste0(runs$method, ", resolution ", signif(runs$resolution, 6L))
  panel <- factor(panel, utils::head(unique(panel), most_drawn[["panels"]]))
  data <- do.call(rbind, lapply(which(!is.na(panel)), function(run) {
    trace <- runs$trace[[run]]
    step <- which(is.finite(trace))
    step <- step[visible_points(step, trace[step])]
    data.frame(run, panel = panel[run], step, quality = trace[step])
  }))
  new_plot(data, x = "step", y = "quality", group = "run") +
    series_lines(data, data$run, colour = inks[["blue"]]) +
    ggplot2::geom_point(data = data[!duplicated(data$run, fromLast = TRUE), ]) +
    ggplot2::facet_wrap("panel", ncol = 3L, scales = "free") +
    ggplot2::scale_x_continuous(breaks = function(x) unique(round(pretty(x)))) +
    ggplot2::labs(
      x = "Step (generation, temperature or pass)", y = "Best quality so far",
      caption = sentences(
        "A dot marks the end of each run.",
        not_drawn(sum(is.na(panel)), "run", "at further resolutions")
      )
    )
}
