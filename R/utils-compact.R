# A DataFrame that stores long columns in little memory. Whatever takes a column
# or rows out of it gets ordinary vectors.

# Shorter tables are stored as they are.
most_plain_rows <- 1e6

# A column of `n` cells. Without `at`, the `values` repeat as in
# rep(values, each = each, length.out = n). With it, they stand at those
# ascending positions, among zeros.
setClass("CompactColumn", representation(
  values = "vector", at = "ANY", each = "integer", n = "integer"
))

setMethod("length", "CompactColumn", function(x) x@n)

repeat_column <- function(values, each, n) {
  new("CompactColumn",
    values = values, each = as.integer(each), n = as.integer(n)
  )
}

sparse_column <- function(values, at, n) {
  at <- as.integer(at)
  sorted <- order(at, method = "radix")
  new("CompactColumn",
    values = values[sorted], at = at[sorted], n = as.integer(n)
  )
}

is_compact <- function(column) {
  inherits(column, "CompactColumn")
}

plain_column <- function(column) {
  if (!is_compact(column)) {
    return(column)
  }
  if (is.null(column@at)) {
    return(rep(column@values, each = column@each, length.out = column@n))
  }
  cells <- vector(typeof(column@values), column@n)
  cells[column@at] <- column@values
  cells
}

# The same, within the limit of memory.
whole_column <- function(column) {
  if (is_compact(column)) {
    check_expansion(column@n, 8)
  }
  plain_column(column)
}

column_cells <- function(column, rows) {
  if (!is_compact(column)) {
    return(extractROWS(column, rows))
  }
  values <- column@values
  if (is.null(column@at)) {
    return(values[(rows - 1L) %/% column@each %% length(values) + 1L])
  }
  place <- pmax(findInterval(rows, column@at), 1L)
  stored <- which(column@at[place] == rows)
  cells <- vector(typeof(values), length(rows))
  cells[stored] <- values[place[stored]]
  replace(cells, is.na(rows), NA)
}

check_expansion <- function(rows, bytes) {
  check_limit(
    rows, new_control()$memory %/% bytes, "rows to hold in memory at once",
    "Take some terms or proteins first, or raise options(modwalk.memory)."
  )
}

#' @exportClass CompactDFrame
#' @importClassesFrom S4Vectors DFrame
setClass("CompactDFrame", contains = "DFrame")

compact_table <- function(columns, compact = FALSE) {
  n <- length(columns[[1L]])
  if (!compact && n <= most_plain_rows) {
    return(DataFrame(lapply(columns, plain_column)))
  }
  with_slots(new("CompactDFrame"), listData = columns, nrows = n)
}

# The columns as they are stored, of any table.
stored_columns <- function(x) {
  if (is(x, "CompactDFrame")) x@listData else as.list(x)
}

# An ordinary DataFrame with the metadata of `x`, and these `columns`.
plain_table <- function(x, columns = as.list(x), n = nrow(x)) {
  with_slots(new("DFrame"),
    listData = columns, nrows = n, rownames = x@rownames,
    elementMetadata = x@elementMetadata, metadata = x@metadata
  )
}

# What `$` and `[[` call.
#' @importFrom S4Vectors getListElement
setMethod("getListElement", "CompactDFrame", function(x, i, exact = TRUE) {
  whole_column(callNextMethod())
})

# S4Vectors has an S3 and an S4 method, and each gives the columns as stored.
#' @export
as.list.CompactDFrame <- function(x, ...) {
  lapply(as.list(plain_table(x, x@listData), ...), whole_column)
}

# Imported, this generic would hide base R's from the whole package.
as_list_generic <- BiocGenerics::as.list
setMethod(as_list_generic, "CompactDFrame", as.list.CompactDFrame)

#' @importFrom S4Vectors extractROWS
setMethod("extractROWS", c("CompactDFrame", "ANY"), function(x, i) {
  rows <- S4Vectors::normalizeSingleBracketSubscript(i, x, allow.NAs = TRUE)
  check_expansion(length(rows), 8)
  x@rownames <- x@rownames[rows]
  plain_table(x, lapply(x@listData, column_cells, rows), length(rows))
})

# S4Vectors would expand every column to change one. To add rows, it must.
change_columns <- function(x, change, i, value) {
  if (NROW(value) > nrow(x)) {
    return(change(plain_table(x), i, value))
  }
  changed <- change(plain_table(x, x@listData), i, value)
  with_slots(x,
    listData = changed@listData, elementMetadata = changed@elementMetadata
  )
}

#' @importFrom S4Vectors setListElement
setMethod("setListElement", "CompactDFrame", function(x, i, value) {
  change_columns(x, setListElement, i, value)
})

#' @importFrom S4Vectors replaceCOLS
setMethod("replaceCOLS", c("CompactDFrame", "ANY"), function(x, i, value) {
  change_columns(x, replaceCOLS, if (missing(i)) seq_along(x) else i, value)
})

# A compact column must not get into an object of another class.
#' @importClassesFrom S4Vectors DataFrame List SimpleList
invisible(lapply(c("DFrame", "DataFrame", "List", "SimpleList"), function(up) {
  expand <- function(from, to, strict = TRUE) {
    if (strict) as(plain_table(from), up) else from
  }
  setMethod("coerce", c("CompactDFrame", up), expand, where = topenv())
}))

# merge() asks for this.
setAs("data.frame", "CompactDFrame", function(from) as(from, "DFrame"))

setMethod("show", "CompactDFrame", function(object) {
  n <- nrow(object)
  rows <- unique(c(utils::head(seq_len(n), 5L), utils::tail(seq_len(n), 5L)))
  ends <- as.data.frame(object[rows, , drop = FALSE], optional = TRUE)
  rownames(ends) <- rows
  cat("DataFrame with", big(n), "rows and", ncol(object), "columns\n")
  print(ends)
})
