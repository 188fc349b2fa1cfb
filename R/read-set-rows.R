# Files with one set on each line.

# The sets of a file_table(): their `names`, `descriptions`, `members` and
# `lines`, and a `report`. `lead` cells come before the members: a GMT has a
# name and a description.
line_sets <- function(table, lead = 2L, header = FALSE) {
  text <- read_lines(table$source)
  rows <- line_cells(text, table)
  remark <- grepl(comment_start, text, perl = TRUE)
  filled <- lengths(rows) > 0L & !remark
  worded <- lengths(rows) == 1L & (lead == 2L | grepl(" ", nth_cell(rows, 1L)))
  title <- filled & cumsum(filled & !worded) == 0L & any(filled & !worded)
  lines <- which(filled & !title)
  if (header) {
    # write.csv() leaves the heading of the row names empty.
    if (length(lines) && is.na(rows[[lines[1L]]][1L])) {
      rows <- lapply(rows, `[`, -1L)
    }
    lines <- lines[-1L]
  }
  rows <- rows[lines]
  names <- if (lead > 0L) nth_cell(rows, 1L)
  if (anyNA(names)) {
    fail("file", c(
      "The set on line {lines[is.na(names)][1L]} of {table$name} has no name.",
      i = "Name it, or give {.code format = \"lines\"} if no set has one."
    ))
  }
  members <- lapply(rows, function(x) x[seq_along(x) > lead & !is.na(x)])
  list(
    names = names, descriptions = if (lead == 2L) nth_cell(rows, 2L),
    members = members, lines = lines, report = list(
      "title lines skipped" = text[title],
      "comment lines skipped" = text[remark],
      "sets without members" = names[!lengths(members)],
      "empty files read as no sets" = table$source$name[!length(lines)]
    )
  )
}
