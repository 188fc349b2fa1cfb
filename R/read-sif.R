# Cytoscape's simple interaction format: a source, a relation and any number of
# targets on each line, or a lone node.

# Further headings, or a fourth cell of numbers, make a table and not targets.
is_sif <- function(table) {
  rows <- table$top[!table$remark & lengths(table$top) > 1L]
  # The first row may be a header.
  related <- are_relations(nth_cell(rows[-1L], 2L)) ||
    are_relations(nth_cell(rows, 2L))
  if (!related && !has_extension(table$source, "sif")) {
    return(FALSE)
  }
  found <- declared_layout(table, edge_kind(table), NA)
  scored <- are_numbers(nth_cell(rows, 4L)) && !are_numbers(nth_cell(rows, 3L))
  !scored && sum(nzchar(found$headings)) <= 3L && (related || is.null(found))
}

read_sif <- function(table, header) {
  text <- read_lines(table$source)
  remark <- grepl(comment_start, text, perl = TRUE)
  # Spaces separate only in a file without tabs, so names may hold them.
  if (any(grepl("\\S *\t+ *\\S", text[!remark]))) {
    table$sep <- "\t"
  }
  rows <- setNames(line_cells(text, table), seq_along(text))
  rows <- lapply(rows[!remark & lengths(rows) > 0L], function(x) x[!is.na(x)])
  found <- declared_layout(table, edge_kind(table), header)
  after <- found$after %||% if (isTRUE(header)) names(rows)[1L] else 0L
  above <- as.integer(names(rows)) <= as.integer(after)
  skipped <- text[c(which(remark), as.integer(names(rows)[above]))]
  rows <- rows[!above]
  # Row names push the relations into the third cells.
  if (are_relations(nth_cell(rows, 3L))) {
    rows <- lapply(rows, `[`, -1L)
  }
  check_sif(rows, table$source)
  n <- pmax(lengths(rows, FALSE) - 2L, 0L)
  to <- as.character(unlist(lapply(rows, `[`, -(1:2)), use.names = FALSE))
  list(
    from = dash_as_na(rep(nth_cell(rows, 1L), n)), to = dash_as_na(to),
    relation = rep(nth_cell(rows, 2L), n),
    lines = rep(as.integer(names(rows)), n),
    nodes = setdiff(nth_cell(rows, 1L)[n == 0L], "-"),
    report = list("title and comment lines skipped" = skipped)
  )
}

check_sif <- function(rows, source) {
  relations <- nth_cell(rows, 2L)
  known <- relations %in% unlist(sif_relations)
  # Any words make a line of SIF, so titles and notes show only by their
  # strangeness: they share no word with the lines that use the usual relations.
  outer <- any(known) & (cumsum(known) == 0L | rev(cumsum(rev(known))) == 0L)
  words <- unlist(rows[!outer], use.names = FALSE)
  strange <- Filter(function(i) is_sif_title(rows[[i]], words), which(outer))
  numbered <- !any(known) && length(rows) > 1L && all(lengths(rows) != 3L) &&
    counts_rows(nth_cell(rows, 1L))
  bad <- c(which(lengths(rows) == 2L | numbered), strange)
  if (length(bad)) {
    fail("file", c(
      "Line {names(rows)[min(bad)]} of {.file {source$name}} does not seem to be
      a source, a relation and targets: {preview(rows[[min(bad)]])}.",
      i = "Start a title, header or note with {.code #}, and take out row
      numbers. For a table of pairs, give {.code format = \"edges\"}."
    ))
  }
}

is_sif_title <- function(row, words) {
  if (length(row) == 1L) {
    grepl(" ", row, fixed = TRUE) && !any(grepl(" ", words, fixed = TRUE))
  } else {
    !any(row %in% words) && any(grepl("^[[:alpha:]][a-z]+:?$", row[-2L]))
  }
}
