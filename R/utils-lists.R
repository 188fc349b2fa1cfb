# Taking apart the tables and lists that users give.

is_table <- function(x) {
  is.data.frame(x) || is(x, "DataFrame") || (is.matrix(x) && ncol(x) == 2L)
}

is_plain_list <- function(x) {
  (is.list(x) && !is.data.frame(x)) || (is(x, "List") && !is(x, "DataFrame"))
}

# The ids of a list of vectors, in one vector. Each kind of element is converted
# apart, because unlist() would turn factors into codes and 1e5 into "1e+05".
list_ids <- function(x, arg) {
  x <- as.list(x)
  if (!all(vapply(x, function(ids) is.null(ids) || is.atomic(ids), NA))) {
    fail_argument(x, "a list of vectors of ids", arg)
  }
  other <- !vapply(x, is.character, NA)
  x[other] <- lapply(x[other], as_ids, arg = arg)
  as_ids(unlist(x, use.names = FALSE), arg)
}

# A named list as pairs of its names and its elements' ids.
list_pairs <- function(x, meaning) {
  if (length(x) && is.null(names(x))) {
    fail("argument", "The list {.arg x} needs names: it maps {meaning}.")
  }
  list(
    name = rep(as_ids(names(x)), lengths(x)), id = list_ids(x, "x")
  )
}

is_matrix <- function(x) {
  is.matrix(x) || is(x, "Matrix")
}

# One string for each element of a list of UTF-8 text. unstrsplit() drops the
# mark of the encoding, which garbles the text in other locales.
join_each <- function(x, sep = "") {
  `Encoding<-`(S4Vectors::unstrsplit(x, sep), "UTF-8")
}

character_list <- function(ids, sizes) {
  BiocGenerics::relist(ids, IRanges::PartitioningByEnd(cumsum(unname(sizes))))
}
