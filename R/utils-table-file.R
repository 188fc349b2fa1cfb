# A file as a table. data.table::fread() splits the lines but decides nothing:
# left to itself, it takes the commas of a list of GO ids for the separator, and
# drops a first row that lacks a cell. Cells are text as typed, without padding;
# an empty cell is NA.

# Spreadsheets write errors such as #N/A into cells, and those are no comments.
hash_start <- "^[ \t]*\"?#(?!N/A|[A-Z/0]+[!?])"

# GO and GEO start comments with "!", but so may the name of a set.
comment_start <- paste0("(?:", hash_start, "|^[ \t]*\"?!)")

# The same as as_table(), with the file's `source`, its first lines as `text`,
# and its `sep`. edit(text) may change the lines first, but not their number.
file_table <- function(file, caller, sep = NULL, encoding = "UTF-8",
                       block = block_bytes, edit = NULL,
                       comment = comment_start) {
  source <- c(text_source(file, encoding, block), edit = edit)
  if (!is.null(sep) && !grepl("^[\t !#-,/:-@^-`|~]$", check_string(sep),
                              perl = TRUE)) {
    fail_argument(sep, "a tab, a space or one punctuation mark", "sep")
  }
  text <- join_quoted(head_lines(source, top_rows), sep %||% "\t")
  remark <- grepl(comment, text, perl = TRUE)
  few <- cumsum(!remark) <= 10L | cumsum(nchar(text, "bytes") * !remark) < 1e6
  text <- text[few]
  remark <- remark[few]
  rows <- text[!remark & grepl("[^[:space:],;\"]", text)]
  format <- list(
    sep = sep %||% separator_of(rows), na = missing_cell(rows),
    comment = comment
  )
  text <- join_quoted(text, format$sep)
  c(format, list(
    top = line_cells(text, format), lines = seq_along(text), remark = remark,
    header = NA, name = cli::format_inline("{.file {file}}"),
    call = replace(typed_call(caller), 2L, file), error = "file",
    source = source, text = text,
    read = function(...) read_cells(source, format, ...)
  ))
}

# The first of these that most rows have, outside quotes. " " is any blank.
separators <- c(
  "\t" = "[^,;]\t", " " = "^[^ ,;]+ +[^ ,;]+ +[-+]?[0-9]+,[0-9]+$",
  ";" = "^[^,]*;", "," = ",", " " = ""
)

# The later rows decide, because titles come first.
separator_of <- function(rows) {
  words <- lengths(strsplit(trimws(rows), "[ \t]+"))
  if (length(unique(words)) == 1L && sum(grepl("\t", rows)) < length(rows) &&
        any(grepl("[^,;]\t", rows))) {
    return(" ")
  }
  rows <- utils::tail(rows, max(2L, ceiling(length(rows) / 2)))
  bare <- gsub("\"[^\"]*\"", "x", trimws(rows))
  found <- vapply(separators, function(pattern) {
    2L * sum(grepl(pattern, bare)) >= length(bare)
  }, NA)
  found[1L] <- any(found[1L], grepl(separators[1L], utils::tail(bare, 1L)))
  names(which.max(found))
}

# write.csv() quotes all text, so there a bare NA is no gene of that name.
missing_cell <- function(rows) {
  quoted <- all(grepl("^(\"|NA\\b|[0-9]+\\W)", rows)) &&
    any(startsWith(rows[-1L], "\""))
  if (quoted) "NA" else ""
}

# Databases leave stray quotes among tabs, where no cell needs any.
quote_of <- function(format) {
  if (format$sep == "\t") "" else "\""
}

# A line break in a quoted cell becomes a space. Among tabs, where quotes may be
# stray, such a cell holds no tab.
join_quoted <- function(text, sep) {
  inside <- sprintf("(?:[^\"%s]|\"\")*+", if (sep == "\t") "\t" else "")
  opens <- sprintf("(?:^|\\Q%s\\E)\"", sep)
  open <- grep(paste0(opens, inside, "$"), text, perl = TRUE)
  whole <- sprintf("^%s\"(?:\\Q%s\\E|$)", inside, sep)
  stops <- which(!grepl(sprintf("^%s$", inside), text, perl = TRUE))
  ends <- stops[findInterval(open, stops) + 1L]
  closed <- grepl(whole, text[ends], perl = TRUE)
  join_rows(text, sequence((ends - open)[closed], open[closed] + 1L))
}

# Lines that are `continued` join the one above and go blank, so that all lines
# keep their numbers.
join_rows <- function(text, continued) {
  for (i in sort(continued, decreasing = TRUE)) {
    text[i - 1:0] <- c(paste(text[i - 1L], text[i]), "")
  }
  text
}

# The cells of each line, without the empty ones at its end. `format` is a table
# or its `sep` and `na`. This serves files whose lines differ in length.
line_cells <- function(lines, format) {
  sep <- format$sep
  pattern <- if (sep == " ") "[ \t]+" else sprintf("\\Q%s\\E", sep)
  if (sep == " ") {
    lines <- trimws(lines)
  }
  plain <- sep != " " & !(nzchar(quote_of(format)) & grepl("\"", lines))
  parts <- vector("list", length(lines))
  parts[plain] <- strsplit(lines[plain], sep, fixed = TRUE)
  parts[!plain] <- strsplit(
    lines[!plain], paste0("^ *\"(?:[^\"]|\"\")*+\"(*SKIP)(*F)|", pattern),
    perl = TRUE
  )
  cells <- as.character(unlist(parts))
  cells <- clean_cells(replace(cells, cells == format$na, NA), quoted = TRUE)
  line <- owners(lengths(parts))
  place <- sequence(lengths(parts))
  sizes <- integer(length(parts))
  sizes[line[!is.na(cells)]] <- place[!is.na(cells)]
  unname(as.list(character_list(cells[place <= sizes[line]], sizes)))
}

# Takes off padding, and the quotes around cells that are still `quoted`.
clean_cells <- function(x, quoted) {
  values <- if (is.character(x)) unique(x)
  odd <- values[grepl("^\\h|\\h$|\"|^$", values, perl = TRUE)]
  if (!length(odd)) {
    return(x)
  }
  clean <- trimws(odd, whitespace = "\\h")
  inside <- !quoted | grepl("^\".*\"$", clean)
  if (quoted) {
    clean <- trimws(sub("^\"(.*)\"$", "\\1", clean), whitespace = "\\h")
  }
  clean[inside] <- gsub("\"\"", "\"", clean[inside], fixed = TRUE)
  at <- match(x, odd)
  replace(x, !is.na(at), replace(clean, !nzchar(clean), NA)[at[!is.na(at)]])
}

# A table's read(). `numbers` names what each of `at` holds if it is numbers,
# and is otherwise NA.
read_cells <- function(source, format, at, after, width, keep = NULL,
                       numbers = rep(NA, length(at)), dec = ".", bind = FALSE) {
  parts <- map_blocks(source, function(block, lines) {
    split <- block_cells(block, lines, after, format, at, width, numbers, dec)
    cells <- split$cells %||%
      fail_cells(split_lines(rawToChar(split$bytes)), lines, format, width,
                 source)
    filled <- Reduce(`|`, lapply(cells, Negate(is.na)))
    rows <- which(if (is.null(keep)) filled else filled & keep(cells))
    block$dropped <- sum(filled) - length(rows)
    if (bind) {
      open <- rows[is.na(cells[[which.max(at)]][rows])]
      check_whole_rows(block$text, open, lines, format, max(at), source)
    }
    part <- typed_rows(cells, rows, lines[rows], numbers, dec, bind)
    c(part, list(comments = split$comments))
  })
  gather <- function(...) unlist(lapply(parts, `[[`, c(...)), use.names = FALSE)
  list(
    cells = lapply(seq_along(parts[[1L]]$cells), function(j) gather(1L, j)),
    values = do.call(rbind, lapply(parts, `[[`, "values")),
    lines = gather("lines"), comments = gather("comments")
  )
}

check_whole_rows <- function(text, rows, lines, format, width, source) {
  text <- if (length(rows)) split_lines(text)[rows] else character()
  marks <- if (format$sep == " ") "[ \t]+" else sprintf("\\Q%s\\E", format$sep)
  found <- gregexpr(marks, text, perl = TRUE, useBytes = TRUE)
  short <- rows[vapply(found, function(at) sum(at > 0L), 1L) < width - 1L]
  if (length(short)) {
    fail("file", c(
      "Line {lines[short[1L]]} of {.file {source$name}} has too few cells.",
      i = "Download the file again if it was cut short, or write missing values
           as NA."
    ))
  }
}

# Making text of a block takes longer than splitting it, so that is left to the
# blocks that need an edit.
block_cells <- function(block, lines, after, format, at, width, numbers, dec) {
  tabbed <- format$sep == "\t"
  plain <- block$plain && lines[1L] > after && (tabbed || !block$tabs)
  rows <- if (plain) {
    list(bytes = block$bytes)
  } else {
    without_remarks(block$text, lines, after, format)
  }
  rows$cells <-
    split_block(rows$bytes, lines, format, at, width, is.na(numbers), dec)
  if (length(rows$cells) && (!plain || block$quotes)) {
    rows$cells <- lapply(rows$cells, clean_cells, quoted = tabbed)
  }
  rows
}

# The `bytes` of the rows, with blank lines for the `comments` and the header.
without_remarks <- function(text, lines, after, format) {
  comments <- NULL
  odd_quotes <- "\"[^\"\n]*+(?:\"(*SKIP)(*F)|\n)"
  if (grepl(odd_quotes, text, perl = TRUE, useBytes = TRUE)) {
    text <- join_lines(join_quoted(split_lines(text), format$sep))
  }
  if (lines[1L] <= after ||
        grepl(paste0("(?m)", format$comment), text, perl = TRUE)) {
    text <- split_lines(text)
    remark <- grepl(format$comment, text, perl = TRUE)
    comments <- text[remark & lines != after]
    text <- join_lines(replace(text, remark | lines <= after, ""))
  }
  if (format$sep == " ") {
    text <- gsub("\t", " ", text, fixed = TRUE)
  }
  trailing <- sprintf("\\Q%1$s%1$s\\E+\n", format$sep)
  if (grepl(trailing, text, perl = TRUE, useBytes = TRUE)) {
    text <- gsub(trailing, "\n", text, perl = TRUE)
  }
  list(bytes = charToRaw(text), comments = comments)
}

# The columns `at`, with a cell for each line, or NULL if that cannot be.
split_block <- function(bytes, lines, format, at, width, textual, dec) {
  sep <- format$sep
  # A full line at each end fixes the width and keeps the outer blank lines. Its
  # spare last column shows the lines that are too wide.
  frame <- charToRaw(join_lines(paste(seq_len(width + 1L), collapse = sep)))
  file <- tempfile()
  on.exit(unlink(file))
  out <- file(file, "wb")
  lapply(list(frame, bytes, frame), writeBin, out)
  close(out)
  select <- sort(c(at, width + 1L))
  cells <- strict_fread(
    file = file, sep = sep, quote = quote_of(format), header = TRUE,
    dec = if (dec == sep) "." else dec, select = select,
    colClasses = list(character = setdiff(select, at[!textual])),
    na.strings = c("", format$na), fill = TRUE, blank.lines.skip = FALSE,
    integer64 = "double", encoding = "UTF-8"
  )
  if (!identical(nrow(cells), length(lines) + 1L)) {
    return(NULL)
  }
  cells <- unname(as.list(cells))
  spare <- cells[[length(cells)]][seq_along(lines)]
  spare <- clean_cells(spare[!is.na(spare)], quoted = sep == "\t")
  if (all(is.na(spare))) take_rows(cells[match(at, select)], seq_along(lines))
}

# NULL if fread() had anything to say, as it warns when it drops lines. It is
# left to finish, since leaving it at a warning spoils its next call.
strict_fread <- function(...) {
  clean <- TRUE
  cells <- tryCatch(
    withCallingHandlers(
      data.table::fread(
        ...,
        skip = 0L, data.table = FALSE, nThread = 1L, showProgress = FALSE,
        verbose = FALSE
      ),
      warning = function(w) {
        clean <<- FALSE
        invokeRestart("muffleWarning")
      }
    ),
    error = function(e) NULL
  )
  if (clean) cells
}

fail_cells <- function(text, lines, format, width, source) {
  wide <- lines[lengths(line_cells(text, format)) > width]
  if (length(wide)) {
    fail("file", c(
      "Line {wide[1L]} of {.file {source$name}} has more cells than the table's
       {width} column{?s}.",
      i = "Name every column, put quotes around a cell that holds the
           separator, or give another {.arg sep}."
    ))
  }
  whole <- sprintf(
    "(^|\\Q%1$s\\E) *\"([^\"]|\"\")*\" *(?=$|\\Q%1$s\\E)", format$sep
  )
  stray <- grepl("\"", gsub(whole, "", text, perl = TRUE), fixed = TRUE)
  lines <- lines[which.max(stray)]
  fail("file", c(
    "{.file {source$name}} cannot be split into cells from line {lines} on.",
    i = "Look there for a stray quote."
  ))
}
