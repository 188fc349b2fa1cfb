# A contrast of GeneScores, for the proteins of a network or of modules.

# The position among `ids` of each row's gene as `index`, and a `report`. Of
# several columns of ids, the first that is of their kind is used.
match_contrast <- function(genes, ids, sides) {
  column <- Position(nomatch = 1L, x = genes$ids, function(own) {
    length(genes$ids) > 1L && passes(match_proteins(own, ids, sides))
  })
  own <- genes$ids[[column]]
  matched <- match_proteins(own, ids, sides)
  matched$report[[paste("genes not in the", sides[2L], "left out")]] <-
    setdiff(own[is.na(matched$index)], NA)
  if (column > 1L) {
    matched$report[["columns used"]] <-
      data.frame(role = "gene", column = names(genes$ids)[column])
  }
  matched
}

# For each of `n` genes, its first row in the order of `...`, or NA.
best_rows <- function(gene, n, ...) {
  rows <- order(..., method = "radix")
  rows[match(seq_len(n), gene[rows])]
}

# The `values` that colour or go with proteins: a number for each of `ids`,
# which are those of the input `side`, or NA. Tests give the effect of a gene's
# best row, and other numbers their mean.
id_values <- function(values, ids, side) {
  genes <- single_contrast(as_gene_scores(values, arg = "values"), "values")
  value <- shown_values(genes)
  if (is.null(value)) {
    fail("argument", c(
      "{.arg values} has no fold changes or statistic to show.",
      i = "Give numbers named by id, or name a table's {.field effect} in
           {.fn GeneScores}."
    ))
  }
  gene <- match_contrast(genes, ids, c("values", side))$index
  gene[is.na(value)] <- NA
  if (genes$kind == "tests") {
    p <- genes[["p"]] %||% genes$adjusted
    return(value[best_rows(gene, length(ids), p)])
  }
  means <- vapply(split(value, factor(gene, seq_along(ids))), sum, 1) /
    tabulate(gene, length(ids))
  unname(replace(means, is.nan(means), NA))
}

shown_values <- function(genes) {
  genes$effect %||% genes$statistic %||% genes$call
}

# The heading of the column that shown_values() gives, or NULL.
values_heading <- function(scores) {
  used <- scores@report[["columns used"]]
  heading <- used$column[match(c("effect", "statistic"), used$role, 0L)][1L]
  if ("ratio" %in% used$role) {
    sprintf("log2(%s)", used$column[used$role == "ratio"][1L])
  } else if (!anyNA(heading)) {
    heading
  }
}

# For colours: an infinite value is at the end of the scale of the others.
finite_values <- function(x) {
  end <- max(abs(x[is.finite(x)]), 0)
  replace(x, is.infinite(x), sign(x[is.infinite(x)]) * if (end) end else 1)
}

# Whether each row is a hit in either direction, or NULL for a statistic.
row_hits <- function(genes) {
  switch(genes$kind,
    ids = !is.na(genes$ids[[1L]]),
    calls = genes$call != 0,
    tests = {
      tested <- max(sum(!is.na(genes[["p"]])), length(genes$universe))
      adjusted <- genes$adjusted %||% stats::p.adjust(genes$p, "BH", tested)
      adjusted <= hit_level
    }
  )
}
