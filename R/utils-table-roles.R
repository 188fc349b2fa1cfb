# Which column of a table is which. Files and tables in R go the same way: a
# declared layout says, or the user's `columns` do, or position does where
# nothing else is possible. Otherwise the user is asked.
#
# A *table* is what as_table() or file_table() gives. A *kind* says what is
# wanted of it:
#
# - roles: their names, in the order in which `columns` lists them.
# - needed: those that every table must have.
# - synonyms: other names for roles in `columns`, such as c(gene = "protein").
# - layouts: a list of declare_layout()s, in the order in which they are tried.
# - by_position(cells): for a table of no known layout, the positions of its
#   roles if they leave no doubt, and else NULL. `cells` are its first rows as
#   text, named by their headings if it has any.
# - candidates(cells): optionally, by role, the columns that are suggested.
# - is_header(row, cells): optionally, whether a first row is a header, or NULL.
# - row.names: TRUE if a first column without a heading may have a role.

# A layout is known by its headings or, if it has none, by its cells.
#
# - headings: by role, patterns for the whole of a plain_name(), the most
#   telling first. The roles in `needs` must all be there.
# - positions, fits: by role, the columns' places; and fits(row), which knows
#   one of the layout's rows. `width` is the most cells that a row may have.
# - sure: TRUE if its headings count even where they recur as cells.
# - ...: whatever else the kind's reader wants to know.
declare_layout <- function(name, headings = NULL, needs = names(headings)[1:2],
                           positions = NULL, fits = NULL, width = 0L, ...) {
  list(
    name = name, headings = headings, needs = needs, positions = positions,
    fits = fits, width = width, ...
  )
}

plain_name <- function(x) {
  gsub("[^a-z0-9]", "", tolower(x))
}

# What R, readr and pandas call a column of row names.
row_names_heading <- "^(|X|V1|[.]{3}1|Unnamed..0)$"

# The `layout` of a table, if it has a declared one; the position `at` of each
# role; all the `headings`; the line `after` which the rows start; and the first
# of those rows as `cells`.
find_roles <- function(table, kind, columns = NULL, header = NA) {
  header <- known_header(table, header)
  found <- declared_layout(table, kind, header)
  given <- check_columns(columns, kind)
  named <- unlist(Filter(is_heading, given))
  if (length(named) && !all(named %in% found$headings)) {
    row <- Position(function(row) all(named %in% headings_of(row)), table$top)
    found <- if (!is.na(row) && !isFALSE(header)) below_row(table, row)
  }
  if (is.null(found)) {
    return(undeclared_roles(table, kind, given, header))
  }
  check_roles(assign_roles(found, kind, given), table, kind)
}

known_header <- function(table, header) {
  if (identical(header, NA)) table$header else check_flag(header)
}

declared_layout <- function(table, kind, header) {
  rows <- utils::head(seq_along(table$top), 200L)
  cells <- unlist(table$top[rows])
  plain <- split(plain_name(cells), owners(lengths(table$top[rows])))
  rows <- as.integer(names(plain))
  for (layout in kind$layouts) {
    found <- if (length(layout$headings) && !isFALSE(header)) {
      headed_layout(table, layout, rows, plain)
    }
    found <- found %||% if (!is.null(layout$fits)) placed_layout(table, layout)
    if (!is.null(found)) {
      return(c(found, list(layout = layout)))
    }
  }
}

headed_layout <- function(table, layout, rows, plain) {
  sign <- whole_name(layout$headings[[layout$needs[1L]]])
  signed <- owners(lengths(plain))[grepl(sign, unlist(plain), perl = TRUE)]
  for (row in rows[unique(signed)]) {
    found <- below_row(table, row)
    matched <- match_headings(found$headings, layout$headings)
    ours <- unlist(matched[layout$needs])
    # SRC and TF are genes too, and then they are found again below.
    again <- !isTRUE(layout$sure) &
      found$headings[ours] %in% unlist(found$cells[ours])
    if (all(lengths(matched[layout$needs])) && !all(again)) {
      return(c(found, list(at = unlist(lapply(matched, only)))))
    }
    if (!table$remark[row] && isTRUE(table$header)) {
      break
    }
  }
}

only <- function(x) {
  if (length(x)) replace(x[1L], length(x) > 1L, NA)
}

whole_name <- function(patterns) {
  # read.delim() writes "#name" as "X.name".
  sprintf("^x?(?:%s)$", paste(patterns, collapse = "|"))
}

is_headed <- function(headings, patterns) {
  grepl(whole_name(patterns), plain_name(headings), perl = TRUE)
}

# For each role, the columns that match the first of its patterns that any does.
match_headings <- function(headings, patterns) {
  plain <- plain_name(headings)
  matched <- list()
  for (role in names(patterns)) {
    free <- !seq_along(plain) %in% unlist(matched)
    matched[role] <- list(Find(length, lapply(patterns[[role]], function(name) {
      which(free & grepl(whole_name(name), plain, perl = TRUE))
    })))
  }
  matched
}

placed_layout <- function(table, layout) {
  rows <- utils::head(which(!table$remark), 60L)
  for (shift in 0:1) {
    row <- rows[Position(function(row) {
      isTRUE(layout$fits(row[seq_along(row) > shift]))
    }, table$top[rows])]
    if (!is.na(row)) {
      at <- layout$positions + shift
      found <- below_row(table, row - 1L, FALSE, max(at, layout$width + shift))
      return(c(found, list(at = at[at <= length(found$headings)])))
    }
  }
}

headings_of <- function(row) {
  replace(sub("^#+\\s*", "", row), is.na(row), "")
}

# The table as it is if its rows start below `row` of the top.
below_row <- function(table, row, header = TRUE, width = 0L) {
  names <- if (header) table$top[[row]]
  rows <- seq_along(table$top) > row & !table$remark & lengths(table$top) > 0L
  rows[rows] <- !table$top[rows] %in% list(names)
  body <- table$top[rows]
  width <- table$width %||% max(width, length(names), lengths(body))
  cells <- lapply(seq_len(width), nth_cell, x = body)
  # write.table() leaves no cell for the heading of the row names. Only those of
  # a matrix may be repeated.
  short <- header && length(names) == width - 1L && all(lengths(body) > 1L) &&
    (isTRUE(table$repeated.names) || !anyDuplicated(cells[[1L]]))
  headings <- headings_of(c(if (short) "", as.character(names))[seq_len(width)])
  list(
    header = header, headings = headings, cells = setNames(cells, headings),
    after = if (row > 0L) table$lines[row] else 0L, short = short,
    unaligned = short && !shows_row_names(cells, table$text[rows])
  )
}

# It may as well be the last column that has no heading, unless the first counts
# the rows or is quoted as write.table() does it.
shows_row_names <- function(cells, text) {
  length(cells) == 2L || all(startsWith(text, "\"")) || counts_rows(cells[[1L]])
}

# `columns` as a list, named by role.
check_columns <- function(columns, kind) {
  if (is.null(columns)) {
    return(list())
  }
  roles <- rlang::names2(columns)
  other <- roles %in% names(kind$synonyms)
  roles[other] <- kind$synonyms[roles[other]]
  roles[!nzchar(roles)] <- setdiff(kind$roles, roles)[seq_len(sum(roles == ""))]
  one <- function(x) (is.character(x) | is.numeric(x)) & length(x) == 1L
  valid <- c(
    length(columns) > 0L, roles %in% kind$roles, !duplicated(roles),
    !anyNA(columns), vapply(columns, one, NA)
  )
  if (!all(valid)) {
    fail_argument(columns, paste(
      "the names or positions of the columns for", toString(kind$roles)
    ), "columns")
  }
  setNames(as.list(columns), roles)
}

# c(from = "bait", to = 2) makes text of the 2.
is_heading <- function(column) {
  is.character(column) && !grepl("^[0-9]+$", column)
}

# The columns that positions count: all but row names.
counted_columns <- function(found, kind) {
  at <- seq_along(found$headings)
  unheaded <- found$header && length(at) > length(kind$needed) &&
    grepl(row_names_heading, found$headings[1L]) &&
    !anyDuplicated(found$cells[[1L]]) &&
    (!nzchar(found$headings[1L]) || all(is_whole(found$cells[[1L]])))
  if (unheaded && !any(kind$row.names, found$unaligned)) at[-1L] else at
}

# The user's columns, then the layout's for the other roles, and then position.
# Headings that may stand above the wrong columns leave it all to the user.
assign_roles <- function(found, kind, given) {
  unaligned <- isTRUE(found$unaligned) & !isTRUE(kind$row.names)
  if (unaligned) {
    found$headings[] <- names(found$cells)[] <- ""
    found[c("at", "layout")] <- NULL
  }
  add <- function(at, more) {
    c(at, more[!names(more) %in% names(at) & !more %in% at])
  }
  found$at <- add(given_roles(found, kind, given), found$at)
  if (!unaligned && !all(kind$needed %in% names(found$at))) {
    found$at <- add(found$at, roles_by_position(found, kind))
  }
  found
}

# Where a column is that the user names by its heading or its position.
column_at <- function(column, found, kind) {
  counted <- counted_columns(found, kind)
  named <- which(is.character(column) & found$headings == column)
  only(named) %||% counted[match(as.character(column), seq_along(counted))]
}

given_roles <- function(found, kind, given) {
  at <- vapply(given, column_at, 1L, found, kind)
  if (anyNA(at) || anyDuplicated(at)) {
    fail("argument", c(
      "{.arg columns} ({preview(unlist(given))}) must pick different columns of
       the table, each by a name that only it has or by its position.",
      show_columns(found, kind),
      i = if (isTRUE(found$unaligned)) unaligned_header
    ))
  }
  at
}

# Gives further roles to unused columns. find(cells) lists, by role, those that
# may have it; check_roles() asks if there are several.
add_roles <- function(found, find) {
  free <- setdiff(seq_along(found$cells), found$at)
  more <- lapply(find(found$cells[free]), function(at) free[at])
  found$candidates <- more[!names(more) %in% names(found$at)]
  found$at <- c(found$at, unlist(lapply(found$candidates, only)))
  found
}

# Columns that say where a row came from, and so are no rivals for any role.
origin_headings <- paste0(
  "(method|(data)?source|database|db|evidence|pubmed|pmid|reference|",
  "publication|year|date|note|comment)(db|id)?s?"
)

roles_by_position <- function(found, kind) {
  counted <- counted_columns(found, kind)
  filled <- vapply(found$cells, function(x) !length(x) || !all(is.na(x)), NA)
  counted <- counted[filled[counted] | nzchar(found$headings[counted])]
  origin <- is_headed(found$headings[counted], origin_headings)
  counted <- counted[!origin | seq_along(counted) <= 2L]
  at <- kind$by_position(found$cells[counted])
  if (length(at)) setNames(counted[at], names(at))
}

# Rows of one cell above a table are its title. Among spaces no cell can be
# empty, so there a row that is longer than all those below it is one too.
first_row <- function(table) {
  rows <- which(lengths(table$top) > 1L & !table$remark)
  sizes <- lengths(table$top[rows])
  below <- unique(sizes[-1L])
  titled <- table$sep == " " && length(rows) > 2L && length(below) == 1L &&
    sizes[1L] > below && !any(is_number(table$top[[rows[1L]]]))
  rows[1L + titled]
}

undeclared_roles <- function(table, kind, given, header) {
  first <- first_row(table)
  if (is.na(first) && isTRUE(table$width > 1L)) {
    first <- 1L
  } else if (is.na(first)) {
    fail(table$error, c(
      "{table$name} does not have two or more columns.",
      i = "If it came from a file, check the separator, {.arg sep}."
    ))
  }
  roles_of <- function(header) {
    assign_roles(below_row(table, first - !header, header), kind, given)
  }
  if (is.na(header)) {
    told <- if (!is.null(kind$is_header)) {
      kind$is_header(table$top[[first]], below_row(table, first)$cells)
    }
    header <- told %||% first_row_is_header(table, first)
  }
  if (is.na(header)) {
    check_roles(roles_of(TRUE), table, kind, unsure = TRUE)
    ask_for_header(table, table$top[[first]], "be column names or data")
  }
  check_roles(roles_of(header), table, kind)
}

# A first row is data if its ids recur below it, or if it has a number where the
# rest have. It is a header if it has a word there. NA if neither holds.
first_row_is_header <- function(table, first) {
  found <- below_row(table, first)
  corner <- !nzchar(found$headings[1L]) & !anyNA(found$cells[[1L]])
  row <- found$headings
  numbers <- vapply(found$cells, are_numbers, NA)
  numeric <- vapply(found$cells, function(x) any(is_number(x)), NA)
  # pandas numbers the columns that have no names.
  numbered <- identical(row, as.character(seq_along(row) - 1L)) &
    !numbers[1L] & length(found$cells[[1L]]) > 0L
  if (any(found$short, corner, numbered)) {
    # A row of data is short too if its last cell is empty.
    return(!(found$unaligned && any(row[2L] %in% found$cells[[1L]])))
  }
  worded <- numbers & nzchar(row) & !is_number(row) & !is_number_word(row)
  recurs <- function(cells) any(row[!numbers] %in% unlist(cells[!numbers]))
  ids <- unique(unlist(found$cells[!numbers]))
  if (recurs(found$cells) || any(is_number(row[numeric]))) {
    return(FALSE)
  }
  if (any(worded)) {
    return(TRUE)
  }
  rest <- table$read(seq_along(row), found$after, length(row))$cells
  repeated <- Reduce(`&`, Map(`%in%`, rest, row))
  if (any(recurs(take_rows(rest, !repeated)), !length(ids))) FALSE else NA
}
