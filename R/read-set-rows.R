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

# The format of a file without known headings, if its rows leave no doubt. Rows
# of one length are left to the questions about tables.
unheaded_format <- function(table) {
  rows <- table$top[!table$remark]
  rows <- rows[cumsum(lengths(rows) > 1L) > 0L & lengths(rows) > 0L]
  even <- length(unique(lengths(rows))) == 1L
  if (!length(rows)) {
    NULL
  } else if (are_described(rows, even)) {
    "gmt"
  } else if (even || is.na(rows[[1L]][1L])) {
    "table"
  } else if (max(lengths(rows)) > 2L && are_members(rows)) {
    "lines"
  }
}

# Whether no second cell can be an id. Rows of one length may be a table.
are_described <- function(rows, even) {
  second <- nth_cell(rows, 2L)
  rest <- unlist(lapply(rows, `[`, -(1:2)))
  prose <- all(second %in% c(NA, "na", "NA") | grepl(" ", second))
  all(grepl("://|^modwalk([|]|$)", second)) ||
    all(prose, !even, !is.na(rows[[1L]][1L]), length(rest) > 0L,
        !grepl(" ", rest))
}

# Ids of yeast, UniProt and Ensembl show that they are no names of sets.
is_accession <- function(x) {
  pattern <- "^(Y[A-P][LR]\\d{3}[WC]|%s|ENS[A-Z]*[GP]\\d{11})$"
  grepl(sprintf(pattern, uniprot_entry), toupper(x), perl = TRUE)
}

# Whether the first cells are members, and no names: one turns up inside another
# line. Unless it is an accession, that may be chance, and every line must hold
# such an id or start with the letters of a member.
are_members <- function(rows) {
  first <- nth_cell(rows, 1L)
  rest <- lapply(rows, function(x) setdiff(x, c(x[1L], NA)))
  members <- unlist(rest)
  inside <- intersect(first, members)
  stem <- function(x) sub("\\d.*", "", x)
  alike <- stem(first) %in% stem(members) | !lengths(rest) |
    seq_along(rest) %in% owners(lengths(rest))[members %in% inside]
  # Notes, weights, headings, numbered sets and SIF give no such certainty.
  number <- sub("^\\D*0*(?=\\d)", "", first, perl = TRUE)
  doubts <- c(
    grepl(" |^[-+]?[0-9]*[.,][0-9]+$", c(first, members)),
    grepl("^[A-Z]?[a-z]{4,}:?$", rows[[1L]]) &
      !any(grepl("^[A-Z]?[a-z]{4,}$", unlist(rows[-1L]))),
    counts_rows(number[order(nchar(number), number)]),
    are_relations(nth_cell(rows, 2L))
  )
  length(inside) && !any(doubts) && (all(alike) || any(is_accession(inside)))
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
