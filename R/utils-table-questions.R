# Asking the user which column is which.

check_roles <- function(found, table, kind, unsure = FALSE) {
  if (anyNA(found$at) || !all(kind$needed %in% names(found$at))) {
    ask_for_columns(found, table, kind, unsure)
  }
  found
}

ask_for_columns <- function(found, table, kind, unsure = FALSE) {
  counted <- counted_columns(found, kind)
  roles <- union(kind$needed, names(found$at)[is.na(found$at)])
  at <- match(found$at[roles], counted)
  likely <- c(
    lapply(found$candidates, match, counted),
    if (!is.null(kind$candidates)) kind$candidates(found$cells[counted])
  )
  for (i in which(is.na(at))) {
    at[i] <- c(setdiff(likely[[roles[i]]], at), NA)[1L]
  }
  at[is.na(at)] <- setdiff(seq_along(counted), at)[seq_len(sum(is.na(at)))]
  table$call <- call_with(
    table, columns = setNames(as.double(at), roles), header = if (unsure) TRUE
  )
  fail(table$error, c(
    "{table$name} does not show which of its columns
     {cli::qty(roles)}{?is/are} {.field {roles}}.",
    show_columns(found, kind),
    i = if (isTRUE(found$unaligned)) unaligned_header,
    i = "Choose by name or position, as in {.code {table$call}}.",
    i = if (any(unsure, found$unaligned)) {
      "If its first row is data, give {.code header = FALSE}."
    },
    i = kind$advice
  ))
}

unaligned_header <- paste(
  "It has one heading fewer than it has columns, and does not show whether the",
  "first or the last column lacks one."
)

fail_unaligned <- function(table) {
  fail(table$error, c(
    "{table$name} has a header that does not fit its rows.",
    i = unaligned_header, i = "Give that column a heading."
  ))
}

# The running call of the function `caller`, as a list named by argument. What
# cannot be typed again, such as a table from do.call(), goes by its name.
typed_call <- function(caller) {
  fun <- get0(caller, topenv(), inherits = FALSE)
  frames <- seq_len(sys.nframe())
  at <- Find(function(i) identical(sys.function(i), fun), frames, right = TRUE)
  if (is.null(at)) {
    return(list(as.name(caller), quote(x)))
  }
  from <- sys.frame(sys.parents()[at])
  given <- as.list(match.call(fun, sys.call(at), envir = from))[-1L]
  lost <- !vapply(given, function(x) {
    is.language(x) && !any(grepl("^[.][.][0-9]", all.names(x))) ||
      is.null(x) || is.atomic(x) && length(x) < 10L
  }, NA)
  given[lost] <- lapply(names(given)[lost], as.name)
  c(as.name(caller), unname(given[1L]), given[-1L])
}

# The call that gave a table, with other arguments, as text to paste. Spaces in
# strings are escaped, since a message may break its lines at any space.
call_with <- function(table, ...) {
  call <- utils::modifyList(table$call, Filter(length, list(...)))
  text <- paste(trimws(deparse(as.call(call), 500L)), collapse = " ")
  replace_matches(text, "\"([^\"\\\\]|\\\\.)*\"", function(string) {
    gsub(" ", "\\x20", string, fixed = TRUE)
  })
}

ask_for_header <- function(table, row, either) {
  fail(table$error, c(
    "{table$name} starts with {preview(row)}, which may {either}.",
    i = "Say which, as in {.code {call_with(table, header = TRUE)}}, or with
         {.code header = FALSE}."
  ))
}

# Bullets with each column's position, heading and first value.
show_columns <- function(found, kind) {
  counted <- utils::head(counted_columns(found, kind), 30L)
  first <- vapply(found$cells[counted], function(x) {
    preview(x[!is.na(x)][seq_len(any(!is.na(x)))])
  }, "")
  headings <- encodeString(found$headings[counted])
  text <- sprintf(
    "%d%s: %s", seq_along(counted), sub("^(.)", " \\1", headings), first
  )
  setNames(gsub("([{}])", "\\1\\1", text), rep("*", length(text)))
}
