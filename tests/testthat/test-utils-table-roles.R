pair_kind <- function() {
  list(
    roles = c("left", "right", "size"), needed = c("left", "right"),
    synonyms = c(first = "left"),
    layouts = list(
      declare_layout("placed", positions = c(left = 2L, right = 3L),
        fits = function(row) identical(row[1L], "DB")
      ),
      declare_layout(
        "headed", list(left = c("a", "one"), right = "b", size = "size|n")
      )
    ),
    by_position = function(cells) {
      if (length(cells) == 2L) c(left = 1L, right = 2L)
    }
  )
}

pairs_in <- function(x, columns = NULL, header = NA, ...) {
  table <- if (is.character(x)) {
    file_table(text_file(x), "f", ...)
  } else {
    as_table(x, "f")
  }
  found <- find_roles(table, pair_kind(), columns, header)
  take_roles(table, found, numbers = "size")
}

expect_pairs <- function(rows, size = NULL) {
  expect_identical(rows$left, c("x", "NA"))
  expect_identical(rows$right, c("007", "x"))
  expect_identical(rows[["size"]], size)
}

test_that("declared headings give the roles, wherever they stand", {
  table <- data.frame(
    note = "a, b", N = c(0.5, 2), B = c("007", "x"), one = c("x", "NA")
  )
  expect_pairs(pairs_in(table), c(0.5, 2))
  for (write in c(utils::write.csv, utils::write.csv2, utils::write.table)) {
    lines <- utils::capture.output(write(table))
    for (saved in list(lines, c("My data, 2020", "", lines, "", "# end"))) {
      expect_pairs(pairs_in(saved), c(0.5, 2))
    }
  }
  rows <- pairs_in(c("Title", "b\tone\tc", "007\tx\t1", "b\tone\tc", "x\tNA"))
  expect_pairs(rows)
  expect_pairs(pairs_in(c("# b\tone\tc", "007\tx\t1", "x\tNA")))
  expect_identical(rows$lines, c(3L, 5L))
  expect_identical(rows$report[["columns used"]]$column, c("one", "b"))
  expect_identical(rows$report[["columns not used"]], "c")
  expect_identical(rows$report[["title lines skipped"]], "Title")
})

test_that("a layout without headings is known by its rows", {
  expect_pairs(pairs_in(c("A title", "DB\tx\t007", "DB\tNA\tx\t5\"")))
  table <- data.frame(V1 = "DB", V2 = c("x", "NA"), V3 = c("007", "x"))
  expect_pairs(pairs_in(table))
})

test_that("a first row is data, a header or a question", {
  expect_pairs(pairs_in(c("x 007", "NA x")))
  expect_identical(pairs_in(c("u v", "1 2", "3 4"))$left, c("1", "3"))
  expect_identical(pairs_in(c("1 2", "3 4"))$left, c("1", "3"))
  unclear <- c("p q", "x 007", "NA x")
  expect_error(pairs_in(unclear), "header = TRUE", class = "modwalk_error_file")
  expect_pairs(pairs_in(unclear, header = TRUE))
  far <- c("p q", paste0("a", 1:1500, " b"), "c p")
  expect_length(pairs_in(far)$left, 1502)
})

test_that("columns are chosen by name or position, and asked for", {
  lines <- c("p,q,r,s", "1,007,x,k", "2,x,NA,k")
  choices <- list(c("r", "q"), 3:2, c(right = "q", first = 3), list("r", 2))
  for (columns in choices) {
    expect_pairs(pairs_in(lines, columns))
  }
  expect_pairs(pairs_in(c(",p,q,r", "1,007,x,k", "2,x,NA,k"), 2:1))
  for (columns in list(c("r", "z"), c(1, 1), c(up = 1), 1:4, c(1, 9), NA)) {
    expect_error(pairs_in(lines, columns), class = "modwalk_error_argument")
  }
  expect_snapshot(error = TRUE, cnd_class = TRUE, {
    pairs_in(utils::read.csv(text = c(lines, "3,{y},z,k")))
    pairs_in(data.frame(a = "{x}", b = 1, n = 2, size = 3))
  })
})

test_that("blocks of any size give the same rows, with any line ending", {
  lines <- c("a,b,n", paste0("p", 1:300, ",q,", c(1:299, "\"3\"")))
  for (eol in c("\n", "\r\n", "\r")) {
    for (block in 61:63) {
      table <- file_table(text_file(lines, eol = eol), "f", block = block)
      found <- find_roles(table, pair_kind())
      rows <- take_roles(table, found, numbers = "size")
      expect_identical(rows$lines, 2:301)
      expect_identical(rows$size, c(1:299, 3))
    }
  }
})

test_that("a kind may know its header, and what a question should suggest", {
  kind <- c(pair_kind(), list(
    is_header = function(row, cells) row[1L] == "top",
    candidates = function(cells) list(left = 3:2, right = 3:2)
  ))
  roles <- function(...) find_roles(file_table(text_file(...), "f"), kind)
  expect_true(roles("top,q", "x,y")$header)
  expect_false(roles("p,q", "x,y")$header)
  expect_error(roles("p,q,r", "x,y,z"), "left\\s+=\\s+3,\\s+right\\s+=\\s+2")
  found <- roles("a,b,c,d", "x,y,1,2")
  size <- function(at) add_roles(found, function(cells) list(size = at))$at
  expect_identical(size(2L)[["size"]], 4L)
  expect_identical(size(1:2)[["size"]], NA_integer_)
})
