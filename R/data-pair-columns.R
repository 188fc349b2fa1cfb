# The scores and the truth in a table of pairs of a protein and a term.

pair_scores <- function(cv) {
  score <- decode_ids(cv[["score"]])
  if (!is.numeric(score) && !all(is.na(score))) {
    fail_argument(score, "numeric", "cv$score")
  }
  as.double(score)
}

pair_truth <- function(cv) {
  truth <- decode_ids(cv[["truth"]])
  if (!(is.logical(truth) || is.numeric(truth)) || !all(truth %in% 0:1)) {
    fail_argument(truth, "TRUE or FALSE in every row", "cv$truth")
  }
  as.logical(truth)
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
