# Which rows of a table are predictions, and whether the rows that it lacks
# would flatter it.

# `validation` says whether the table comes from crossValidate().
predicted_rows <- function(pairs, known, validation) {
  score <- pairs$score
  absent <- as.double(length(pairs$proteins)) * length(pairs$terms) -
    length(score)
  if (absent == 0) {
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

# A table without metadata that leaves pairs out. If it has the scored and true
# ones, its zeros would make a last threshold that finds every missed pair.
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

fail_absent_pairs <- function(absent) {
  fail("input", c(
    "{.arg cv} lacks {big(absent)} of the pairs of its proteins and terms.
     Rows that are chosen by score or truth give figures that are too good.",
    i = "Keep a row for every protein and term, with a score of {.code NA} for
         a prediction that was withdrawn or never made.",
    i = "Give several runs as a list of tables."
  ))
}
