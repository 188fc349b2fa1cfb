# Edge lists that people make: which two columns are the proteins.

id_words <- paste0(
  "(gene|protein|prot|node|vertex|interactor|partner|participant|symbol|name|",
  "entrez|uniprot|ensembl|accession|official|locus|item|orf|id)"
)

# Patterns for the headings of both ends. ID1 and ORF2 are genes.
twin_headings <- sprintf(
  "(?!(id|orf)\\d)(%1$s+|v(?=\\d))(%2$s)%1$s*", id_words, c("a|1|x", "b|2|y")
)

end_headings <- lapply(list(
  c("from", "to"), c("bait", "prey|hit"), c("source|src", "target|dst|tgt"),
  c("tf|regulator", "target"), c("ligand", "receptor")
), function(ends) sprintf("%1$s*(%2$s)%1$s*", id_words, ends))

edge_kind <- function(table) {
  # Among ids such as gene3, gene1 and gene2 are no headings.
  ids <- if (!isTRUE(table$header)) unlist(utils::head(table$top[-1L], 50L))
  made_up <- "^(gene|protein|node|vertex|item|v)([03-9c-r]|\\d\\d+)$|^z$"
  twins <- list(twin_headings, if (!isTRUE(table$header)) c("x", "y"))
  twins <- if (!any(grepl(made_up, plain_name(ids)))) Filter(length, twins)
  ends <- append(end_headings, twins, 1L)
  list(
    roles = c("from", "to", "weight"), needed = c("from", "to"),
    synonyms = c(source = "from", target = "to"),
    layouts = lapply(ends, function(end) {
      declare_layout("edges", list(from = end[1L], to = end[2L]))
    }),
    by_position = ends_by_position, candidates = likely_ends,
    advice = "Each row must be a pair of proteins. Add {.code weight} to
              {.arg columns} if a column holds their weights. Read SIF with
              {.code format = \"sif\"}, and sets with {.fn readComplexes}."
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
  if (any(grepl(list_mark(";|, "), unlist(ends), perl = TRUE))) {
    fail(table$error, c(
      "{table$name} seems to list several proteins in a cell.",
      i = "Give each pair a row. If a cell is one id, use
           {.code {call_with(table, format = 'edges')}}."
    ))
  }
  between <- found$at[["from"]] + 1L
  if (found$at[["to"]] == between + 1L &&
        any(found$cells[[between]] %in% unlist(sif_relations))) {
    found$at["relation"] <- between
  }
  found
}

# Other formats of graphs also have numbers side by side. A METIS file starts
# with its counts of nodes and edges.
check_pairs <- function(table) {
  rows <- table$top[!table$remark & lengths(table$top) > 0L]
  first <- as.character(unlist(rows[1L]))
  counts <- c(length(rows) - 1, sum(lengths(rows[-1L])) / 2)
  if (length(rows) > 3L && identical(first[1:2], as.character(counts)) ||
        grepl("(?i)^(%%MatrixMarket|[*]vertices)", first[1L])) {
    fail(table$error, c(
      "{table$name} is no edge list, but a graph as METIS or Pajek has it.",
      i = "Read it with igraph, and pass that to {.fn ProteinNetwork}."
    ))
  }
}

# A matrix in long form lists all pairs, and only its values say which interact.
check_not_melted <- function(table, found, kind, rows) {
  counted <- counted_columns(found, kind)
  spare <- setdiff(counted, found$at)
  spare <- spare[vapply(found$cells[spare], are_numbers, NA)]
  n <- length(rows$from)
  if (length(spare) && n > 3L) {
    ids <- lapply(rows[c("from", "to")], unique)
    k <- length(unique(unlist(ids)))
    pairs <- c(prod(lengths(ids)), choose(k + 0:1, 2), k * (k - 1))
    if (all(lengths(ids) > 1L) && n %in% pairs) {
      fail(table$error, c(
        "{table$name} lists all pairs of its proteins, but no weights.",
        show_columns(found, kind),
        i = "Name them, as in
             {.code {call_with(table, weight = 0 + match(spare[1L], counted))}},
             or give {.code weight = FALSE}."
      ))
    }
  }
}

share_ids <- function(x, y) {
  any(x[!is.na(x)] %in% y)
}

# Two columns of ids, perhaps with numbers after them or a relation between.
ends_by_position <- function(cells) {
  at <- which(!is_headed(names(cells), weight_headings))
  if (length(at) > 2L && are_relations(cells[[at[2L]]])) {
    at <- at[-2L]
  }
  ends <- cells[at[1:2]]
  rest <- cells[at[-(1:2)]]
  numbers <- vapply(ends, are_numbers, NA)
  unnamed <- all(is_unnamed(names(cells)))
  plain <- unnamed && !length(rest)
  doubts <- c(
    length(at) < 2L,
    vapply(ends, has_fractions, NA) & !(plain & all(numbers)),
    !plain & numbers[1L] != numbers[2L] & !share_ids(ends[[1L]], ends[[2L]]),
    !vapply(rest, function(x) any(is_number(x)) || all(is.na(x)), NA),
    length(rest) > 1L & (unnamed | any(numbers) &
                           !all(vapply(rest, has_fractions, NA))),
    length(rest) == 1L && counts_rows(ends[[1L]]) &&
      share_ids(ends[[2L]], rest[[1L]])
  )
  if (!any(doubts)) c(from = at[1L], to = at[2L])
}

# For the question's example: the two columns whose ids are most alike.
likely_ends <- function(cells) {
  other <- function(x) has_fractions(x) || are_relations(x)
  at <- utils::head(which(!vapply(cells, other, NA)), 30L)
  pairs <- if (length(at) > 1L) utils::combn(at, 2L, simplify = FALSE)
  trait <- function(x) c(all(is_whole(x)), any(grepl("[_ ]", x)))
  alike <- vapply(pairs, function(pair) {
    x <- cells[[pair[1L]]]
    y <- cells[[pair[2L]]]
    headings <- plain_name(names(cells)[pair])
    sum(
      share_ids(x, y) & !identical(x, y), 2 * all(trait(x) == trait(y)),
      2 * (utils::adist(headings[1L], headings[2L]) %in% 1:2),
      -3 * (anyDuplicated(x) && identical(match(x, x), match(y, y)))
    )
  }, 1)
  best <- unname(unlist(pairs[which.max(alike)]))
  list(from = best[1L], to = best[2L])
}
