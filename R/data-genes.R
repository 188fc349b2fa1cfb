#' What you know about genes
#'
#' Turns a list of hits, a score for each gene, or the results of a test into
#' the one form that [testModules()], [rankProteins()], [moduleReport()] and the
#' argument `values` read. They call it themselves, so you need it only to see
#' how a table is read, or to say how it should be.
#'
#' @section Tables:
#' The results of limma, DESeq2, edgeR, Seurat, scanpy, MAGeCK, MSstats, sleuth
#' and MAGMA are known by their headings, and so are usual ones such as `gene`,
#' `pvalue`, `FDR` and `logFC`. Two other columns, as in a `.rnk` file, are the
#' genes and a statistic. A message says which column was taken for what. Where
#' that is in doubt, an error asks for `columns`. The roles are:
#'
#' * `gene`: the ids. Give `"row.names"` for those. Of several columns of ids,
#'   the first that matches the network is used. If the row names may be row
#'   numbers and a column has ids, the column is used.
#' * `p`, `adjusted`: the p-value, and that adjusted for the number of genes.
#' * `effect`: a change that is negative for down, such as a log fold change.
#' * `ratio`: a fold change without logarithms, below 1 for down.
#' * `statistic`: any other score, such as `t`.
#'
#' The hits of a table are its genes with an adjusted p-value of at most 0.05. A
#' gene with several rows, such as probes, is judged by the best of them, with
#' Sidak's correction for their number. A group of proteins, such as
#' `P62805;P68431`, is taken as the first of them that the network has, and
#' an isoform as its protein.
#'
#' @param x One of:
#'   * a vector of ids: the hits;
#'   * calls, named by the genes that were measured: `TRUE` and `FALSE`, or
#'     numbers such as -1, 0 and 1, as from limma's `decideTests()`;
#'   * a numeric statistic, named by gene;
#'   * a table of tests, as a data frame, `DataFrame`, matrix or edgeR's result;
#'   * the path of a text file or Excel workbook that holds one of these;
#'   * a named list of these, one for each contrast.
#' @param columns For a table, the names or positions of its columns, named by
#'   role, as in `c(gene = "symbol", p = "pvalue.1")`.
#' @param universe A vector of ids: the genes that could have been hits. `NULL`
#'   is the genes of `x`, or for a list of hits all the network's proteins.
#'   Genes that `x` lacks count as unchanged, so a table that is cut to its hits
#'   needs this.
#' @param by For a table that stacks several contrasts, the names or positions
#'   of the columns that tell them apart. `NULL` goes by headings such as
#'   `contrast` and `cluster`. `FALSE` says that there is one contrast, and that
#'   repeated genes are probes.
#' @param independent `TRUE` if each gene was measured on its own, as in a
#'   CRISPR screen, and `FALSE` if genes may move together, as in expression
#'   data. [testModules()] has more power for independent genes. `NULL` is
#'   `TRUE` for MAGeCK's tables alone.
#' @param covariate Numbers named by gene, such as mean expression or length,
#'   that make a gene likelier to be a hit. Each gene is then compared with
#'   genes that have a similar value.
#' @inheritParams readNetwork
#'
#' @return A `GeneScores`. `names()` gives its contrasts, `x[i]` takes some of
#'   them, and `as.data.frame()` gives its rows with a column for each role.
#'
#' @examples
#' markers <- data.frame(
#'   p_val = c(1e-9, 0.2, 0.6, 1e-5), avg_log2FC = c(2, -0.3, 0.1, 1.5),
#'   cluster = c("T", "T", "B", "B"), gene = c("CD3E", "CD19", "CD3E", "CD19")
#' )
#' scores <- GeneScores(markers)
#' scores
#' as.data.frame(scores["B"])
#' @aliases GeneScores-class show,GeneScores-method names,GeneScores-method
#' @aliases length,GeneScores-method
#' @export
GeneScores <- function(x, columns = NULL, universe = NULL, by = NULL,
                       independent = NULL, covariate = NULL, sep = NULL,
                       dec = NULL, header = NA, encoding = "UTF-8") {
  as_gene_scores(x, columns, universe, independent, covariate, "x", list(
    by = by, sep = sep, dec = dec, header = header, encoding = encoding
  ))
}

# Each contrast is a list of:
#
# - kind: "ids", "calls", "statistic" or "tests".
# - ids: for each column of ids, named by its heading, a text for each row.
# - p, adjusted, effect, statistic, call: the numbers that it has for each row.
# - sign: -1, 0 or 1 for each row, if the numbers tell up from down.
# - cut: whether the rows seem to be the hits alone.
# - universe: ids, or NULL; covariate: numbers named by id, or NULL.
# - independent: whether the genes were measured apart.
#' @exportClass GeneScores
setClass("GeneScores", representation(contrasts = "list", report = "list"))

setValidity("GeneScores", function(object) {
  whole <- function(genes) {
    sizes <- lengths(c(genes$ids, genes[gene_fields]))
    isTRUE(genes$kind %in% names(score_wording)) && length(genes$ids) &&
      all(sizes %in% c(0L, sizes[1L]))
  }
  slot_faults(object,
    contrasts = length(object@contrasts) > 0L &&
      all(vapply(object@contrasts, whole, NA))
  )
})

gene_fields <- c("p", "adjusted", "effect", "statistic", "call", "sign")

score_wording <- c(
  ids = "a list of hits", calls = "calls", statistic = "a statistic",
  tests = "a table of tests"
)

# `arg` is what the user calls `x`, and `options` are GeneScores()'s others.
as_gene_scores <- function(x, columns = NULL, universe = NULL,
                           independent = NULL, covariate = NULL, arg = "genes",
                           options = list(header = NA, encoding = "UTF-8")) {
  options$columns <- columns
  scores <- read_gene_scores(x, options, arg)
  given <- Filter(Negate(is.null), list(
    universe = if (!is.null(universe)) setdiff(as_ids(universe), NA),
    independent = if (!is.null(independent)) check_flag(independent),
    covariate = if (!is.null(covariate)) check_covariate(covariate)
  ))
  scores@contrasts <- lapply(scores@contrasts, replace, names(given), given)
  if (!is(x, "GeneScores")) {
    scores@report <- announce(scores@report, "Genes")
  }
  scores
}

check_covariate <- function(x) {
  if (!is.numeric(x) || !length(names(x))) {
    fail_argument(x, "numbers named by gene", "covariate")
  }
  setNames(as.double(x), as_ids(names(x)))
}

read_gene_scores <- function(x, options, arg) {
  x <- unwrap_genes(x, arg)
  if (is_gene_file(x)) {
    return(file_genes(x, options))
  }
  if (is_gene_table(x)) {
    return(table_genes(gene_table(x, arg), options))
  }
  if (is_plain_list(x) || NCOL(x) > 1L) {
    return(listed_contrasts(x, options, arg))
  }
  check_unused(options$columns, "columns", "tables")
  check_unused(options$by, "by", "tables")
  if (is(x, "GeneScores")) check_valid(x) else vector_genes(x, arg)
}

# edgeR wraps its tables, and decideTests() its matrix.
unwrap_genes <- function(x, arg) {
  need_class_package(x)
  if (inherits(x, c("MArrayLM", "DESeqDataSet", "DGEList", "DGEGLM"))) {
    fail("argument", c(
      "{.arg {arg}} is a {class(x)[1L]}, and not its table of results.",
      i = "Give {.code topTable(fit, coef, n = Inf)}, {.code results(dds)} or
           {.code topTags(test, n = Inf)}."
    ))
  }
  if (is_wrapped_table(x)) {
    genes <- x[["genes"]]
    return(if (is.data.frame(genes)) cbind(genes, x$table) else x$table)
  }
  if (isS4(x) && is.matrix(x)) x@.Data else x
}

is_wrapped_table <- function(x) {
  is.list(x) && !is.data.frame(x) && is.data.frame(x[["table"]])
}

listed_contrasts <- function(x, options, arg) {
  if (is.matrix(x)) {
    x <- lapply(setNames(seq_len(ncol(x)), colnames(x)), function(j) x[, j])
  }
  if (!length(x) || !are_ids(rlang::names2(x))) {
    fail("argument", c(
      "Each contrast of {.arg {arg}} needs a name of its own.",
      i = "Give them as in {.code list(early = early, late = late)}."
    ))
  }
  parts <- Map(
    read_gene_scores, as.list(x), list(options),
    sprintf("%s[[%d]]", arg, seq_along(x))
  )
  contrasts <- do.call(c, lapply(parts, slot, "contrasts"))
  new("GeneScores",
    contrasts = setNames(contrasts, make.unique(names(contrasts))),
    report = merge_reports(lapply(parts, slot, "report"))
  )
}

row_ids <- function(x) {
  if (is.matrix(x)) rownames(x) else names(x)
}

is_named_numbers <- function(x) {
  (is.numeric(x) || is.logical(x)) && length(row_ids(x)) > 0L
}

are_whole_ids <- function(x) {
  is.numeric(x) && !is.matrix(x) && all(x >= 1 & x %% 1 == 0, na.rm = TRUE)
}

vector_genes <- function(x, arg) {
  x <- decode_ids(x)
  if (is_named_numbers(x)) {
    return(new_gene_scores(
      list(names = as_ids(row_ids(x))), list(statistic = as.double(x)),
      arg = arg
    ))
  }
  if (!any(is.null(x), is.character(x), is.factor(x), are_whole_ids(x))) {
    fail_argument(x, paste(
      "ids, calls or a statistic named by gene, or a table of tests such as",
      "limma's topTable()"
    ), arg)
  }
  new_gene_scores(list(ids = as_ids(x, arg)), list(), arg = arg)
}

# `numbers` are named by role, and `contrast` names that of each row.
new_gene_scores <- function(ids, numbers, contrast = NULL, report = list(),
                            arg = "genes", independent = FALSE) {
  rows <- seq_along(ids[[1L]])
  groups <- if (length(contrast)) {
    split(rows, factor(contrast, unique(contrast)))
  } else {
    list(rows)
  }
  contrasts <- lapply(groups, function(i) {
    c(
      list(ids = take_rows(ids, i), independent = independent),
      typed_genes(take_rows(numbers, i), arg)
    )
  })
  new("GeneScores", contrasts = contrasts, report = report)
}

#' @export
setMethod("names", "GeneScores", function(x) names(x@contrasts))

#' @export
setMethod("length", "GeneScores", function(x) length(x@contrasts))

#' @rdname GeneScores
#' @param i The names or positions of contrasts.
#' @param j,drop,... Ignored.
#' @aliases [,GeneScores-method
#' @export
setMethod("[", "GeneScores", function(x, i, j, ..., drop = TRUE) {
  x@contrasts <- x@contrasts[i]
  if (!length(x) || !all(lengths(x@contrasts))) {
    fail_argument(i, "the names or positions of some contrasts", "i")
  }
  x
})

#' @rdname GeneScores
#' @export
as.data.frame.GeneScores <- function(x, ...) {
  rows <- lapply(check_valid(x)@contrasts, function(genes) {
    c(list(gene = genes$ids[[1L]]), genes[intersect(gene_fields, names(genes))])
  })
  data.table::setDF(data.table::rbindlist(
    rows, fill = TRUE, idcol = if (length(names(x))) "contrast"
  ))
}

setMethod("show", "GeneScores", function(object) {
  lines <- vapply(object@contrasts, function(genes) {
    paste0(
      score_wording[[genes$kind]], ", ",
      count_of(length(setdiff(genes$ids[[1L]], NA)), "gene"),
      if (length(genes$universe)) paste(" of", big(length(genes$universe))),
      " (", preview(genes$ids[[1L]], 3L), ")"
    )
  }, "")
  used <- object@report[["columns used"]]
  writeLines(c(
    if (length(names(object))) {
      c(
        paste("GeneScores of", count_of(length(object), "contrast")),
        sprintf("  %s: %s", encodeString(names(object)), lines)
      )
    } else {
      paste("GeneScores:", lines)
    },
    sprintf("%s = %s", used$role, encodeString(as.character(used$column)))
  ))
  show_report(object@report)
})

# The one contrast that a call such as rankProteins() can take.
single_contrast <- function(scores, arg) {
  if (length(scores) > 1L) {
    fail("input", c(
      "{.arg {arg}} has {length(scores)} contrasts: {preview(names(scores))}.",
      i = "Take one, as in {.code GeneScores({arg})[1]}."
    ))
  }
  scores@contrasts[[1L]]
}
