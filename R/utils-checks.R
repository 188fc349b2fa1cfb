# Argument checks. Each returns the value, or fails naming the argument.

fail_argument <- function(x, expected, arg) {
  fail("argument", "{.arg {arg}} must be {expected}, not {describe_value(x)}.")
}

describe_value <- function(x) {
  if (is.null(x)) {
    "NULL"
  } else if (is.atomic(x) && !is.object(x) && length(x) %in% 1:4) {
    paste(deparse(as.vector(x), control = NULL), collapse = "")
  } else {
    paste("an object of class", class(x)[1L])
  }
}

check_flag <- function(x, arg = deparse(substitute(x))) {
  if (!isTRUE(x) && !isFALSE(x)) {
    fail_argument(x, "TRUE or FALSE", arg)
  }
  x
}

check_string <- function(x, arg = deparse(substitute(x))) {
  if (!rlang::is_string(x)) {
    fail_argument(x, "one string", arg)
  }
  x
}

check_strings <- function(x, arg = deparse(substitute(x))) {
  if (!is.null(x) && (!is.character(x) || anyNA(x))) {
    fail_argument(x, "a character vector without missing values", arg)
  }
  as.character(x)
}

# As match.arg(): the whole of `choices` stands for its first element.
check_choice <- function(x, choices, arg = deparse(substitute(x))) {
  if (identical(x, choices)) {
    return(choices[1L])
  }
  if (!rlang::is_string(x) || !x %in% choices) {
    fail_argument(x, paste("one of", toString(dQuote(choices, FALSE))), arg)
  }
  x
}

check_numbers <- function(x, min = -Inf, max = Inf, whole = FALSE, one = FALSE,
                          arg = deparse(substitute(x))) {
  ok <- is.numeric(x) && (if (one) length(x) == 1L else length(x) > 0L) &&
    all(is.finite(x) & x >= min & x <= max & (!whole | x == round(x)))
  if (!ok) {
    fail_argument(x, describe_numbers(min, max, whole, one), arg)
  }
  if (whole) as.integer(x) else as.double(x)
}

describe_numbers <- function(min, max, whole, one) {
  noun <- paste(if (whole) "whole" else "finite", "number")
  bounds <- if (is.finite(max)) {
    paste("from", format(min), "to", format(max))
  } else if (is.finite(min)) {
    paste("of at least", format(min))
  }
  paste(c(if (one) paste("one", noun) else paste0(noun, "s"), bounds),
    collapse = " "
  )
}

check_number <- function(x, min = -Inf, max = Inf,
                         arg = deparse(substitute(x))) {
  check_numbers(x, min, max, one = TRUE, arg = arg)
}

check_count <- function(x, min = 1L, max = .Machine$integer.max,
                        arg = deparse(substitute(x))) {
  check_numbers(x, min, max, whole = TRUE, one = TRUE, arg = arg)
}

# A range of sizes, as two integers. NULL is every size.
check_range <- function(x, arg = deparse(substitute(x))) {
  if (is.null(x)) {
    return(c(0L, .Machine$integer.max))
  }
  ok <- is.numeric(x) && length(x) == 2L && !anyNA(x) &&
    all(x >= 0, x == round(x), x[1L] <= x[2L])
  if (!ok) {
    fail_argument(x, "a smallest and a largest size, such as c(6, 35)", arg)
  }
  as.integer(pmin(x, .Machine$integer.max))
}

within_range <- function(x, range) {
  x >= range[1L] & x <= range[2L]
}

check_class <- function(x, class, expected, arg = deparse(substitute(x))) {
  need_class_package(x)
  if (!is(x, class)) {
    fail_argument(x, expected, arg)
  }
  x
}

# Refuses a job that is past a stated limit, before anything is allocated.
check_limit <- function(n, limit, what, cure) {
  if (n > limit) {
    fail("limit", c(
      "There are {big(n)} {what}, and the limit is {big(limit)}.",
      i = "{cure}"
    ))
  }
}

check_unused <- function(x, arg, files) {
  if (!is.null(x)) {
    fail("argument", c(
      "{.arg {arg}} applies only to {files}, which this input is not.",
      i = "Leave it out."
    ))
  }
}
