# Tables as plain lists of columns, which cost less than data frames.

take_rows <- function(columns, i) {
  lapply(columns, `[`, i)
}

# Joins lists that have the same columns.
stack_rows <- function(parts) {
  lapply(setNames(nm = names(parts[[1L]])), function(name) {
    unlist(lapply(parts, `[[`, name), use.names = FALSE)
  })
}
