#' Plot CommWalker's verdicts
#'
#' `plotVerdicts()` shows each module's T-value against its homogeneity. Dashed
#' lines mark the two thresholds. The legend, here and in other plots, counts
#' these groups:
#'
#' * Accepted: the module beats chance and its walks. It is "both" if it also
#'   passes the usual test of homogeneity, and otherwise "CommWalker only".
#' * Significant only: it beats chance, but not its walks.
#' * Rejected as chance: it beats its walks, but not chance.
#' * Rejected: it beats neither. It is "homogeneity only" if the usual test
#'   would pass it.
#'
#' `plotWalks()` shows one module among the random walks that gave its T-value.
#'
#' `plotCoexpression()` compares the groups by co-expression, as in figure 4 of
#' the CommWalker paper. With a `background`, it adds the random walks and each
#' group's [overlapScore()].
#'
#' @inheritParams distinctModules
#' @param module One value of `result$module`.
#' @param network,annotations Those that [commWalker()] was given.
#' @param scores The table from [coexpression()] for the same modules, or a
#'   numeric vector with a score for each row of `result`.
#' @param background The table from [coexpressionBackground()], a numeric vector
#'   of its scores, or `NULL`.
#'
#' @return A ggplot, to print, change with `+` or save with [ggplot2::ggsave()].
#'   Its caption counts what could not be drawn.
#'
#' @family plots
#'
#' @examples
#' net <- ComplexNetwork(lapply(seq(0, 114, by = 3), `+`, 1:6))
#' studied <- sample(120, 90)
#' ann <- FunctionAnnotations(data.frame(studied, ceiling(studied / 10)))
#' mods <- findModules(net, ModularityParam(1:4), size = c(6, 35))
#' res <- commWalker(mods, net, ann, walks = 500)
#' plotVerdicts(res)
#' plotWalks(res, res$module[1], net, ann)
#'
#' # Noise stands in for expression data here.
#' ids <- nodeNames(net)
#' values <- matrix(rnorm(10 * length(ids)), ncol = 10, dimnames = list(ids))
#' walks <- coexpressionBackground(net, values, walks = 10)
#' plotCoexpression(coexpression(mods, values), res, walks)
#' @name plotVerdicts
#' @export
plotVerdicts <- function(result) {
  result <- as_verdicts(result)
  data <- as.data.frame(result[c("module", "homogeneity", "tvalue")])
  data$verdict <- outcomes(result)
  data <- data[!is.na(data$verdict), ]
  if (!nrow(data)) {
    return(empty_plot("No module has a verdict."))
  }
  settings <- analysis_settings(result)
  median <- settings$median
  threshold <- settings$threshold
  new_plot(data, x = "homogeneity", y = "tvalue") +
    crowd_points(
      nrow(data), aes_of(colour = "verdict", shape = "verdict"),
      show.legend = TRUE
    ) +
    ggplot2::geom_hline(yintercept = threshold, linetype = "dashed") +
    ggplot2::geom_vline(xintercept = median, linetype = "dashed") +
    verdict_scales(table(data$verdict)) +
    ggplot2::scale_y_continuous(limits = c(0, 1)) +
    ggplot2::guides(
      colour = ggplot2::guide_legend(override.aes = list(size = 2.4, alpha = 1))
    ) +
    ggplot2::labs(
      x = homogeneity_title(result), y = "T-value (small is good)",
      caption = sentences(
        acceptance_rule(settings),
        if ("significant only" %in% data$verdict) {
          sprintf("Significant only: proteins %s.", significant_only_meaning)
        },
        sprintf(
          "Homogeneity alone passes above %s, the median of interacting pairs.",
          rounded(median)
        ),
        not_drawn(nrow(result) - nrow(data), "module", "without a verdict")
      )
    )
}

acceptance_rule <- function(settings) {
  paste0(
    "A module is accepted at a T-value below ", rounded(settings$threshold),
    if (!is.na(settings$fdr)) {
      paste(" with an FDR of at most", rounded(settings$fdr))
    },
    "."
  )
}

homogeneity_title <- function(x, what = "Homogeneity") {
  names <- c(measure_names, enrichment = "enrichment")
  measure <- x[["measure"]] %||%
    if (is(x, "DataFrame")) metadata(x)$parameters$measure
  name <- names[intersect(measure, names(names))]
  paste(c(what, sprintf("(%s)", name)), collapse = " ")
}

#' @rdname plotVerdicts
#' @export
plotWalks <- function(result, module, network, annotations) {
  result <- verdict_table(result)
  label <- result$module[find_module(module, result$module)]
  row <- as_verdicts(result[result$module %in% label, , drop = FALSE])[1L, ]
  network <- as_network(network)
  title <- shorten(data.table::fcoalesce(
    as.character(row[["label"]] %||% NA), paste("Module", row$module)
  ), 57L)
  if (is.na(row$tvalue)) {
    return(empty_plot(paste0(title, " has no T-value: ", row$note, ".")))
  }
  walks <- counted_walks(row, network, annotations)
  span <- diff(range(walks$data$homogeneity, row$homogeneity))
  width <- if (span > 1e-6) span / 40 else 0.01
  new_plot(walks$data, x = "homogeneity") +
    ggplot2::geom_histogram(
      aes_of(fill = "side"),
      binwidth = width, boundary = row$homogeneity, closed = walks$closed,
      show.legend = TRUE
    ) +
    ggplot2::geom_vline(xintercept = row$homogeneity, linewidth = 0.8) +
    ggplot2::expand_limits(x = row$homogeneity + c(-2, 2) * width) +
    ggplot2::scale_fill_manual(
      name = "Walks", values = c("grey75", inks[["blue"]]),
      limits = levels(walks$data$side),
      labels = sprintf(
        "%s (%s)", levels(walks$data$side), big(table(walks$data$side))
      )
    ) +
    ggplot2::labs(
      x = homogeneity_title(row), y = "Walks",
      title = paste0(title, ": T-value ", rounded(row$tvalue)),
      subtitle = decision_name(row),
      caption = sentences(
        acceptance_rule(analysis_settings(row)),
        sprintf("The line is the module, at %s.", rounded(row$homogeneity)),
        not_drawn(walks$itself, "walk", "covering just the module"),
        not_drawn(walks$unscored, "walk", "without a homogeneity")
      )
    )
}

decision_name <- function(row) {
  if (outcomes(row) %in% "significant only") {
    "Significant only"
  } else if (row$accepted) {
    "Accepted"
  } else {
    "Not accepted"
  }
}

# The walks that a row's T-value counts, each with its side of the module.
counted_walks <- function(row, network, annotations) {
  parameters <- analysis_settings(row)
  parameters$walks <- check_count(row[["walks"]], arg = "result$walks")
  parameters$fdr <- NULL
  tally <- repeat_tally(row, network, annotations, parameters)
  values <- module_walks(
    row_modules(row)[[1L]], network, annotations, parameters
  )
  values <- sort(values, decreasing = TRUE)
  published <- parameters$rule == "published"
  itself <- if (published) 0 else tally$itself
  # The module itself is among the ties, which follow the walks above it.
  values <- values[!seq_along(values) %in% (tally$above + seq_len(itself))]
  beaten <- tally$above + if (published) 0 else tally$tied
  sides <- c("Below", "At or above")
  if (published) {
    sides <- c("At or below", "Above")
  }
  side <- factor(sides[1L + (seq_along(values) <= beaten)], sides)
  list(
    data = data.frame(homogeneity = values, side = side), itself = itself,
    unscored = tally$unscored, closed = if (published) "right" else "left"
  )
}

# Judges a row's module again, which also proves that the inputs are the same.
repeat_tally <- function(row, network, annotations, parameters) {
  refuse_unless <- function(same) {
    if (!isTRUE(same)) {
      fail("input", c(
        "This network and these annotations do not give the module's T-value.",
        i = "Pass those that {.fn commWalker} was given."
      ))
    }
  }
  measure <- parameters$measure
  refuse_unless(is(annotations, "FunctionAnnotations") == (measure != "matrix"))
  similarity <- network_similarity(network, annotations, measure)
  members <- locate_members(row_modules(row), network@nodes, "network")
  facts <- module_facts(members, network, similarity$position >= 0L)
  refuse_unless(is.na(walk_obstacle(facts, check_range(NULL))))
  tally <- tally_walks(
    members, TRUE, TRUE, network, similarity, parameters,
    new_control(getOption("modwalk.threads", 2L), parameters$seed), NULL
  )
  tvalue <- judge_modules(tally, TRUE, parameters)$tvalue
  refuse_unless(
    all.equal(c(tvalue, tally$homogeneity), c(row$tvalue, row$homogeneity))
  )
  tally
}
