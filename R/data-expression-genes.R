# The rows of expression data that belong to each protein.

scaled_entry <- "samples scaled and taken as logarithms"

# For each of the distinct `ids` its `gene`, or NA; the genes' `names`; their
# values and rows for the `core`; and a `report`. Data for which `needs_logs()`
# are scaled first.
expression_genes <- function(expression, assay, ids, side,
                             needs_logs = are_scalable_counts) {
  values <- as_expression(expression, assay)
  spelled <- merge_spellings(rownames(values))
  names <- unique(spelled$ids)
  check_orientation(ids, names, colnames(values))
  if (ncol(values) < 3L) {
    fail("input", c(
      "The expression data have {ncol(values)} sample{?s}.",
      i = "A correlation needs at least three. Samples must be the columns."
    ))
  }
  matched <- match_ids(ids, names, c(side, "expression"))
  used <- matched$index[!is.na(matched$index)]
  gene <- match(spelled$ids, names[used])
  rows <- which(!is.na(gene))
  read <- if (is_frame(expression)) attr(values, "report")
  samples <- colnames(values) %||% seq_len(ncol(values))
  scaling <- list()
  if (needs_logs(values)) {
    scaling[[scaled_entry]] <- samples
    empty <- colSums(values, na.rm = TRUE) == 0
    scaling[["empty samples left out"]] <- samples[empty]
    values <- log_abundances(values)
  } else if (are_counts(values)) {
    scaling[["samples of counts with too few genes to scale"]] <- samples
  }
  if (!is.double(values)) {
    values <- values[rows, , drop = FALSE] + 0
    gene <- gene[rows]
    rows <- seq_along(rows)
  }
  list(
    gene = match(matched$index, used), names = names[used],
    core = list(
      values = values, rows = core_pairs(gene[rows], rows, length(used))
    ),
    report = c(read %||% spelled$report, matched$report, list(
      "proteins without expression" = ids[is.na(matched$index)],
      "genes with several rows averaged" = names[used][tabulate(gene) > 1L]
    ), scaling)
  )
}

was_scaled <- function(result) {
  scaled_entry %in% names(inputReport(result))
}

check_orientation <- function(ids, rows, columns) {
  shared <- function(x) sum(loose_ids(ids) %in% loose_ids(as_ids(x)))
  if (shared(columns) > shared(rows)) {
    fail("input", c(
      "The expression data have genes in columns: {preview(columns)}.",
      i = "Genes must be the rows. Transpose the data with {.fn t}."
    ))
  }
}

expression_report <- function(genes, found) {
  constant <- list("constant genes left out" = genes$names[found$kind == 0L])
  announce(c(genes$report, constant), "Co-expression")
}
