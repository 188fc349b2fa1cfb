# The GCT format, versions 1.2 and 1.3: a table below its version and counts.

# Line 2 counts the genes and samples. In version 1.3 it goes on to count the
# columns that describe genes and the rows that describe samples. Other tables
# are returned as they are.
gct_table <- function(table) {
  version <- grep("^\"?#1[.,][23]\"?[ \t,;]*$", table$text)[1L]
  if (is.na(version)) {
    return(table)
  }
  own <- which(table$lines >= version & lengths(table$top) > 0L)
  counts <- trimws(gsub("[\t,;\"]", " ", table$text[own[2L]]))
  counts <- c(
    strsplit(counts, " +")[[1L]], if (grepl("2", table$text[version])) 1:0
  )
  declared <- length(counts) == 4L && all(grepl("^[0-9]{1,9}$", counts))
  counts <- if (declared) as.integer(counts)
  lines <- if (declared) head_lines(table$source, 1e4)
  filled <- grep("[^\\s,;]", lines, perl = TRUE)
  filled <- filled[which(filled >= own[3L])]
  if (!declared || length(filled) <= counts[4L]) {
    fail("file", c(
      "{table$name} does not start as a GCT file does.",
      i = "The version is followed by a line of counts, and then the header."
    ))
  }
  named <- length(table$top[[own[3L]]]) - 1L - counts[3L]
  if (named != counts[2L] || named == 0L) {
    fail("file", c(
      "{table$name} declares {big(counts[2L])} samples and names
       {big(max(0L, named))}.",
      i = "Correct its second line or its header."
    ))
  }
  after <- filled[1L + counts[4L]]
  table$top[table$lines <= after & table$lines != own[3L]] <- list(character())
  table$header <- TRUE
  table$gct <- list(
    rows = counts[1L], samples = 1L + counts[3L] + seq_len(named), after = after
  )
  table
}
