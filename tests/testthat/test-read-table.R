test_that("cells and line numbers do not depend on the block size", {
  lines <- c("title", paste0("a", 1:40, "\tb", 1:40))
  lines[c(5, 6, 20, 41)] <- c("", "# note", "alone", "")
  file <- text_file(lines, eol = "\r\n")
  layout <- table_layout("\t", 2L, skip = 1L)
  whole <- read_table(text_source(file), layout)
  expect_identical(line_numbers(whole$cells), setdiff(2:40, 5:6))
  expect_identical(whole$skipped, c("1" = "title", "6" = "# note"))
  for (block in c(12, 13, 50)) {
    parts <- read_table(text_source(file, block = block), layout)
    expect_identical(parts, whole)
  }
})

test_that("columns and rows can be picked, and quotes can be plain text", {
  source <- text_source(text_file("1\t\"a\tx", "2\tb\"\ty", "1\tc\tz"))
  cells <- read_table(
    source, table_layout("\t", 3L, quote = ""),
    select = c(2L, 1L), keep = function(cells) cells[[2L]] == "1"
  )$cells
  expect_identical(cells[[1L]], c("\"a", "c"))
  expect_identical(line_numbers(cells), c(1L, 3L))
})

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
    split_cells(c("a, b,,c,,", "", "\"x,y\",z"), ","),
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
