# A small GO: growth and repair below the root of BP, and binding in MF.
toy_obo <- function() {
  term <- function(id, name, ..., namespace = "biological_process") {
    c(
      "[Term]", paste("id:", id), paste("name:", name),
      paste("namespace:", namespace), ..., ""
    )
  }
  old <- function(id, ...) term(id, "old", "is_obsolete: true", ...)
  c(
    "format-version: 1.2", "data-version: releases/2020-01-01", "",
    term("GO:0008150", "biological_process"),
    term("GO:0003674", "molecular_function", namespace = "molecular_function"),
    term("GO:0000001", "growth {a=\"b\"} ! note", "is_a: GO:0008150 ! root"),
    term("GO:0000002", "N-{x} repair\\!", "is_a: GO:0008150 {source=\"x\"}"),
    term(
      "GO:0006915", "death", "alt_id: GO:0006917",
      "relationship: part_of GO:0000001 {a=\"b\"} ! growth",
      "relationship: has_part GO:0000002", "intersection_of: GO:0000002",
      "intersection_of: part_of GO:0000002", "is_a: GO:0999999 ! not in a slim"
    ),
    term(
      "GO:0000004", "binding", "is_a: GO:0003674",
      "relationship: part_of GO:0000001",
      namespace = "molecular_function"
    ),
    old("GO:0000010", "replaced_by: GO:0000011"),
    old("GO:0000011", "replaced_by: GO:0006917"),
    old("GO:0000012", "consider: GO:0000001"),
    old("GO:0000013", "replaced_by: GO:0000001", "replaced_by: GO:0000002"),
    old("GO:0000014", "replaced_by: GO:0000014"),
    "[Typedef]", "id: part_of", "name: part of", "is_a: overlaps"
  )
}

toy_scheme <- function() {
  c(
    "# Functional Classification Catalogue   Version 2.1", "01 METABOLISM",
    "01.01 amino acids, all", "10 CELL CYCLE", "10.10 division",
    "99 UNCLASSIFIED PROTEINS"
  )
}

gaf_rows <- function(object, term, qualifier = "", evidence = "IDA",
                     symbol = tolower(object), synonym = "", aspect = "P",
                     taxon = "taxon:4932") {
  paste(
    "DB", object, symbol, qualifier, term, "PMID:1", evidence, "", aspect,
    "a 5\" name, long", synonym, "gene", taxon, "20200101", "DB", "", "",
    sep = "\t"
  )
}

gene2go_rows <- function(taxon, gene, term, qualifier = "-") {
  paste(taxon, gene, term, "IDA", qualifier, "x", "-", "Process", sep = "\t")
}

read_terms <- function(lines, ontology = text_file(toy_obo()), ...) {
  quietly(readAnnotations(text_file(lines), ontology, ...))
}

# The lines with one random piece cut off, dropped, doubled or overwritten.
damage_lines <- function(lines) {
  bytes <- charToRaw(paste(lines, collapse = "\n"))
  at <- sample(length(bytes), 1)
  piece <- seq(at, min(length(bytes), at + sample(30, 1)))
  marks <- charToRaw("\t\n\"!#[]{}:;,.|\\ 0a")
  rawToChar(switch(sample(4, 1),
    bytes[seq_len(at)],
    bytes[-piece],
    append(bytes, bytes[piece], at),
    replace(bytes, sample(length(bytes), 4), sample(marks, 4))
  ))
}

expect_survives_damage <- function(lines, read, times = 40) {
  outcomes <- vapply(seq_len(times), function(i) {
    damaged <- damage_lines(lines)
    tryCatch(
      if (isS4(quietly(read(text_file(damaged))))) "fine" else "no object",
      modwalk_error = function(e) "fine",
      error = function(e) paste(conditionMessage(e), damaged),
      warning = function(w) paste(conditionMessage(w), damaged)
    )
  }, "")
  testthat::expect_identical(unique(outcomes), "fine")
}

# Ontologies that differ at most in the columns that their reports name.
expect_same_ontology <- function(x, y) {
  testthat::expect_identical(with_slots(x, report = y@report), y)
}
