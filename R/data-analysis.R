# How each row of commWalker()'s table was judged. It stands in the row, as text
# such as "rule:conservative threshold:0.5", so that it survives any joining.

# Rows can be compared if they agree in these fields, and in their measure.
deciding_fields <- c(
  "network", "annotations", "ontology", "rule", "restart", "threshold", "fdr"
)

fingerprint <- function(...) {
  run_core(C_fingerprint, list(vectors = list(...)))
}

network_fingerprint <- function(network) {
  fingerprint(network@nodes, network@from, network@to, network@weight)
}

input_fingerprints <- function(network, similarity) {
  inputs <- list(
    network = network_fingerprint(network),
    annotations = fingerprint(
      similarity$position, similarity$terms$start, similarity$terms$item,
      similarity$values
    )
  )
  if (!is.null(similarity$parents)) {
    inputs$ontology <- fingerprint(
      similarity$parents$start, similarity$parents$item, similarity$weights
    )
  }
  inputs
}

# Adds what the table's metadata says to its rows, which are about `modules`.
describe_analysis <- function(result, modules, fingerprints, bipartite) {
  about <- metadata(result)
  fields <- c(
    about$parameters[c("rule", "threshold", "restart", "seed")],
    fdr = about$parameters[["fdr"]] %||% NA, median = about$median, fingerprints
  )
  origins <- module_origins(modules)
  result[names(origins)] <- origins
  if (bipartite) {
    complexes <- module_columns(modules)[["complexes"]]
    result$complexes <- member_cells(complexes %||% rep(NA, nrow(result)))
  }
  # With the number that its run kept, a row shows whether the run is whole.
  runs <- runSummary(modules)
  kept <- rowsum(runs$kept, run_keys(runs))
  texts <- paste0(
    paste(names(fields), fields, sep = ":", collapse = " "), " kept:",
    c(kept, NA)
  )
  result$measure <- rep(about$parameters$measure, nrow(result))
  result$analysis <- texts[
    match(run_keys(origins), rownames(kept), length(texts))
  ]
  result
}

analysis_field <- function(analysis, name) {
  distinct <- unique(as.character(analysis))
  value <- sub(sprintf("^(.* )?%s:(\\S*).*|.*", name), "\\2", distinct)
  replace(value, value %in% c("", "NA"), NA)[match(analysis, distinct)]
}

# The settings of the first row that has any.
analysis_settings <- function(result) {
  row <- which(!is.na(result$analysis))[1L]
  field <- function(name) analysis_field(result$analysis[row], name)
  numbers <- c("threshold", "fdr", "restart", "seed", "median")
  c(
    list(measure = as.character(result$measure[row]), rule = field("rule")),
    lapply(setNames(nm = numbers), function(name) as.double(field(name)))
  )
}

# A table of verdicts with all its columns, and a module in each row.
verdict_table <- function(result, arg = deparse(substitute(result))) {
  force(arg)
  if (!is_table(result) || !"tvalue" %in% without_suffix(names(result))) {
    fail_argument(result, "the table from commWalker(), or rows of it", arg)
  }
  result <- module_table(result, arg)
  needed <- c(
    "module", "homogeneity", "tvalue", "verdict", "accepted", "measure",
    "analysis"
  )
  if (!all(needed %in% names(result))) {
    fail("input", c(
      "The table {.arg {arg}} lacks {.field {setdiff(needed, names(result))}}.",
      i = "Keep these columns of {.fn commWalker}'s table under their names."
    ))
  }
  empty <- is.na(row_members(result, arg))
  if (any(empty)) result[!empty, , drop = FALSE] else result
}

# The same, if its rows can be compared with each other.
as_verdicts <- function(result, arg = deparse(substitute(result))) {
  force(arg)
  check_one_analysis(verdict_table(result, arg), arg)
}

check_one_analysis <- function(result, arg) {
  analyses <- setdiff(result[["analysis"]], NA)
  values <- c(
    list(measure = setdiff(result[["measure"]], NA)),
    lapply(setNames(nm = deciding_fields), analysis_field, analysis = analyses)
  )
  differing <- names(values)[lengths(lapply(values, unique)) > 1L]
  # Each measure reads its own part of an ontology.
  if ("measure" %in% differing) {
    differing <- setdiff(differing, "ontology")
  }
  if (length(differing)) {
    fail("input", c(
      "The rows of {.arg {arg}} differ in {.field {differing}}, so their
       T-values cannot be compared.",
      i = "Use the rows of one analysis, or judge all the modules in one way by
           giving this table to {.fn commWalker}."
    ))
  }
  result
}
