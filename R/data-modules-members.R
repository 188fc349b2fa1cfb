# The members of modules, as ids and as positions in another input.

members_of <- function(modules) {
  unlist(modules, use.names = FALSE)
}

# The module that each of members_of() belongs to.
member_modules <- function(modules) {
  owners(lengths(modules, use.names = FALSE))
}

# The modules' members as positions in `ids`, ascending within each module:
# their `sizes` and `items`, the number of `unknown` members, and a `report`.
locate_members <- function(modules, ids, side, own = "module") {
  members <- members_of(modules)
  module <- member_modules(modules)
  matched <- match_ids(members, ids, c(sub("module", "modules", own), side))
  known <- !is.na(matched$index)
  key <- pair_key(matched$index, module, length(ids))
  keep <- which(known & !duplicated(key))
  keep <- keep[order(key[keep], method = "radix")]
  list(
    sizes = tabulate(module[keep], length(modules)),
    items = matched$index[keep],
    unknown = tabulate(module[!known], length(modules)),
    report = c(matched$report, setNames(
      list(unique(members[!known])), paste(own, "members not in the", side)
    ))
  )
}

# The positions of the located members of modules `i`, one after another.
member_items <- function(members, i) {
  members$items[items_of(members$sizes, i)]
}

# Modules `i` as core sets.
member_sets <- function(members, i) {
  core_sets(members$sizes[i], member_items(members, i))
}

# The located members that are `chosen`, as positions among the chosen proteins.
members_among <- function(members, chosen) {
  keep <- chosen[members$items]
  list(
    sizes = tabulate(owners(members$sizes)[keep], length(members$sizes)),
    items = cumsum(chosen)[members$items[keep]]
  )
}
