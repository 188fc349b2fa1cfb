# Modules as a table, and that as text or a spreadsheet. A table is a list of
# `ids` and of `scores`, which are named lists of columns. Each row has the
# scores of its `module`, and `headings` are in the order of writing.

member_rows <- function(scored, labels, values) {
  ids <- members_of(scored$modules)
  sizes <- lengths(scored$modules, use.names = FALSE)
  module <- owners(pmax(sizes, 1L))
  member <- match(seq_along(module), which(sizes[module] > 0L))
  columns <- c(
    list(module = scored$labels[module], protein = ids[member]),
    take_rows(protein_notes(ids, labels, values), member)
  )
  scores <- give_way(scored$scores, c(names(columns), member_names(scored)))
  new_table(columns, scores, module)
}

new_table <- function(ids, scores, module, first = names(ids)) {
  headings <- unique(c(first, names(scores), names(ids)))
  list(ids = ids, scores = scores, module = module, headings = headings)
}

# Scores whose names are `taken` get others.
give_way <- function(scores, taken) {
  clash <- names(scores) %in% taken
  new <- make.unique(c(names(scores), paste0("module_", names(scores))), "_")
  setNames(scores, ifelse(clash, new[-seq_along(scores)], names(scores)))
}

# The names of scores that a reader of the table would take for the members.
member_names <- function(scored) {
  names <- names(scored$scores)
  names[without_suffix(names) %in% c("members", "protein")]
}

# A table about proteins keeps its rows and columns.
protein_table <- function(x, labels, values, ...) {
  columns <- lapply(setNames(as.list(x), make.unique(names(x))), flat_column)
  ids <- as_ids(columns$protein, "protein")
  if (isFALSE(labels)) {
    columns[symbol_headings] <- NULL
  }
  own <- is.null(labels) && "symbol" %in% names(columns)
  notes <- protein_notes(ids, if (!own) as_labels(labels, ids, ..., x), values)
  columns[c("protein", if (!is.null(notes$symbol)) "symbol")] <- NULL
  columns <- c(list(protein = ids), notes, columns)
  names(columns) <- make.unique(names(columns))
  text <- vapply(columns, is.character, NA)
  first <- c(intersect(c("protein", "symbol"), names(columns)), names(columns))
  new_table(columns[text], columns[!text], seq_along(ids), first)
}

module_rows <- function(scored, labels, values) {
  scores <- scored$scores[!names(scored$scores) %in% c("analysis", "test")]
  term <- c("term.name", if ("term" %in% names(scores)) "name")
  label <- intersect(c("label", term), names(scores))[1L]
  names(scores)[names(scores) %in% label] <- "label"
  scores[["size"]] <- scores[["size"]] %||%
    lengths(scored$modules, use.names = FALSE)
  if (!is.null(values)) {
    value <- protein_notes(members_of(scored$modules), NULL, values)$value
    module <- factor(member_modules(scored$modules), seq_along(scored$labels))
    means <- vapply(unname(split(value, module)), mean, 1, na.rm = TRUE)
    scores$mean.value <- replace(means, is.nan(means), NA)
  }
  listing <- c("hits", "proteins")
  lists <- c(
    Filter(is.character, scores[intersect(listing, names(scores))]),
    list(members = members_text(scored$modules))
  )
  ids <- c(list(module = scored$labels), symbol_columns(lists, labels), lists)
  scores <- give_way(scores, c("module", member_names(scored)))
  scores <- scores[!names(scores) %in% names(ids)]
  first <- intersect(c("label", "size"), names(scores))
  new_table(
    ids, lapply(scores, short_numbers), seq_along(scored$labels),
    c("module", first)
  )
}

# For columns that list ids, columns that list their symbols.
symbol_columns <- function(lists, labels) {
  if (is.null(labels)) {
    return(NULL)
  }
  lapply(setNames(lists, symbol_headings[names(lists)]), function(cells) {
    text <- listed_symbols(cells, labels)
    replace(text, !nzchar(text), NA)
  })
}

# Three digits, or all those before the point.
short_numbers <- function(x) {
  if (!is.double(x)) {
    return(x)
  }
  small <- which(abs(x) < 100)
  replace(round(x), small, as.double(sprintf("%.3g", x[small])))
}

write_table <- function(table, file, format, sheet = "modules") {
  if (format == "xlsx") {
    write_spreadsheet(table, file, sheet)
  } else {
    write_whole(table_lines(table, c(tsv = "\t", csv = ",")[[format]]), file)
  }
}

table_lines <- function(table, sep) {
  quoted <- function(x) {
    odd <- grepl("[\",;]", x) & sep == "," | grepl("\"", x, fixed = TRUE)
    replace(x, odd, paste0("\"", gsub("\"", "\"\"", x[odd]), "\""))
  }
  id_cells <- function(x, name) {
    # Otherwise the ids would be read as lists of ids.
    listed <- name == "protein" && holds_lists(x[!is.na(x)], "[,;|]")
    coded <- paste0(control_characters, if (listed) "|[,;|]")
    distinct <- unique(x)
    # Spreadsheets open CSV without asking for the columns' types.
    changed <- sep == "," & spreadsheet_changes(distinct)
    cells <- quoted(escape_cells(distinct, coded, also = changed))
    replace(cells, is.na(distinct), "")[match(x, distinct)]
  }
  cells <- c(
    Map(function(x, name) {
      if (is.character(x)) id_cells(x, name) else score_cells(x)
    }, table$ids, names(table$ids)),
    lapply(table$scores, function(x) quoted(score_cells(x))[table$module])
  )
  c(
    paste(quoted(escape_cells(table$headings)), collapse = sep),
    do.call(paste, c(in_order(cells, table$headings), sep = sep))
  )
}

in_order <- function(columns, headings) {
  unname(columns[match(headings, names(columns))])
}

write_spreadsheet <- function(table, file, sheet) {
  need_package("openxlsx", "to write a spreadsheet")
  if (is_gzipped(file)) {
    fail("argument", c(
      "Spreadsheet programs cannot open a gzipped file.",
      i = "End the name of {.arg file} in {.file .xlsx}."
    ))
  }
  n <- length(table$module)
  check_limit(n, 1048575L, "rows for the spreadsheet", "Write a TSV file.")
  columns <- in_order(
    c(table$ids, take_rows(table$scores, table$module)), table$headings
  )
  text <- which(vapply(columns, is.character, NA))
  columns[text] <- lapply(columns[text], spreadsheet_text)
  widths <- vapply(columns, function(x) max(0L, nchar(x), na.rm = TRUE), 1L)
  check_limit(
    max(widths), 32767L, "characters in a cell of the spreadsheet",
    "Give rows = \"members\", or leave out the largest modules."
  )
  headings <- spreadsheet_text(table$headings)
  book <- openxlsx::createWorkbook(creator = "modwalk")
  openxlsx::addWorksheet(book, sheet)
  openxlsx::writeData(
    book, 1L, list2DF(setNames(columns, headings)),
    headerStyle = openxlsx::createStyle(textDecoration = "bold"),
    withFilter = TRUE, keepNA = FALSE
  )
  for (j in which(vapply(columns, is.double, NA))) {
    write_infinities(book, columns[[j]], j)
  }
  # With this format, a cell stays text when it is edited too.
  openxlsx::addStyle(
    book, 1L, openxlsx::createStyle(numFmt = "TEXT"), seq_len(n) + 1L, text,
    gridExpand = TRUE
  )
  openxlsx::freezePane(book, 1L, firstRow = TRUE, firstCol = TRUE)
  openxlsx::setColWidths(
    book, 1L, seq_along(columns), pmin(pmax(widths, nchar(headings)) + 3L, 50L)
  )
  write_draft(file, function(draft) openxlsx::saveWorkbook(book, draft))
}

# In a spreadsheet, _x0041_ is the code of A, and _x005F_ that of an underscore.
spreadsheet_text <- function(x) {
  gsub("_(?=x[[:xdigit:]]{4}_)", "_x005F_", code_controls(x), perl = TRUE)
}

# A spreadsheet has no such numbers, so they are text.
write_infinities <- function(book, x, column) {
  rows <- which(is.infinite(x))
  for (run in split(rows, rows - seq_along(rows))) {
    openxlsx::writeData(book, 1L, as.character(x[run]), column, run[1L] + 1L)
  }
}
