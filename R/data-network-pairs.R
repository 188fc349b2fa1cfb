# Edge lists that people make: which two columns are the proteins.

id_words <- paste0(
  "(gene|protein|prot|node|vertex|interactor|partner|participant|symbol|name|",
  "entrez|uniprot|ensembl|accession|official|locus|item|orf|id)"
)

# Patterns for the headings of both ends. ID1 and ORF2 are genes.
twin_headings <- sprintf(
  "(?!(id|orf)\\d)(%1$s+|v(?=\\d))(%2$s)%1$s*", id_words, c("a|1|x", "b|2|y")
)

end_headings <- c(list(twin_headings, c("x", "y")), lapply(list(
  c("from", "to"), c("bait", "prey|hit"), c("source|src", "target|dst|tgt"),
  c("tf|regulator", "target"), c("ligand", "receptor"),
  c("plant", "visitor|pollinator")
), function(ends) sprintf("%1$s*(%2$s)%1$s*", id_words, ends)))

edge_kind <- function(table) {
  # Among ids such as gene3, gene1 and gene2 are no headings.
  ids <- plain_name(unlist(utils::head(table$top[-1L], 50L)))
  made_up <- "^(gene|protein|node|vertex|item|v)([03-9c-r]|\\d\\d+)$|^z$"
  ends <- end_headings[c(3L, if (!any(grepl(made_up, ids))) 1:2, 4:8)]
  if (isTRUE(table$header)) {
    ends <- end_headings[c(3L, 1L, 4:8)]
  }
  list(
    roles = c("from", "to", "weight"), needed = c("from", "to"),
    layouts = lapply(ends, function(end) {
      declare_layout("edges", list(from = end[1L], to = end[2L]))
    }),
    by_position = ends_by_position, candidates = likely_ends,
    advice = "Each row must be a pair of proteins. Add {.code weight} to
              {.arg columns} if a column holds their weights."
  )
}

pair_roles <- function(table, kind, options, header) {
  check_options(options, "edges", c("columns", "weight", "min.score"))
  if (is.null(options$columns) && !isTRUE(header)) {
    check_pairs(table)
  }
  named <- if (all(is.character(options$weight), is.na(header))) TRUE
  found <- find_roles(table, kind, options$columns, named %||% header)
  ends <- found$cells[found$at[c("from", "to")]]
  if (options$format == "edges") {
    return(found)
  }
  if (any(vapply(ends, holds_lists, NA, ";|, "))) {
    fail(table$error, c(
      "{table$name} seems to list several proteins in a cell.",
      i = "Give each pair a row. If a cell is one id, use
           {.code {call_with(table, format = 'edges')}}."
    ))
  }
  between <- found$at[["from"]] + 1L
  if (found$at[["to"]] == between + 1L &&
        are_relations(found$cells[[between]])) {
    found$at["relation"] <- between
  }
  found
}

# METIS files and lists of complexes or neighbours also have ids side by side.
check_pairs <- function(table) {
  rows <- table$top[!table$remark & lengths(table$top) > 0L]
  sizes <- lengths(rows)
  ids <- function(i) stats::na.omit(nth_cell(rows, i))
  counts <- suppressWarnings(as.numeric(unlist(rows[1L])[1:2]))
  metis <- length(rows) > 3L &&
    identical(counts, c(length(rows) - 1, sum(sizes[-1L]) / 2))
  ragged <- length(unique(sizes[-1L][sizes[-1L] > 1L])) > 1L &&
    any(ids(3L) %in% c(ids(1L), ids(2L))) &&
    is.null(declared_layout(table, edge_kind(table), NA))
  marked <- grepl("(?i)^(%%MatrixMarket|[*]vertices)", unlist(rows[1L])[1L])
  if (metis || ragged || isTRUE(marked)) {
    fail(table$error, c(
      "{table$name} is no edge list: its lines seem to be sets of proteins, or
       a graph in a format such as METIS or Pajek.",
      i = "Read complexes with {.fn readComplexes}. Read a graph with igraph,
           and pass that to {.fn ProteinNetwork}."
    ))
  }
}

share_ids <- function(x, y) {
  any(x[!is.na(x)] %in% y)
}

# "id", "whole" or "measure".
column_type <- function(x) {
  x <- x[!is.na(x) & !is_number_word(x)]
  if (length(x) && all(is_whole(x))) {
    "whole"
  } else if (!length(x) || mean(is_number(x)) > 0.75) {
    "measure"
  } else {
    "id"
  }
}

# The first two columns, unless another could be an end as well.
ends_by_position <- function(cells) {
  at <- which(!is_headed(names(cells), weight_headings))
  cells <- cells[at]
  type <- vapply(cells, column_type, "")
  measured <- sum(type[1:2] == "measure")
  if (length(at) < 2L || measured == 1L) {
    return(NULL)
  }
  if (length(at) > 2L && are_relations(cells[[2L]]) &&
        all(type[3L] != "measure", type[-(1:3)] != "id")) {
    return(c(from = at[1L], to = at[3L]))
  }
  if (!has_rival_end(cells, type)) c(from = at[1L], to = at[2L])
}

has_rival_end <- function(cells, type) {
  rest <- type[-(1:2)]
  joined <- share_ids(cells[[1L]], cells[[2L]])
  shared <- vapply(cells[-(1:2)], share_ids, NA, unlist(cells[1:2]))
  counter <- identical(cells[[1L]], as.character(seq_along(cells[[1L]])))
  # One column of whole numbers beside two of numeric ids is their weight.
  weight <- length(rest) == 1L && type[1L] == type[2L] &&
    !(counter && share_ids(cells[[2L]], cells[[3L]]))
  scored <- length(rest) == 1L && any(is_number(cells[[3L]])) && !shared
  unnamed <- all(is_unnamed(names(cells)))
  any(
    length(rest) > 0L & type[1L] == "measure" & length(cells[[1L]]) > 0L,
    rest == "id" & !scored & (shared | !joined),
    rest == "whole" & any(type[1:2] == "whole") & !weight,
    (length(rest) > 0L | !unnamed) & type[1L] != type[2L] & !joined,
    unnamed & sum(rest != "id") > 1L
  )
}

# For the question's example: the two columns whose ids are most alike.
likely_ends <- function(cells) {
  at <- utils::head(which(vapply(cells, column_type, "") != "measure"), 30L)
  if (length(at) < 2L) {
    return(NULL)
  }
  pairs <- utils::combn(at, 2L)
  trait <- function(x) c(all(is_whole(x)), any(grepl("[_ ]", x)))
  alike <- apply(pairs, 2L, function(pair) {
    x <- cells[[pair[1L]]]
    y <- cells[[pair[2L]]]
    headings <- plain_name(names(cells)[pair])
    sum(
      share_ids(x, y) & !identical(x, y), 2 * all(trait(x) == trait(y)),
      2 * (utils::adist(headings[1L], headings[2L]) %in% 1:2),
      -3 * (anyDuplicated(x) && identical(match(x, x), match(y, y)))
    )
  })
  setNames(as.list(pairs[, which.max(alike)]), c("from", "to"))
}
