# Escaping the cells that writeModules() writes, and undoing it.

# The starts of a formula or a comment, and what readers take as missing.
misread_cell <- "^[-=+@#!'\"\\h]|\\h$|^NA$"

control_characters <- "[\\x01-\\x1f\\x7f]"

# A cell that could be misread gets a leading apostrophe, which is how
# spreadsheets mark text. Such a cell has `coded` characters in percent codes.
escape_cells <- function(x, coded = control_characters, also = FALSE) {
  x <- as_utf8(x)
  odd <- also | grepl(paste0(misread_cell, "|", coded), x, perl = TRUE)
  odd <- which(odd & !is.na(x))
  x[odd] <- paste0("'", percent_code(x[odd], paste0(coded, "|%|\"|\\h$")))
  x
}

# An apostrophe that escape_cells() had no reason to add is part of the id.
unescape_cells <- function(x) {
  if (!is.character(x)) {
    return(x)
  }
  marked <- which(startsWith(x, "'"))
  bare <- substring(x[marked], 2L)
  coded <- grepl("%[0-9A-F]{2}", bare)
  ours <- coded | is_typed(bare) | spreadsheet_changes(bare) |
    grepl(paste0(misread_cell, "|", once_escaped), bare, perl = TRUE)
  replace(x, marked[ours], percent_decode(bare[ours]))
}

is_typed <- function(x) {
  is_number(x) | is_number_word(x) | x %in% c("TRUE", "FALSE")
}

# Ids that a spreadsheet would show as something else: 007, 10.10, 2310009E13,
# MARCH1 and SEPT2. It leaves whole numbers such as 7157 as they are.
spreadsheet_changes <- function(x) {
  months <- paste(c(month.abb, month.name, "Sept"), collapse = "|")
  dated <- sprintf("^(%s)-?[0-9]{1,2}$|^[0-9]{1,2}[-/:][0-9]{1,2}$", months)
  is_number(x) & !grepl("^(0|[1-9][0-9]{0,10})$", x) | looks_like_date(x) |
    grepl(dated, x, ignore.case = TRUE, perl = TRUE)
}

percent_code <- function(x, pattern) {
  replace_matches(x, pattern, function(found) {
    paste0("%", toupper(charToRaw(found)), collapse = "")
  })
}

percent_decode <- function(x) {
  replace_matches(x, "(%(?!00)[0-9A-F]{2})+", function(found) {
    text <- `Encoding<-`(utils::URLdecode(found), "UTF-8")
    if (validUTF8(text)) text else found
  })
}

# Most cells must be lists, because PIP1;2 is one gene.
holds_lists <- function(x, marks = "[,;]") {
  2L * sum(grepl(marks, x)) > length(x)
}
