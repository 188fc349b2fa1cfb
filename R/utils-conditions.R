# Every error has the class "modwalk_error" and one of these kinds, so that
# programs can tell causes apart without reading messages.
error_kinds <- c(
  "argument", "input", "file", "ids", "limit", "memory", "dependency", "worker",
  "download"
)

# Signals an error. `message` is a cli template: the cause first, then the cure
# as an "i" bullet. Users' text goes in by interpolation, never by pasting, so
# that braces in it are not evaluated.
fail <- function(kind, message, ..., .envir = parent.frame()) {
  stopifnot(kind %in% error_kinds)
  cli::cli_abort(
    message, ...,
    class = c(paste0("modwalk_error_", kind), "modwalk_error"),
    call = user_call(), .envir = .envir
  )
}

inform <- function(message, .envir = parent.frame()) {
  cli::cli_inform(message, class = "modwalk_message", .envir = .envir)
}

# For steps whose reports the caller passes on itself.
quietly <- function(expr) {
  suppressMessages(expr, classes = "modwalk_message")
}

# The outermost call into the package, which is the one that the user typed.
user_call <- function() {
  for (i in seq_len(sys.nframe())) {
    if (identical(environment(sys.function(i)), topenv())) {
      return(sys.call(i))
    }
  }
  NULL
}

need_package <- function(package, purpose) {
  if (!requireNamespace(package, quietly = TRUE)) {
    fail("dependency", c(
      "The package {.pkg {package}} is needed {purpose}.",
      i = "Install it with {.code BiocManager::install(\"{package}\")}."
    ))
  }
}

# A saved S4 object can come from a package that is not installed here. R then
# cannot even tell what it inherits from, so call this before is().
need_class_package <- function(x) {
  package <- if (isS4(x)) setdiff(attr(class(x), "package"), ".GlobalEnv")
  if (length(package) && !isClass(class(x)[[1L]])) {
    need_package(package, paste("to read an object of class", class(x)))
  }
}

# A few values for a message or a show() method.
preview <- function(x, n = 4L, width = 30L) {
  if (!length(x)) {
    return("none")
  }
  shown <- encodeString(as.character(utils::head(x, n)))
  shown <- cli::ansi_strtrim(shown, width)
  paste(c(shown, if (length(x) > n) "..."), collapse = ", ")
}

big <- function(n) {
  text <- per_value(n, function(n) {
    formatC(n, format = "f", digits = 0L, big.mark = ",")
  })
  setNames(text, names(n))
}

# "1 edge", "1,200 edges".
count_of <- function(n, one, many = paste0(one, "s")) {
  paste(big(n), ifelse(n == 1, one, many))
}
