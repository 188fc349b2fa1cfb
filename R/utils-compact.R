# Long columns that are stored as a rule, which src/r/compact.c describes. To
# other code they are ordinary vectors.

# Shorter columns are stored as they are.
most_plain_rows <- 1e6

repeat_rule <- function(values, each, n) {
  list(values = values, at = NULL, each = as.integer(each), n = as.integer(n))
}

sparse_rule <- function(values, at, n) {
  sorted <- order(at, method = "radix")
  list(
    values = values[sorted], at = as.integer(at)[sorted], each = 1L,
    n = as.integer(n)
  )
}

# NULL for an ordinary vector.
column_rule <- function(x) {
  .Call(C_compact_rule, x)
}

# Called from C when a whole column is needed.
expand_rule <- function(rule) {
  check_expansion(rule$n, 8)
  plain_column(rule)
}

plain_column <- function(rule) {
  if (is.null(rule$at)) {
    return(rep(rule$values, each = rule$each, length.out = rule$n))
  }
  column <- vector(typeof(rule$values), rule$n)
  column[rule$at] <- rule$values
  column
}

check_expansion <- function(rows, bytes) {
  check_limit(
    rows, new_control()$memory %/% bytes, "rows to hold in memory at once",
    "Take some terms or proteins first, or raise options(modwalk.memory)."
  )
}

#' @exportClass CompactDFrame
setClass("CompactDFrame", contains = "DFrame")

compact_table <- function(rules, compact = FALSE) {
  if (!compact && rules[[1L]]$n <= most_plain_rows) {
    return(DataFrame(lapply(rules, plain_column)))
  }
  columns <- lapply(rules, function(rule) .Call(C_compact_column, rule))
  new("CompactDFrame", listData = columns, nrows = rules[[1L]]$n)
}

# S4Vectors would expand the columns to copy a range of rows, as in head().
#' @importFrom S4Vectors extractROWS
#' @importClassesFrom S4Vectors DFrame
setMethod("extractROWS", c("CompactDFrame", "ANY"), function(x, i) {
  rows <- S4Vectors::normalizeSingleBracketSubscript(i, x, allow.NAs = TRUE)
  extractROWS(as(x, "DFrame"), rows)
})
