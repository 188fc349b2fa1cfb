# Reading a table of scored pairs for predictionMetrics().

# The table's `protein` and `term` as indices, its `truth`, and its `score`,
# which is NA for a pair that was not predicted. With them come the true pairs
# of each protein (`sizes`) and term (`carriers`), each term's `information`,
# the number of pairs in the `universe`, and the `method`.
scored_pairs <- function(cv) {
  columns <- pair_columns(cv)
  known <- if (is(cv, "DataFrame")) metadata(cv) else list()
  whole <- isTRUE(known[["rows"]] == nrow(cv))
  protein <- index_ids(columns$protein, if (whole) known[["targets"]])
  term <- index_ids(columns$term, if (whole) known[["terms"]])
  check_distinct_pairs(protein, term)
  truth <- as.logical(columns$truth)
  pairs <- list(
    protein = protein$index, term = term$index, truth = truth,
    score = as.double(columns$score),
    sizes = tabulate(protein$index[truth], length(protein$ids)),
    carriers = tabulate(term$index[truth], length(term$ids)),
    universe = as.double(length(protein$ids)) * length(term$ids),
    method = toString(known[["method"]] %||% "scores")
  )
  check_both_classes(sum(truth), pairs$universe)
  if (!is.null(known[["rows"]]) || has_placeholders(pairs)) {
    pairs$score[which(pairs$score == 0)] <- NA
  }
  pairs$information <- unname(known[["information"]][term$ids])
  if (is.null(pairs$information) || anyNA(pairs$information)) {
    pairs$information <- log2(length(pairs$sizes) / pmax(pairs$carriers, 1L))
  }
  pairs
}

pair_columns <- function(cv) {
  if (!is_table(cv)) {
    fail_argument(cv, "a table from crossValidate(), or a list of them", "cv")
  }
  needed <- c("protein", "term", "score", "truth")
  absent <- setdiff(needed, colnames(cv))
  if (length(absent)) {
    fail("input", c(
      "{.arg cv} lacks the column{?s} {.field {absent}}.",
      i = "It needs {.field {needed}}, as {.fn crossValidate} gives them."
    ))
  }
  columns <- lapply(as.list(cv)[needed], decode_ids)
  if (!is.numeric(columns$score) && !all(is.na(columns$score))) {
    fail_argument(columns$score, "numeric", "cv$score")
  }
  truth <- columns$truth
  if (!(is.logical(truth) || is.numeric(truth)) || !all(truth %in% 0:1)) {
    fail_argument(truth, "TRUE or FALSE in every row", "cv$truth")
  }
  columns
}

# The distinct `ids`, which include those `expected`, and each row's `index`.
index_ids <- function(x, expected) {
  values <- unique(x)
  text <- as_ids(values, "cv")
  if (anyNA(text)) {
    fail("input", c(
      "Some rows of {.arg cv} have no protein or no term.",
      i = "Remove them, or fill in their ids."
    ))
  }
  ids <- sort_ids(c(expected, text))
  list(ids = ids, index = match(text, ids)[match(x, values)])
}

check_distinct_pairs <- function(protein, term) {
  row <- anyDuplicated(pair_key(protein$index, term$index, length(protein$ids)))
  if (row) {
    fail("input", c(
      "{.arg cv} has more than one row for the protein
       {.val {protein$ids[protein$index[row]]}} and the term
       {.val {term$ids[term$index[row]]}}.",
      i = "Keep one score for each pair. Give several runs as a list of tables."
    ))
  }
}

check_both_classes <- function(positives, universe) {
  if (positives == 0L || positives == universe) {
    fail("input", c(
      "{if (positives) 'Every' else 'No'} pair of a protein and a term in
       {.arg cv} is true, so there is nothing to tell apart.",
      i = "Include terms that some of the proteins have and others lack."
    ))
  }
}

# A cross-validation loses its metadata in as.data.frame() or a file. Its zeros
# would then make a last threshold that finds every missed pair at no cost.
has_placeholders <- function(pairs) {
  lowest <- which(pairs$score <= 0)
  found <- length(lowest) > 0L && length(pairs$score) < pairs$universe &&
    !anyNA(pairs$score) && all(pairs$truth[lowest], pairs$score[lowest] == 0)
  if (found) {
    inform("Only true pairs have a score of 0 ({big(length(lowest))}). They
            count as not predicted, as in {.fn crossValidate}.")
  }
  found
}
