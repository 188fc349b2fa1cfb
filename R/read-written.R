# What readModules() needs to undo writeModules().

# The cells of descriptions such as "modwalk|size=6|tvalue=0.01", by column.
description_columns <- function(description) {
  if (!length(description) || !all(grepl("^modwalk([|]|$)", description))) {
    return(if (!is.null(description)) list(description = description))
  }
  pairs <- lapply(strsplit(description, "|", fixed = TRUE), `[`, -1L)
  module <- owners(lengths(pairs))
  pairs <- as.character(unlist(pairs))
  key <- sub("=.*", "", pairs)
  value <- sub("^[^=]*=", "", pairs)
  lapply(split(seq_along(key), factor(key, unique(key))), function(i) {
    value[i][match(seq_along(description), module[i])]
  })
}

is_graphml <- function(table) {
  any(grepl("^\\s*(<[?]xml.*>)?<graphml\\b", utils::head(table$text, 5L)))
}

# The GMT that the graph holds.
graphml_text <- function(source) {
  need_package("xml2", "to read GraphML")
  text <- charToRaw(paste(read_lines(source), collapse = "\n"))
  sets <- tryCatch(
    xml2::xml_text(xml2::xml_find_all(
      xml2::read_xml(text, options = c("NONET", "HUGE")),
      "/*/*[local-name() = 'graph']/*[@key = 'memberships']"
    )),
    error = function(e) NULL
  )
  if (!length(sets)) {
    fail("file", c(
      "{.file {source$name}} is damaged, or is GraphML without modules.",
      i = "Give a file as {.fn writeModules} wrote it."
    ))
  }
  split_lines(sets[1L])
}

# A table of results as a data frame, or NULL if the file has another table.
saved_results <- function(table) {
  rows <- utils::head(which(lengths(table$top) > 0L), 50L)
  ours <- function(row) any(without_suffix(row) %in% c("module", "members"))
  row <- rows[Position(ours, table$top[rows], nomatch = 1L)]
  if (is.na(row)) {
    return(NULL)
  }
  found <- below_row(table, row)
  at <- counted_columns(found, list(needed = "members"))
  as_frame <- function(cells) {
    cells <- lapply(cells, function(x) replace(x, x %in% "NA", NA))
    list2DF(setNames(cells, found$headings[at]))
  }
  if (has_modules(as_frame(found$cells[at]))) {
    found$at <- setNames(at, paste("column", at))
    results <- as_frame(take_roles(table, found)[seq_along(at)])
    # restore_columns() unescapes the others.
    text <- names(results) %in% c("module", "members", origin_columns)
    replace(results, text, lapply(results[text], unescape_cells))
  }
}

# The modules of a spreadsheet that writeModules() wrote, or else NULL.
spreadsheet_modules <- function(file) {
  if (!endsWith(tolower(check_string(file)), ".xlsx") || !file.exists(file)) {
    return(NULL)
  }
  need_package("readxl", "to read a spreadsheet")
  cells <- tryCatch(
    readxl::read_xlsx(
      file, "modules",
      col_types = "text", trim_ws = FALSE, .name_repair = "minimal"
    ),
    error = function(e) NULL
  )
  if (identical(names(cells)[1:2], c("module", "protein"))) {
    module <- factor(cells$module, unique(cells$module))
    filled <- !is.na(cells$protein)
    members <- split(cells$protein[filled], module[filled])
    cells <- cells[!duplicated(module), !names(cells) %in% member_headings]
    cells$members <- member_cells(members)
  }
  if (all(c("module", "members") %in% names(cells))) {
    result_modules(as.data.frame(cells))
  }
}

member_headings <- c("protein", "symbol", "value")

result_modules <- function(results) {
  if (!is.null(results[["resolution"]])) {
    results$resolution <- typed_column(results$resolution, "resolution")
  }
  modules <- row_modules(results, "file")
  scores <- setdiff(
    names(results), c("", "module", origin_columns, member_columns(results))
  )
  rows <- !is.na(row_members(results, "file"))
  restore_columns(modules, take_rows(results[scores], rows))
}
