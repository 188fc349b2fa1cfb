# The relations of Cytoscape's simple interaction format, SIF.

sif_relations <- list(
  protein = c(
    "pp", "ppi", "interacts", "interacts-with", "interacts with",
    "in-complex-with"
  ),
  regulation = c("pd", "controls-state-change-of", "controls-expression-of"),
  genetic = "gl",
  chemical = c("pr", "rc", "cr", "pm", "mp")
)

are_relations <- function(x) {
  !all(is.na(x)) && all(x %in% c(unlist(sif_relations), NA))
}

# `others` are ids of what is no protein.
sif_interactions <- function(rows, options, others = NULL) {
  relation <- rows$relation
  if (is.null(relation)) {
    return(rows)
  }
  other <- function(x) x %in% others | matches(x, "^chebi:")
  chemical <- relation %in% sif_relations$chemical |
    other(rows$from) | other(rows$to)
  genetic <- relation %in% sif_relations$genetic
  odd <- !relation %in% sif_relations$protein & !chemical & !genetic
  rows$report[["edges of relations other than pp kept"]] <-
    describe_rows(rows, odd)
  c(rows, list(unfit = list(
    "genetic interactions" = genetic,
    "rows with a partner that is no protein" = chemical
  )))
}

# Pathway Commons lists the participants and their types below the edges.
extended_sif_interactions <- function(rows, options) {
  listed <- cumsum(rows$relation %in% "PARTICIPANT_TYPE") > 0L
  proteins <- rows$from[listed & matches(rows$relation, "protein")]
  others <- setdiff(rows$from[listed], proteins)
  rows$report[["lines that list participants skipped"]] <- rows$lines[listed]
  columns <- names(rows) != "report"
  rows[columns] <- take_rows(rows[columns], !listed)
  sif_interactions(rows, options, others)
}
