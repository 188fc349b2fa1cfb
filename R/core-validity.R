#' @include core-classes.R
NULL

# Slots can be edited, and R then checks only their class. So each class has a
# validity method, which check_valid() runs where an object enters a call.

check_valid <- function(x, faults = object_faults) {
  found <- faults(x)
  if (is.character(found)) {
    fail_damaged(found[1L])
  }
  x
}

object_faults <- function(object) {
  validObject(object, test = TRUE)
}

is_valid <- function(object) {
  faults <- if (is(object, "ModuleSet")) module_faults else object_faults
  !is.character(faults(object))
}

# TRUE, or a sentence on the first slot that is wrong. Each test is named after
# a slot. They are evaluated in turn, so one may rely on those before it.
slot_faults <- function(object, ...) {
  classes <- getClass(class(object))@slots
  for (name in names(classes)) {
    if (!.hasSlot(object, name) || !is(slot(object, name), classes[[name]])) {
      return(not_valid(name))
    }
  }
  for (i in seq_len(...length())) {
    if (!isTRUE(...elt(i))) {
      return(not_valid(...names()[i]))
    }
  }
  TRUE
}

not_valid <- function(part) {
  sprintf("its %s is not valid", part)
}

# Whether an argument check accepts its value.
passes <- function(check) {
  tryCatch(!is.null(check), modwalk_error = function(error) FALSE)
}

# As initialize(), for large slots that are valid by the way they were made.
with_slots <- function(object, ...) {
  slots <- list(...)
  for (name in names(slots)) {
    slot(object, name) <- slots[[name]]
  }
  object
}

# The hashes of the latest values to have passed a slow test.
passed <- new.env(parent = emptyenv())

# `test` must depend on `values` alone, and is skipped if they passed it before.
test_once <- function(values, test) {
  key <- rlang::hash(values)
  ok <- key %in% passed$keys || test
  if (ok) {
    passed$keys <- utils::head(union(key, passed$keys), 100L)
  }
  ok
}

are_ids <- function(x) {
  !anyNA(x) && all(nzchar(x)) && !anyDuplicated(x)
}

# Whether `x` is `n` positions in `table`.
are_positions <- function(x, table, n = length(x)) {
  length(x) == n && (!n || (min(x) >= 1L && max(x) <= length(table)))
}

# This covers what the inherited methods test, in a fraction of their time.
module_faults <- function(x) {
  ends <- function() x@partitioning@end
  one_each <- function(part) is.null(part) || NROW(part) == length(ends())
  slot_faults(x,
    unlistData = is.character(x@unlistData) && !anyNA(x@unlistData),
    partitioning = !is.unsorted(c(0L, ends())),
    partitioning = max(0L, ends()) == length(x@unlistData),
    partitioning = one_each(x@partitioning@NAMES),
    elementType = identical(x@elementType, "character"),
    elementMetadata = one_each(x@elementMetadata)
  )
}

# S4Vectors turns such methods off while it assembles an object.
S4Vectors::setValidity2("ModuleSet", module_faults)

setValidity("DetectionParam", function(object) {
  slot_faults(object,
    resolution = length(object@resolution) > 0L,
    resolution = all(is.finite(object@resolution)) ||
      all(is.na(object@resolution))
  )
})
