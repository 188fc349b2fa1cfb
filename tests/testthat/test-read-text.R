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
