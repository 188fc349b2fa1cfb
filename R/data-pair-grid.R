# The table of a cross-validation: a row for every protein and term, ordered by
# protein. Its *grid* holds the same in little memory: the `proteins`, their
# `folds`, the `terms`, and the `protein` and `term` indices of the pairs that
# are `scored`, with their `score`, and of those that are `true`. A
# validation on a later release has no folds, but pairs that were `known`.

grid_table <- function(grid, ...) {
  width <- length(grid$terms)
  n <- length(grid$proteins) * width
  row_of <- function(pairs) pair_key(pairs$term, pairs$protein, width)
  flag <- function(pairs) {
    sparse_column(rep(TRUE, length(pairs$term)), row_of(pairs), n)
  }
  compact_table(Filter(Negate(is.null), list(
    protein = repeat_column(grid$proteins, width, n),
    term = repeat_column(grid$terms, 1L, n),
    score = sparse_column(grid$scored$score, row_of(grid$scored), n),
    truth = flag(grid$true),
    fold = if (!is.null(grid$folds)) repeat_column(grid$folds, width, n),
    known = if (!is.null(grid$known)) flag(grid$known)
  )), ...)
}

# The `proteins` and `terms` of a table that stores them compactly, or NULL.
grid_axes <- function(x) {
  columns <- stored_columns(x)
  protein <- columns[["protein"]]
  term <- columns[["term"]]
  whole <- is_compact(protein) && is_compact(term) &&
    identical(c(protein@each, term@each), c(length(term@values), 1L))
  if (whole) list(proteins = protein@values, terms = term@values)
}

grid_pairs <- function(rows, width) {
  list(protein = (rows - 1L) %/% width + 1L, term = (rows - 1L) %% width + 1L)
}

# The rows of a compact table's proteins number `chosen`, which ascend and may
# repeat, under new `ids`.
take_proteins <- function(x, chosen, ids) {
  axes <- grid_axes(x)
  width <- length(axes$terms)
  n <- as.double(length(chosen)) * width
  check_pair_count(n)
  columns <- lapply(stored_columns(x), function(column) {
    if (!is_compact(column)) {
      extractROWS(column, rep((chosen - 1L) * width, each = width) + 1:width)
    } else if (identical(column@values, axes$terms)) {
      repeat_column(axes$terms, 1L, n)
    } else if (is.null(column@at)) {
      repeat_column(column@values[chosen], width, n)
    } else {
      old <- grid_pairs(column@at, width)
      copies <- tabulate(chosen, length(axes$proteins))
      kept <- owners(copies[old$protein])
      at <- pair_key(old$term[kept], items_of(copies, old$protein), width)
      sparse_column(column@values[kept], at, n)
    }
  })
  columns$protein <- repeat_column(ids, width, n)
  compact_table(columns, compact = TRUE)
}

check_pair_count <- function(n) {
  check_limit(
    n, .Machine$integer.max, "pairs of a target and a term",
    "Choose fewer terms with a TermFilter()."
  )
}
