# A module's id is its name in the ModuleSet, so it goes wherever the module
# goes. Modules that come without a name get one that is made from their data.

made_id <- "^m[0-9a-hjkmnp-tv-z]{11}$"

# Distinct ids for sets of `sizes` whose `items` are positions in `ids`. Each
# depends on the set's members and on its `run`, a position in `runs`.
make_module_ids <- function(ids, items, sizes, runs = "",
                            run = rep(1L, length(sizes))) {
  hash <- function(sets, runs, run) {
    run_core(C_module_hashes, list(
      ids = ids, modules = sets, runs = runs, run = run - 1L
    ))
  }
  hashes <- hash(core_sets(sizes, items), runs, run)
  again <- which(duplicated(hashes))
  if (length(again)) {
    copy <- data.table::rowid(match(hashes[again], hashes[again]))
    hashes[again] <- hash(
      core_sets(sizes[again], items[items_of(sizes, again)]),
      paste(runs[run[again]], "copy", copy), seq_along(again)
    )
  }
  run_core(C_module_ids, list(hashes = hashes))
}

# Names the modules that have no name, and renames those that have the name of
# an earlier, different module.
name_modules <- function(modules) {
  labels <- names(modules) %||% character(length(modules))
  blank <- is.na(labels) | !nzchar(labels)
  if (!any(blank) && !anyDuplicated(labels)) {
    return(modules)
  }
  ids <- members_of(modules)
  sizes <- lengths(modules, use.names = FALSE)
  items <- match(ids, ids)[items_of(sizes, which(blank))]
  labels[blank] <- make_module_ids(ids, items, sizes[blank])
  shared <- which(labels %in% labels[duplicated(labels)])
  same <- first_equal(sizes[shared], match(ids, ids)[items_of(sizes, shared)])
  key <- paste(same, labels[shared])
  first <- shared[!duplicated(key)]
  unshared <- labels[!seq_along(labels) %in% shared]
  new <- make.unique(c(unshared, labels[first]), "_")
  new <- utils::tail(new, length(first))
  renamed <- data.frame(name = labels[first], as = new)[labels[first] != new, ]
  labels[shared] <- new[match(key, unique(key))]
  names(modules) <- labels
  metadata(modules)$report <- c(metadata(modules)$report, announce(
    list("modules renamed because another has their name" = renamed), "Modules"
  ))
  modules
}

# What tables call the modules. Those of a plain list without names go by their
# positions.
module_labels <- function(modules) {
  labels <- names(modules) %||% seq_along(modules)
  if (isTRUE(metadata(modules)$numbered)) as.integer(labels) else labels
}

# Positions change when modules are taken out or joined, so they become names.
keep_positions <- function(modules) {
  if (is.null(names(modules))) {
    names(modules) <- as.character(seq_along(modules))
  }
  modules
}

# What `[` calls.
#' @importFrom S4Vectors extractROWS
#' @include core-classes.R
#' @export
setMethod("extractROWS", "ModuleSet", function(x, i) {
  callNextMethod(keep_positions(x), i)
})

# A list would keep the old names, and so give one module another's id.
#' @export
setReplaceMethod(
  "[", c(x = "ModuleSet", value = "ModuleSet"),
  function(x, i, j, ..., value) {
    ids <- names(x)
    x <- callNextMethod()
    if (length(ids) && length(names(value))) {
      rows <- S4Vectors::normalizeSingleBracketSubscript(i, x)
      given <- rep_len(names(value), length(rows))
      added <- rows > length(ids) & (!missing(i) && is.numeric(i))
      made <- added | grepl(made_id, ids[rows])
      names(x)[rows[made]] <- given[made]
    }
    x
  }
)

# The row of one module, by its id or else by its position.
find_module <- function(module, labels) {
  if (!is.atomic(module) || length(module) != 1L) {
    fail_argument(module, "one module's id or number", "module")
  }
  by_position <- is.numeric(module) && !any(grepl("^[0-9]+$", labels))
  row <- match(
    as_ids(module), as_ids(if (by_position) seq_along(labels) else labels)
  )
  if (is.na(row)) {
    fail("argument", c(
      "There is no module {preview(module)}.",
      i = "The modules are: {preview(labels)}."
    ))
  }
  row
}
