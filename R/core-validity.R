# Slots can be edited, and R checks only their class. These functions stand
# where an object enters a call: each returns it, or fails naming a slot that no
# constructor could have made. They take time in proportion to its size.

# Each argument is named after a slot. They are evaluated in turn, so a test may
# rely on those before it.
require_slots <- function(x, ...) {
  classes <- getSlots(class(x))
  for (name in names(classes)) {
    if (!.hasSlot(x, name) || !is(slot(x, name), classes[[name]])) {
      fail_damaged(name)
    }
  }
  for (i in seq_len(...length())) {
    if (!isTRUE(...elt(i))) {
      fail_damaged(...names()[i])
    }
  }
  x
}

are_ids <- function(x) {
  !anyNA(x) && all(nzchar(x)) && !anyDuplicated(x)
}

# Whether `x` is `n` positions in `table`.
are_positions <- function(x, table, n = length(x)) {
  length(x) == n && (!n || (min(x) >= 1L && max(x) <= length(table)))
}

intact_network <- function(x) {
  ends <- function() if (is_bipartite(x)) x@complexes else x@nodes
  require_slots(x,
    nodes = are_ids(x@nodes),
    complexes = !is_bipartite(x) || are_ids(x@complexes),
    from = are_positions(x@from, x@nodes),
    to = are_positions(x@to, ends(), length(x@from)),
    to = is_bipartite(x) || all(x@from < x@to),
    to = !is.unsorted(pair_key(x@to, x@from, length(ends())), strictly = TRUE),
    weight = is.double(x@weight) && length(x@weight) == length(x@from),
    weight = all(x@weight > 0 & x@weight < Inf)
  )
}

intact_ontology <- function(x) {
  require_slots(x,
    terms = are_ids(x@terms),
    labels = length(x@labels) == length(x@terms),
    namespace = length(x@namespace) == length(x@terms),
    root = length(x@root) == length(x@terms) && !anyNA(x@root),
    child = are_positions(x@child, x@terms),
    parent = are_positions(x@parent, x@terms, length(x@child)),
    parent = !anyDuplicated(pair_key(x@child, x@parent, length(x@terms))),
    parent = !anyNA(term_depths(x)),
    replaced = length(names(x@replaced)) == length(x@replaced),
    release = length(x@release) == 1L
  )
}

# Enough for subsetting, which users may do in a loop.
intact_layout <- function(x) {
  require_slots(x,
    ontology = .hasSlot(x@ontology, "terms"),
    proteins = are_ids(x@proteins),
    sizes = length(x@sizes) == length(x@proteins) && all(x@sizes > 0L),
    terms = are_positions(x@terms, x@ontology@terms, sum(as.double(x@sizes)))
  )
}

intact_annotations <- function(x) {
  intact_ontology(intact_layout(x)@ontology)
  require_slots(x,
    terms = identical(
      close_terms(core_sets(x@sizes, x@terms), x@ontology)$item, x@terms
    )
  )
}

intact_modules <- function(x) {
  ends <- function() x@partitioning@end
  one_each <- function(part) is.null(part) || NROW(part) == length(ends())
  require_slots(x,
    unlistData = is.character(x@unlistData) && !anyNA(x@unlistData),
    partitioning = !is.unsorted(c(0L, ends())),
    partitioning = max(0L, ends()) == length(x@unlistData),
    partitioning = one_each(x@partitioning@NAMES),
    elementType = identical(x@elementType, "character"),
    elementMetadata = one_each(x@elementMetadata)
  )
}

# The constructor knows the bounds, so the slots go through it again.
intact_param <- function(x) {
  require_slots(x)
  constructor <- get0(class(x), topenv(), inherits = FALSE)
  for (name in if (is.function(constructor)) slotNames(x)) {
    if (!remakes_slot(constructor, name, slot(x, name))) {
      fail_damaged(name)
    }
  }
  x
}

# A slot is set by the argument of its name, or else by the only argument.
remakes_slot <- function(constructor, name, value) {
  if (identical(slot(constructor(), name), value)) {
    return(TRUE)
  }
  args <- list(value)
  names(args) <- if (name %in% names(formals(constructor))) name
  tryCatch(
    length(slot(do.call(constructor, args), name)) == length(value),
    modwalk_error_argument = function(error) FALSE
  )
}
