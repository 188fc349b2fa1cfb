#' Plot annotation bias
#'
#' With only `bias`, shows each protein's local homogeneity against its research
#' focus, and their correlation.
#'
#' With `network` and `protein`, draws up to 250 proteins within three steps of
#' that one, nearest first. They are shaded once by each score, as in figure 1
#' of the CommWalker paper.
#'
#' With `result`, orders the proteins by local homogeneity and shows where the
#' modules of each verdict lie, as in its figure 3.
#'
#' @param bias The table from [annotationBias()].
#' @param result The table from [commWalker()], some of its rows, or `NULL`.
#' @param network The network of `bias`, or `NULL`.
#' @param protein One protein's id, or `NULL`.
#' @inheritParams plotModule
#'
#' @inherit plotVerdicts return
#' @family plots
#'
#' @examples
#' net <- ComplexNetwork(lapply(seq(0, 114, by = 3), `+`, 1:6))
#' studied <- sample(120, 90)
#' ann <- FunctionAnnotations(data.frame(studied, ceiling(studied / 10)))
#' bias <- annotationBias(net, ann, walks = 100)
#' plotBias(bias)
#' plotBias(bias, network = net, protein = nodeNames(net)[1])
#' mods <- findModules(net, ModularityParam(1:4), size = c(6, 35))
#' plotBias(bias, commWalker(mods, net, ann, walks = 500))
#' @export
plotBias <- function(bias, result = NULL, network = NULL, protein = NULL,
                     labels = NULL) {
  needed <- c("protein", "focus", "homogeneity")
  check_bias(bias, needed)
  local <- !c(is.null(network), is.null(protein))
  if (any(local) && !(all(local) && is.null(result))) {
    fail("argument", c(
      "These arguments do not describe one plot.",
      i = "Give {.arg network} with {.arg protein}, or {.arg result}, or none."
    ))
  }
  title <- "Local homogeneity"
  if (is(bias, "DataFrame")) {
    title <- homogeneity_title(bias, title)
  }
  if (any(local)) {
    network <- as_network(network)
    labels <- as_labels(labels, network@nodes, network, bias)
  }
  bias <- as.data.frame(bias)[needed]
  if (any(local)) {
    bias_around(bias, network, protein, labels)
  } else if (!is.null(result)) {
    bias_by_verdict(bias, result)
  } else {
    bias_scatter(bias, title)
  }
}

bias_scatter <- function(bias, title) {
  data <- bias[!is.na(bias$focus) & !is.na(bias$homogeneity), ]
  if (!nrow(data)) {
    return(empty_plot("No protein has a local homogeneity."))
  }
  r <- correlations(data$focus, data$homogeneity)
  new_plot(data, x = "focus", y = "homogeneity") +
    crowd_points(nrow(data), colour = inks[["blue"]], shape = 16L) +
    ggplot2::labs(
      x = "Research focus (annotated share of nearby proteins)", y = title,
      subtitle = paste0(count_of(nrow(data), "protein"), if (!anyNA(r)) {
        sprintf("; correlation %.2f (Pearson), %.2f (Spearman)", r[1L], r[2L])
      }),
      caption = not_drawn(nrow(bias) - nrow(data), "protein", "without a score")
    )
}

# From 0 to 100. Ties share the middle of their range.
percentiles <- function(x) {
  100 * (rank(x, na.last = "keep") - 0.5) / sum(!is.na(x))
}

bias_by_verdict <- function(bias, result) {
  result <- as_verdicts(result)
  members <- locate_members(row_modules(result), bias$protein, "bias table")
  place <- percentiles(bias$homogeneity)
  if (all(is.na(place)) || all(is.na(result$verdict))) {
    return(empty_plot("No protein has both a local homogeneity and a verdict."))
  }
  bin <- factor(as.integer(place / 10))
  outcome <- outcomes(result)
  data <- do.call(rbind, lapply(levels(outcome), function(verdict) {
    items <- member_items(members, which(outcome == verdict))
    covered <- seq_along(place) %in% items
    data.frame(
      verdict, place = as.vector(tapply(place, bin, mean)),
      share = 100 * as.vector(tapply(covered, bin, mean)),
      proteins = as.vector(tapply(covered, bin, sum))
    )
  }))
  counts <- tapply(data$proteins, data$verdict, sum)[levels(outcome)]
  new_plot(data, x = "place", y = "share", colour = "verdict") +
    series_lines(data, data$verdict, aes_of(linetype = "verdict")) +
    ggplot2::geom_point(aes_of(shape = "verdict"), size = 2.2) +
    verdict_scales(counts) +
    ggplot2::scale_x_reverse(limits = c(100, 0)) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::labs(
      x = "Percentile of local homogeneity, highest first",
      y = "Proteins in such modules (%)",
      caption = sentences(
        "Proteins are grouped by decile. The legend counts proteins, and one",
        "in several modules can count under several verdicts.",
        not_drawn(sum(is.na(place)), "protein", "without a local homogeneity")
      )
    )
}

bias_around <- function(bias, network, protein, labels) {
  centre <- find_protein(protein, network)
  name <- shown_ids(network@nodes[centre], labels)
  graph <- core_graph(projectNetwork(network))
  around <- surroundings(graph, centre, 3L, most_drawn[["surroundings"]] - 1L)
  drawn <- c(centre, around$nodes)
  edges <- edges_among(graph, drawn)
  nodes <- data.frame(
    protein = network@nodes[drawn],
    on_page(arrange_nodes(length(drawn), edges, ring = FALSE))
  )
  rows <- match_ids(nodes$protein, bias$protein, sides = NULL)$index
  scores <- list(
    "Local homogeneity" = bias$homogeneity, "Research focus" = bias$focus
  )
  data <- do.call(rbind, lapply(names(scores), function(score) {
    data.frame(nodes, score, percentile = percentiles(scores[[score]])[rows])
  }))
  known <- !is.na(data$percentile)
  network_plot(data[known, ]) +
    edge_layer(edges, nodes, colour = "grey80", linewidth = 0.15) +
    ggplot2::geom_point(
      aes_of(fill = "percentile"),
      shape = 21L, size = 3, stroke = 0.2
    ) +
    ggplot2::geom_point(data = data[!known, ], shape = 4L) +
    ggplot2::geom_point(data = nodes[1L, ], shape = 0L, size = 6, stroke = 1) +
    ggplot2::facet_wrap("score") +
    ggplot2::scale_fill_gradientn(
      name = "Percentile in the network", limits = c(0, 100),
      colours = c("white", inks[c("sky", "blue", "black")])
    ) +
    ggplot2::theme(legend.position = "bottom") +
    ggplot2::labs(
      title = paste("Around", shorten(name, 50L), "(boxed)"),
      caption = sentences(
        sprintf(
          "Of %s within three steps, the nearest %s are drawn.",
          count_of(around$found, "other protein"), big(length(around$nodes))
        ),
        if (!all(known)) "A cross has no score."
      )
    )
}

find_protein <- function(protein, network) {
  if (!is.atomic(protein) || length(protein) != 1L) {
    fail_argument(protein, "one protein's id", "protein")
  }
  index <- match_ids(as_ids(protein), network@nodes, sides = NULL)$index
  if (is.na(index)) {
    fail("ids", c(
      "The protein {preview(protein)} is not in the network.",
      i = "Its ids look like {preview(network@nodes)}."
    ))
  }
  index
}
