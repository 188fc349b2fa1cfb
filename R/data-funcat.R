# MIPS FunCat. Its ids spell out their ancestors: 01.01.03 is below 01.01.

funcat_id <- "\\d\\d(?:\\.\\d\\d)*+"

# These two categories say that the function is not known.
funcat_unclassified <- c("98", "99")

is_funcat_id <- function(x) {
  grepl(paste0("^", funcat_id, "$"), x, perl = TRUE)
}

is_funcat <- function(ontology) {
  isTRUE(startsWith(ontology@release, "FunCat"))
}

funcat_parent <- function(ids) {
  ifelse(nchar(ids) > 2L, substr(ids, 1L, nchar(ids) - 3L), NA_character_)
}

# The ontology of `ids` and their ancestors. No category is a root.
funcat_ontology <- function(ids, names = rep(NA, length(ids)),
                            release = "FunCat", report = list()) {
  terms <- data.frame(term = ids, name = names)
  above <- ids
  while (length(above)) {
    above <- setdiff(funcat_parent(above), c(ids, NA))
    ids <- c(ids, above)
  }
  links <- data.frame(
    child = ids, parent = as.character(funcat_parent(ids)),
    relation = rep(NA, length(ids))
  )
  ontology <- build_ontology(
    links, "is_a", terms, release = release, report = report
  )
  ontology@root[] <- FALSE
  ontology
}

# A scheme with those `terms` added that lie below one of its categories.
extend_funcat <- function(ontology, terms) {
  added <- setdiff(terms, ontology@terms)
  category <- substr(added, 1L, 2L)
  added <- added[is_funcat_id(added) & category %in% ontology@terms]
  if (!length(added)) {
    return(ontology)
  }
  extended <- funcat_ontology(
    c(ontology@terms, added), c(ontology@labels, rep(NA, length(added))),
    ontology@release
  )
  with_slots(extended, report = ontology@report)
}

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
