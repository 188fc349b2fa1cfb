# A table of genes and samples as a matrix, with a report that is not announced.

table_expression <- function(table, columns = NULL, samples = NULL, header = NA,
                             dec = NULL) {
  # The row names of a data frame have no position, and those of a file have.
  kind <- list(
    roles = "gene", synonyms = c(protein = "gene", id = "gene"),
    row.names = !isTRUE(table$row.names)
  )
  table$repeated.names <- TRUE
  found <- expression_headings(table, kind, columns, header)
  numeric <- vapply(found$cells, holds_values, NA, USE.NAMES = FALSE)
  gene <- unname(c(found$at, gene = gene_column(found, numeric))["gene"])
  found$at <- c(gene = gene)
  check_roles(found, table, c(kind, list(
    needed = "gene",
    advice = "If there are no gene ids, add them. Genes must be the rows."
  )))
  samples <- if (is.null(samples)) {
    sample_columns(found, table, kind, numeric)
  } else {
    chosen_samples(samples, found, kind)
  }
  flags <- which(is_headed(found$headings, found$layout$flags %||% "(?!)"))
  found$at <- c(gene, flags, samples)
  names(found$at) <- rep(
    c("gene", "flag", "value"), c(1L, length(flags), length(samples))
  )
  taken <- take_roles(table, found, numbers = "value", dec = dec, bind = TRUE)
  check_gct_rows(length(taken$lines), table)
  expression_matrix(taken, table, found, samples)
}

expression_headings <- function(table, kind, columns, header) {
  header <- known_header(table, header)
  layouts <- list(layouts = expression_layouts())
  head <- possible_headers(table)
  known <- if (length(unlist(head$top))) declared_layout(head, layouts, header)
  if (is.null(known)) {
    found <- find_roles(table, kind, columns, header)
    # Times and doses name samples too. HTSeq's two columns have no header.
    if (all(is.na(header), !found$header, length(found$cells) > 2L)) {
      row <- nth_cell(found$cells[-1L], 1L)
      ask_for_header(table, row, "name samples or be a gene's values")
    }
  } else {
    found <- below_row(table, match(known$after, table$lines))
    found$at <- known$at[names(known$at) == "gene"]
    found$layout <- known$layout
    found <- assign_roles(found, kind, check_columns(columns, kind))
  }
  ids <- is_headed(found$headings[2L], paste0("(?!.*entrez)", id_heading))
  if (found$unaligned && ids && are_numbers(found$cells[[2L]])) {
    fail_unaligned(table)
  }
  found$headings <- sample_headings(found, table)
  found$after <- max(found$after, table$gct$after)
  found
}

# Firehose has the samples' names above a row that repeats their quantity.
sample_headings <- function(found, table) {
  headings <- found$headings
  above <- unlist(table$top[table$lines == found$after - 1L & !table$remark])
  alike <- length(headings) > 2L && all(headings[-1L] == headings[2L])
  if (alike && length(above) == length(headings)) {
    headings[-1L] <- headings_of(above[-1L])
  }
  headings
}

# The table down to its first row of numbers, for a description further down may
# well be the word "gene". A comment counts only if numbers follow it at once.
possible_headers <- function(table) {
  sizes <- lengths(table$top) * !table$remark
  full <- which(sizes >= max(2L, sizes - 1L))
  first <- Position(function(row) any(is_number(row[-1L])), table$top[full])
  last <- full[max(1L, first - 1L, na.rm = TRUE)]
  rows <- seq_len(max(0L, last, na.rm = TRUE))
  table$top <- table$top[rows]
  table$remark <- table$remark[rows]
  commented <- identical(first, 1L) & rows == length(rows) - 1L
  table$top[table$remark & !commented] <- list(character())
  table
}

# Words among numbers are an error later, and no reason to lose a sample.
holds_values <- function(x) {
  any(grepl("^[-+<]?[.,]?[0-9][0-9.,eE+% -]*$", x, perl = TRUE)) ||
    all(is.na(x) | is_number_word(x))
}

# The first column, unless it is values, row numbers or a fact about the genes.
# Then it is the first that is headed as ids are, or the only one of text.
gene_column <- function(found, numeric) {
  headings <- found$headings
  ids <- found$cells[[1L]]
  ids <- ids[!is.na(ids) & !is_number_word(ids)]
  numeric[1L] <- all(is_number(ids))
  named <- is_headed(headings, id_heading)
  text <- !numeric & !is_headed(headings, gene_fact)
  others <- c(which(named[-1L]), only(which(text[-1L]))) + 1L
  # Under no heading, or one as bare as GTEx's, whole numbers may count rows.
  bare <- grepl(row_names_heading, headings[1L]) ||
    is_headed(headings[1L], "id(?:ref)?")
  first <- if (bare && all(is_whole(ids))) {
    counts <- length(ids) > 1L && all(diff(sort(as.double(ids))) == 1)
    ours <- named[1L] && !identical(headings[1:2], c("id", "Name"))
    !counts && (ours || !length(others)) || !found$header && !length(others)
  } else {
    named[1L] || text[1L]
  }
  if (first) 1L else others[1L]
}

sample_columns <- function(found, table, kind, numeric) {
  headings <- found$headings
  if (!is.null(table$gct)) {
    return(setdiff(table$gct$samples, found$at))
  }
  empty <- vapply(found$cells, function(x) all(is.na(x)), NA)
  empty <- empty & !nzchar(headings)
  rows <- grepl(row_names_heading, headings) & seq_along(headings) == 1L
  placed <- any(is_headed(headings, "chr(om(osome)?)?(name)?|seqnames?|strand"))
  unsure <- is_headed(headings, c(short_fact, if (!placed) coordinate))
  fact <- is_headed(headings, gene_fact) & !unsure
  at <- which(numeric & !rows & !(empty & found$header) & !fact)
  at <- setdiff(at, found$at)
  ask <- function(cause, at) ask_for_samples(cause, at, found, table, kind)
  tested <- is_headed(headings, test_statistic)
  if (!is.null(found$layout$samples)) {
    named <- lapply(found$layout$samples, grep, headings, TRUE, perl = TRUE)
    return(Find(length, named) %||% ask("has no intensities of samples", at))
  } else if (any(tested)) {
    tested <- tested | headings %in% c("stat", "t", "B", "F", "LR")
    ask(
      paste0(
        "holds test results (", preview(headings[tested]), "), not the ",
        "expression in each sample that the test was given"
      ),
      setdiff(at, which(tested))
    )
  } else if (!length(at)) {
    ask("has no columns of numbers that look like samples", NULL)
  }
  if (any(is_headed(headings[at], "values?|expr(ession)?|counts?")) &&
        anyDuplicated(found$cells[[found$at]])) {
    ask("seems to have a row for each gene in each sample", NULL)
  }
  odd <- unlike_samples(found, at)
  if (any(odd, unsure[at])) {
    labels <- ifelse(nzchar(headings), headings, seq_along(headings))
    doubts <- preview(labels[at[odd | unsure[at]]])
    ask(paste("has numbers that may be no samples:", doubts), at[!odd])
  }
  at
}

# Samples agree: they stand together, their headings name one quantity, and
# their numbers are of one kind and size, unlike lengths or ids. Any difference
# is a question, whose suggested call leaves out the columns that are rare.
unlike_samples <- function(found, at) {
  rare <- function(x) x != names(which.max(rev(table(factor(x, unique(x))))))
  run <- at - seq_along(at) - (at > found$at)
  headings <- tolower(found$headings[at])
  quantity <- capture(headings, paste0("(", quantities, ")"))
  x <- chartr(",", ".", unlist(found$cells[at], use.names = FALSE))
  words <- grepl("^[A-Za-z]", x) & !is_number_word(x)
  x <- matrix(abs(suppressWarnings(as.double(x))), ncol = length(at))
  # Words are an error in any case, and a lone one is best told by its line.
  worded <- colSums(array(words, dim(x))) > 1
  size <- apply(x, 2L, stats::median, na.rm = TRUE)
  usual <- stats::quantile(size, 0.5, na.rm = TRUE, type = 1L)
  odd <- nrow(x) > 2L & size > 20 * max(usual, 2)
  whole <- colSums(x != round(x), na.rm = TRUE) <= 1
  varies <- nrow(x) >= 20L & (colSums(x > 1, na.rm = TRUE) > 0 | !whole)
  odd[varies] <- odd[varies] | rare(whole[varies])
  rare(run) | rare(paste(quantity)) | worded | odd %in% TRUE
}

ask_for_samples <- function(cause, likely, found, table, kind) {
  counted <- counted_columns(found, kind)
  at <- which(counted %in% setdiff(likely, found$at))
  runs <- lapply(unname(split(as.double(at), at - seq_along(at))), function(x) {
    if (length(x) > 1L) call(":", min(x), max(x)) else x
  })
  gene <- as.double(which(counted == found$at & found$at > 1L))
  table$call <- call_with(
    table, columns = gene, samples = as.call(c(quote(c), runs))
  )
  fail(table$error, c(
    "{table$name} {cause}.",
    show_columns(found, kind),
    i = if (length(at)) {
      "Choose the samples by name or position, as in {.code {table$call}}."
    } else {
      "Give a table with a row for each gene and a column for each sample. If
       this is one, name the samples' columns in {.arg samples}."
    }
  ))
}

chosen_samples <- function(samples, found, kind) {
  headings <- found$headings
  counted <- counted_columns(found, kind)
  at <- if (is.character(samples)) {
    match(samples, headings, incomparables = repeated_ids(headings))
  } else if (is.numeric(samples)) {
    counted[match(samples, seq_along(counted))]
  }
  if (!length(at) || anyNA(at) || anyDuplicated(c(found$at, at))) {
    fail("argument", c(
      "{.arg samples} must pick different columns other than the genes', each
       by a name that only it has or by its position.",
      show_columns(found, kind)
    ))
  }
  at
}

check_gct_rows <- function(rows, table) {
  if (isTRUE(rows != table$gct$rows)) {
    fail("file", c(
      "{table$name} declares {big(table$gct$rows)} rows and has {big(rows)}.",
      i = "Download it again, or correct its second line if it was edited."
    ))
  }
}

expression_matrix <- function(taken, table, found, samples) {
  ids <- taken$gene
  values <- taken$values
  flags <- lapply(taken[names(taken) == "flag"], `%in%`, "+")
  flagged <- Reduce(`|`, flags, logical(length(ids)))
  tallies <- grepl(tally_rows, ids, perl = TRUE)
  report <- c(taken$report, list(
    "rows that are no genes left out" = ids[tallies],
    "rows without an id left out" = taken$lines[is.na(ids)],
    "decoys and contaminants left out" = ids[flagged]
  ))
  if (identical(found$layout$name, "MaxQuant")) {
    report[["protein groups named by their first id"]] <- ids[grep(";", ids)]
    ids <- sub(";.*", "", ids)
    report[["proteins with intensities of 0, taken as missing"]] <-
      ids[rowSums(values == 0, na.rm = TRUE) > 0]
    values[which(values == 0)] <- NA
  }
  kept <- !is.na(ids) & !flagged & !tallies
  if (!any(kept)) {
    fail(table$error, "{table$name} has no rows of gene ids and numbers.")
  } else if (!all(kept)) {
    values <- values[kept, , drop = FALSE]
  }
  spelled <- merge_spellings(ids[kept])
  used <- report[["columns used"]]
  used$role[used$role == "value"] <- "sample"
  report[["columns used"]] <- used
  report[["genes with several rows"]] <- unique(repeated_ids(spelled$ids))
  dimnames(values) <- list(
    spelled$ids, if (found$header) found$headings[samples]
  )
  attr(values, "report") <- c(report, spelled$report)
  values
}
