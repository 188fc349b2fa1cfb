#' @include utils-numbers.R
NULL

# The two fixed tables of GO annotations: the GO Consortium's GAF, and NCBI's
# gene2go. Each has its `width`, the positions of the columns that we `use`,
# and a test of whether cells are one of its rows.
go_formats <- list(
  gaf = list(
    name = "GAF", width = 17L,
    use = c(
      object = 2L, symbol = 3L, qualifier = 4L, term = 5L, evidence = 7L,
      aspect = 9L, synonym = 11L, taxon = 13L
    ),
    fits = function(x) {
      toupper(x$aspect) %in% c("P", "F", "C") & !is.na(x$term) &
        !is.na(x$evidence) & (is.na(x$taxon) | grepl("[0-9]", x$taxon))
    }
  ),
  gene2go = list(
    name = "gene2go", width = 8L,
    use = c(
      taxon = 1L, object = 2L, term = 3L, evidence = 4L, qualifier = 5L,
      aspect = 8L
    ),
    fits = function(x) {
      is_whole(x$taxon) &
        tolower(x$aspect) %in% c("process", "function", "component")
    }
  )
)

# The format with its `layout` in this file, or NULL if no line is one of its
# rows. R may have put row names before the columns.
find_go_format <- function(lines, format) {
  used <- utils::head(content_lines(lines), 50L)
  for (sep in c("\t", ",", ";")) {
    cells <- split_provider_cells(lines[used], sep)
    for (shift in 0:1) {
      columns <- lapply(format$use + shift, nth_cell, x = cells)
      if (any(format$fits(columns))) {
        first <- which.max(format$fits(columns) | grepl("GO:\\d", lines[used]))
        format$use <- format$use + shift
        format$layout <- table_layout(
          sep, format$width + shift, used[first] - 1L, provider_quote(sep),
          remark_line,
          na = c("", "NA"[startsWith(lines[used[first]], "\"")])
        )
        format$titles <- lines[used[seq_len(first - 1L)]]
        return(format)
      }
    }
  }
  NULL
}

read_go_annotations <- function(source, format, id, taxon) {
  table <- read_taxon_rows(source, format, taxon)
  cells <- table$cells
  aspects <- c(P = "BP", F = "MF", C = "CC")
  rows <- list(
    protein = cells$object, term = cells$term, evidence = cells$evidence,
    qualifier = cells$qualifier, source = format$name,
    namespace = unname(aspects[toupper(substr(cells$aspect, 1L, 1L))]),
    report = list(
      "title lines skipped" = format$titles,
      "other taxa left out" = table$others
    )
  )
  if (format$name == "GAF") name_gaf_proteins(rows, cells, id) else rows
}

# The `cells` of the chosen taxa, and the `others` that the file has. Only one
# taxon is held when none is chosen, as a second one is an error.
read_taxon_rows <- function(source, format, taxon) {
  seen <- character()
  as_columns <- function(x) setNames(lapply(x, unquote), names(format$use))
  keep <- function(cells) {
    cells <- as_columns(cells)
    fits <- format$fits(cells)
    # In "taxon:1|taxon:2", the second is the protein's host.
    taxa <- capture(cells$taxon, "(\\d+)")
    seen <<- union(seen, taxa[fits & !is.na(taxa)])
    broken <- !fits & has_content(cells)
    broken | fits & taxa %in% (taxon %||% c(seen[1L], NA))
  }
  table <- read_table(source, format$layout, unname(format$use), keep)
  cells <- as_columns(table$cells)
  broken <- line_numbers(table$cells)[!format$fits(cells)]
  if (length(broken)) {
    fail_line(broken[1L], source, paste("a whole row of", format$name))
  }
  check_taxa(seen, taxon, source)
  list(cells = cells, others = setdiff(seen, taxon %||% seen))
}

check_taxa <- function(seen, taxon, source) {
  if (if (is.null(taxon)) length(seen) > 1L else !any(taxon %in% seen)) {
    fail("file", c(
      "{.file {source$name}} has annotations of
      {count_of(length(seen), 'taxon', 'taxa')}: {preview(seen, 20L)}.",
      i = "Choose among them with {.arg organism}, as in
      {.code organism = {c(seen, 9606)[1L]}}."
    ))
  }
}

name_gaf_proteins <- function(rows, cells, id) {
  first <- !duplicated(cells$object)
  object <- cells$object[first]
  symbol <- cells$symbol[first]
  ids <- list(
    object = object, symbol = symbol,
    synonym = main_synonyms(cells$synonym[first], symbol)
  )
  chosen <- ids[[id]]
  rows$protein <- chosen[match(cells$object, object)]
  rows$report[["ids given the terms of several objects"]] <-
    unique(chosen[duplicated(chosen, incomparables = NA)])
  others <- setdiff(names(ids), id)
  examples <- vapply(ids[others], function(x) x[ceiling(length(x) / 2)], "")
  rows$hint <- sprintf(
    "For the file's other ids, use %s.",
    paste0(
      "readAnnotations(file, ontology, id = \"", others, "\") (such as ",
      examples, ")",
      collapse = " or "
    )
  )
  rows
}

# One name for each object: its yeast ORF name, or else its first synonym. The
# symbol stands in for a synonym that is missing or could mean another gene.
main_synonyms <- function(synonyms, symbol) {
  orf <- "^(?:.*?\\|)??(Y[A-P][LR]\\d{3}[CW](?:-[A-Z])?|Q0\\d{3})(?:\\|.*)?$"
  systematic <- grepl(orf, synonyms, perl = TRUE)
  name <- sub("\\s*\\|.*", "", sub(orf, "\\1", synonyms, perl = TRUE))
  distinct <- name[!duplicated(paste(name, symbol))]
  unclear <- name %in% c(NA, "", symbol, distinct[duplicated(distinct)])
  ifelse(unclear & !systematic, symbol, name)
}
