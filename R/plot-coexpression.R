#' @rdname plotVerdicts
#' @export
plotCoexpression <- function(scores, result, background = NULL) {
  result <- as_verdicts(result)
  score <- scores_of_rows(scores, result)
  drawn <- !is.na(score) & !is.na(result$verdict)
  groups <- split(score[drawn], outcomes(result)[drawn])
  titles <- strwrap(outcome_names(names(groups)), 12L, simplify = FALSE)
  labels <- vapply(titles, function(x) {
    paste(c(x, "", "")[1:3], collapse = "\n")
  }, "")
  labels <- paste0(labels, "\nn = ", big(lengths(groups)))
  points <- swarm(replace(groups, lengths(groups) > 100L, list(NULL)))
  if (!is.null(background)) {
    check_same_transform(scores, background)
    walks <- score_column(background, "background")
    overlap <- vapply(groups, overlapScore, 1, background = walks)
    labels <- c(
      paste0(labels, ifelse(
        is.na(overlap), "", sprintf("\noverlap %.2f", overlap)
      )),
      paste("Random\nwalks\n\nn =", big(sum(!is.na(walks))))
    )
    groups$walks <- walks
  }
  if (!any(drawn)) {
    return(empty_plot("No module has both a verdict and a co-expression."))
  }
  new_plot(box_table(groups), x = "x") +
    ggplot2::geom_boxplot(
      aes_of(
        ymin = "low", lower = "lower", middle = "middle", upper = "upper",
        ymax = "high", group = "x", fill = "fill"
      ),
      stat = "identity", width = 0.6, alpha = 0.5
    ) +
    ggplot2::geom_point(aes_of(y = "score"), points, size = 1) +
    ggplot2::scale_fill_identity() +
    ggplot2::scale_x_continuous(
      breaks = seq_along(groups), labels = labels,
      limits = c(0.6, length(groups) + 0.4)
    ) +
    ggplot2::theme(axis.text.x = ggplot2::element_text(size = 7.5)) +
    ggplot2::labs(
      x = NULL, y = "Co-expression (mean absolute correlation)",
      caption = sentences(
        "Boxes show the quartiles, and whiskers the 5th and 95th percentiles.",
        if (nrow(points)) "Dots are the modules of groups of up to 100.",
        if (!is.null(background)) {
          "Overlap is the share of walks above a group's lower quartile."
        },
        not_drawn(sum(!drawn), "module", "without a verdict or a score")
      )
    )
}

# The score of each row of `result`, matched by members where `scores` has them.
scores_of_rows <- function(scores, result) {
  judged <- row_modules(result)
  values <- score_column(scores, "scores")
  scores <- update_object(scores)
  rows <- if (length(member_columns(scores))) {
    scored <- row_modules(scores)
    ids <- c(members_of(scored), members_of(judged))
    sizes <- unname(c(lengths(scored), lengths(judged)))
    first_equal(sizes, match(ids, ids))[length(scored) + seq_along(judged)]
  } else if (is_table(scores) && "module" %in% colnames(scores)) {
    match(result$module, scores$module)
  } else if (length(values) == length(judged)) {
    seq_along(values)
  } else {
    NA
  }
  if (anyNA(rows) || any(rows > length(values))) {
    fail("input", c(
      "{.arg scores} does not match the modules of {.arg result}.",
      i = "Give {.fn coexpression} the modules that {.fn commWalker} judged."
    ))
  }
  values[rows]
}

# Five numbers for each group, so that the plot does not hold millions.
box_table <- function(groups) {
  shares <- c(low = 0.05, lower = 0.25, middle = 0.5, upper = 0.75, high = 0.95)
  boxes <- vapply(groups, stats::quantile, shares, shares, na.rm = TRUE)
  x <- seq_along(groups)
  fill <- outcome_styles[names(groups), "ink"]
  fill[names(groups) == "walks"] <- "white"
  boxes <- data.frame(x, fill, t(boxes))
  boxes[!is.na(boxes$middle), ]
}

# Steps of the golden ratio spread points evenly, without random numbers.
swarm <- function(groups) {
  offset <- (0.5 + (sequence(lengths(groups)) - 1) * (sqrt(5) - 1) / 2) %% 1
  data.frame(
    x = rep(seq_along(groups), lengths(groups)) + 0.4 * (offset - 0.5),
    score = as.double(unlist(groups, use.names = FALSE))
  )
}
