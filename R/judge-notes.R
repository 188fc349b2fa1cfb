# Which modules can be walked from, and the notes that say why others cannot.

# For each module: its `size`, how many members are `annotated`, the number of
# `components` that it lies in, and the proteins in the `smallest` of those.
module_facts <- function(members, network, annotated) {
  n <- length(members$sizes)
  module <- owners(members$sizes)
  component <- protein_components(network)
  home <- component[members$items]
  room <- tabulate(component)[home]
  smallest <- integer(n)
  roomiest_first <- order(-room)
  smallest[module[roomiest_first]] <- room[roomiest_first]
  data.frame(
    size = members$sizes,
    annotated = tabulate(module[annotated[members$items]], n),
    components = tabulate(module[!duplicated(pair_key(module, home, n))], n),
    smallest = smallest
  )
}

check_walk_length <- function(sizes) {
  check_limit(
    max(0L, sizes), longest_walk, "proteins in one module",
    "Leave out the modules that are larger."
  )
}

check_walk_steps <- function(walks, sizes) {
  check_limit(
    walks * sum(as.double(sizes)), 1e12, "steps to walk",
    "Lower walks, or take fewer modules."
  )
}

# Why a module gets no walks, or NA.
walk_obstacle <- function(facts, range) {
  in_range <- within_range(facts$size, range)
  check_walk_length(facts$size[in_range])
  join_notes(
    note_if(!in_range, if (range[2L] == .Machine$integer.max) {
      paste("size is below", big(range[1L]))
    } else {
      paste("size is outside the range", big(range[1L]), "to", big(range[2L]))
    }),
    note_if(
      in_range & facts$annotated < 2L, "fewer than two annotated members"
    ),
    note_if(in_range & facts$smallest < facts$size, sprintf(
      "a member's component has only %s, too few for a walk",
      count_of(facts$smallest, "protein")
    ))
  )
}

# What sets a module as it was judged apart from the module as it was given.
member_notes <- function(modules, members, facts) {
  merged <- unname(lengths(modules)) - members$sizes - members$unknown
  repeats <- module_columns(modules)[["repeats"]] %||% 0L
  repeats <- merged + replace(repeats, is.na(repeats), 0L)
  join_notes(
    note_if(members$unknown > 0L, paste(
      count_of(members$unknown, "unknown protein"),
      "not in the network left out"
    )),
    note_if(repeats > 0L, paste(
      count_of(repeats, "repeated member"), "counted once"
    )),
    note_if(facts$components > 1L, paste(
      "spans", facts$components, "components"
    ))
  )
}

note_if <- function(condition, text) {
  as.character(ifelse(condition, text, NA))
}

join_notes <- function(...) {
  Reduce(function(a, b) {
    both <- !is.na(a) & !is.na(b)
    a[both] <- paste0(a[both], "; ", b[both])
    replace(a, is.na(a), b[is.na(a)])
  }, list(...))
}
