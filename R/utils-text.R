# From a file to UTF-8 text. Every reader goes through map_text(), so all of
# them take gzip, any line ending and a byte order mark, in bounded memory.

block_bytes <- 2^23

# The most rows of a file, below its header. A tenth as many may be blank.
max_rows <- 1e8

# Checks a reader's `file` and `encoding`. The result, a "source", is what the
# functions below read. `path` is absolute, so it is never a URL or a command.
text_source <- function(file, encoding = "UTF-8", block = block_bytes) {
  check_string(file)
  check_string(encoding)
  if (!utils::file_test("-f", file)) {
    fail("file", c(
      "There is no file {.file {file}}.",
      i = "{.arg file} is a path on this computer, from {.file {getwd()}}."
    ))
  }
  newline <- tryCatch(
    iconv("\n", "UTF-8", encoding, toRaw = TRUE)[[1L]],
    error = function(e) {
      fail_argument(encoding, "a name from iconvlist()", "encoding")
    }
  )
  list(
    name = file, path = normalizePath(file), encoding = encoding,
    block = block, wide = length(newline) > 1L
  )
}

has_extension <- function(source, extension) {
  grepl(sprintf("[.]%s([.]gz)?$", extension), source$name, ignore.case = TRUE)
}

# Calls fun(text, lines) on each of the first `blocks` blocks and lists the
# results. `text` is one string of whole lines, each ending in "\n", and
# `lines` are their numbers in the file.
map_text <- function(source, fun, blocks = Inf) {
  map_blocks(source, function(block, lines) fun(block$text, lines), blocks)
}

# The same for a `block`, which has its `bytes`, what survey_block() in read.c
# says of them, and its `text`, which is made only if it is used. If `fun`
# filters rows, it sets the block's `dropped` to how many it left out.
map_blocks <- function(source, fun, blocks = Inf) {
  results <- list()
  done <- 0L
  dropped <- 0
  counted <- source$wide
  bar <- cli::cli_progress_bar(
    format = "{cli::pb_spin} Reading: {big(cli::pb_current)} lines"
  )
  edit <- source$edit %||% identity
  as_is <- source$encoding == "UTF-8" && is.null(source$edit)
  consume <- function(bytes, survey = NULL) {
    block <- list2env(c(list(bytes = bytes), survey))
    block$plain <- as_is && survey$plain
    delayedAssign("text", edit(decode_text(bytes, source)), assign.env = block)
    n <- if (block$plain) {
      survey$lines
    } else {
      length(gregexpr("\n", block$text, perl = TRUE, useBytes = TRUE)[[1L]])
    }
    results[[length(results) + 1L]] <<- fun(block, done + seq_len(n))
    done <<- done + n
    dropped <<- dropped + (block$dropped %||% 0)
    if (!counted && is_much_held(done, dropped)) {
      check_line_counts(source)
      counted <<- TRUE
    }
    cli::cli_progress_update(set = done, id = bar)
    length(results) < blocks
  }
  if (source$wide) {
    # In UTF-16 a newline byte need not end a line, so the file is one block.
    check_line_counts(source)
    bytes <- raw()
    each_block(source, function(more, survey) {
      bytes <<- c(bytes, more)
      check_limit(length(bytes), 2^29, "bytes of text", "Save it as UTF-8.")
      TRUE
    })
    consume(bytes)
  } else {
    each_block(source, consume)
  }
  results
}

# Counting a file's lines takes a pass of its own, so it waits until many are
# held. A file of any length can thus be read if a filter leaves little of it.
is_much_held <- function(lines, dropped) {
  lines - dropped > max_rows / if (dropped > lines / 2) 4 else 20
}

check_line_counts <- function(source) {
  limits <- c(rows = max_rows, "blank lines" = max_rows / 10)
  counts <- c(-1, 0) # The header is no row.
  each_block(source, function(bytes, survey) {
    counts <<- counts + .Call(C_count_lines, bytes)
    all(counts <= limits)
  })
  passed <- utils::head(limits[counts > limits], 1L)
  if (length(passed)) {
    fail("limit", c(
      "{.file {source$name}} has more than {big(passed)} {names(passed)}, which
       is the limit.",
      i = "Take the lines that you do not need out of it first."
    ))
  }
}

each_block <- function(source, consume) {
  switch(.Call(C_read_blocks, source$path, source$block, consume),
    unreadable = fail("file", c(
      "{.file {source$name}} cannot be read.",
      i = "Check its permissions."
    )),
    damaged = fail("file", c(
      "{.file {source$name}} is a gzip file that is cut short or damaged.",
      i = "Download or copy it again."
    )),
    "long line" = fail("limit", c(
      "{.file {source$name}} has a line of over {big(source$block)} bytes.",
      i = "Save it as text with one row on each line."
    ))
  )
}

decode_text <- function(bytes, source) {
  # Invalid bytes give NA, and a NUL an error. UTF-8 needs no conversion, which
  # would add half to the time that a large file takes.
  text <- tryCatch(
    if (source$encoding == "UTF-8") {
      rawToChar(bytes)
    } else {
      iconv(list(bytes), source$encoding, "UTF-8")
    },
    error = function(e) NA_character_
  )
  if (is.na(text) || !validUTF8(text) || ends_in_nul(bytes, source)) {
    fail("file", c(
      "{.file {source$name}} is not {source$encoding} text.",
      i = "Give its {.arg encoding}, such as \"windows-1252\" or \"UTF-16\".",
      i = "Unpack a zip archive first, and save a workbook as CSV."
    ))
  }
  if (grepl("\r", text, perl = TRUE, useBytes = TRUE)) {
    text <- gsub("\r\n?", "\n", text, perl = TRUE, useBytes = TRUE)
  }
  if (grepl("[^\\x00-\\x7f]", text, perl = TRUE, useBytes = TRUE)) {
    Encoding(text) <- "UTF-8" # This copies the text, and ASCII has no need.
  }
  if (startsWith(text, "\ufeff")) {
    text <- sub("\ufeff", "", text, fixed = TRUE)
  }
  if (endsWith(text, "\n")) text else paste0(text, "\n")
}

# A download that stopped may be padded with NULs, which rawToChar() drops.
ends_in_nul <- function(bytes, source) {
  !source$wide && bytes[length(bytes)] == 0
}

split_lines <- function(text) {
  strsplit(text, "\n", fixed = TRUE)[[1L]]
}

join_lines <- function(lines) {
  paste(c(lines, ""), collapse = "\n")
}

# Every line, blank ones too, so that a line's index is its number.
read_lines <- function(source, blocks = Inf) {
  parts <- map_text(source, function(text, lines) split_lines(text), blocks)
  as.character(unlist(parts))
}

# The first lines, from which a reader tells the layout.
head_lines <- function(source, n = 1000L) {
  lines <- utils::head(read_lines(source, blocks = 1L + (n > 1000L)), n)
  # Blank lines show no layout, so a reader would give up before the count.
  if (!any(grepl("\\S", lines))) {
    check_line_counts(source)
  }
  lines
}
