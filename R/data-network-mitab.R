# PSI-MITAB 2.5 to 2.8, whose 15, 36, 42 or 46 columns extend each other. A
# cell lists entries such as database:value(remark), separated by "|".

mitab_format <- function() {
  list(
    ids = c(primary = "ids?interactor%s"),
    headings = c(
      end_patterns(
        alt = "altids?interactor%s", alias = "alias(es)?interactor%s",
        taxon = "taxidinteractor%s", molecule = "types?interactor%s"
      ),
      method = "interactiondetectionmethods?", type = "interactiontypes?",
      database = "sourcedatabases?", score = "confidencevalues?",
      expansion = "expansionmethods?", negative = "negative"
    ),
    positions = mitab_positions,
    fits = function(row) {
      length(row) >= 12L && all(grepl("^-$|:", row[1:2])) &&
        !any(grepl("MI:[0-9]{4}", row[1:2])) &&
        any(grepl("^taxid:", row[10:11]), grepl("MI:\\d{4}", row[c(7L, 12L)]))
    },
    signs = "taxon.a", weighted = FALSE, filled = TRUE,
    convert = mitab_interactions
  )
}

mitab_positions <- c(
  primary.a = 1L, primary.b = 2L, alt.a = 3L, alt.b = 4L, alias.a = 5L,
  alias.b = 6L, method = 7L, taxon.a = 10L, taxon.b = 11L, type = 12L,
  database = 13L, score = 15L, expansion = 16L, molecule.a = 21L,
  molecule.b = 22L, negative = 36L
)

# Saved as column names, a first interaction has lost its punctuation.
check_mitab <- function(table, found) {
  cells <- unlist(utils::head(table$top, 20L))
  moved <- is.null(found) && any(grepl("^taxid:", cells)) &&
    any(grepl("MI:[0-9]{4}", cells))
  named <- unlist(table$top[table$lines == 0L])
  if (moved || any(grepl("^taxid[.]+[0-9]", cells), grepl("^taxid:", named))) {
    fail(table$error, c(
      "{table$name} seems to be PSI-MITAB, but its columns are out of place, or
       its first interaction has become their names.",
      i = "Read it as it was downloaded, or give {.code format = \"edges\"}."
    ))
  }
}

mitab_interactions <- function(cells, options) {
  id <- options$id
  if (!is.null(id)) {
    check_choice(id, names(mitab_ids))
  }
  cells[c("id.a", "id.b")] <- cells[c("from", "to")]
  absent <- setdiff(names(mitab_positions), names(cells))
  cells[absent] <- list(rep(NA_character_, length(cells$lines)))
  both <- function(x) c(cells[[paste0(x, ".a")]], cells[[paste0(x, ".b")]])
  protein <- is_mitab_protein(both("id"), both("molecule"))
  id <- id %||% usual_mitab_id(both("id")[protein])
  find <- function(id) {
    find_mitab_ids(id, both("id"), both("alt"), both("alias"))
  }
  ids <- whole_proteins(find(id))
  symbols <- if (id != "symbol") find("symbol")
  taxa <- replace(capture(both("taxon"), "taxid:(-?\\d+)"), !protein, NA)
  a <- seq_along(cells$lines)
  b <- a + length(a)
  kinds <- mitab_evidence(cells)
  list(
    from = ids$ids[a], to = ids$ids[b], taxon.a = taxa[a], taxon.b = taxa[b],
    symbol.a = symbols[a], symbol.b = symbols[b],
    lines = cells$lines, report = c(cells$report, ids$report),
    score = mitab_scores(cells$score), evidence = kinds,
    unfit = list(
      "negative results" = matches(cells$negative, "^(true|yes)$"),
      "genetic and other non-physical rows" = !kinds$physical,
      "rows with a partner that is no protein" = !protein[a] | !protein[b]
    )
  )
}

# Where each kind of id may be written, best first.
mitab_ids <- list(
  uniprot = "uniprot(?:kb|/swiss-prot)?:(?-i)([A-Z]\\d[A-Z0-9]{3}\\d[\\w-]*)",
  entrez = "(?:entrez ?gene/locuslink|entrez ?gene|geneid):(\\d+)(?=$|[|(])",
  symbol = c(
    "[^:|]+:([^|]+)\\(gene name\\)",
    "(?:entrez gene/locuslink|hgnc):(?!\\d+(?:$|\\|))([^|(:]+)(?=$|\\|)",
    "uniprotkb:(?![A-Z]\\d[A-Z0-9]{3}\\d)([^|(_]+)(?=$|\\|)"
  ),
  primary = "[^:|]+:([^|(]+)"
)

find_mitab_ids <- function(id, ...) {
  ids <- rep(NA_character_, length(..1))
  for (pattern in mitab_ids[[id]]) {
    for (column in list(...)) {
      open <- which(is.na(ids))
      ids[open] <- per_value(column[open], function(x) {
        capture(gsub("[\"\\\\]", "", x), paste0("(?i)(?:^|\\|)", pattern))
      })
    }
  }
  ids
}

usual_mitab_id <- function(primary) {
  share <- function(id) mean(!is.na(find_mitab_ids(id, primary)))
  Find(function(id) isTRUE(share(id) >= 0.5), c("uniprot", "entrez")) %||%
    "primary"
}

# Before version 2.6, only the id's database tells what a molecule is.
is_mitab_protein <- function(id, molecule) {
  other <- paste0(
    "^(chebi|chembl|pubchem|drugbank|rnacentral|mirbase|ddbj|complex)|",
    "^refseq:[NX][MR]_|^ensembl:ENS[A-Z]*T\\d"
  )
  typed <- has_term(molecule, "\\d{4}") & !has_term(molecule, 329)
  !is.na(id) & ifelse(typed, has_term(molecule, 326:327), !matches(id, other))
}

# Authors' own scores have no common scale, so only the MIscore is used.
mitab_scores <- function(x) {
  as.numeric(capture(x, "(?i)miscore:\"*(\\d+(?:\\.\\d+)?)"))
}
