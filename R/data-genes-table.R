# From a table of genes, in R or in a file, to GeneScores.

is_gene_file <- function(x) {
  extension <- "(?i)[.](csv|tsv|txt|tab|rnk|out|xlsx?|gz)$"
  rlang::is_string(x) && (grepl(extension, x, perl = TRUE) ||
    grepl("[/\\\\.]", x) && utils::file_test("-f", x))
}

# A matrix of calls has a contrast in each column.
is_gene_table <- function(x) {
  is.data.frame(x) || is(x, "DataFrame") ||
    is.matrix(x) && ncol(x) > 1L && !all(x %in% c(-1:1, NA))
}

# As as_table(), with any row names as a last column.
gene_table <- function(x, arg) {
  labels <- if (is.data.frame(x)) attr(x, "row.names") else rownames(x)
  if (is.data.frame(x) && .row_names_info(x) < 0L) {
    labels <- NULL
  }
  columns <- as.list(if (is.matrix(x)) as.data.frame(x) else x)
  columns$row.names <- labels
  frame <- structure(
    columns, class = "data.frame", row.names = .set_row_names(nrow(x))
  )
  table <- as_table(frame, "GeneScores")
  if (arg != "x") {
    table$call <- list(quote(GeneScores), str2lang(arg))
  }
  c(table, list(numbered = is.integer(labels)))
}

file_genes <- function(file, options) {
  if (grepl("(?i)[.]xlsx?$", text_source(file)$name)) {
    table <- gene_table(read_workbook(file), "x")
    return(table_genes(table, options))
  }
  table <- file_table(file, "GeneScores", options$sep, options$encoding)
  rows <- Filter(length, table$top[!table$remark])
  # In a list of ids, semicolons join a group of proteins.
  wide <- utils::tail(lengths(rows) > 1L, max(length(rows) %/% 2L, 2L))
  if (any(wide) && (table$sep != ";" || all(wide))) {
    return(table_genes(table, options))
  }
  ids <- clean_cells(read_lines(table$source), quoted = TRUE)
  ids <- ids[!is.na(ids) & !grepl(comment_start, ids, perl = TRUE)]
  ids <- sub("[,;\t]+$", "", ids)
  headed <- is_headed(ids[1L], c(id_heading, "x"))
  if (if (is.na(options$header)) headed else options$header) {
    ids <- ids[-1L]
  }
  vector_genes(ids, "file")
}

read_workbook <- function(file) {
  need_package("readxl", "to read a spreadsheet")
  sheets <- tryCatch(readxl::excel_sheets(file), error = function(e) NULL)
  if (length(sheets) != 1L) {
    fail("file", c(
      "{.file {file}} is damaged, or has several sheets: {preview(sheets)}.",
      i = "Read the sheet that you mean with {.fn readxl::read_excel}."
    ))
  }
  readxl::read_excel(file, col_types = "text", .name_repair = "minimal")
}

gene_kind <- function() {
  list(
    roles = c("gene", number_roles), synonyms = c(protein = "gene"),
    layouts = gene_layouts(), row.names = TRUE,
    by_position = function(cells) NULL,
    is_header = function(row, cells) if (is_headed(row[1L], id_heading)) TRUE
  )
}

table_genes <- function(table, options) {
  kind <- gene_kind()
  given <- check_columns(options$columns, kind)
  found <- id_roles(gene_roles(table, kind, options, given), table, kind)
  found <- number_roles_of(found, table, kind, names(given))
  found <- contrast_roles(found, kind, options$by)
  roles <- names(found$at)
  numbers <- roles[!grepl("^(gene|contrast)", roles)]
  rows <- take_roles(table, found, numbers = numbers, dec = options$dec)
  if (is.null(options$by)) {
    rows <- find_contrasts(rows, table, found)
  }
  ids <- grep("^gene", roles, value = TRUE)
  contrast <- unname(rows[grep("^contrast", names(rows))])
  headings <- found$headings[found$at[ids]]
  scores <- new_gene_scores(
    setNames(rows[ids], headings),
    take_columns(both_directions(rows), c(number_roles, "sign")),
    if (length(contrast)) do.call(paste, contrast), rows$report,
    independent = isTRUE(found$layout$independent)
  )
  if (length(scores) > 1L && headings[1L] == "row.names") {
    fail("input", c(
      "{table$name} has several contrasts, and its genes only as row names,
       which {.fn rbind} changes where they repeat.",
      i = "Give a named list of the tables, or keep the genes in a column."
    ))
  }
  scores
}

# The columns of ids of a table in R, named by their headings.
table_ids <- function(table) {
  kind <- gene_kind()
  found <- gene_roles(table, kind, list(header = NA), list())
  at <- id_roles(found, table, kind)$at
  at <- at[startsWith(names(at), "gene")]
  setNames(table$read(at, 0L)$cells, found$headings[at])
}

take_columns <- function(columns, names) {
  columns[intersect(names, names(columns))]
}

# The roles that the user and the layout give. Where contrasts stand side by
# side, as pvalue and pvalue.1 do, no heading says which belong together.
gene_roles <- function(table, kind, options, given) {
  if (identical(table$width, 1L)) {
    found <- below_row(table, as.integer(table$header), table$header)
    ids <- !has_fractions(found$cells[[1L]])
    return(c(found, list(at = c(gene = 1L)[ids])))
  }
  found <- find_roles(table, kind, options$columns, options$header)
  names <- found$headings
  stems <- without_suffix(names)
  tests <- is_headed(stems, unlist(usual_tests("p")$headings[1:3]))
  twins <- tests & stems %in% stems[duplicated(stems)]
  # A heading of the user's own may belong to another contrast too.
  passed <- "p" %in% names(given) && !is.null(found$layout) && any(
    is_headed(names[-found$at], found$layout$headings$p)
  )
  if (any(twins) || passed) {
    found$at <- found$at[!names(found$at) %in% setdiff(
      number_roles, names(given)
    )]
  }
  signs <- c("id", "snps", "wald", "wald.adjusted")
  found$at <- found$at[!names(found$at) %in% signs]
  found
}

free_columns <- function(found) {
  setdiff(seq_along(found$cells), found$at)
}

ask_for_genes <- function(found, table, kind, roles, advice) {
  kind$needed <- union("gene", roles)
  found$at <- found$at %||% integer()
  kind$advice <- advice
  found$at <- found$at[intersect(names(found$at), kind$needed)]
  free <- free_columns(found)
  numbers <- free[vapply(found$cells[free], has_fractions, NA)]
  found$candidates <- c(
    list(gene = setdiff(free, numbers)),
    lapply(usual_tests("p")$headings, function(patterns) {
      headed <- is_headed(without_suffix(found$headings), patterns)
      c(which(headed), numbers)
    }),
    list(ratio = which(is_headed(found$headings, fold_headings)))
  )
  ask_for_columns(found, table, kind)
}

# The columns of ids, as the roles gene, gene.1, ... Numbers of rows would pass
# for Entrez ids, so numbers count only under a heading that says gene.
id_roles <- function(found, table, kind) {
  if ("gene" %in% names(found$at)) {
    return(found)
  }
  free <- free_columns(found)
  free <- free[!vapply(found$cells[free], has_fractions, NA)]
  headings <- found$headings[free]
  labels <- are_row_names(found)[free]
  named <- !labels & is_headed(headings, c(id_heading, "row", "names"))
  small <- vapply(found$cells[free], function(x) {
    all(is_whole(x) & nchar(x) < 7L, na.rm = TRUE)
  }, NA)
  vague <- small & (labels | is_headed(headings, "id|row|names?|identifier"))
  # limma moves row names that repeat to a column of this name.
  vague[headings == "ID" & "adj.P.Val" %in% found$headings] <- FALSE
  ids <- c(free[named & !vague], free[labels & !vague])
  if (!length(ids)) {
    distinct <- vapply(found$cells[free], function(x) {
      length(unique(x)) > min(length(x) / 2, 100)
    }, NA)
    numbered <- isTRUE(table$numbered) & headings == "row.names"
    ids <- free[(vague | distinct & (free == 1L | !small)) & !numbered]
    ids <- ids[length(ids) == 1L && (ids == 1L || ids %in% free[vague])]
  }
  if (!length(ids)) {
    roles <- intersect(number_roles, names(found$at))
    ask_for_genes(found, table, kind, roles, "Row names that are numbers may be
      those of the rows. If they are ids, give {.code gene = \"row.names\"}.")
  }
  replace(found, "at", list(c(numbered_roles(ids, "gene"), found$at)))
}

are_row_names <- function(found) {
  first <- found$header & seq_along(found$headings) == 1L
  first & grepl(row_names_heading, found$headings) |
    found$headings == "row.names"
}

numbered_roles <- function(at, role) {
  setNames(at, make.unique(rep(role, length(at))))
}

# One column of numbers beside the ids is a statistic.
number_roles_of <- function(found, table, kind, given) {
  others <- setdiff(free_columns(found), which(are_row_names(found)))
  free <- others[vapply(found$cells[others], are_numbers, NA)]
  unused <- if (!any(number_roles %in% given)) free
  check_fold_changes(found, table, kind, unused)
  if (any(c(number_roles, "p.up") %in% names(found$at))) {
    return(found)
  }
  # A column such as `significant` may say that not all rows are hits.
  unclear <- length(others) && !length(free) && !"gene" %in% given
  if (length(free) > 1L || unclear) {
    ask_for_genes(found, table, kind, c("p", "effect"), "Name the columns of
      one contrast, among {.field {number_roles}}. If every row is a hit, give
      the column of ids alone.")
  }
  logged <- is_headed(found$headings[free], ".*log2?(fc|fold).*")
  found$at[c("statistic", "effect")[1L + logged]] <- free
  found
}

# A fold change whose heading does not say that it is a logarithm must not be
# taken for one, or be left `unused`.
check_fold_changes <- function(found, table, kind, unused) {
  roles <- names(found$at)
  at <- if ("effect" %in% roles) found$at[["effect"]] else unused
  ratios <- is_headed(found$headings[at], fold_headings) &
    !vapply(found$cells[at], function(x) any(grepl("^-", x)), NA)
  if (any(ratios)) {
    ask_for_genes(
      found, table, kind, c(intersect(roles, c("p", "adjusted")), "ratio"),
      "Fold changes are a {.field ratio} if those below 1 are down, and an
       {.field effect} if they are logarithms."
    )
  }
}

contrast_roles <- function(found, kind, by) {
  if (!is.null(by)) {
    found$at <- found$at[names(found$at) != "contrast"]
  }
  if (!is.null(by) && !isFALSE(by)) {
    if (!(is.character(by) || is.numeric(by)) || !length(by)) {
      fail_argument(by, "the names or positions of columns, or FALSE", "by")
    }
    at <- numbered_roles(given_roles(found, kind, as.list(by)), "contrast")
    found$at <- c(found$at[!found$at %in% at], at)
  }
  found
}

# Stacked contrasts must not be taken for a gene's probes. The columns that no
# role has taken show whether they are.
find_contrasts <- function(rows, table, found) {
  free <- free_columns(found)
  free <- free[!vapply(found$cells[free], has_fractions, NA)]
  headings <- found$headings[free]
  named <- is_headed(headings, contrast_headings)
  gene <- do.call(paste, unname(rows[names(rows) %in% c("gene", "contrast")]))
  if (!any(named) && !anyDuplicated(gene[!is.na(rows$gene)])) {
    return(rows)
  }
  read <- table$read(
    c(found$at[[1L]], free), found$after, length(found$headings)
  )
  cells <- take_rows(read$cells[-1L], match(rows$lines, read$lines))
  shares <- vapply(cells, splits_genes, "", gene, !is.na(rows$gene))
  named <- named | is_headed(headings, group_headings) & shares != "no"
  if (!any(named) && any(shares == "all")) {
    table$call$by <- headings[shares == "all"][1L]
    fail(table$error, c(
      "{table$name} has several rows for a gene, which may be contrasts or
       probes.",
      i = "Name the column that tells contrasts apart, as in
           {.code {call_with(table)}}.",
      i = "For probes, give {.code by = FALSE}."
    ))
  }
  roles <- sprintf("contrast_%d", seq_len(sum(named)))
  rows[roles] <- cells[named]
  used <- data.frame(role = sub("_.*", "", roles), column = headings[named])
  rows$report[["columns used"]] <- rbind(rows$report[["columns used"]], used)
  rows$report[["columns not used"]] <-
    setdiff(rows$report[["columns not used"]], used$column)
  rows
}

# Whether `group` parts the rows of "no" gene, of "some", or is like a column of
# contrasts in "all": each group has a gene in common with another, and has
# either every gene or none twice.
splits_genes <- function(group, gene, known) {
  group <- match(group[known], group[known])
  gene <- match(gene[known], gene[known])
  first <- !duplicated(pair_key(gene, group, length(gene)))
  shared <- tabulate(gene[first], length(gene))[gene] > 1L
  groups <- length(unique(group))
  like <- 2L * groups <= length(group) && all(group %in% group[shared]) &&
    (all(first) && sum(shared) > 2L * groups ||
       sum(first) == groups * length(unique(gene)))
  if (!any(shared)) "no" else if (like) "all" else "some"
}
