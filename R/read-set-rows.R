# Files with one set on each line.

# The sets of a file_table(): their `names`, `descriptions`, `members` and
# `lines`, and a `report`. `lead` cells come before the members: a GMT has a
# name and a description.
line_sets <- function(table, lead = 2L, header = FALSE,
                      text = read_lines(table$source)) {
  rows <- line_cells(text, table)
  # No id starts with three marks, as a rule or a fence across the page does.
  remark <- grepl(hash_start, text, perl = TRUE) |
    lengths(rows) == 1L & grepl("^[^[:alnum:]' \t\"]{3}", text)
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

line_formats <- c(lines = 0L, named = 1L, gmt = 2L)

read_line_sets <- function(table, format, header = FALSE, ...) {
  found <- line_sets(table, line_formats[[format]], header, ...)
  members <- found$members
  # Among many lines of one id, the separator of the others is not seen.
  if (format != "gmt" && all(lengths(members) < 2L)) {
    members <- lapply(members, function(x) unlist(strsplit(x, " *[,;] *")))
  }
  sets <- new_sets(
    members, found$lines, unescape_cells(found$names),
    description_columns(found$descriptions), found$report
  )
  replace(sets, "ids", list(unescape_cells(sets$ids)))
}

# The format of a file without known headings, if its rows leave no doubt. Two
# columns, perhaps with a weight, are left to the questions about tables.
unheaded_format <- function(table) {
  rows <- table$top[!table$remark]
  rows <- rows[cumsum(lengths(rows) > 1L) > 0L & lengths(rows) > 0L]
  if (!length(rows)) {
    return(NULL)
  }
  widths <- lengths(rows)
  even <- all(widths == widths[1L])
  paired <- c(mean(widths == 2L) > 0.5, has_fractions(nth_cell(rows[-1L], 3L)))
  if (are_described(rows, even)) {
    "gmt"
  } else if (isTRUE(paired[max(widths) - 1L])) {
    "table"
  } else if (are_members(rows, even)) {
    "lines"
  }
}

# Whether no second cell can be an id. Rows of one length may still be a table.
are_described <- function(rows, even) {
  second <- nth_cell(rows, 2L)
  rest <- unlist(lapply(rows, `[`, -(1:2)))
  prose <- all(second %in% c(NA, "na", "NA") | grepl(" ", second))
  all(grepl("://|^modwalk([|]|$)", second)) ||
    all(prose, !even, length(rest) > 0L, !grepl(" ", rest))
}

# Whether all cells are members: then the first ones turn up inside other lines
# about as the second ones do. Names would not.
are_members <- function(rows, even) {
  cells <- unlist(rows)
  place <- sequence(lengths(rows))
  line <- owners(lengths(rows))
  # In a line of its own set, a name would seem to recur.
  once <- !duplicated(paste(line, cells)) & !is.na(cells)
  recurs <- function(j) mean(cells[place == j] %in% cells[once & place != j])
  stays <- function(j) anyDuplicated(cells[place == j]) && recurs(j) == 0
  # Notes, headings and numbered sets give no such certainty.
  words <- grepl("^[A-Z]?[a-z]{4,}:?$|^[VX]1$", cells)
  doubts <- c(
    any(grepl(" |^[-+]?[0-9]*[.,][0-9]+$", cells)),
    any(words) && all(line[words] == 1L),
    all(is_whole(cells[place == 1L])) &&
      all(diff(as.numeric(cells[place == 1L])) == 1),
    even && any(vapply(unique(place), stays, NA))
  )
  !any(doubts) && recurs(1L) >= max(0.05, recurs(2L) / 3)
}

ask_for_format <- function(table) {
  fail("file", c(
    "{table$name} does not show what its lines hold. The first has
     {preview(Find(length, table$top[!table$remark]))}.",
    "*" = "A set's members: {.code {call_with(table, format = 'lines')}}.",
    "*" = "A set's name and its members:
           {.code {call_with(table, format = 'named')}}.",
    "*" = "A name, a description and the members:
           {.code {call_with(table, format = 'gmt')}}.",
    "*" = "One set and one protein, among other columns:
           {.code {call_with(table, columns = c(set = 1, protein = 2))}}, with
           their names or positions.",
    i = "Add {.code header = TRUE} if the first line has headings, and start a
         title or note with #."
  ))
}
