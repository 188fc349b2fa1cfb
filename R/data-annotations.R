#' Function annotations of proteins
#'
#' Which terms each protein has. A protein with a term also has its *ancestors*,
#' the more general terms above it in the ontology.
#'
#' The defaults are those of the CommWalker paper. Annotations that were
#' inferred from interactions (IPI, RCA) would let a network confirm itself, and
#' ND records the lack of data. A row whose qualifier has `NOT` gives neither
#' its term nor the ancestors.
#'
#' Secondary and obsolete term ids follow their replacement, if the ontology
#' names one. Other unknown terms are dropped. A protein that is left with only
#' a root is unannotated. [inputReport()] lists all of these.
#'
#' The gene symbols of an OrgDb, of GAF, and of UniProt's and QuickGO's exports
#' are kept. Tables and plots show them, but inputs are still matched by id.
#'
#' @section Tables:
#' The columns are `protein`, `term` and, optionally, `evidence`, `qualifier`,
#' `namespace` and `taxon`. A message says which were used. These are known:
#' * GAF 2.0 to 2.2, and NCBI's gene2go, whose proteins have Entrez ids;
#' * exports of UniProt (all three aspects of GO), QuickGO, BioMart and biomaRt;
#' * the output of eggNOG-mapper, InterProScan and Blast2GO;
#' * usual headings, such as `gene`, `symbol`, `go_id` and `pathway`.
#'
#' GO ids, evidence codes and qualifiers are also known by their content. Two
#' columns of other ids are the protein and then the term. If several columns
#' could be the proteins or the terms, an error asks for `columns`.
#'
#' A cell gives every GO id that stands in it. It may also list other terms,
#' with `|` between them, or ids such as `ko00010` with commas or semicolons. A
#' `-` is no term. Proteins may be listed with commas or semicolons. Slashes,
#' bars and spaces also separate them if each term has one row, and the proteins
#' come after it, under a heading such as `genes`. Elsewhere `BCR/ABL1` stays as
#' typed.
#'
#' @param x One of:
#'   * an OrgDb, such as `org.Hs.eg.db::org.Hs.eg.db`;
#'   * a data frame, laid out as the section Tables says;
#'   * a named list, from each protein to its terms;
#'   * a GSEABase `GeneSetCollection`, whose sets are named by their terms.
#' @param ontology A [TermOntology], what that function takes, or the path of a
#'   file for [readOntology()]. With `NULL`, GO ids use GO.db, and other terms
#'   have no ancestors.
#' @param keytype One string: for an OrgDb, the kind of protein id, one of
#'   `AnnotationDbi::keytypes(x)`. `NULL` is the database's central kind, which
#'   for most organisms is `"ENTREZID"`. An id that stands for several genes
#'   gets the terms of all, except that an official symbol wins over an alias.
#' @param namespace Character vector: the parts of GO to keep, among `"BP"`,
#'   `"MF"` and `"CC"`. Terms of other ontologies are always kept.
#' @param drop.evidence Character vector of evidence codes to leave out.
#' @param drop.negated Logical: whether to leave out rows qualified by `NOT`.
#' @param columns For a table, the names or positions of its columns, in the
#'   order of the section Tables or named by role, as in
#'   `c(protein = "Symbol", term = 1)`. With `NULL` the table decides.
#' @param id For GAF, the kind of protein id:
#'   * `"object"`: the database's own id, such as `P04637` or `S000000001`;
#'   * `"symbol"`: the gene symbol, such as `TP53` or `TFC3`;
#'   * `"synonym"`: the synonym that is a yeast ORF name, such as `YAL001C`, or
#'     else the first one. Where that is missing, or is also another gene's
#'     symbol or first synonym, the symbol is used.
#' @param organism For a table with taxa, such as GAF or gene2go, the NCBI
#'   taxonomy id of the organism, such as `9606`, or several ids for its
#'   strains. `NULL` serves for one taxon; with more it is an error that lists
#'   them.
#'
#' @return A `FunctionAnnotations`. `names()` and `length()` give its annotated
#'   proteins, `x[ids]` is a subset, and `as.list()` maps each protein to its
#'   terms, ancestors included.
#'
#' @examples
#' ontology <- data.frame(child = c("X", "Y", "X1"), parent = c("R", "R", "X"))
#' ann <- FunctionAnnotations(list(a = "X1", b = "Y", c = "R"), ontology)
#' ann
#' as.list(ann["a"])
#' @name FunctionAnnotations
#' @aliases FunctionAnnotations-class show,FunctionAnnotations-method
#' @aliases length,FunctionAnnotations-method names,FunctionAnnotations-method
#' @export
FunctionAnnotations <- function(x, ontology = NULL, keytype = NULL,
                                namespace = "BP",
                                drop.evidence = c("IPI", "RCA", "ND"),
                                drop.negated = TRUE, columns = NULL,
                                id = c("object", "symbol", "synonym"),
                                organism = NULL) {
  need_class_package(x)
  filters <- annotation_filters(namespace, drop.evidence, drop.negated)
  given <- names(which(c(
    ontology = !is.null(ontology), keytype = !is.null(keytype),
    namespace = !missing(namespace), drop.evidence = !missing(drop.evidence),
    drop.negated = !missing(drop.negated), columns = !is.null(columns),
    id = !missing(id), organism = !is.null(organism)
  )))
  if (is(x, "FunctionAnnotations")) {
    same <- mapply(setequal, filters, check_valid(x)@filters[names(filters)])
    return(check_finished(x, setdiff(given, names(which(same)))))
  }
  unused <- intersect(given, c(
    if (!is(x, "OrgDb")) "keytype",
    if (!is_table(x)) c("columns", "id", "organism")
  ))
  if (length(unused)) {
    fail("argument", c(
      "This {.arg x} has no choice of {.arg {unused}}.",
      i = "{.arg keytype} is only for an OrgDb, and {.arg columns}, {.arg id}
           and {.arg organism} are for a table."
    ))
  }
  rows <- if (is(x, "OrgDb")) {
    orgdb_annotations(x, keytype, filters$namespace)
  } else if (is_table(x)) {
    table_annotations(as_table(x, "FunctionAnnotations"), columns, id, organism)
  } else if (is(x, "GeneSetCollection")) {
    pairs <- list_pairs(GSEABase::geneIds(x), "terms to proteins")
    setNames(pairs, c("term", "protein"))
  } else if (is_plain_list(x)) {
    setNames(list_pairs(x, "proteins to terms"), c("protein", "term"))
  } else {
    fail_argument(x, "an OrgDb, a data frame or a named list", "x")
  }
  build_annotations(rows, ontology, filters)
}

annotation_filters <- function(namespace, drop.evidence, drop.negated) {
  if (!length(check_strings(namespace)) ||
    !all(namespace %in% names(go_roots))) {
    fail_argument(namespace, 'some of "BP", "MF" and "CC"', "namespace")
  }
  list(
    namespace = unique(namespace),
    drop.evidence = toupper(check_strings(drop.evidence)),
    drop.negated = check_flag(drop.negated)
  )
}

# `rows` has the text vectors `protein` and `term`, and may have `evidence`,
# `qualifier`, `namespace`, a `report`, a `source`, the `choices` that picked
# them, `symbols` named by id, and a `hint`, which tells how to get other ids.
build_annotations <- function(rows, ontology, filters) {
  ontology <- if (is.null(ontology)) {
    default_ontology(rows)
  } else {
    as_ontology(ontology)
  }
  if (is_funcat(ontology)) {
    scheme <- ontology@terms
    ontology <- extend_funcat(ontology, rows$term)
    rows$report[["terms added to the scheme"]] <- setdiff(
      ontology@terms, scheme
    )
  }
  rows <- follow_split_terms(rows, ontology)
  spelled <- merge_spellings(rows$protein)
  resolved <- resolve_terms(rows$term, ontology)
  dropped <- dropped_rows(rows, ontology, resolved$index, filters)
  keep <- !Reduce(`|`, dropped) & !is.na(resolved$index)
  informative <- keep & !ontology@root[resolved$index]

  proteins <- sort_ids(spelled$ids[informative])
  protein <- match(spelled$ids, proteins)
  keep <- which(keep & !is.na(protein))
  key <- pair_key(protein[keep], resolved$index[keep], length(proteins))
  keep <- keep[!duplicated(key)]
  closed <- close_terms(
    core_pairs(protein[keep], resolved$index[keep], length(proteins)), ontology
  )

  describe <- function(i) {
    data.frame(protein = rows$protein[i], term = rows$term[i])
  }
  report <- c(
    rows$report, spelled$report, resolved$report, lapply(dropped, describe),
    list("proteins left without a term" = setdiff(spelled$ids, c(proteins, NA)))
  )
  with_slots(set_symbols(new("FunctionAnnotations"), rows[["symbols"]]),
    proteins = proteins, sizes = closed$size, terms = closed$item,
    ontology = ontology,
    filters = c(filters, rows$choices, source = rows$source, hint = rows$hint),
    report = announce(report, "Annotations")
  )
}

default_ontology <- function(rows) {
  terms <- sort_ids(rows$term)
  go <- grepl("^GO:\\d{7}$", terms, ignore.case = TRUE)
  if (identical(rows$source, "FunCat")) {
    funcat_ontology(terms)
  } else if (sum(go) > length(go) / 2) {
    TermOntology(GO.db::GO.db)
  } else {
    flat_ontology(terms)
  }
}

# An obsolete term with several replacements gives a row for each.
follow_split_terms <- function(rows, ontology) {
  old <- names(ontology@replaced)
  divided <- which(rows$term %in% old[duplicated(old)])
  if (!length(divided)) {
    return(rows)
  }
  heirs <- split(unname(ontology@replaced), old)
  rows$report[["terms replaced by several"]] <- unique(rows$term[divided])
  replace_terms(
    rows, replace(as.list(rows$term), divided, heirs[rows$term[divided]])
  )
}

# Repeats each row for each of its new `terms`, which are a list.
replace_terms <- function(rows, terms) {
  repeated <- c("protein", "evidence", "qualifier", "namespace")
  for (name in names(Filter(length, rows[intersect(repeated, names(rows))]))) {
    rows[[name]] <- rep(rows[[name]], lengths(terms))
  }
  rows$term <- as.character(unlist(terms, use.names = FALSE))
  rows
}

# Where the terms are in the ontology, after following replacements.
resolve_terms <- function(terms, ontology,
                          sides = c("annotations' terms", "ontology")) {
  ids <- unique(terms[!is.na(terms)])
  known <- c(ontology@terms, names(ontology@replaced))
  found <- match_ids(ids, known, sides)
  current <- c(ontology@terms, unname(ontology@replaced))[found$index]
  index <- match(current, ontology@terms)
  moved <- which(!is.na(index) & current != ids)
  list(index = index[match(terms, ids)], report = list(
    "terms replaced by their current id" =
      data.frame(term = ids[moved], as = current[moved]),
    "obsolete or unknown terms dropped" = ids[is.na(index)]
  ))
}

# For each reason, which rows it leaves out.
dropped_rows <- function(rows, ontology, index, filters) {
  namespace <- ontology@namespace[index]
  if (length(rows$namespace)) {
    namespace <- ifelse(
      namespace %in% names(go_roots), namespace, rows$namespace
    )
  }
  none <- logical(length(rows$term))
  test <- function(x, fun) if (length(x)) fun(unique(x))[match(x, unique(x))]
  negated <- test(rows$qualifier, function(x) {
    filters$drop.negated & is_negated(x)
  })
  weak <- test(rows$evidence, function(x) toupper(x) %in% filters$drop.evidence)
  list(
    "rows without an id dropped" = is.na(rows$protein) | is.na(rows$term),
    "rows of other GO namespaces dropped" =
      namespace %in% setdiff(names(go_roots), filters$namespace),
    "rows dropped for their evidence" = weak %||% none,
    "rows qualified by NOT dropped" = negated %||% none,
    "rows of unclassified proteins dropped" =
      is_funcat(ontology) & rows$term %in% funcat_unclassified
  )
}

# gene2go once wrote "NOT contributes_to", with a space.
is_negated <- function(qualifier) {
  grepl("(^|[|,; ])NOT($|[|,; ])", toupper(qualifier))
}
