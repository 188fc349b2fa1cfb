# Tables of results: their columns of gene symbols, and how they print.

# A DataFrame that prints its `shown` columns, and only names the `others`.
#' @exportClass ResultFrame
#' @importClassesFrom S4Vectors DFrame
setClass("ResultFrame", contains = "DFrame", representation(
  unit = "character", shown = "character", others = "character"
))

# Finishes a table whose rows are each about a `unit`, such as "module". `shown`
# are the columns that a reader wants first. Those that hold ids are printed as
# symbols, from a column that is added if the metadata know any. The columns of
# ids in `listed` get such a column too.
result_frame <- function(result, unit, shown, listed = NULL) {
  symbols <- symbols_of(result)
  for (name in intersect(c(shown, listed), names(symbol_headings))) {
    if (length(symbols) && !symbol_headings[[name]] %in% names(result)) {
      show <- if (name == "protein") shown_ids else listed_symbols
      result[[symbol_headings[[name]]]] <- show(result[[name]], symbols)
    }
  }
  shown <- intersect(shown, names(result))
  new("ResultFrame", result,
    unit = unit, shown = shown, others = setdiff(names(result), shown)
  )
}

# A user who has chosen columns wants to see just those.
setMethod("show", "ResultFrame", function(object) {
  if (!all(c(object@shown, object@others) %in% names(object))) {
    return(show(as(object, "DFrame")))
  }
  n <- nrow(object)
  rows <- seq_len(if (n > 20L) 10L else n)
  columns <- readable_columns(object[rows, , drop = FALSE])
  printed <- c(names(columns), object@shown, symbol_headings[object@shown])
  writeLines(c(
    paste0(count_of(n, object@unit), tally_decisions(object)),
    if (n) table_rows_text(columns, getOption("width")),
    if (n > length(rows)) paste("... and", big(n - length(rows)), "more"),
    strwrap(exdent = 2L, paste(
      "Also in as.data.frame():", toString(setdiff(names(object), printed))
    ))
  ))
})

tally_decisions <- function(x) {
  decision <- if (is.logical(x[["significant"]])) {
    ifelse(x[["significant"]], "significant", NA)
  } else {
    x[["decision"]]
  }
  counts <- table(decision)
  if (length(counts)) paste(":", toString(paste(big(counts), names(counts))))
}

# The columns to print, with the user's own. Lists of genes are lists. An id
# that was made up says nothing where each module has one row.
readable_columns <- function(x) {
  added <- setdiff(names(x), c(x@shown, x@others))
  wanted <- unique(c(intersect("label", added), x@shown, added))
  if (x@unit == "module" && all(grepl(made_id, x[["module"]]))) {
    wanted <- setdiff(wanted, "module")
  }
  columns <- lapply(setNames(nm = wanted), function(name) {
    readable <- x[[c(intersect(symbol_headings[name], names(x)), name)[1L]]]
    if (!name %in% setdiff(names(symbol_headings), "protein")) {
      flat_column(readable)
    } else {
      strsplit(as.character(readable), "[|]|, ")
    }
  })
  names(columns)[names(columns) == "members"] <- "genes"
  Filter(function(column) NCOL(column) == 1L, columns)
}

# A line of headings and a line for each row. Names may take two fifths of the
# width, and lists of genes share what is left.
table_rows_text <- function(columns, width) {
  lists <- vapply(columns, is.list, NA)
  numbers <- vapply(columns, is.numeric, NA)
  cells <- lapply(columns[!lists], cell_strings, most = round(0.4 * width))
  padded <- function(name, text, right = FALSE) {
    format(c(name, text), justify = if (right) "right" else "left")
  }
  cells <- Map(padded, names(cells), cells, numbers[!lists])
  position <- padded("", as.character(seq_along(columns[[1L]])), TRUE)
  taken <- sum(nchar(nth_cell(c(list(position), cells), 1L), "width") + 1L)
  room <- max((width - taken) %/% max(sum(lists), 1L) - 1L, 12L)
  for (name in names(columns)[lists]) {
    cells[[name]] <- padded(name, vapply(columns[[name]], fit_list, "", room))
  }
  trimws(do.call(paste, unname(c(list(position), cells[names(columns)]))), "r")
}

cell_strings <- function(x, most) {
  text <- if (is.double(x)) {
    vapply(x, format, "", digits = 2L, scientific = 1L)
  } else {
    cli::ansi_strtrim(encodeString(as.character(x)), most)
  }
  replace(as.character(text), is.na(x), "-")
}

# As many whole names as fit in `room`, and the number of the others.
fit_list <- function(names, room) {
  names <- encodeString(names[!is.na(names) & nzchar(names)])
  left <- length(names) - seq_along(names)
  rest <- ifelse(left > 0L, paste0(" +", left), "")
  fits <- cumsum(nchar(names, "width") + 1L) - 1L + nchar(rest) <= room
  last <- max(which(fits), min(length(names), 1L))
  paste0(paste(names[seq_len(last)], collapse = " "), rest[last])
}
