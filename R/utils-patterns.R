# Patterns on long columns, which hold few distinct values.

# fun(x), computed once for each distinct value.
per_value <- function(x, fun) {
  values <- unique(x)
  fun(values)[match(x, values)]
}

# The first group of `pattern` in each of `x`, or NA.
capture <- function(x, pattern) {
  per_value(x, function(values) {
    found <- regexpr(pattern, values, perl = TRUE)
    start <- attr(found, "capture.start")[, 1L]
    end <- start + attr(found, "capture.length")[, 1L] - 1L
    replace(substr(values, start, end), which(found < 0L), NA)
  })
}

matches <- function(x, pattern) {
  per_value(x, function(values) {
    grepl(pattern, values, ignore.case = TRUE, perl = TRUE)
  })
}

replace_matches <- function(x, pattern, fun) {
  hit <- grep(pattern, x, perl = TRUE)
  text <- x[hit]
  at <- gregexpr(pattern, text, perl = TRUE)
  regmatches(text, at) <- lapply(regmatches(text, at), vapply, fun, "")
  replace(x, hit, text)
}
