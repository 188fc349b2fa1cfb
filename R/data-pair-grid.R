# The table of a cross-validation: a row for every protein and term, ordered by
# protein. Its *grid* holds the same in little memory: the `proteins`, their
# `folds`, the `terms`, and the `protein` and `term` indices of the pairs that
# are `scored`, with their `score`, and of those that are `true`.

grid_table <- function(grid, ...) {
  width <- length(grid$terms)
  n <- length(grid$proteins) * width
  row_of <- function(pairs) pair_key(pairs$term, pairs$protein, width)
  true <- row_of(grid$true)
  compact_table(list(
    protein = repeat_rule(grid$proteins, width, n),
    term = repeat_rule(grid$terms, 1L, n),
    score = sparse_rule(grid$scored$score, row_of(grid$scored), n),
    truth = sparse_rule(rep(TRUE, length(true)), true, n),
    fold = repeat_rule(grid$folds, width, n)
  ), ...)
}

# The grid of a table whose proteins, terms and truth are still compact, or else
# NULL. If its scores or folds have been replaced, the grid lacks those.
table_grid <- function(x) {
  rules <- lapply(as.list(x), column_rule)
  protein <- rules[["protein"]]
  term <- rules[["term"]]
  width <- length(term$values)
  whole <- identical(protein$each, width) && identical(term$each, 1L) &&
    is.logical(rules[["truth"]]$values)
  if (!whole) {
    return(NULL)
  }
  score <- rules[["score"]]
  list(
    proteins = protein$values, terms = term$values,
    folds = rules[["fold"]]$values, true = grid_pairs(rules$truth$at, width),
    scored = if (is.double(score$values)) {
      c(grid_pairs(score$at, width), list(score = score$values))
    }
  )
}

grid_pairs <- function(rows, width) {
  list(protein = (rows - 1L) %/% width + 1L, term = (rows - 1L) %% width + 1L)
}
