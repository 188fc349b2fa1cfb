#' @include data-funcat.R
NULL

# Reading FunCat's scheme, and lists of proteins with their categories.

# An id and a name. An id in place of the name makes it a table of parents.
funcat_scheme_line <- sprintf(
  "^\\s*\"?(%1$s)\"?[\\s,;]++(?!\"?%1$s\"?(?:[\t,;]|\\s*$|\\s+is.?a))(.+)",
  funcat_id
)

is_content <- function(lines) {
  grepl("[^[:space:],;\"]", lines) & !grepl(comment_start, lines, perl = TRUE)
}

# The `rows` that fit `pattern`, the lines `above` them, and a `report`. Any
# other line is an error, unless it repeats a title.
funcat_lines <- function(table, pattern, expected) {
  lines <- read_lines(table$source)
  used <- is_content(lines)
  fits <- used & grepl(pattern, lines, perl = TRUE)
  above <- cumsum(fits) == 0L
  titles <- lines[used & above & !grepl("^\\W*\\d[.0-9]*\\s", lines)]
  bad <- which(used & !fits & !lines %in% titles)
  if (length(bad) || !any(fits)) {
    fail_row(table, c(bad, 1L)[1L], expected)
  }
  list(
    rows = lines[fits], above = lines[above],
    report = list("title lines skipped" = titles)
  )
}

is_funcat_scheme <- function(lines) {
  lines <- grep(funcat_scheme_line, lines, perl = TRUE, value = TRUE)
  any(grepl("^\\s*\"?\\d\\d\\.\\d\\d", lines))
}

read_funcat_scheme <- function(table) {
  found <- funcat_lines(table, funcat_scheme_line, "a FunCat id and its name")
  part <- function(i) sub(funcat_scheme_line, i, found$rows, perl = TRUE)
  names <- sub(
    "^\"(.*)\"$", "\\1", sub("[\\s,;]+$", "", part("\\2"), perl = TRUE)
  )
  version <- stats::na.omit(capture(found$above, "Version ([0-9.]+)"))
  release <- paste(c("FunCat", utils::head(version, 1L)), collapse = " ")
  funcat_ontology(part("\\1"), names, release, found$report)
}

# A protein and its ids, if it has any.
funcat_list_line <- sprintf(
  "^[\\s\"]*+[^\\s,;\"]++(?:[\\s,;\"]++%s)*+[\\s,;\"]*$", funcat_id
)

# With one id on every line it is a table, whose terms need not be FunCat's.
is_funcat_list <- function(lines) {
  several <- sprintf("[\\s,;\"]%1$s\\s*;\\s*%1$s", funcat_id)
  lines <- grep(funcat_list_line, lines, perl = TRUE, value = TRUE)
  any(grepl(several, lines, perl = TRUE)) &&
    any(grepl("[[:space:],;\"]\\d\\d\\.\\d\\d", lines))
}

read_funcat_list <- function(table) {
  found <- funcat_lines(table, funcat_list_line, "a protein and its FunCat ids")
  gap <- "[\\s,;\"]+"
  lines <- sub(paste0("^", gap), "", found$rows, perl = TRUE)
  words <- strsplit(lines, gap, perl = TRUE)
  terms <- lapply(words, function(x) if (length(x) > 1L) x[-1L] else NA)
  list(
    protein = rep(vapply(words, `[`, "", 1L), lengths(terms)),
    term = as.character(unlist(terms)), report = found$report, source = "FunCat"
  )
}
