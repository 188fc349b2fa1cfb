# Translating what users know about genes, which keeps the form that it has.

# Numbers that have names are about genes, unless they could be Entrez ids. A
# table is, unless it may be expression data.
is_about_genes <- function(x) {
  if (is(x, "GeneScores") || is_gene_file(x) || is_wrapped_table(x)) {
    TRUE
  } else if (is_plain_list(x)) {
    length(x) > 0L && all(vapply(as.list(x), is_about_genes, NA))
  } else if (is_gene_table(x)) {
    tests <- unlist(usual_tests("p")$headings[c("p", "adjusted", "effect")])
    headings <- without_suffix(colnames(x))
    any(is_headed(headings, c(tests, ".*pval(ue)?", "pvaladj"))) ||
      ncol(x) <= 2L && sum(vapply(as.data.frame(x), is.double, NA)) < 2L
  } else {
    is_named_numbers(x) && !are_whole_ids(x)
  }
}

translate_genes <- function(x, lookup) {
  if (is(x, "GeneScores") || is_gene_file(x)) {
    return(translate_scores(as_gene_scores(x, arg = "x"), lookup))
  }
  if (is_plain_list(x) && !is_wrapped_table(x)) {
    return(lapply(x, translate_genes, lookup))
  }
  table <- unwrap_genes(x, "x")
  ids <- if (is_gene_table(table) && !is.matrix(table)) {
    table_ids(gene_table(table, "x"))
  } else {
    list(row.names = as_ids(row_ids(table)))
  }
  found <- translate_first(ids, lookup)
  x <- put_ids(take_genes(x, found$row), found, length(ids))
  set_report(x, found$report)
}

take_genes <- function(x, rows) {
  if (is.null(dim(x)) && is_wrapped_table(x)) {
    replace(x, "table", list(take_genes(x$table, rows)))
  } else if (is_wrapped_table(x)) {
    x[rows, ]
  } else if (is.null(dim(x))) {
    x[rows]
  } else {
    x[rows, , drop = FALSE]
  }
}

# The first of several columns of ids that the mapping knows, as
# translate_rows_of() gives it, and its name as `column`.
translate_first <- function(ids, lookup) {
  column <- Position(nomatch = 1L, x = ids, function(own) {
    length(ids) > 1L && passes(lookup(setdiff(own, NA)))
  })
  found <- translate_rows_of(ids[[column]], lookup, "Genes")
  c(found, column = names(ids)[column])
}

# A data frame's row names cannot repeat, and beside other ids they could be
# taken for row numbers. The new ids then stand in a column as well.
put_ids <- function(x, found, n_columns) {
  if (is_wrapped_table(x)) {
    part <- if (found$column %in% names(x[["genes"]])) "genes" else "table"
    x[[part]] <- put_ids(x[[part]], found, n_columns)
  } else if (is.null(dim(x))) {
    names(x) <- found$id
  } else if (found$column != "row.names") {
    x[[match(found$column, names(x))]] <- found$id
  } else if (is.matrix(x)) {
    rownames(x) <- found$id
  } else {
    rownames(x) <- make.unique(found$id)
    if (anyDuplicated(found$id) || n_columns > 1L) {
      headings <- make.unique(c(names(x), "gene.id"))
      x[[headings[length(headings)]]] <- found$id
    }
  }
  x
}

set_report <- function(x, report) {
  if (is(x, "Annotated")) {
    metadata(x)$report <- report
  } else {
    attr(x, "report") <- report
  }
  x
}

translate_scores <- function(scores, lookup) {
  for (i in seq_along(scores@contrasts)) {
    genes <- scores@contrasts[[i]]
    found <- quietly(translate_first(genes$ids, lookup))
    fields <- intersect(gene_fields, names(genes))
    genes[fields] <- take_rows(genes[fields], found$row)
    genes$ids <- setNames(list(found$id), found$column)
    if (length(genes$universe)) {
      genes$universe <- unique(lookup(genes$universe)$new)
    }
    if (length(genes$covariate)) {
      own <- quietly(translate_rows_of(names(genes$covariate), lookup, "Genes"))
      genes$covariate <- setNames(genes$covariate[own$row], own$id)
    }
    scores@contrasts[[i]] <- genes
    report <- merge_reports(list(if (i > 1L) report, found$report))
  }
  with_slots(scores, report = c(scores@report, announce(report, "Genes")))
}
