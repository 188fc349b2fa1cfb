#' @include core-generics.R
NULL

# Running a scoreFunctions() method. These are the defaults, for any class,
# because a worker may not know what the class contains.

setMethod("prepare", "ANY", function(param, network, control) {
  list(network = network, method = extension_method("scoreFunctions", param))
})

setMethod("score_terms", "ANY", function(param, context, labels, rows,
                                         control) {
  fold <- fold_numbers(deal_folds(labels, 10L, control), labels)
  fold[is.na(fold)] <- 0L
  nodes <- context$network@nodes
  stack_rows(lapply(unname(split(rows, fold[rows])), function(group) {
    part <- fold[group[1L]]
    known <- which(labels$annotated & fold != part)
    scores <- with_stream(control$seed, part + 1L, context$method(
      param, context$network, known_annotations(labels, nodes, known),
      nodes[group], term_ids(labels),
      num.threads = control$threads
    ))
    extension_scores(scores, param, labels, nodes, group)
  }))
})

# Made anew, since the report of the user's annotations names hidden terms.
known_annotations <- function(labels, nodes, known) {
  with_slots(new("FunctionAnnotations"),
    proteins = nodes[known], sizes = labels$closed$sizes[known],
    terms = labels$closed$terms[items_of(labels$closed$sizes, known)],
    ontology = with_slots(labels$ontology, report = list())
  )
}

# What a method scored, checked and as score_terms() gives it.
extension_scores <- function(scores, param, labels, nodes, rows) {
  refuse <- function(...) fail_returned("scoreFunctions", param, paste(...))
  if (!is_table(scores) || !all(score_fields %in% colnames(scores))) {
    refuse("no table with the columns protein, term and score")
  }
  locate <- function(column, known, source) {
    ids <- as_ids(scores[[column]], column)
    index <- match(ids, known)
    if (anyNA(index)) {
      refuse("ids that the", source, "lacks:", preview(ids[is.na(index)]))
    }
    index
  }
  protein <- locate("protein", nodes, "network")
  term <- locate("term", labels$ontology@terms, "ontology")
  score <- scores[["score"]]
  if (!is.numeric(score) || !isTRUE(all(score >= 0 & score <= 1))) {
    refuse("scores that are not all numbers from 0 to 1")
  }
  if (anyDuplicated(pair_key(protein, term, length(nodes)))) {
    refuse("several scores for one protein and term")
  }
  term <- match(term, labels$selected)
  take_rows(
    list(protein = protein, term = term, score = as.double(score)),
    which(protein %in% rows & !is.na(term) & score > 0)
  )
}
