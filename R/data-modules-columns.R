# The mcols() of modules.

# A DataFrame whose columns of lists become text in a data frame, where
# write.csv() would fail on them.
setClass("ModuleFrame", contains = "DFrame")

#' @export
as.data.frame.ModuleFrame <- function(x, ...) {
  x <- as(x, "DFrame")
  for (i in which(vapply(as.list(x), is_plain_list, NA))) {
    x[[i]] <- flat_column(x[[i]])
  }
  as.data.frame(x, ...)
}

# Bioconductor's generic would find the method for a DataFrame first.
setMethod(
  signature = "ModuleFrame", f = BiocGenerics::as.data.frame,
  definition = function(x, row.names = NULL, optional = FALSE, ...) {
    as.data.frame.ModuleFrame(x, row.names, optional, ...)
  }
)

module_frame <- function(columns) {
  lists <- vapply(as.list(columns), is_plain_list, NA)
  if (any(lists)) new("ModuleFrame", columns) else columns
}

# Without the modules' names, since row names may not be missing.
module_columns <- function(modules) {
  mcols(modules, use.names = FALSE)
}

# S4Vectors fills a missing column with NA, which a column of lists cannot take.
align_columns <- function(sets) {
  columns <- lapply(sets, function(set) as.list(module_columns(set)))
  lists <- Filter(function(x) is(x, "CompressedList"), Reduce(c, columns))
  lapply(unname(sets), function(set) {
    for (name in setdiff(names(lists), names(module_columns(set)))) {
      mcols(set)[[name]] <- character_list(
        unlist(lists[[name]][0L], use.names = FALSE), integer(length(set))
      )
    }
    set
  })
}

# Tells runs apart by their `method` and `resolution`, to the digits that
# write.csv() keeps.
run_keys <- function(x) {
  paste(x[["method"]], sprintf("%.12g", as.double(x[["resolution"]])))
}

flat_column <- function(x) {
  if (is_plain_list(x)) {
    join_labels(as.list(x))
  } else if (is.object(x)) {
    as.character(x)
  } else {
    unname(x)
  }
}

join_labels <- function(x) {
  labels <- as_utf8(unlist(x, use.names = FALSE))
  coded <- gsub("|", "%7C", labels, fixed = TRUE)
  groups <- split(coded, factor(owners(lengths(x)), seq_along(x)))
  vapply(unname(groups), paste, "", collapse = "|")
}
