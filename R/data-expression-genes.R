# The rows of expression data that belong to each protein.

# For each of the distinct `ids` its `gene`, or NA; the genes' `names`; their
# values and rows for the `core`; and a `report`.
expression_genes <- function(data, ids, side) {
  values <- data$values
  spelled <- merge_spellings(rownames(values))
  names <- unique(spelled$ids)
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
    report = c(inputReport(data), spelled$report, matched$report, list(
      "proteins without expression" = ids[is.na(matched$index)],
      "genes with several rows averaged" = names[used][tabulate(gene) > 1L]
    ))
  )
}

check_orientation <- function(ids, values) {
  columns <- colnames(values)
  ids <- loose_ids(ids)
  shared <- function(x) sum(ids %in% loose_ids(as_ids(x)))
  if (shared(columns) > shared(rownames(values))) {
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
