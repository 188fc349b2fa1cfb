# The names that are shown or written for proteins.

# A `labels` argument as NULL, or as text named by id for those of `ids` that
# have any. An OrgDb gives their symbols.
as_labels <- function(labels, ids) {
  if (is(labels, "OrgDb")) {
    labels <- if (length(ids)) {
      suppressMessages(
        translateIds(unique(ids), labels, to = "SYMBOL", ambiguous = "first")
      )
    }
  } else if (!is.null(labels) &&
               (!is.character(labels) || is.null(names(labels)))) {
    fail_argument(
      labels, "an OrgDb, or a character vector named by id", "labels"
    )
  }
  labels
}

# Each id's label, or the id itself if it has none. `labels` are as_labels()'s.
shown_ids <- function(ids, labels) {
  shown <- as.character(labels)[match(ids, as_ids(names(labels)))]
  as.character(ifelse(is.na(shown) | !nzchar(shown), ids, shown))
}
