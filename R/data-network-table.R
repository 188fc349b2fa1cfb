# From a table of pairs, in a file or in R, to a network.

edge_options <- function(columns, weight, format, id, organism, evidence,
                         min.score) {
  for (kind in check_strings(evidence)) {
    check_choice(kind, c("physical", "binary", "cocomplex"), "evidence")
  }
  formats <- c("auto", "edges", "sif", names(databases()))
  list(
    columns = columns, weight = weight, format = check_choice(format, formats),
    id = id, organism = as_taxa(organism),
    evidence = if (length(evidence)) evidence,
    min.score = if (!is.null(min.score)) check_number(min.score)
  )
}

table_network <- function(table, options, header = table$header, dec = NULL) {
  if (options$format == "auto" && is.null(options$columns)) {
    grid <- adjacency_grid(table, dec)
    if (!is.null(grid)) {
      return(object_network(adjacency_edges(grid), options))
    }
  }
  kind <- edge_kind(table)
  found <- database_roles(table, kind, options, header) %||%
    pair_roles(table, kind, options, header)
  found <- weight_role(found, kind, options$weight)
  rows <- take_edges(table, check_roles(found, table, kind), dec)
  if (is.null(c(options$weight, found$layout$convert)) &&
        !"weight" %in% names(found$at)) {
    check_not_melted(table, found, kind, rows)
  }
  rows$score <- rows$score %||% rows$weight
  convert <- found$layout$convert %||% sif_interactions
  sift_interactions(convert(rows, options), options)
}

check_options <- function(options, format, takes = NULL) {
  given <- names(Filter(function(x) !is.null(x) && !isFALSE(x), options))
  extra <- setdiff(given, c("format", takes))
  if (length(extra)) {
    fail("argument", c(
      "{.arg {extra[1L]}} does not apply to the format {.val {format}}.",
      i = "Leave it out, or name another {.arg format}. {.val edges} reads any
           table as a plain list of pairs."
    ))
  }
}

# Patterns for the headings of weights, the most telling first.
weight_headings <- c(
  "(edge|link)?weights?", "combinedscore",
  "(edge|interaction|confidence|mi)?(scores?|confidence|strength)"
)

# Without a heading, the weights are a column of numbers that follows the ids.
weight_role <- function(found, kind, weight) {
  if (!is.null(weight)) {
    found$at <- found$at[names(found$at) != "weight"]
  }
  if (isFALSE(weight)) {
    return(found)
  }
  if (!is.null(weight)) {
    at <- if (length(weight) == 1L) column_at(weight, found, kind)
    if (is.null(at) || at %in% c(NA, found$at[kind$needed])) {
      fail_argument(weight, "FALSE, or a column without ids", "weight")
    }
    found$at <- c(found$at[!found$at %in% at], weight = at)
  } else if (!"weight" %in% names(found$at)) {
    if (isTRUE(found$layout$weighted)) {
      names(found$at)[names(found$at) == "score"] <- "weight"
    } else if (!isFALSE(found$layout$weighted)) {
      found$at <- c(found$at, weight = usual_weight(found, kind))
    }
  }
  found
}

usual_weight <- function(found, kind) {
  numbers <- vapply(found$cells, function(x) any(is_number(x)), NA)
  empty <- vapply(found$cells, function(x) all(is.na(x)), NA)
  counted <- counted_columns(found, kind)
  free <- setdiff(counted, found$at)
  if (all(is_unnamed(found$headings[counted]))) {
    after <- counted[!empty[counted]][length(found$at) + 1L]
    return(if (isTRUE(after > max(found$at) & numbers[after])) after)
  }
  # A confidence may be "high" or "low", which is no weight.
  free <- free[(numbers | empty | grepl("(?i)weight", found$headings))[free]]
  named <- match_headings(found$headings[free], list(weight = weight_headings))
  free[only(named$weight)]
}

is_unnamed <- function(headings) {
  grepl("^(V?[0-9]+)?$", headings)
}

# The last column of a download is filled in every row, unless it was cut short.
take_edges <- function(table, found, dec) {
  if (all(found$header, !found$unaligned)) {
    # A cell beyond the headings is then an error: it may be half of "0,5".
    named <- seq_len(max(which(nzchar(found$headings)), found$at))
    found$headings <- found$headings[named]
    found$cells <- found$cells[named]
  }
  last <- if (isTRUE(found$layout$filled)) length(found$headings)
  found$at <- c(found$at, last = setdiff(last, found$at))
  numbers <- c("weight", if (!identical(found$layout$name, "mitab")) "score")
  rows <- take_roles(table, found, numbers = numbers, dec = dec)
  n <- length(rows$lines)
  ending <- unlist(rows[names(which(found$at == last))], use.names = FALSE)
  if (n > 1L && identical(which(is.na(ending)), n)) {
    fail(table$error, c(
      "{table$name} seems cut short: line {rows$lines[n]} lacks cells.",
      i = "Download it again, or remove that line if it is no interaction."
    ))
  }
  check_quotes(table, rows, c("from", "to"))
  if (n && !is.null(rows$weight) && all(is.na(rows$weight))) {
    rows$weight <- NULL
  }
  rows$last <- NULL
  used <- rows$report[["columns used"]]
  kept <- used$role %in% names(rows)
  rows$report[["columns used"]] <- used[kept, ]
  rows$report[["columns not used"]] <-
    c(rows$report[["columns not used"]], used$column[!kept])
  text <- setdiff(used$role[kept], numbers)
  replace(rows, text, lapply(rows[text], dash_as_na))
}
