# From users' values to text and markup.

# Numbers have as many digits as it takes to read them back exactly.
format_values <- function(x) {
  if (!is.double(x)) {
    return(as_utf8(x))
  }
  known <- which(!is.na(x))
  short <- sprintf("%.15g", x[known])
  long <- sprintf("%.17g", x[known])
  text <- ifelse(as.double(short) == x[known], short, long)
  replace(rep(NA_character_, length(x)), known, text)
}

# For XML and HTML, which have no way to hold most control characters.
code_controls <- function(x) {
  forbidden <- paste0("(?![\t\n\r])", control_characters)
  percent_code(as_utf8(x), forbidden)
}

escape_markup <- function(x) {
  x <- code_controls(x)
  entities <- c(
    "&" = "&amp;", "<" = "&lt;", ">" = "&gt;", "\"" = "&quot;", "\r" = "&#13;"
  )
  for (mark in names(entities)) {
    x <- gsub(mark, entities[[mark]], x, fixed = TRUE)
  }
  x
}
