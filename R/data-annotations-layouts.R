#' @include utils-table-roles.R
NULL

# Which column of a table of annotations is which.

go_id <- "(?i)GO:\\d+"

go_aspects <- c(
  p = "BP", process = "BP", biologicalprocess = "BP", bp = "BP",
  f = "MF", "function" = "MF", molecularfunction = "MF", mf = "MF",
  c = "CC", component = "CC", cellularcomponent = "CC", cc = "CC",
  false = "MF" # What read.delim() makes of a column of F.
)

aspect_of <- function(x) {
  per_value(x, function(x) unname(go_aspects[plain_name(x)]))
}

# Ids of one rank are alternatives, among which only the user can choose.
annotated_headings <- c(
  paste0(
    "(protein|gene|orf|locus|seq(uence)?|entrez(gene)?|ncbigene|ensembl|hgnc|",
    "uniprot(kb|swissprot)?|(ensembl|external)(gene|peptide)|dbobject|",
    "systematic)(s|(stable)?ids?|name|symbol|accession|tag)?|symbol|",
    "id|ncbigeneformerlyentrezgeneid"
  ),
  "genestableidversion", "(ensembl)?transcript(stable)?(id)?"
)
term_headings <- c(
  "go(term)?(s|ids?|accession)?", "terms?(id)?",
  "(kegg)?pathways?(id)?|geneset|gsname|function|annotation|funcat"
)
protein_facts <-
  "entryname|reviewed|(protein|gene)names|organism|sequence|length|mass"
uniprot_aspects <- paste0("geneontology", c(
  "biologicalprocess", "molecularfunction", "cellularcomponent"
))

# `whole` tests the rows of a format in which every row has the same cells.
whole_layout <- function(name, positions, width, whole) {
  declare_layout(name,
    positions = positions, width = width, whole = whole,
    fits = function(row) whole(lapply(positions, function(at) row[at]))
  )
}

annotation_layouts <- list(
  gaf = whole_layout("GAF", c(
    protein = 2L, term = 5L, evidence = 7L, qualifier = 4L, namespace = 9L,
    taxon = 13L, symbol = 3L, synonym = 11L
  ), 17L, function(x) {
    x$namespace %in% c("P", "F", "C", "p", "f", "c", "FALSE") &
      !is.na(x$term) & !is.na(x$evidence) & !matches(x$taxon, "^\\D+$")
  }),
  gene2go = whole_layout("gene2go", c(
    protein = 2L, term = 3L, evidence = 4L, qualifier = 5L, namespace = 8L,
    taxon = 1L
  ), 8L, function(x) {
    matches(x$taxon, "^\\d+$") &
      matches(x$namespace, "^(process|function|component)$")
  }),
  declare_layout("table", list(protein = "protein", term = "term")),
  declare_layout("UniProt", list(
    protein = "entry",
    term = c("geneontologyids", "geneontologygo", uniprot_aspects),
    term2 = uniprot_aspects[2:3], term3 = uniprot_aspects[3L],
    symbol = c("genenamesprimary", "genenames")
  )),
  declare_layout("QuickGO", list(
    protein = "geneproductid", term = "goterm", symbol = "symbol"
  )),
  declare_layout("eggNOG-mapper", list(
    protein = "query(name)?", term = "gos|goterms"
  )),
  declare_layout("Blast2GO", list(protein = "seqname", term = "go(id)?s")),
  declare_layout("BioMart", list(
    protein = annotated_headings, term = "gotermaccession"
  )),
  declare_layout("InterProScan",
    positions = c(protein = 1L, term = 14L), width = 15L,
    fits = function(row) {
      all(is_whole(row[c(3L, 7L, 8L)]), row[10L] %in% c("T", "TRUE"))
    }
  ),
  declare_layout("table", list(
    protein = annotated_headings, term = term_headings
  ), open = TRUE),
  declare_layout("GPAD",
    positions = c(protein = 2L, term = 4L),
    fits = function(row) grepl("^GO:\\d+, .*:.*, ECO:", toString(row[4:6]))
  )
)

# The roles that any table may have besides: by heading, or else by the words
# that fill the column.
filter_headings <- list(
  evidence = c("evidence", "(go(term)?)?evidence(code)?|golinkagetype"),
  qualifier = "(go)?qualifiers?", namespace = "goaspect|godomain|namespace1003",
  taxon = "tax(on)?id|taxon|organismid"
)
filter_words <- c(
  evidence = paste0(
    "^(EXP|[IH](DA|MP|GI|EP)|IPI|HTP|IB[AD]|IKR|IRD|IS[SOAM]|IGC|RCA|[TN]AS|",
    "IC|ND|IEA|NR)$"
  ),
  qualifier = paste0(
    "^((NOT|enables|contributes_to|involved_in|acts_upstream_of\\w*|part_of|",
    "located_in|is_active_in|colocalizes_with)[|,; ]*)+$|^NOT[|]|[|]NOT$"
  )
)

# The columns in which any, or all, of the values match.
columns_matching <- function(cells, pattern, test = any) {
  which(vapply(unname(cells), function(x) {
    x <- setdiff(x, c(NA, "-"))
    length(x) > 0L && test(matches(x, pattern))
  }, NA))
}

go_columns <- function(cells) {
  columns_matching(cells, go_id)
}

filter_columns <- function(cells, test = all) {
  found <- match_headings(names(cells), filter_headings)
  for (role in names(filter_words)) {
    found[role] <- list(
      found[[role]] %||% columns_matching(cells, filter_words[role], test)
    )
  }
  found
}

# Beside GO ids, scores and aspects are no proteins. Nor are descriptions, which
# have spaces or gaps, if they follow a column that has neither.
ids_beside_go <- function(cells, free) {
  free <- Filter(function(j) {
    x <- setdiff(cells[[j]], NA)
    anyNA(aspect_of(x)) && (!are_numbers(x) || all(is_whole(x)))
  }, free)
  prose <- vapply(cells[free], function(x) any(is.na(x), grepl(" ", x)), NA)
  if (isFALSE(prose[1L]) && all(prose[-1L])) free[1L] else free
}

# The columns that may be the proteins, and those that may be the terms.
annotation_candidates <- function(cells) {
  named <- match_headings(
    names(cells), list(protein = annotated_headings, term = term_headings)
  )
  go <- go_columns(cells)
  term <- if (length(go)) go else named$term
  free <- setdiff(seq_along(cells), c(term, named$protein))
  if (length(cells) > 2L) {
    free <- setdiff(free, unlist(filter_columns(cells)))
    if (length(go)) {
      free <- ids_beside_go(cells, free)
    } else if (identical(free, 1:3) && are_numbers(cells[[3L]]) &&
                 !all(is.na(cells[[2L]]))) {
      free <- 1:2
    }
  }
  if (!length(c(term, named$protein)) && length(free) == 2L) {
    return(list(protein = free[1L], term = free[2L]))
  }
  found <- list(protein = setdiff(named$protein, go), term = term)
  replace(found, !lengths(found), list(free))
}

# Above GO ids, a row is a header if it has a word in their place.
go_header <- function(row, cells) {
  go <- go_columns(cells)
  if (any(matches(row, go_id))) {
    FALSE
  } else if (length(go)) {
    any(matches(row[go], "[a-z]"))
  }
}

annotation_kind <- list(
  roles = c("protein", "term", "evidence", "qualifier", "namespace", "taxon"),
  needed = c("protein", "term"), synonyms = c(gene = "protein"),
  layouts = annotation_layouts, candidates = annotation_candidates,
  is_header = go_header,
  advice = "If it has no terms, download it again with a column of GO ids.",
  by_position = function(cells) {
    # WEGO's lists give each of a protein's GO ids a cell.
    rest <- seq_along(cells)[-1L]
    if (all(is_unnamed(names(cells))) && identical(go_columns(cells), rest)) {
      roles <- c("protein", "term", sprintf("term%d", rest[-1L]))
      return(setNames(seq_along(cells), roles))
    }
    at <- Filter(function(at) length(at) == 1L, annotation_candidates(cells))
    # Facts about proteins are no terms, nor are numbers that never repeat.
    heading <- names(cells)[at$term]
    terms <- unlist(cells[at$term])
    measured <- any(is_headed(heading, protein_facts)) ||
      are_numbers(terms) && !is_unnamed(heading) &&
        !is_headed(heading, term_headings) &&
        (has_fractions(terms) || !anyDuplicated(terms))
    unlist(at[!measured | names(at) != "term"])
  }
)
