#' @include data-funcat.R
NULL

# Reading FunCat's scheme, and lists of proteins with their categories.

# An id and a name. An id in place of the name makes it a table of parents.
funcat_scheme_line <- sprintf(
  "^\\s*\"?(%1$s)\"?[\\s,;]++(?!\"?%1$s\"?(?:[\t,;]|\\s*$|\\s+is.?a))(.+)",
  funcat_id
)

is_funcat_scheme <- function(lines) {
  fits_lines(funcat_scheme_line, lines) &&
    any(grepl("^\\s*\"?\\d\\d\\.\\d\\d", lines))
}

read_funcat_scheme <- function(source) {
  lines <- read_lines(source)
  found <- fitting_rows(
    funcat_scheme_line, lines, source, "a FunCat id and its name"
  )
  part <- function(i) sub(funcat_scheme_line, i, lines[found$rows], perl = TRUE)
  names <- sub(
    "^\"(.*)\"$", "\\1", sub("[\\s,;]+$", "", part("\\2"), perl = TRUE)
  )
  title <- lines[seq_len(found$rows[1L] - 1L)]
  version <- regmatches(
    title, regexpr("(?<=Version )[0-9.]+", title, perl = TRUE)
  )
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
  fits_lines(funcat_list_line, lines) &&
    any(grepl(several, lines, perl = TRUE)) &&
    any(grepl("[[:space:],;\"]\\d\\d\\.\\d\\d", lines))
}

read_funcat_list <- function(source) {
  lines <- read_lines(source)
  found <- fitting_rows(
    funcat_list_line, lines, source, "a protein and its FunCat ids"
  )
  gap <- "[\\s,;\"]+"
  lines <- sub(paste0("^", gap), "", lines[found$rows], perl = TRUE)
  words <- strsplit(lines, gap, perl = TRUE)
  terms <- lapply(words, function(x) if (length(x) > 1L) x[-1L] else NA)
  list(
    protein = rep(vapply(words, `[`, "", 1L), lengths(terms)),
    term = as.character(unlist(terms)), report = found$report, source = "FunCat"
  )
}
