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
  call <- sprintf(
    "%s, columns = c(%s)%s)", table$call,
    toString(paste(roles, "=", at)), if (unsure) ", header = TRUE" else ""
  )
  fail(table$error, c(
    "{table$name} does not show which of its columns
     {cli::qty(roles)}{?is/are} {.field {roles}}.",
    show_columns(found, kind),
    i = "Choose by name or position, as in {.code {call}}.",
    i = if (unsure) "If its first row is data, give {.code header = FALSE}.",
    i = kind$advice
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
