# From a table to sets of proteins, for modules and complexes alike.

# What every format gives. There are `n` sets, with optional `names`, and
# `columns` of text about them. Each membership has an entry in `ids`, in `set`,
# which is a set's position, in `lines` and perhaps in `weight`.
new_sets <- function(members, lines, names, columns, report) {
  set <- owners(lengths(members))
  list(
    n = length(members), names = names, columns = columns, set = set,
    ids = as.character(unlist(members, use.names = FALSE)), lines = lines[set],
    report = report
  )
}

table_sets <- function(table, kind, columns = NULL, header = NA, id = NULL,
                       organism = NULL) {
  found <- find_roles(table, kind, columns, header)
  if (!is.null(found$layout$ids) && is.null(columns)) {
    return(catalogue_sets(table, found, id, organism))
  }
  check_no_table_arguments(NULL, id, organism)
  if (is.null(columns)) {
    check_roles(doubt_numbers(found), table, kind)
  }
  found$at <- found$at[names(found$at) %in% c(kind$roles, "position")]
  others <- setdiff(counted_columns(found, kind), found$at)
  others <- others[nzchar(found$headings[others]) & !"weight" %in% kind$roles]
  roles <- names(found$at)
  found$at <- c(found$at, setNames(others, sprintf("other%d", others)))
  taken <- take_roles(table, found, numbers = "weight")
  if (!is.null(taken$position) && anyNA(taken$set)) {
    taken$set <- taken$position
  }
  # What writeModules() wrote is taken word for word.
  ours <- identical(found$headings[found$at[c("set", "protein")]],
                    c("module", "protein")) &&
    !found$at[["protein"]] %in% table$lists
  sets <- row_sets(taken, found$layout$unassigned, ours)
  cells <- setNames(taken[sprintf("other%d", others)], found$headings[others])
  describe_sets(sets, cells, roles)
}

# With a row for each set, "genes" may be counts and "membership" degrees.
doubt_numbers <- function(found) {
  cells <- found$cells[found$at[c("set", "protein")]]
  if (!anyDuplicated(cells[[1L]]) && !isTRUE(found$layout$sure)) {
    counts <- endsWith(names(cells)[2L], "s") &&
      length(cells[[2L]]) && all(is_whole(cells[[2L]]))
    found$at[c("set", "protein")[c(has_fractions(cells[[1L]]), counts)]] <- NA
  }
  found
}

check_no_table_arguments <- function(columns, id, organism) {
  check_unused(columns, "columns", "tables of sets and proteins")
  check_unused(id, "id", "CORUM and CYC2008")
  check_unused(organism, "organism", "CORUM and the Complex Portal")
}

# Each row has one member of a set, or a list of them.
row_sets <- function(taken, unassigned = NULL, ours = FALSE) {
  labels <- taken$set
  outside <- labels %in% c(unassigned, if (!ours) outside_label(labels))
  # Only writeModules() has rows for empty sets.
  blank <- !is.na(labels) & is.na(taken$protein) & !ours
  rows <- which(!is.na(labels) & !outside & !blank)
  members <- split_members(
    taken$protein[rows], !anyDuplicated(labels[rows]), ours
  )
  listed <- if (anyDuplicated(labels[rows])) rows[lengths(members) > 1L]
  rows <- rep(rows, lengths(members))
  names <- unique(labels[rows])
  undo <- if (ours) unescape_cells else identity
  list(
    n = length(names), names = undo(names), set = match(labels[rows], names),
    ids = undo(as_ids(unlist(members))), rows = rows,
    lines = taken$lines[rows], weight = taken$weight[rows],
    report = c(taken$report, list(
      "rows without a set left out" = taken$lines[is.na(labels)],
      "rows without a protein left out" = taken$lines[blank],
      "cells read as several proteins" = taken$protein[listed],
      "unassigned proteins left out" = taken$protein[outside]
    ))
  )
}

# The label of proteins in no set: grey among WGCNA's colours, and -1 among
# scikit-learn's numbers.
outside_label <- function(labels) {
  labels <- setdiff(labels, c(NA, "-1"))
  c(
    if (all(labels %in% grDevices::colors())) "grey",
    if (all(is_whole(labels)) && "0" %in% labels) "-1"
  )
}

# A pattern for the `marks` between the ids in a cell. PIP1;2 is one gene.
list_mark <- function(marks) {
  paste0("[A-Za-z]\\d;\\d\\b(*SKIP)(*F)|", marks)
}

# With a row for each set, any mark may separate its members.
split_members <- function(cells, row_each, ours) {
  marks <- list_mark("[,;]")
  if (ours) {
    marks <- if (holds_lists(cells)) {
      marks
    } else if (row_each && holds_lists(cells, "[|]") &&
                 length(unique(gsub("[^|]", "", cells))) > 1L) {
      "[|]"
    }
  } else if (row_each) {
    # Python prints a list as ['a', 'b'].
    printed <- grepl("^[[{]'.*'[]}]$", cells)
    cells[printed] <- gsub("[][{}']", "", cells[printed])
    marks <- c(marks, "[|]", " +", "/")
  }
  mark <- Find(function(mark) any(grepl(mark, cells, perl = TRUE)), marks)
  if (is.null(mark)) cells else strsplit(cells, mark, perl = TRUE)
}

# Keeps the other columns that have one value for each set.
describe_sets <- function(sets, cells, roles) {
  first <- sets$rows[match(seq_len(sets$n), sets$set)]
  shared <- vapply(cells, function(x) {
    identical(x[sets$rows], x[first][sets$set])
  }, NA)
  sets$columns <- take_rows(cells[shared], first)
  used <- sets$report[["columns used"]]
  used$role[!used$role %in% roles] <- "mcols"
  sets$report[["columns used"]] <- used[c(!logical(length(roles)), shared), ]
  sets$report[["columns not used"]] <-
    c(sets$report[["columns not used"]], names(cells)[!shared])
  sets
}

sets_as_modules <- function(sets) {
  sizes <- tabulate(sets$set, sets$n)
  modules <- build_modules(
    sets$ids[order(sets$set)], sizes, sets$names, sets$report
  )
  restore_columns(set_symbols(modules, sets$symbols), sets$columns)
}

sets_as_complexes <- function(sets) {
  names <- sets$names %||% as.character(seq_len(sets$n))
  network <- build_complexes(
    sets$ids, names[sets$set], sets$weight,
    complexes = names, report = sets$report, rows = sets$lines
  )
  # For labels. It is no slot, because saved networks lack it and are valid.
  if (length(sets$columns$description)) {
    attr(network, "descriptions") <- setNames(sets$columns$description, names)
  }
  set_node_symbols(network, sets$symbols)
}

restore_columns <- function(modules, cells) {
  for (name in names(cells)) {
    column <- unescape_cells(typed_column(cells[[name]], name))
    if (name == "module.name") {
      names(modules) <- as.character(column)
    } else {
      mcols(modules)[[unescape_cells(name)]] <- column
    }
  }
  modules
}

# Numbers or flags if every cell is one. Codes such as 007 stay text.
typed_column <- function(x, name) {
  x[x %in% "NA"] <- NA
  if (name %in% c("method", "description") || any(grepl("^0[0-9]", x))) {
    return(x)
  }
  if (!all(is.na(x)) && all(x %in% c("TRUE", "FALSE", NA))) {
    return(as.logical(x))
  }
  dec <- if (any(grepl(",", x, fixed = TRUE))) "," else "."
  typed <- utils::type.convert(x, as.is = TRUE, dec = dec)
  if (all(is.na(x)) || is.numeric(typed)) as.double(typed) else x
}
