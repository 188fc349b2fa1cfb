# Which rows of a table are predictions, and whether the rows that it lacks
# would flatter it.

# `validation` says whether the table comes from crossValidate(). The metadata,
# `known`, has `rows` only in format 1, which left out the false pairs that
# were not scored.
predicted_rows <- function(pairs, known, validation) {
  score <- pairs$score
  absent <- as.double(length(pairs$proteins)) * length(pairs$terms) -
    length(score)
  if (!is.null(known[["rows"]])) {
    predicted_in_format_1(pairs, known[["rows"]], absent)
  } else if (absent == 0) {
    if (validation) is_predicted(score) else predicted_in_own(score)
  } else if (!is.null(known[["targets"]])) {
    fail_absent_pairs(absent)
  } else if (anyNA(score)) {
    !is.na(score)
  } else {
    predicted_in_sparse(pairs, validation, absent)
  }
}

# In a cross-validation, the pairs without a prediction share the lowest score.
# That is 0, unless the scores have been rescaled. If more are NA than share it,
# those pairs are taken to be among the NAs.
is_predicted <- function(score) {
  lowest <- min(score, Inf, na.rm = TRUE)
  given <- !is.na(score)
  above <- given & score > lowest
  sharing <- sum(given) - sum(above)
  if (lowest == 0 || sharing > max(1L, sum(!given))) above else given
}

# Mostly zeros may be a cross-validation that has lost its `fold`.
predicted_in_own <- function(score) {
  if (2 * sum(score %in% 0) > length(score)) {
    inform("Scores of 0 count as the lowest predictions. If they mean that none
            was made, as in {.fn crossValidate}, set them to {.code NA}.")
  }
  !is.na(score)
}

# NAs that spare the true pairs among the low scores would find them at no cost.
check_withdrawn <- function(pairs) {
  kept <- !is.na(pairs$score)
  if (ends_in_true_pairs(pairs$score[kept], pairs$truth[kept])) {
    fail("input", c(
      "The lowest scores in {.arg cv} belong to true pairs alone, so its figures
       would be too good.",
      i = "Give every pair that was not predicted a score of {.code NA}, whether
           it is true or false."
    ))
  }
}

predicted_in_format_1 <- function(pairs, rows, absent) {
  score <- pairs$score
  zero <- score %in% 0
  changed <- any(score < 0 | score > 1, !pairs$truth[zero], na.rm = TRUE) ||
    (!any(zero) && ends_in_true_pairs(score, pairs$truth))
  if (rows != length(score) || (absent > 0 && changed)) {
    fail("input", c(
      "{.arg cv} is a cross-validation of modwalk 0.99.0 whose rows or scores
       have been changed. It lacks the false pairs that were not scored, so its
       figures would be too good.",
      i = "Give the table as it was saved, or run {.fn crossValidate} again."
    ))
  }
  !zero
}

# A table without metadata that leaves pairs out. If it was of format 1, its
# zeros would make a last threshold that finds every missed pair at no cost.
predicted_in_sparse <- function(pairs, validation, absent) {
  zero <- pairs$score == 0
  marked <- any(zero) && all(pairs$truth[zero], pairs$score >= 0)
  predicted <- !(marked & zero)
  score <- pairs$score[predicted]
  truth <- pairs$truth[predicted]
  unsure <- validation &&
    (!marked || all(truth) || lowest_true_run(score, truth) > 2L)
  if (unsure || ends_in_true_pairs(score, truth)) {
    fail_absent_pairs(absent)
  }
  if (marked) {
    inform("Only true pairs have a score of 0 ({big(sum(zero))}). They count as
            not predicted, as in {.fn crossValidate}.")
  }
  predicted
}

# Whether more true pairs score below every false one than chance explains, as
# they do when the false pairs among them have been left out.
ends_in_true_pairs <- function(score, truth) {
  run <- lowest_true_run(score, truth)
  run > 0L && stats::dhyper(run, sum(truth), sum(!truth), run) < 1e-4
}

lowest_true_run <- function(score, truth) {
  sum(score < min(score[!truth], Inf, na.rm = TRUE), na.rm = TRUE)
}

fail_absent_pairs <- function(absent) {
  fail("input", c(
    "{.arg cv} lacks {big(absent)} of the pairs of its proteins and terms.
     Rows that are chosen by score or truth give figures that are too good.",
    i = "Keep a row for every protein and term, with a score of {.code NA} for
         a prediction that was withdrawn or never made.",
    i = "Give several runs as a list of tables."
  ))
}
