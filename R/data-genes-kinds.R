# What kind of numbers a contrast has. This is decided here, once.

# The hits of a table of tests have at most this adjusted p-value.
hit_level <- 0.05

# The `kind` of a contrast with these `numbers`, and its other fields.
typed_genes <- function(numbers, arg) {
  if (length(numbers$ratio)) {
    numbers$effect <- log_ratios(numbers$ratio, arg)
  }
  # Some programs write the largest number that they have for an infinite one.
  numbers <- lapply(numbers[names(numbers) != "ratio"], function(x) {
    x * ifelse(abs(x) > 1e300, Inf, 1)
  })
  if (!length(numbers)) {
    list(kind = "ids", cut = FALSE)
  } else if (is.null(numbers[["p"]] %||% numbers$adjusted)) {
    typed_statistic(numbers)
  } else {
    typed_tests(numbers, arg)
  }
}

log_ratios <- function(ratio, arg) {
  if (any(ratio < 0, na.rm = TRUE)) {
    fail("input", c(
      "The ratios of {.arg {arg}} have negative values.",
      i = "Give changes that are negative for down as {.field effect}."
    ))
  }
  log2(ratio)
}

typed_tests <- function(tests, arg) {
  if (length(tests[["p"]]) && all(is.na(tests$adjusted))) {
    tests$adjusted <- NULL
  }
  p <- c(tests[["p"]], tests$adjusted)
  wrong <- p[which(p < 0 | p > 1)]
  if (length(wrong)) {
    fail("input", c(
      "{.arg {arg}} has p-values outside 0 to 1: {preview(signif(wrong, 3L))}.",
      i = "Give them as they are, and not as logarithms."
    ))
  }
  signs <- Filter(length, list(
    tests$sign, tests$effect, if (has_signs(tests$statistic)) tests$statistic
  ))
  if (length(signs)) {
    tests$sign <- sign(data.table::fcoalesce(c(signs, 0)))
  }
  c(tests, list(
    kind = "tests",
    cut = max(tests[["p"]] %||% tests$adjusted, 0, na.rm = TRUE) < 0.5
  ))
}

# Numbers of one size, besides 0, have no order to rank by. They are calls.
typed_statistic <- function(numbers) {
  x <- numbers$statistic %||% numbers$effect
  size <- abs(x[!is.na(x)])
  signed <- length(numbers$effect) > 0L || has_signs(x)
  if (length(unique(size[size > 0])) < 2L) {
    return(list(kind = "calls", call = x, sign = sign(x), cut = FALSE))
  }
  numbers$statistic <- x
  # Among all the genes that were measured, some hardly change.
  least <- min(20 / length(size), 0.25) * stats::median(size)
  c(numbers, list(
    kind = "statistic", cut = min(size) > least
  ), if (signed) list(sign = sign(x)))
}

has_signs <- function(x) {
  any(x < 0, na.rm = TRUE)
}
