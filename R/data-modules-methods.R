# A ModuleSet as a container: its duplicates, c() and show().

# For each of some sets of whole numbers, the first set with the same items.
first_equal <- function(sizes, items) {
  set <- owners(sizes)
  sorted <- items[order(set, items, method = "radix")]
  distinct <- unique(sorted)
  sets <- character_list(paste(distinct)[match(sorted, distinct)], sizes)
  keys <- join_each(sets, " ")
  match(keys, keys)
}

#' @export
setMethod("duplicated", "ModuleSet", function(x, incomparables = FALSE,
                                              fromLast = FALSE, ...) {
  if (check_flag(fromLast)) {
    return(rev(duplicated(x[rev(seq_along(x))])))
  }
  ids <- members_of(x)
  first_equal(lengths(x, use.names = FALSE), match(ids, ids)) != seq_along(x)
})

#' @export
setMethod("unique", "ModuleSet", function(x, incomparables = FALSE, ...) {
  x[!duplicated(x, ...)]
})

# What c() calls. The records of all the sets are kept.
#' @export
setMethod("bindROWS", "ModuleSet", function(x, objects = list(),
                                            use.names = TRUE,
                                            ignore.mcols = FALSE,
                                            check = TRUE) {
  objects <- lapply(Filter(Negate(is.null), objects), function(set) {
    modules <- as_modules(set, "...")
    if (is(set, "ModuleSet")) keep_positions(modules) else name_modules(modules)
  })
  records <- function(name) {
    kept <- lapply(c(list(x), objects), function(set) metadata(set)[[name]])
    Filter(Negate(is.null), kept)
  }
  sets <- align_columns(c(list(keep_positions(x)), objects))
  joined <- callNextMethod(
    sets[[1L]], sets[-1L], use.names, ignore.mcols, check
  )
  mcols(joined) <- module_frame(module_columns(joined))
  metadata(joined)$numbered <- NULL
  metadata(joined)$runs <- Reduce(S4Vectors::combineRows, records("runs"))
  metadata(joined)$report <- do.call(c, records("report"))
  joined <- set_symbols(joined, unlist(records("symbols")))
  if (use.names) name_modules(joined) else joined
})

# S4 dispatch misses c() when all its arguments have names, as in
# do.call(c, named_list).
#' @export
c.ModuleSet <- function(...) {
  sets <- unname(list(...))
  bindROWS(sets[[1L]], sets[-1L])
}

setMethod("show", "ModuleSet", function(object) {
  sizes <- lengths(object)
  cat("ModuleSet of", count_of(length(object), "module"))
  if (length(object)) {
    span <- paste(big(unique(range(sizes))), collapse = " to ")
    cat(" with", span, if (span == "1") "protein" else "proteins")
  }
  cat("\n")
  methods <- setdiff(module_columns(object)$method, NA)
  if (length(methods)) {
    cat("method:", preview(methods), "\n")
  }
  shown <- utils::head(seq_along(object), 6L)
  labels <- encodeString(as.character(module_labels(object)[shown]))
  for (i in shown) {
    cat(sprintf(
      "[%s] (%s) %s\n", cli::ansi_strtrim(labels[i], 30L), big(sizes[i]),
      preview(shown_ids(object[[i]], symbols_of(object)), 5L)
    ))
  }
  if (length(object) > length(shown)) {
    cat("... and", big(length(object) - length(shown)), "more\n")
  }
  show_report(metadata(object)$report)
})
