# Ids are text from the start. These functions make them so.

# Labels of factors, all digits of numbers, and NA for an empty cell.
as_ids <- function(x, arg = deparse(substitute(x))) {
  force(arg)
  x <- decode_ids(x)
  if (!is.null(x) && (!is.atomic(x) || NCOL(x) > 1L)) {
    fail_argument(x, "a vector of ids", arg)
  }
  values <- unique(as.vector(x))
  text <- as_utf8(values)
  if (is.double(values)) {
    whole <- which(values == round(values))
    text[whole] <- sprintf("%.0f", values[whole])
    text[is.na(values)] <- NA
  }
  if (!all(validUTF8(text))) {
    fail("input", c(
      "Some ids are not valid text: {preview(text[!validUTF8(text)])}.",
      i = "Read their file again with its encoding."
    ))
  }
  text <- trimws(text, whitespace = "[\\h\\v]")
  text[!nzchar(text)] <- NA
  text[match(as.vector(x), values)]
}

# Text that is marked as UTF-8. Where a locale has one byte for a letter, R
# would take unmarked UTF-8, as scripts and read.csv() give it, byte by byte.
as_utf8 <- function(x) {
  x <- as.character(x)
  if (length(x) && !l10n_info()$MBCS) {
    Encoding(x) <- ifelse(
      Encoding(x) == "unknown" & validUTF8(x), "UTF-8", Encoding(x)
    )
  }
  enc2utf8(x)
}

# These classes store something other than what they print.
decode_ids <- function(x) {
  if (is(x, "Rle")) {
    S4Vectors::decode(x)
  } else if (inherits(x, "igraph.vs")) {
    attr(x, "names") %||% as.integer(x)
  } else if (inherits(x, c("integer64", "Date", "POSIXt"))) {
    as.character(x)
  } else {
    x
  }
}

# Sorted by bytes, so that the locale cannot change a result.
sort_ids <- function(x) {
  sort(unique(as.character(x)), method = "radix")
}

# Without an Ensembl id's version, or STRING's taxon before it.
bare_ids <- function(x) {
  ensembl <- "^(?:\\d+\\.)?(ENS[A-Z]*\\d{11})(?:\\.\\d+)?$"
  sub(ensembl, "\\1", x, perl = TRUE)
}

# Within one input, spellings of the same Ensembl id become the bare id.
# Returns the ids and a report.
merge_spellings <- function(x) {
  ids <- unique(x)
  bare <- bare_ids(ids)
  merged <- which(bare != ids & bare %in% bare[duplicated(bare)])
  if (length(merged)) {
    x <- replace(ids, merged, bare[merged])[match(x, ids)]
  }
  list(ids = x, report = list(
    "spellings of one id merged" =
      data.frame(id = ids[merged], as = bare[merged]),
    "ids that a spreadsheet seems to have made into dates" =
      ids[looks_like_date(ids)]
  ))
}

looks_like_date <- function(x) {
  month <- paste0("(", paste(month.abb, collapse = "|"), ")")
  grepl(paste0(
    "^(\\d{1,2}[-. ]+", month, "(-\\d{2,4})?|", month, "-\\d{2}|",
    "\\d{4}-\\d{2}-\\d{2}|\\d{1,2}/\\d{1,2}/\\d{2,4})$"
  ), x, ignore.case = TRUE, perl = TRUE)
}

repeated_ids <- function(ids) {
  ids[duplicated(ids) & !is.na(ids)]
}
