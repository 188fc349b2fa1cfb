# Tables in R and in files look alike to the code that reads them.

# A data frame, DataFrame or matrix as a table.
#
# - top: the first rows, as vectors of text, and their `lines`. A `remark` is a
#   comment, which may still be the header.
# - header: TRUE or FALSE if it is known whether the first row is a header.
# - read(at, after, width, keep, numbers, dec): the `cells` of columns `at`
#   below line `after`, in the rows that keep(cells) picks, and their `lines`.
#   With `bind = TRUE`, the numbers come apart, as a matrix of `values`.
# - lists: the columns of lists, whose cells are joined by "|".
# - name, call, error: how messages name it, the call that was given it, and
#   the kind of their error.
as_table <- function(x, caller) {
  columns <- as.list(if (is.matrix(x)) as.data.frame(x) else x)
  made_up <- grepl("^(V|X|[.]{3})[0-9]+$|^c[.][.]", names(columns))
  header <- !all(made_up)
  shown <- seq_len(min(nrow(x), top_rows, max(10L, 1e5 %/% length(columns))))
  text <- lapply(unname(columns), function(column) {
    cell_text(S4Vectors::extractROWS(column, shown))
  })
  top <- c(if (header) list(names(columns)), data.table::transpose(text))
  list(
    top = top, lines = seq_along(top) - header, remark = logical(length(top)),
    header = header, width = length(columns), name = "The table",
    call = typed_call(caller), error = "input",
    lists = which(vapply(columns, is_plain_list, NA)),
    sep = "\t", read = function(...) read_columns(columns, ...)
  )
}

read_columns <- function(columns, at, after, width, keep = NULL,
                         numbers = rep(NA, length(at)), dec = ".",
                         bind = FALSE) {
  cells <- unname(columns[at])
  cells[is.na(numbers)] <- lapply(cells[is.na(numbers)], cell_text)
  rows <- seq_len(NROW(columns[[1L]]))
  rows <- rows[rows > after & (if (is.null(keep)) TRUE else keep(cells))]
  typed_rows(cells, rows, rows, numbers, dec, bind)
}

typed_rows <- function(cells, rows, lines, numbers, dec, bind) {
  if (length(rows) < length(cells[[1L]])) {
    cells <- take_rows(cells, rows)
  }
  numeric <- !is.na(numbers)
  # A matrix may have thousands of columns, and most need no work of their own.
  plain <- bind & vapply(cells, is.numeric, NA) & !vapply(cells, is.object, NA)
  for (j in which(numeric & !plain)) {
    cells[[j]] <- as_numbers(cells[[j]], lines, numbers[j], dec)
  }
  if (!bind) {
    return(list(cells = cells, lines = lines))
  }
  values <- as.double(unlist(cells[numeric], use.names = FALSE))
  if (anyNA(values)) {
    values[is.nan(values)] <- NA
  }
  dim(values) <- c(length(lines), sum(numeric))
  list(cells = cells[!numeric], values = values, lines = lines)
}

top_rows <- 1000L

cell_text <- function(x) {
  if (is_plain_list(x)) {
    vapply(as.list(x), paste, "", collapse = "|", USE.NAMES = FALSE)
  } else {
    as_ids(if (NCOL(x) > 1L) x[, 1L] else x, "x")
  }
}

# The columns of the roles, with the rows' `lines` and a `report`. keep(columns)
# picks rows as they are read, so that the others are never held together. The
# roles in `numbers` are read as numbers, and the others as text.
take_roles <- function(table, found, keep = NULL, numbers = NULL, dec = NULL,
                       bind = FALSE) {
  at <- found$at
  numeric <- names(at) %in% numbers
  dec <- if (is.null(dec)) {
    guess_decimal_mark(unlist(found$cells[at[numeric]]), table$sep)
  } else {
    check_choice(dec, c(".", ","))
  }
  repeated <- 0L
  wanted <- function(cells) {
    # Files that were joined end to end repeat their header.
    again <- if (found$header && !all(numeric)) seq_along(cells[[1L]])
    for (j in which(!numeric)) {
      again <- again[which(cells[[j]][again] == found$headings[at[j]])]
    }
    repeated <<- repeated + length(again)
    kept <- if (is.null(keep)) TRUE else keep(setNames(cells, names(at)))
    replace(rep_len(kept, NROW(cells[[1L]])), again, FALSE)
  }
  taken <- table$read(
    unname(at), found$after, length(found$headings), wanted,
    replace(names(at), !numeric, NA), dec, bind
  )
  labels <- ifelse(
    nzchar(found$headings), found$headings,
    paste("column", seq_along(found$headings))
  )
  filled <- vapply(found$cells, function(x) !all(is.na(x)), NA)
  above <- table$lines < found$after + !found$header & lengths(table$top) > 0L
  titles <- table$top[above & !table$remark & table$lines > 0L]
  columns <- setNames(taken$cells, names(at)[!(bind & numeric)])
  columns$values <- taken$values
  c(columns, list(lines = taken$lines, report = list(
    "columns used" = data.frame(role = names(at), column = labels[at]),
    "columns not used" = labels[filled & !seq_along(labels) %in% at],
    "title lines skipped" = vapply(titles, function(row) {
      paste(row[!is.na(row)], collapse = " ")
    }, ""),
    "comment lines skipped" = taken$comments,
    "repeated header lines skipped" = rep(toString(labels), repeated)
  )))
}

check_quotes <- function(table, rows, roles) {
  open <- unlist(lapply(rows[roles], function(x) which(startsWith(x, "\""))))
  if (table$error == "file" && length(open)) {
    fail("file", c(
      "An id on line {rows$lines[min(open)]} starts with a quote.",
      i = "Look there for a stray quote, or a tab inside a cell."
    ))
  }
}

# The ith of each vector: a column from a list of rows, or a row of a table.
nth_cell <- function(x, i) {
  vapply(x, `[`, "", i, USE.NAMES = FALSE)
}
