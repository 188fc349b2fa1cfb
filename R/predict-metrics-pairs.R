# Reading a table of scored pairs for predictionMetrics().

# The table's `protein` and `term` as indices, its `truth`, and its `score`,
# which is NA for a pair that was not predicted. With them come the true pairs
# of each protein (`sizes`) and term (`carriers`), the proteins whose mistakes
# are `counted`, the number of pairs in the `universe`, and the `method`.
# The pairs that were `known` before a later release are outside the universe.
scored_pairs <- function(cv) {
  check_pair_columns(cv)
  cv <- update_object(cv)
  known <- table_record(cv)
  axes <- grid_axes(cv)
  pairs <- if (is.null(axes)) row_pairs(cv, known) else compact_pairs(cv, axes)
  if (pairs$withdrawn) {
    check_withdrawn(pairs)
  }
  n <- length(pairs$proteins)
  pairs$sizes <- tabulate(pairs$protein[pairs$truth], n)
  pairs$carriers <- tabulate(pairs$term[pairs$truth], length(pairs$terms))
  # With one term, no protein that has a true term can get a false one.
  pairs$counted <- pairs$sizes > 0L | sum(pairs$carriers > 0L) == 1L
  pairs$universe <- as.double(n) * length(pairs$terms) -
    length(pairs$known$term)
  frequency <- unname(known[["frequency"]][pairs$terms])
  pairs$frequency <- if (!anyNA(frequency)) frequency
  pairs$method <- toString(known[["method"]] %||% "scores")
  check_both_classes(sum(pairs$truth), pairs$universe)
  pairs
}

table_record <- function(cv) {
  if (is(cv, "DataFrame")) metadata(cv) else list()
}

# Each term's information for Smin, from the first of the `tables` that records
# it, so that tables which are compared share one scale.
term_information <- function(pairs, tables) {
  for (cv in tables) {
    information <- table_record(cv)[["information"]][pairs$terms]
    if (length(information) && !anyNA(information)) {
      return(unname(information))
    }
  }
  if (has_folds(tables[[1L]])) {
    inform("Without the metadata of {.fn crossValidate}, {.field smin} weighs
            terms by their frequency alone, and is on another scale.")
  }
  log2(length(pairs$proteins) / pmax(pairs$carriers, 1L))
}

has_folds <- function(cv) {
  any(grepl("^fold([.]|$)", colnames(cv)))
}

check_pair_columns <- function(cv) {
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
}

# The pairs that are predicted or true, without a look at the others.
compact_pairs <- function(cv, axes) {
  score <- stored_columns(cv)[["score"]]
  withdrawn <- FALSE
  if (is_compact(score) && length(score@at) < nrow(cv) &&
    isTRUE(min(score@values, 1) > 0)) {
    rows <- score@at
    score <- score@values
  } else {
    score <- pair_scores(cv)
    withdrawn <- anyNA(score)
    rows <- which(is_predicted(score))
    check_expansion(length(rows), bytes_per_pair)
    score <- score[rows]
  }
  truth <- stored_columns(cv)[["truth"]]
  true <- if (is_compact(truth)) truth@at else which(pair_truth(cv))
  found <- match(rows, true)
  missed <- true[tabulate(found, length(true)) == 0L]
  known <- setdiff(known_rows(cv), c(rows, true))
  c(axes, grid_pairs(c(rows, missed), length(axes$terms)), list(
    score = c(score, rep(NA, length(missed))), withdrawn = withdrawn,
    truth = c(!is.na(found), rep(TRUE, length(missed))),
    known = grid_pairs(known, length(axes$terms))
  ))
}

known_rows <- function(cv) {
  known <- if (is(cv, "DataFrame")) stored_columns(cv) else cv
  known <- known[["known"]]
  if (is_compact(known)) known@at else which(decode_ids(known) %in% TRUE)
}

# Roughly what measuring takes.
bytes_per_pair <- 80

row_pairs <- function(cv, known) {
  if (!is.null(known[["targets"]])) {
    check_expansion(nrow(cv), bytes_per_pair)
  }
  protein <- index_ids(cv[["protein"]])
  term <- index_ids(cv[["term"]])
  check_distinct_pairs(protein, term)
  pairs <- list(
    proteins = protein$ids, terms = term$ids, protein = protein$index,
    term = term$index, score = pair_scores(cv), truth = pair_truth(cv)
  )
  old <- known_rows(cv)
  later <- length(old) > 0L && !any(pairs$truth[old]) &&
    all(pairs$score[old] %in% c(0, NA))
  if (later) {
    pairs$known <- take_rows(pairs[c("protein", "term")], old)
  }
  validation <- !is.null(known[["targets"]]) || has_folds(cv) || later
  sparse <- nrow(cv) < as.double(length(protein$ids)) * length(term$ids)
  pairs$withdrawn <- (validation || sparse) && anyNA(pairs$score)
  pairs$score[!predicted_rows(pairs, known, validation)] <- NA
  pairs
}

# The distinct `ids`, and each row's `index`.
index_ids <- function(x) {
  x <- decode_ids(x)
  values <- unique(x)
  text <- as_ids(values, "cv")
  if (anyNA(text)) {
    fail("input", c(
      "Some rows of {.arg cv} have no protein or no term.",
      i = "Remove them, or fill in their ids."
    ))
  }
  ids <- sort_ids(text)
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
