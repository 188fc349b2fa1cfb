test_that("an odd line far into a file never costs the lines around it", {
  rows <- paste0("p", 1:30000, "\thub")
  with_line <- function(line) text_file(append(rows, line, 12344L))
  expect_file_error(with_line("a\tb\tc"), "12345")
  expect_file_error(with_line("a\tb\tc\td\te"), "12345")
  expect_file_error(with_line(c("\"a\tb", "c\"\td")), "12345")
  for (line in c("", "alone", "p1\thub\t\t\t")) {
    expect_identical(nrow(edgeTable(read_quietly(with_line(line)))), 30000L)
  }
})

test_that("ragged lines are split", {
  expect_identical(
    line_cells(c("a, b,,c,,", "", "\"x,y\",z"), list(sep = ",", na = "")),
    list(c("a", "b", NA, "c"), character(), c("x,y", "z"))
  )
})

test_that("a gzip file that is cut short is an error", {
  file <- text_file(paste0("p", 1:5000, "\thub"), open = gzfile)
  bytes <- readBin(file, "raw", file.size(file))
  for (n in c(5, length(bytes) %/% 2, length(bytes) - 1)) {
    writeBin(bytes[seq_len(n)], file)
    expect_file_error(file, "damaged")
  }
})

test_that("text in another encoding needs `encoding`", {
  file <- tempfile()
  for (encoding in c("latin1", "UTF-16")) {
    text <- "from\tto\r\n\u00e9\tB\r\n"
    writeBin(iconv(text, "UTF-8", encoding, toRaw = TRUE)[[1L]], file)
    expect_file_error(file, "encoding")
    expect_edges(file, "\u00e9", "B", encoding = encoding)
  }
})

test_that("a download padded with NULs is an error", {
  file <- tempfile()
  writeBin(c(charToRaw("A B\nB C"), raw(8L)), file)
  expect_file_error(file, "not\\sUTF-8")
})

test_that("`file` must be a file with a table", {
  expect_file_error("echo A B", "no file")
  expect_file_error(paste0("file://", text_file("A B")), "no file")
  expect_file_error(tempdir(), "no file")
  expect_file_error(text_file(character()), "columns")
  expect_file_error(text_file("A", "B"), "columns")
  source <- text_source(text_file(strrep("A", 99)), block = 10)
  expect_error(read_lines(source), class = "modwalk_error_limit")
})

local_max_rows <- function(n, frame = parent.frame()) {
  before <- utils::getFromNamespace("max_rows", "modwalk")
  withr::defer(utils::assignInNamespace("max_rows", before, "modwalk"), frame)
  utils::assignInNamespace("max_rows", n, "modwalk")
}

test_that("every reader refuses too many rows or blank lines", {
  local_max_rows(2000)
  rows <- c("from\tto", paste0("p", 1:2001, "\thub"))
  readers <- list(
    readNetwork, readModules, readAnnotations, readOntology, readExpression
  )
  for (eol in c("\n", "\r\n", "\r")) {
    long <- text_file(rows, eol = eol, open = gzfile)
    blank <- text_file(rows[1:3], rep(c("", " "), 101L), eol = eol)
    for (read in readers) {
      expect_error(read(long), "2,000 rows", class = "modwalk_error_limit")
      expect_error(read(blank), "200 blank", class = "modwalk_error_limit")
    }
    most <- text_file(rows[-2L], character(200L), eol = eol)
    expect_identical(nrow(edgeTable(read_quietly(most))), 2000L)
  }
  local({
    local_max_rows(40000)
    empty <- text_file(character(4001L))
    expect_error(readNetwork(empty), "blank", class = "modwalk_error_limit")
  })
  wide <- tempfile()
  text <- paste(rows, collapse = "\r\n")
  writeBin(iconv(text, "UTF-8", "UTF-16", toRaw = TRUE)[[1L]], wide)
  expect_error(
    readNetwork(wide, encoding = "UTF-16"), "2,000 rows",
    class = "modwalk_error_limit"
  )
})

test_that("a file past the limit is refused early, unless it is filtered", {
  local_max_rows(40000)
  file <- text_file(paste0(1:50000, "\t", 1:100))
  seen <- 0L
  read <- function(keep) {
    source <- text_source(file, block = 4096L)
    format <- list(sep = "\t", na = "", comment = comment_start)
    read_cells(source, format, 1:2, 0L, 2L, function(cells) {
      seen <<- seen + length(cells[[2L]])
      keep(cells[[2L]])
    })
  }
  expect_error(read(nzchar), class = "modwalk_error_limit")
  expect_lt(seen, 3000L)
  expect_length(read(function(x) x == "7")$lines, 500L)
})
