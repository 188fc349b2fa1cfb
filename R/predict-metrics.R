metric_names <- c("auprc", "mcc", "fmax", "smin")

#' How good predictions are
#'
#' Measures held-out predictions against the truth, beside a baseline that knows
#' only how common each term is. Each distinct score is a threshold, at which
#' the pairs with that score or more are predicted. *Precision* is the share of
#' those pairs that are true, and *recall* the share of the true pairs that are
#' predicted. CAFA is the community assessment of function prediction.
#'
#' * `auprc` is the area under the precision-recall curve, as average precision.
#'   Tied scores are one step, and recall is over all true pairs, predicted or
#'   not.
#' * `mcc` is the highest Matthews correlation, over all pairs of a target
#'   protein and a term. It is 0 at a threshold that predicts every pair.
#' * `fmax` is CAFA's highest F-measure. Recall is averaged over the proteins
#'   with a true term, and precision over those of them with a prediction.
#' * `smin` is CAFA's least semantic distance: the root of the summed squares of
#'   the information that is missed and the information that is wrongly
#'   predicted, in bits, each averaged over the proteins with a true term. It is
#'   the only one of the four for which lower is better.
#'
#' With one term, a false prediction can fall only on a protein without a true
#' term. `fmax` and `smin` then count all proteins, so that `fmax` is the term's
#' own F-measure.
#'
#' The baseline gives every protein each term, scored by the share of proteins
#' that truly have it. That share includes the protein itself, which flatters
#' the baseline slightly.
#'
#' @section Each term:
#' `by = "term"` measures how well each term's scores rank the proteins. All the
#' table's proteins count, whichever of them a method scored. A list of tables
#' is measured over the proteins that all of them have.
#'
#' `auroc` is the area under the ROC curve: the chance that a protein with the
#' term scores above one without it. A tie counts as half, and the proteins
#' without a prediction tie below all others. A term that no protein has, or
#' that all have, gets `NA` for each metric.
#'
#' @section Subsets and changed scores:
#' A table with the metadata of `crossValidate()`, or with a `fold` column, is a
#' cross-validation. Its pairs with a score of 0 were not predicted. If you
#' rescale the scores, those that share the lowest count as not predicted, so a
#' change that keeps the order keeps the figures. Breaking that tie, as noise
#' does, makes every pair a prediction.
#'
#' Any choice of proteins and terms is measured over those alone, so do not
#' choose them by score. A choice of pairs is refused: set scores to `NA`
#' instead. A saved cross-validation that lists only its scored and true pairs
#' is measured as it was saved, and refused if it has lost rows or its zeros.
#'
#' @section Your own tables:
#' Your own table is measured over its own proteins and terms, and each of its
#' scores is a prediction. It must list every true pair, with `NA` if it was not
#' predicted; a pair that is left out counts as false. If pairs are left out and
#' only true pairs have a score of 0, a message says that those count as not
#' predicted. If other low scores belong to true pairs alone, beyond chance, the
#' table is refused.
#'
#' For `smin`, a term's information comes from the metadata of a
#' cross-validation in the same call. Without one, it is \eqn{-\log_2} of the
#' share of proteins that have the term, counting at least one. The two scales
#' differ, so compare tables in one list.
#'
#' @param cv A table from `crossValidate()` or [validateLater()]; or a data
#'   frame with the columns `protein`, `term`, `score` (numeric) and `truth`
#'   (logical, or 0 and 1); or a named list of such tables.
#' @param by `"all"` to measure all pairs together, `"term"` for each term, or
#'   `"score"` for each band of scores.
#'
#' @return For one table, a list of class `PredictionMetrics`:
#'
#' * `auprc`, `mcc`, `fmax`, `smin`.
#' * `curve`: a data frame with a row for each `threshold`, highest first. Its
#'   `precision`, `recall` and `mcc` are over pairs, and `f` and `s` are CAFA's.
#' * `baseline`: a list of the same five, for term frequency alone.
#' * `method`: the predictor's name.
#'
#' `as.data.frame()` gives a row for the method and one for the baseline. A list
#' of tables gives such a data frame, with a row for each table and for each
#' distinct baseline.
#'
#' `by = "term"` gives a data frame with a row for each `term`: the number of
#' `proteins`, the `positives` among them that have the term, how many were
#' `scored` for it, and `auroc`, `auprc`, `mcc` and `fmax`. For a list of tables
#' it has a row for each `method` and term.
#'
#' `by = "score"` gives a data frame with a row for each `band` of scores: its
#' predicted `pairs`, how many are `true`, their mean `score`, and the share
#' that is true (`precision`). The last two agree if scores are probabilities.
#'
#' @examples
#' cv <- data.frame(
#'   protein = c("a", "a", "b", "b", "c", "c"), term = c("X", "Y"),
#'   score = c(0.9, 0.2, 0.6, 0.7, 0.1, NA),
#'   truth = c(TRUE, FALSE, FALSE, TRUE, FALSE, TRUE)
#' )
#' metrics <- predictionMetrics(cv)
#' metrics
#' metrics$curve
#' predictionMetrics(cv, by = "term")
#' @export
predictionMetrics <- function(cv, by = c("all", "term", "score")) {
  by <- check_choice(by, c("all", "term", "score"))
  if (is_plain_list(cv) && length(cv)) {
    switch(by,
      all = compare_metrics(as.list(cv)),
      term = compare_terms(as.list(cv)),
      score = compare_bands(as.list(cv))
    )
  } else {
    switch(by,
      all = measure_table(cv),
      term = measure_terms(scored_pairs(cv)),
      score = measure_bands(scored_pairs(cv))
    )
  }
}

measure_table <- function(cv, others = NULL) {
  pairs <- scored_pairs(cv)
  pairs$information <- term_information(pairs, c(list(cv), others))
  structure(class = "PredictionMetrics", c(
    summarise_tally(tally_scores(pairs), pairs),
    list(
      baseline = summarise_tally(tally_frequencies(pairs), pairs),
      method = pairs$method
    )
  ))
}

compare_metrics <- function(tables) {
  metrics <- lapply(tables, measure_table, others = tables)
  labels <- table_labels(tables, vapply(metrics, `[[`, "", "method"))
  baselines <- lapply(metrics, function(x) unlist(x$baseline[metric_names]))
  keys <- vapply(baselines, function(x) toString(signif(x, 10L)), "")
  users <- split(labels, factor(keys, unique(keys)))
  suffix <- if (length(users) > 1L) paste(" for", vapply(users, toString, ""))
  metric_rows(
    c(labels, paste0("frequency baseline", suffix)),
    c(metrics, baselines[!duplicated(keys)])
  )
}

# A table is called by its name in the list, or else by its method.
table_labels <- function(tables, methods) {
  named <- which(nzchar(names(tables)))
  replace(unname(methods), named, names(tables)[named])
}

metric_rows <- function(labels, metrics) {
  values <- lapply(unname(metrics), function(x) unlist(x[metric_names]))
  data.frame(method = labels, do.call(rbind, values))
}

#' @rdname predictionMetrics
#' @param x A `PredictionMetrics`.
#' @param row.names,optional,... Ignored.
#' @export
as.data.frame.PredictionMetrics <- function(x, row.names = NULL,
                                            optional = FALSE, ...) {
  metric_rows(c(x$method, "frequency baseline"), list(x, x$baseline))
}

#' @rdname predictionMetrics
#' @export
print.PredictionMetrics <- function(x, ...) {
  cat("PredictionMetrics over ", count_of(nrow(x$curve), "threshold"), "\n",
    sep = ""
  )
  print(as.data.frame(x), digits = 3L, row.names = FALSE)
  invisible(x)
}
