# Numbers in cells: telling them from ids, and reading either decimal mark.

number_pattern <- "^[-+]?([0-9]+([.,][0-9]*)*|[.,][0-9]+)([eE][-+]?[0-9]+)?$"

is_number <- function(x) {
  grepl(number_pattern, x, perl = TRUE)
}

is_whole <- function(x) {
  grepl("^[0-9]+$", x, perl = TRUE)
}

# Words and spreadsheet errors that stand for a missing or infinite number.
is_number_word <- function(x) {
  words <- "^(NA|-?NaN|#?N/A|NULL|None|[-+]?Inf|#[A-Z/0]+[!?])$"
  grepl(words, x, ignore.case = TRUE, perl = TRUE)
}

# Whether cells hold numbers, and nothing else but missing values.
are_numbers <- function(x) {
  numbers <- is_number(x)
  any(numbers) && all(numbers | is.na(x) | is_number_word(x))
}

# Whether cells number the rows, as R does from 1 and pandas from 0.
counts_rows <- function(x) {
  identical(x, as.character(seq_along(x) - identical(x[1L], "0")))
}

# Cells as numbers. `lines` and `what` name a cell that is none.
as_numbers <- function(x, lines, what, dec = ".") {
  if (is.numeric(x) || all(is.na(x))) {
    x <- as.double(if (inherits(x, "integer64")) as.character(x) else x)
    return(replace(x, is.nan(x), NA))
  }
  x <- as_ids(x, what)
  plain <- if (dec == ",") chartr(",.", ".,", x) else x
  values <- suppressWarnings(as.numeric(plain))
  bad <- which(!is.na(x) & !(is_number(x) & !is.na(values)))
  bad <- bad[!is_number_word(x[bad])]
  if (length(bad)) {
    fail("file", c(
      "The {what} {.val {x[bad[1L]]}} on line {lines[bad[1L]]} is not a number
      with the decimal mark {.val {dec}}.",
      i = "Write it as a plain number, without units or thousands separators,
           or give another {.arg dec}."
    ))
  }
  values
}

# 1,234 may be a thousand or just over one, and so may 1.234 among semicolons.
guess_decimal_mark <- function(x, sep) {
  mark <- if (any(grepl(",[^.]*$", x, perl = TRUE))) "," else "."
  marked <- which(grepl(mark, x, fixed = TRUE))
  unusual <- (mark == ",") != (sep == ";")
  if (unusual && length(marked) &&
        all(grepl("^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$", x[marked]))) {
    fail("file", c(
      "The {.val {mark}} in {.val {x[marked[1L]]}} may mark decimals or
      thousands.",
      i = "Give {.code dec = \"{mark}\"} for decimals, or save the file
      without thousands separators."
    ))
  }
  mark
}
