# Tables with a row about a module. Each row has the module's id in `module` and
# its proteins in `members`. These are plain text, which every way of sorting,
# joining and saving a table leaves alone.

# Results record this in their metadata.
table_format <- 2L

# The columns that stay with a module when it leaves its table.
origin_columns <- c("label", "method", "resolution", "complexes")

# Sets of ids as text, such as "TP53|MDM2". A bar follows text that read.csv()
# would change or take as missing, such as "007", "NA" or none, and one id that
# looks like a list.
join_ids <- function(ids, sizes) {
  ids <- gsub("%(?=25|7C)", "%25", as_utf8(ids), perl = TRUE)
  ids <- gsub("|", "%7C", ids, fixed = TRUE)
  text <- join_each(character_list(ids, sizes), "|")
  lone <- which(sizes < 2L)
  typed <- !is.na(suppressWarnings(as.double(sub("i$", "", text[lone])))) |
    !is.na(as.logical(text[lone])) | text[lone] %in% c("", "NA", "NaN") |
    grepl("[,; ]", text[lone])
  lone <- lone[typed & !grepl("^[1-9][0-9]{0,8}$", text[lone])]
  replace(text, lone, paste0(text[lone], "|"))
}

# The `ids` of such text, one set after another, and the sets' `sizes`.
split_ids <- function(text) {
  text <- as_ids(text, "members")
  distinct <- unique(text)
  parts <- strsplit(distinct, "|", fixed = TRUE)
  ids <- as.character(unlist(parts))
  filled <- !is.na(ids) & nzchar(ids)
  sizes <- tabulate(owners(lengths(parts))[filled], length(parts))
  ids <- ids[filled]
  if (any(grepl("%", distinct, fixed = TRUE))) {
    ids <- gsub("%25", "%", gsub("%7C", "|", ids, fixed = TRUE), fixed = TRUE)
  }
  set <- match(text, distinct)
  list(ids = ids[items_of(sizes, set)], sizes = sizes[set])
}

members_text <- function(modules) {
  join_ids(members_of(modules), lengths(modules, use.names = FALSE))
}

# merge(), dplyr's joins and cbind() add these endings to columns that clash,
# and data.table's joins that beginning.
without_suffix <- function(names) {
  gsub("^i[.]|([.][xy]|[.]+[0-9]+)+$", "", names)
}

# The columns `members` that are as join_ids() writes them. Other programs, and
# users, list members by commas or spaces, or count them.
member_columns <- function(x) {
  columns <- stored_columns(x)[without_suffix(names(x)) == "members"]
  text <- lapply(columns, function(column) unique(member_cells(column)))
  barred <- vapply(text, function(x) any(grepl("|", x, fixed = TRUE)), NA)
  listed <- vapply(text, function(x) any(grepl("^[^|]*[,; ][^|]*$", x)), NA)
  counted <- isS4(x) & vapply(columns, is.numeric, NA)
  as.character(names(columns)[!listed & !counted & barred == any(barred)])
}

# Whether `x` has rows about modules: it is one of our results, or it has our
# `members`. module_table() refuses one that has lost them.
has_modules <- function(x) {
  if (!is.data.frame(x) && !is(x, "DataFrame")) {
    return(FALSE)
  }
  x <- update_object(x)
  members <- member_columns(x)
  if (is_module_result(x)) {
    TRUE
  } else if (length(members)) {
    lists_modules(x, member_cells(x[[members[1L]]]))
  } else {
    names_no_members(x)
  }
}

is_module_result <- function(x) {
  any(result_unit(x) %in% module_units) ||
    (isS4(x) && "module" %in% names(x) && !is.null(metadata(x)[["format"]]))
}

# Whether each cell of `text` is a whole module, not a member or a count.
lists_modules <- function(x, text) {
  module <- x[["module"]]
  one_each <- !anyDuplicated(module) ||
    identical(match(module, module), match(text, text))
  if (any(grepl("|", text, fixed = TRUE))) {
    return(one_each || ncol(x) > 2L)
  }
  counts <- all(is_whole(text)) & !all(grepl(made_id, module))
  all(!is.null(module), one_each, !counts, !"protein" %in% names(x))
}

# Whether `x` names modules as we do, and no column can be all their proteins.
names_no_members <- function(x) {
  named <- "module" %in% names(x)
  if (any(is_headed(names(x), protein_headings))) {
    # Beside these, enrichment and predictions list only some of the members.
    enriched <- "proteins" %in% names(x) && !"protein" %in% names(x)
    partial <- c("neighbors", if (enriched) c("term", "count", "carriers"))
    return(named && any(partial %in% names(x)))
  }
  if (!named) {
    first <- if (length(x)) x[[1L]]
    return(any(grepl(made_id, utils::head(first, 1L))) && !anyDuplicated(first))
  }
  # Where modules repeat, one more column may be a score as well as a protein.
  other <- x[names(x) != "module"]
  scored <- !is_headed(names(other), "ids?") &
    (names(x)[1L] == "module" | vapply(as.list(other), is.numeric, NA))
  !anyDuplicated(x$module) || (length(other) < 2L && all(scored))
}

member_cells <- function(column) {
  if (is_plain_list(column)) {
    join_ids(list_ids(column, "members"), lengths(column, use.names = FALSE))
  } else {
    as_ids(column, "members")
  }
}

# The table, if it has its members.
module_table <- function(x, arg = deparse(substitute(x))) {
  force(arg)
  x <- update_object(x)
  if (length(member_columns(x))) {
    return(x)
  }
  fail("input", c(
    "The table {.arg {arg}} has no column {.field members} of ids separated by
     {.code |}, so it does not say which proteins are in its modules.",
    i = "Keep that column when you choose columns, or give the modules
         themselves, as in {.code modules[table$module]}.",
    i = "For a table with a row for each member, name its columns
         {.field module} and {.field protein}, or give {.arg columns}."
  ))
}

# Each row's members as text, or NA for a row that names no module.
row_members <- function(x, arg) {
  columns <- lapply(as.list(x)[names(x) %in% member_columns(x)], member_cells)
  text <- Reduce(data.table::fcoalesce, columns)
  named <- !is.na(x[["module"]] %||% rep(NA, nrow(x)))
  differs <- Reduce(`|`, lapply(columns, `!=`, text))
  wrong <- which(differs | (named & is.na(text)))
  if (length(wrong)) {
    fail("input", c(
      "The members in {.arg {arg}} are missing, or differ between the columns
       {.field {names(columns)}}, in these rows: {preview(wrong)}.",
      i = "Join only tables that were made from the same modules."
    ))
  }
  text
}

# The modules of a table's rows. Rows that name none are passed over.
row_modules <- function(x, arg = deparse(substitute(x))) {
  x <- module_table(x, arg)
  text <- row_members(x, arg)
  rows <- which(!is.na(text))
  members <- split_ids(text[rows])
  labels <- x[["module"]][rows]
  modules <- build_modules(
    members$ids, members$sizes, if (length(labels)) as_ids(labels),
    list("rows without a module left out" = which(is.na(text)))
  )
  for (name in intersect(origin_columns, names(x))) {
    mcols(modules)[[name]] <- origin_column(x[[name]][rows], name)
  }
  mcols(modules) <- module_frame(module_columns(modules))
  metadata(modules)$symbols <- symbols_of(x)
  if (is(x, "DataFrame") && is(metadata(x)$modules, "ModuleSet")) {
    source <- keep_positions(metadata(x)$modules)
    if (all(names(modules) %in% names(source))) {
      metadata(modules)$runs <- metadata(source)$runs
    }
  }
  name_modules(modules)
}

# A column of the right type, whichever way the table has come.
origin_column <- function(x, name) {
  switch(name,
    label = ,
    method = as.character(x),
    resolution = suppressWarnings(as.double(as.vector(x))),
    complexes = do.call(character_list, split_ids(member_cells(x)))
  )
}

# The `method` and `resolution` of each module, for a table about them.
module_origins <- function(modules) {
  columns <- module_columns(modules)
  lapply(c(method = "method", resolution = "resolution"), function(name) {
    origin_column(columns[[name]] %||% rep(NA, length(modules)), name)
  })
}
