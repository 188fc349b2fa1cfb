# A temporary file of the given lines, written byte for byte.
text_file <- function(..., eol = "\n", open = file) {
  path <- tempfile()
  con <- open(path, "wb")
  on.exit(close(con))
  writeLines(c(...), con, sep = eol, useBytes = TRUE)
  path
}

read_quietly <- function(file, ...) {
  suppressMessages(readNetwork(file, ...))
}

# A network's edges as sorted text, such as "A-B 0.5".
edge_text <- function(net) {
  edges <- edgeTable(net)
  ends <- paste0(pmin(edges$from, edges$to), "-", pmax(edges$from, edges$to))
  sort(paste(ends, edges$weight))
}

expect_edges <- function(file, from, to, values = 1, ...) {
  expected <- quietly(ProteinNetwork(data.frame(from, to, weight = values)))
  testthat::expect_identical(
    edge_text(read_quietly(file, ...)), edge_text(expected)
  )
}

expect_file_error <- function(file, regexp, ...) {
  testthat::expect_error(
    read_quietly(file, ...), regexp,
    class = "modwalk_error_file"
  )
}
