# What users know about each gene: a named statistic, or the results of limma,
# DESeq2, edgeR and their like.

test_headings <- list(
  p = c("p(?:val(?:ue)?)?"),
  adjusted = "adj(?:usted)?pval(?:ue)?|p(?:val(?:ue)?)?adj|fdr|qval(?:ue)?",
  effect = c("(?:avg)?log2?(?:fc|foldchange)|lfc", "t|stat")
)

# edgeR wraps its tables.
unwrap_tests <- function(x) {
  wrapped <- is.list(x) && !is.data.frame(x) && is.data.frame(x[["table"]])
  if (wrapped) x[["table"]] else x
}

is_gene_tests <- function(x) {
  x <- unwrap_tests(x)
  (is.data.frame(x) || is(x, "DataFrame")) &&
    any(lengths(match_headings(names(x), test_headings)[c("p", "adjusted")]))
}

is_statistic <- function(x) {
  (is.numeric(x) || is.logical(x)) && !is.null(names(x)) && NCOL(x) == 1L
}

# The `id` of each row, and whichever of its `p`, `adjusted` p-value and
# `effect` the table has. `known` are the ids that the genes should have.
gene_tests <- function(x, known, arg, columns = NULL) {
  x <- unwrap_tests(x)
  at <- match_headings(names(x), test_headings)
  roles <- c("gene", names(test_headings))
  given <- check_columns(columns, list(roles = roles))
  at[names(given)] <- lapply(given, function(column) {
    match(column, if (is_heading(column)) names(x) else seq_along(x))
  })
  usable <- vapply(at[names(test_headings)], function(j) {
    length(j) == 0L || (length(j) == 1L && !is.na(j) && is.numeric(x[[j]]))
  }, NA)
  if (!all(usable) || anyNA(at$gene) || !length(unlist(at[roles[-1L]]))) {
    fail("input", c(
      "The table {.arg {arg}} does not show which of its columns of numbers are
       the test's results: {preview(names(x), 12L)}.",
      i = "Give a statistic named by gene, or in {.fn testModules} name them, as
           in {.code columns = c(gene = 1, p = 2, effect = 3)}."
    ))
  }
  tests <- lapply(Filter(length, at[roles[-1L]]), function(j) as.double(x[[j]]))
  check_p_values(c(tests[["p"]], tests$adjusted), arg)
  at$gene <- at$gene %||% tested_genes_column(x, known, arg)
  c(tests, list(id = gene_ids(x, at$gene), column = at$gene))
}

check_p_values <- function(p, arg) {
  wrong <- p[which(p < 0 | p > 1)]
  if (length(wrong)) {
    fail("input", c(
      "{.arg {arg}} has p-values outside 0 to 1: {preview(wrong)}.",
      i = "Give them as they are, and not as logarithms."
    ))
  }
}

gene_ids <- function(x, column) {
  as_ids(if (column == 0L) rownames(x) else x[[column]], "gene")
}

# The column with most of the `known` ids, or 0 for the row names. Numbers of
# rows would pass for Entrez ids, so integer row names count only where nothing
# else names the genes, and never if they run up to the number of rows.
tested_genes_column <- function(x, known, arg) {
  unheaded <- grepl(row_names_heading, names(x))
  columns <- Filter(function(j) {
    !counts_rows(x[[j]]) || (!unheaded[j] && is.character(x[[j]]))
  }, which(unheaded | is_headed(names(x), id_heading)))
  labels <- if (is.data.frame(x)) attr(x, "row.names") else rownames(x)
  named <- if (length(columns)) {
    is.character(labels) && !counts_rows(labels)
  } else {
    is.character(labels) || (length(labels) && !counts_rows(labels))
  }
  columns <- c(if (named) 0L, columns)
  if (!length(columns)) {
    fail("input", c(
      "The table {.arg {arg}} does not name its genes.",
      i = "Give them as row names, or as a column {.field gene}."
    ))
  }
  shared <- vapply(columns, function(column) {
    sum(loose_ids(known) %in% loose_ids(gene_ids(x, column)))
  }, 1L)
  unname(columns[which.max(shared)])
}

counts_rows <- function(x) {
  length(x) > 0L && is.atomic(x) && setequal(as_ids(x), seq_along(x))
}

# For each of `ids`, the mean of the `values` that `names` give it, or NA.
gene_means <- function(values, names, ids, sides) {
  known <- which(!is.na(values) & !is.na(names))
  matched <- match_ids(names[known], ids, sides)
  gene <- matched$index
  counts <- tabulate(gene, length(ids))
  sums <- rowsum(as.double(values[known][!is.na(gene)]), gene[!is.na(gene)])
  means <- rep(NA_real_, length(ids))
  means[counts > 0L] <- sums / counts[counts > 0L]
  list(values = replace(means, is.nan(means), 0), report = c(
    matched$report,
    list(
      "genes without a value left out" = setdiff(names, c(names[known], NA)),
      "genes not in the network left out" = unique(names[known][is.na(gene)]),
      "genes with several values averaged" = ids[counts > 1L]
    )
  ))
}

# A `values` argument as a number for each of the network's proteins, or NA. A
# table of tests gives its effects.
protein_values <- function(values, network) {
  id_values(values, network@nodes, "network")
}

# Likewise for `ids`, which are those of the input `side`.
id_values <- function(values, ids, side) {
  if (is_gene_tests(values)) {
    tests <- gene_tests(values, ids, "values")
    values <- if (length(tests$effect)) setNames(tests$effect, tests$id)
  }
  if (!is_statistic(values)) {
    fail_argument(
      values, "numbers named by id, or a table with fold changes", "values"
    )
  }
  gene_means(values, as_ids(names(values)), ids, c("values", side))$values
}
