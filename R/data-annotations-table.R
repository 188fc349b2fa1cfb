# From a table, in R or in a file, to the rows of build_annotations().

gaf_ids <- c("object", "symbol", "synonym")

table_annotations <- function(table, columns, id, organism, header = NA,
                              format = "auto") {
  id <- check_choice(id, gaf_ids)
  organism <- as_taxa(organism)
  found <- annotation_roles(table, columns, header, format)
  source <- found$layout$name %||% "table"
  gaf <- all(c("symbol", "synonym") %in% names(found$at))
  check_choices(table, c(
    id = id != "object" && !gaf,
    organism = !is.null(organism) && !"taxon" %in% names(found$at)
  ))
  rows <- take_taxon(table, found, organism)
  if (gaf) {
    rows <- name_gaf_proteins(rows, id, table)
  }
  # UniProt lists a gene's other names after its symbol.
  symbols <- row_symbols(rows$protein, rows[["symbol"]])
  rows$symbols <- if (gaf) symbols else sub(" .*", "", symbols)
  terms <- unname(rows[startsWith(names(rows), "term")])
  if (length(terms) > 1L) {
    rows$term <- do.call(paste, terms)
    rows$term[!matches(rows$term, go_id)] <- NA
  }
  if (is_funcat_column(rows$term)) {
    source <- "FunCat"
  }
  rows <- listed_proteins(rows, table, found)
  rows$namespace <- aspect_of(rows$namespace)
  rows <- replace_terms(rows, listed_terms(rows$term))
  choices <- list(id = if (gaf) id, organism = organism)
  c(rows, list(source = source, choices = Filter(length, choices)))
}

check_choices <- function(table, unused) {
  if (any(unused)) {
    fail("argument", c(
      "{table$name} has no choice of {.arg {names(which(unused))}}.",
      i = "Leave that out, or name the right {.arg format} or {.arg columns}."
    ))
  }
}

annotation_roles <- function(table, columns, header, format) {
  kind <- annotation_kind
  fixed <- c("gaf", "gene2go")
  if (format != "auto") {
    kind$layouts <- kind$layouts[
      names(kind$layouts) == (if (format %in% fixed) format else "")
    ]
  }
  if (isTRUE(table$header) && any(grepl("GO[.:]\\d{7}", table$top[[1L]]))) {
    fail("input", c(
      "The table has GO ids among its column names.",
      i = "Give a row for each protein and term. If the first row became the
           names, read the file again with {.code header = FALSE}."
    ))
  }
  found <- find_roles(table, kind, columns, header)
  if (identical(found$layout$name, "GPAD")) {
    fail(table$error, c(
      "{table$name} is GPAD, whose ECO ids {.arg drop.evidence} cannot filter.",
      i = "Use the GAF file of the same annotations."
    ))
  }
  if (format %in% fixed && is.null(found$layout)) {
    fail_row(table, found$after + 1L, paste("a whole row of", format))
  }
  if ("term" %in% names(check_columns(columns, kind))) {
    found$at <- found$at[!grepl("^term[0-9]", names(found$at))]
  } else if (isTRUE(found$layout$open) &&
               !all(go_columns(found$cells) == found$at[["term"]])) {
    found$at[["term"]] <- NA
  }
  check_roles(add_filters(found, ask = is.null(columns)), table, kind)
}

add_filters <- function(found, ask) {
  if (is.null(found$layout$positions)) {
    found <- add_roles(found, filter_columns)
  }
  if (ask && (found$layout$name %||% "table") == "table") {
    # Codes among other words may or may not be meant to filter the rows.
    sure <- length(found$at)
    found <- add_roles(found, function(cells) filter_columns(cells, any))
    found$at[-seq_len(sure)] <- NA
  }
  found
}

# Only one taxon is held when none is chosen, as a second one is an error.
take_taxon <- function(table, found, organism) {
  whole <- found$layout$whole %||% function(cells) TRUE
  seen <- character()
  rows <- take_roles(table, found, function(cells) {
    fits <- whole(cells)
    filled <- Reduce(`|`, lapply(cells, Negate(is.na)))
    if (is.null(cells$taxon)) {
      return(filled)
    }
    # In "taxon:1|taxon:2", the second is the protein's host.
    taxa <- capture(cells$taxon, "(\\d+)")
    seen <<- union(seen, taxa[fits & !is.na(taxa)])
    filled & (!fits | taxa %in% (organism %||% c(seen[1L], NA)))
  })
  skipped <- table$lines %in% seq_len(found$after) & !table$remark
  lost <- grepl("GO:\\d{7}", table$top[skipped]) & !found$header
  broken <- c(table$lines[skipped][lost], rows$lines[!whole(rows)])
  if (length(broken)) {
    fail_row(table, broken[1L], "a whole row of its format")
  }
  if (if (is.null(organism)) length(seen) > 1L else !any(organism %in% seen)) {
    fail(table$error, c(
      "{table$name} has annotations of
      {count_of(length(seen), 'taxon', 'taxa')}: {preview(seen, 20L)}.",
      i = "Choose among them with {.arg organism}, as in
      {.code organism = {c(seen, 9606)[1L]}}."
    ))
  }
  rows$report[["other taxa left out"]] <- setdiff(seen, organism %||% seen)
  rows
}

fail_row <- function(table, line, expected) {
  fail(table$error, c(
    "{table$name}: Line {line} is not {expected}.",
    i = "The file may be cut short, or changed by a spreadsheet. Mend that line,
    or download the file again."
  ))
}

is_funcat_column <- function(x) {
  x <- setdiff(x, NA)
  all(matches(x, sprintf("^(%s[; ]*)+$", funcat_id))) &&
    any(matches(x, "; *\\d")) && any(matches(x, "[.]"))
}

# A list of the terms in each cell; NA for a cell that has none.
listed_terms <- function(x) {
  per_value(x, function(x) {
    terms <- as.list(x)
    go <- matches(x, go_id)
    id <- "(?:[a-z][\\w.:]*\\d|\\d[\\d.]*+(?!,))"
    ids <- !go & matches(x, sprintf("^(%1$s *[,;|] *)++(%1$s)?$", id))
    bars <- !go & !ids & matches(x, "^[^|]+[|]")
    terms[ids] <- strsplit(x[ids], "[ ,;|]+")
    terms[bars] <- strsplit(x[bars], " *[|]+ *")
    several <- go & nchar(x) != 10L
    terms[several] <- regmatches(
      x[several], gregexpr(go_id, x[several], perl = TRUE)
    )
    # Blast2GO lists enzyme codes among its GO ids.
    replace(terms, x %in% c("-", "") | (any(go) & !go & matches(x, "^EC:")), NA)
  })
}

# A term's row may list its proteins. ARG5,6 and PIP1;2 are single genes.
listed_proteins <- function(rows, table, found) {
  rows$protein <- dash_as_na(rows$protein)
  if (length(go_columns(rows["protein"]))) {
    fail(table$error, c(
      "{table$name} has GO ids among its proteins: {preview(rows$protein)}.",
      i = "Give other {.arg columns}, or for a file another {.arg sep}."
    ))
  }
  # BCR/ABL1 and NF-kB p65 are too, unless the heading promises a list, as does
  # clusterProfiler's geneID.
  heading <- found$headings[found$at[["protein"]]]
  lists <- found$at[["term"]] < found$at[["protein"]] &
    !anyDuplicated(rows$term) &
    (heading == "geneID" | is_headed(heading, ".*(gene|protein|member|id)s"))
  gaps <- c(" *[,;] *(?=\\w\\w|[A-Za-z])", if (lists) c("/", "[|]", " +"))
  ids <- unique(rows$protein)
  # Words with spaces between them are a name, whatever commas it has.
  ids <- ids[!matches(ids, "^(sp|tr|gi)[|][^,;]*$") &
               (lists | !matches(ids, "[^ ,;] +[^ ,;]"))]
  gap <- if (is.null(found$layout$positions)) {
    Find(function(gap) any(matches(ids, gap)), gaps)
  }
  if (!is.null(gap)) {
    rows$report[["lists of proteins split"]] <- ids[matches(ids, gap)]
    proteins <- as.list(rows$protein)
    listed <- rows$protein %in% ids
    proteins[listed] <- strsplit(rows$protein[listed], gap, perl = TRUE)
    roles <- intersect(annotation_kind$roles, names(rows))
    rows[roles] <- take_rows(rows[roles], owners(lengths(proteins)))
    rows$protein <- unlist(proteins)
  }
  rows
}

name_gaf_proteins <- function(rows, id, table) {
  first <- !duplicated(rows$protein)
  ids <- list(object = rows$protein[first], symbol = rows$symbol[first])
  ids$synonym <- main_synonyms(rows$synonym[first], ids$symbol)
  chosen <- ids[[id]]
  rows$protein <- chosen[match(rows$protein, ids$object)]
  rows$report[["ids given the terms of several objects"]] <-
    unique(repeated_ids(chosen))
  # The report names the column that the ids came from.
  used <- rows$report[["columns used"]]
  used$column[used$role == "protein"] <-
    used$column[used$role == sub("object", "protein", id)]
  rows$report[["columns used"]] <- used
  others <- setdiff(gaf_ids, id)
  examples <- vapply(ids[others], function(x) x[ceiling(length(x) / 2)], "")
  # The object keeps this, so it names no file.
  rows$hint <- sprintf(
    "For the table's other ids, call %s() again with %s.",
    as.character(table$call[[1L]]),
    paste0("id = \"", others, "\" (such as ", examples, ")", collapse = " or ")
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
