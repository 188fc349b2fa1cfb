# The downloads of interaction databases.

# - ids: for each kind of id, patterns for its two headings. The first kind that
#   a table has is its default. One of them and all the `signs` show the format.
# - headings: patterns for the other roles.
# - convert(rows, options): the rows as sift_interactions() takes them.
# - takes: the arguments that the format can honour.
# - weighted: whether the score is the weight. NULL leaves it to the headings.
# - filled: TRUE if the last column is never empty.
databases <- function() {
  sifted <- c("id", "organism", "evidence")
  plain <- c("columns", "weight", "min.score")
  list(
    biogrid = list(
      ids = c(
        entrez = "entrezgeneinteractor%s",
        symbol = "officialsymbol(interactor|for)?%s",
        systematic = "(systematicname)?interactor%s",
        uniprot = "swissprotaccessionsinteractor%s",
        biogrid = "biogrididinteractor%s"
      ),
      headings = c(
        system = list(c("experimentalsystem", "experimentalsystemtype")),
        type = "experimentalsystemtype",
        end_patterns(taxon = "organism(id)?(interactor)?%s(id)?")
      ),
      positions = c(
        entrez.a = 2L, entrez.b = 3L, biogrid.a = 4L, biogrid.b = 5L,
        systematic.a = 6L, systematic.b = 7L, symbol.a = 8L, symbol.b = 9L,
        system = 12L, type = 13L, taxon.a = 16L, taxon.b = 17L
      ),
      fits = function(row) {
        length(row) >= 24L && row[13L] %in% c("physical", "genetic")
      },
      signs = "system", takes = sifted, weighted = FALSE, filled = TRUE,
      convert = biogrid_interactions
    ),
    mitab = c(mitab_format(), list(takes = c(sifted, "min.score"))),
    bioplex = list(
      ids = c(uniprot = "uniprot%s", entrez = "gene%s", symbol = "symbol%s"),
      headings = c(score = "pint(eraction)?"), signs = "score",
      takes = c("id", plain), weighted = FALSE, filled = TRUE,
      convert = function(rows, options) plain_ids(rows, unknown = "UNKNOWN")
    ),
    hint = list(
      ids = c(
        uniprot = "uniprot%s", primary = "id%s", systematic = "orf%s",
        symbol = "gene%s"
      ),
      headings = c(papers = "(pmid|pubmed).*", taxon = "taxid"),
      signs = c("symbol.a", "symbol.b"), takes = c(sifted, plain),
      convert = hint_interactions
    ),
    string = list(
      ids = c(
        symbol = "node%s", string = "protein%s|node%s(string|external)id"
      ),
      ends = 1:2, headings = c(score = "combinedscore"), signs = "score",
      takes = c("id", "organism", plain), weighted = TRUE, filled = TRUE,
      convert = string_interactions
    ),
    pathwaycommons = list(
      ids = c(primary = "participant%s"),
      headings = c(relation = "interactiontype"), signs = "relation",
      takes = plain, convert = extended_sif_interactions
    )
  )
}

# Patterns for the headings of both interactors: name.a and name.b.
end_patterns <- function(..., ends = NULL) {
  patterns <- c(...)
  roles <- outer(names(patterns), c("a", "b"), paste, sep = ".")
  ends <- rep(ends %||% c("a", "b"), each = length(patterns))
  setNames(Map(gsub, "%s", ends, patterns), roles)
}

# A layout for each kind of id that can show the format.
database_layouts <- function(name, format) {
  ids <- end_patterns(format$ids, ends = format$ends)
  format$headings <- c(ids, format$headings)
  kinds <- setdiff(names(format$ids), sub("[.].$", "", format$signs))
  lapply(kinds, function(id) {
    needs <- c(format$signs, paste0(id, c(".a", ".b")))
    format$fits <- if (id == kinds[1L]) format$fits
    do.call(declare_layout, c(list(name, needs = needs), format))
  })
}

layouts_of <- function(formats) {
  do.call(c, unname(Map(database_layouts, names(formats), formats)))
}

# As find_roles(), or NULL if the table is no database's.
database_roles <- function(table, kind, options, header) {
  formats <- databases()
  if (options$format != "auto") {
    formats <- formats[names(formats) == options$format]
  }
  found <- declared_layout(table, list(layouts = layouts_of(formats)), header)
  if ("mitab" %in% names(formats)) {
    check_mitab(table, found)
  }
  if (is.null(found) && length(formats) == 1L) {
    fail(table$error, c(
      "{table$name} lacks the columns of the format {.val {options$format}}.",
      i = "Use the file as it was downloaded, or leave {.arg format} out."
    ))
  }
  if (isTRUE(found$unaligned)) {
    fail_unaligned(table)
  }
  if (!is.null(found)) {
    check_options(options, found$layout$name, found$layout$takes)
    found$at <- choose_ids(found$at, found$layout, options$id)
    ends <- found$at[c("from", "to")]
    found <- assign_roles(found, kind, check_columns(options$columns, kind))
    # The symbols need not be those of the columns that the user chose.
    if (any(found$at[names(ends)] != ends)) {
      found$at <- found$at[!names(found$at) %in% symbol_roles]
    }
    found
  }
}

symbol_roles <- c("symbol.a", "symbol.b")

# The roles `at`, with one kind of id as the ends. Of the other kinds, only the
# symbols stay.
choose_ids <- function(at, layout, id) {
  ends <- lapply(setNames(nm = names(layout$ids)), paste0, c(".a", ".b"))
  offered <- names(Filter(function(roles) all(roles %in% names(at)), ends))
  id <- if (layout$name != "mitab") id
  chosen <- ends[[check_choice(id %||% offered[1L], offered, "id")]]
  names(at)[match(chosen, names(at))] <- c("from", "to")
  # STRING's own ids start with their organism.
  names(at) <- sub("^string[.]", "taxon.", names(at))
  at[!names(at) %in% setdiff(unlist(ends), symbol_roles)]
}

# One whole protein for each cell.
plain_ids <- function(rows, unknown = NULL) {
  cells <- unique(c(rows$from, rows$to))
  first <- first_ids(replace(cells, cells %in% unknown, NA))
  whole <- whole_proteins(first$ids)
  rounded <- grep("^[0-9][.,][0-9]+E[+][0-9]+$", whole$ids, value = TRUE)
  if (length(rounded)) {
    fail("file", c(
      "A spreadsheet seems to have rewritten the ids: {preview(rounded)}.",
      i = "Use the file as it was downloaded."
    ))
  }
  rows$from <- whole$ids[match(rows$from, cells)]
  rows$to <- whole$ids[match(rows$to, cells)]
  rows$report <- c(rows$report, first$report, whole$report)
  rows
}

# Experimental systems. Co-localization is physical, but of neither kind.
biogrid_systems <- c(
  binary = paste(
    "two.hybrid|biochemical activity|co.crystal|far western|fret|pca",
    "protein.peptide|reconstituted complex|surface display|thermal shift",
    sep = "|"
  ),
  cocomplex = paste(
    "affinity capture|co.fractionation|co.purification|proximity label",
    "cross.linking",
    sep = "|"
  ),
  genetic = "genetic|synthetic|dosage|phenotypic",
  rna = "\\brna$"
)

biogrid_interactions <- function(rows, options) {
  uses <- lapply(biogrid_systems, matches, x = rows$system)
  genetic <- uses$genetic | matches(rows$type %||% NA, "genetic")
  c(plain_ids(rows), list(
    unfit = list(
      "genetic interactions" = genetic, "interactions with RNA" = uses$rna
    ),
    evidence = if (!all(rows$system %in% c("physical", "genetic", NA))) uses
  ))
}

# Only newer files give each paper's kind of evidence.
hint_interactions <- function(rows, options) {
  taxa <- as.character(rows[["taxon"]])
  kinds <- c(binary = ":binary", cocomplex = ":co.?complex")
  kinds <- lapply(kinds, matches, x = rows$papers)
  if (length(taxa)) {
    rows$taxon.a <- capture(taxa, "(\\d+)")
    rows$taxon.b <- capture(taxa, "(\\d+)\\D*$")
  }
  c(plain_ids(rows), list(evidence = if (any(unlist(kinds))) kinds))
}

# STRING's website gives scores up to 1, and its downloads up to 1000.
string_interactions <- function(rows, options) {
  cut <- options$min.score %||% 0
  thousands <- any(rows$score > 1, na.rm = TRUE)
  if (if (thousands) cut > 0 && cut < 1 else cut > 1) {
    fail("argument", c(
      "The scores run up to {if (thousands) 1000 else 1}, so {.arg min.score}
       would keep {if (thousands) 'all' else 'none'}.",
      i = "Give {.code min.score = {cut * if (thousands) 1000 else 0.001}}."
    ))
  }
  rows$taxon.a <- capture(rows$taxon.a %||% rows$from, "^(\\d+)\\.")
  rows$taxon.b <- capture(rows$taxon.b %||% rows$to, "^(\\d+)\\.")
  rows
}
