# Tables of results: their columns of gene symbols, and how they print.

# A DataFrame that prints as its metadata's `view` says.
#' @exportClass ResultFrame
#' @importClassesFrom S4Vectors DFrame
setClass("ResultFrame", contains = "DFrame")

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
  metadata(result)$view <- list(
    unit = unit, shown = intersect(shown, names(result)),
    columns = names(result)
  )
  new("ResultFrame", result)
}

# What a row of one of our results is about, or NULL for any other table.
result_unit <- function(x) {
  if (is(x, "ResultFrame")) metadata(x)$view$unit
}

# The columns that mark predictions, a ranking, annotation bias and connected
# hits once they are plain tables.
protein_layouts <- list(
  c("term", "score"), c("support", "neighbors"), c("focus", "homogeneity"),
  c("role", "count")
)

has_protein_rows <- function(x) {
  if (!is_table(x) || !"protein" %in% names(x)) {
    return(FALSE)
  }
  if (length(result_unit(x))) {
    return(!result_unit(x) %in% module_units)
  }
  !"size" %in% names(x) &&
    any(vapply(protein_layouts, function(own) all(own %in% names(x)), NA))
}

module_units <- c("module", "enriched term")

# Adds columns that are not printed.
add_details <- function(result, columns) {
  result[names(columns)] <- columns
  metadata(result)$view$columns <- names(result)
  result
}

# A user who has chosen columns wants to see just those.
setMethod("show", "ResultFrame", function(object) {
  view <- metadata(object)$view
  if (is.null(view) || !all(view$columns %in% names(object))) {
    return(show(as(object, "DFrame")))
  }
  n <- nrow(object)
  rows <- seq_len(if (n > 20L) 10L else n)
  columns <- readable_columns(object[rows, , drop = FALSE], view)
  others <- setdiff(names(object), names(columns))
  writeLines(c(
    paste0(count_of(n, view$unit), tally_decisions(object)),
    if (n) table_rows_text(columns, getOption("width")),
    if (n > length(rows)) paste("... and", big(n - length(rows)), "more"),
    if (length(others)) {
      strwrap(paste("Other columns:", toString(others)), exdent = 2L)
    },
    strwrap(view$summary, getOption("width"), exdent = 2L),
    significant_only_hint(object)
  ))
})

decisions <- c("accepted", "significant only", "rejected", "not judged")

significant_only_meaning <-
  "more alike in function than chance, but no more than their neighbourhood"

tally_decisions <- function(x) {
  decision <- if (is.logical(x[["significant"]])) {
    ifelse(x[["significant"]], "significant", NA)
  } else {
    x[["decision"]]
  }
  counts <- table(decision)
  counts <- counts[order(match(names(counts), decisions))]
  if (length(counts)) paste(":", toString(paste(big(counts), names(counts))))
}

# The call has a line of its own, so that it can be pasted.
significant_only_hint <- function(x) {
  only <- x[["decision"]] %in% "significant only"
  if (any(only) && !is.null(x[["tvalue"]])) {
    meaning <- paste0(
      "Significant only (", big(sum(only)), "): the proteins are ",
      significant_only_meaning, ".", if (!all(only)) " To list these modules:"
    )
    c(
      strwrap(meaning, getOption("width"), exdent = 2L),
      if (!all(only)) "  distinctModules(res, among = \"significant only\")"
    )
  }
}

# The columns to print, with the user's own. Lists of genes are lists. An id
# that was made up says nothing where each module has one row.
readable_columns <- function(x, view) {
  added <- setdiff(names(x), view$columns)
  wanted <- unique(c(intersect("label", added), view$shown, added))
  if (view$unit == "module" && all(grepl(made_id, x[["module"]]))) {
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
  if (view$unit == "prediction") {
    columns$why <- prediction_reasons(x)
  }
  Filter(function(column) NCOL(column) == 1L, columns)
}

# The columns that count the supporters in further sources, named by source.
source_counts <- function(x) {
  columns <- grep("^support[.].", names(x), value = TRUE)
  counts <- lapply(columns, function(name) x[[name]])
  Filter(is.numeric, setNames(counts, sub("^support[.]", "", columns)))
}

# For each prediction, phrases such as "2 partners," and "5 in gtex", if there
# is more to say than the partners that are printed anyway.
prediction_reasons <- function(x) {
  counts <- c(list(x[["distant"]]), source_counts(x))
  where <- c("nearby", sprintf("in %s", names(counts)[-1L]))
  own <- data.table::fcoalesce(
    as.character(x[["own.name"]]), as.character(x[["own.term"]])
  )
  reasons <- lapply(seq_len(nrow(x)), function(i) {
    n <- vapply(counts, function(count) c(count[i], 0)[1L], 1)
    c(
      if (isTRUE(x[["support"]][i] > 0L)) count_of(x$support[i], "partner"),
      paste(n, where)[which(n > 0)],
      if (!is.na(own[i])) paste("has", cell_strings(own[i], 40L))
    )
  })
  if (any(unlist(counts) > 0, !is.na(own), na.rm = TRUE)) {
    lapply(reasons, function(x) {
      paste0(x, ifelse(seq_along(x) < length(x), ",", ""))
    })
  }
}

# A line of headings and a line for each row. Lists of genes share the width
# that is left, or take lines of their own where that is too little.
table_rows_text <- function(columns, width) {
  padded <- function(name, text, right = FALSE) {
    format(c(name, text), justify = if (right) "right" else "left")
  }
  lists <- Filter(is.list, columns)
  cells <- columns[setdiff(names(columns), names(lists))]
  cells <- Map(
    padded, names(cells), lapply(cells, cell_strings, most = width %/% 2L),
    vapply(cells, is.numeric, NA)
  )
  row <- padded("", as.character(seq_along(columns[[1L]])), TRUE)
  joined <- function(cells) do.call(paste, unname(c(list(row), cells)))
  room <- (width - nchar(joined(cells)[1L], "width")) %/% length(lists) - 1L
  fitted <- function(room) {
    Map(padded, names(lists), lapply(lists, vapply, fit_list, "", room))
  }
  lines <- if (!length(lists) || room >= 24L) {
    joined(c(cells, fitted(room))[names(columns)])
  } else {
    indent <- strrep(" ", nchar(row[1L]) + 3L)
    below <- lapply(fitted(width - nchar(indent)), function(text) {
      paste0(indent, text)
    })
    do.call(rbind, c(list(joined(cells)), below))
  }
  Filter(nzchar, trimws(lines, "right"))
}

cell_strings <- function(x, most) {
  text <- if (is.double(x)) {
    vapply(x, format, "", digits = 2L, scientific = 1L)
  } else {
    encodeString(as.character(x))
  }
  long <- nchar(text, "width") > most
  text[long] <- paste0(strtrim(text[long], most - 3L), "...")
  replace(text, is.na(x), "-")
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
