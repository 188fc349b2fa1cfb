#' Validate a predictor on a later release
#'
#' Predicts from old annotations, and compares the scores with the terms that
#' proteins gained later. This tests what [predictFunctions()] mostly lists, new
#' terms for proteins that have some, whereas [crossValidate()] hides all of a
#' protein's terms.
#'
#' The method sees only `annotations`, which also decide the terms that pass a
#' [TermFilter]. The *targets* are the network's proteins that gained one of
#' the terms. Pairs that were known already count neither way.
#'
#' The later terms are looked up in the old ontology, and get their ancestors
#' from it, so that a term which was only moved is no discovery. If `later` has
#' an ontology of its own, a new term stands for its nearest old ancestors.
#'
#' A pair that is not confirmed may still be true, so the figures are far below
#' those of a cross-validation. Keep only experimental evidence in `later`, and
#' use a network as old as `annotations`, or the answers may be in the inputs.
#'
#' @inheritParams predictFunctions
#' @param annotations A [FunctionAnnotations]: the old release.
#' @param later The later release, or only what it added: a
#'   [FunctionAnnotations], or a table or list that makes one.
#'
#' @return A `DataFrame` with a row for every target and term: the `protein`,
#'   `term` and `score`, whether the protein gained the term (`truth`), and
#'   whether it had it before (`known`). Known pairs have a score of 0 and are
#'   not true; leave them out if you measure with other tools.
#'
#'   Give the table to [predictionMetrics()] or [plotPredictions()].
#'   `predictionMetrics(x, by = "score")` has the share of each band of scores
#'   that was confirmed. That share is among the targets, and is lower among all
#'   proteins. `metadata()` and large tables are as in [crossValidate()], with
#'   each term's old `frequency`, which is the baseline's score.
#'
#' @examples
#' net <- ComplexNetwork(list(A = 1:6, B = 4:9, C = 10:15, D = 9:12))
#' old <- FunctionAnnotations(data.frame(c(1:4, 11:14), rep(1:2, each = 4)))
#' later <- list("5" = "1", "10" = "2", "11" = "1")
#' found <- validateLater(net, old, later, NeighborParam())
#' predictionMetrics(found)
#' predictionMetrics(found, by = "score")
#' @export
validateLater <- function(network, annotations, later, param = EnsembleParam(),
                          terms = NULL, evidence = NULL,
                          num.threads = getOption("modwalk.threads", 2L),
                          BPPARAM = NULL, seed = NULL) {
  param <- check_predictor(param)
  evidence <- check_evidence(evidence, param)
  control <- new_control(num.threads, seed)
  task <- prediction_task(
    network, annotations, terms, "Validation", evidence, control
  )
  later <- in_old_ontology(later, annotations)
  task$report <- c(task$report, later@report)
  labels <- task$labels
  gained <- gained_pairs(task, later)
  labels$annotated <- seq_along(labels$sizes) %in% gained$protein
  targets <- which(labels$annotated)
  ids <- term_ids(labels)[labels$asked]
  check_pair_count(as.double(length(targets)) * length(ids))

  context <- prepare_task(param, task, control)
  scored <- score_rows(param, context, task$labels, targets, control, BPPARAM)
  new <- take_rows(scored[score_fields], !is_labelled(scored, labels))
  known <- asked_pairs(label_pairs(labels), labels)
  known <- take_rows(known, labels$annotated[known$protein])
  result <- grid_table(list(
    proteins = task$network@nodes[targets], terms = ids,
    scored = among_targets(new, labels), true = among_targets(gained, labels),
    known = among_targets(known, labels)
  ))
  information <- information_accretion(task$closed, labels$ontology)
  asked <- labels$selected[labels$asked]
  metadata(result) <- c(
    list(
      targets = task$network@nodes[targets], terms = ids,
      information = setNames(information[asked], ids),
      frequency = setNames(term_shares(task)[asked], ids),
      importance = scored$importance, sources = announce_sources(scored$sources)
    ),
    prediction_record(task, param, context, control, terms = terms)
  )
  result
}

label_pairs <- function(labels) {
  list(protein = owners(labels$sizes), term = labels$terms)
}

# The later release as annotations with the ontology and filters of the `old`.
in_old_ontology <- function(later, old) {
  if (is(later, "FunctionAnnotations")) {
    later <- deepest_shared_terms(check_valid(later), old@ontology)
  } else if (!is_table(later) && !is_plain_list(later)) {
    fail_argument(later, "annotations, as from FunctionAnnotations()", "later")
  }
  later <- quietly(FunctionAnnotations(later, old@ontology,
    namespace = old@filters$namespace,
    drop.evidence = old@filters$drop.evidence
  ))
  later@report <- announce(later@report, "Later release")
  names(later@report) <- sprintf("later: %s", names(later@report))
  later
}

# Each protein's most specific terms among those that `ontology` knows too. One
# that it does not know is kept if it has no parent, so that it is reported.
deepest_shared_terms <- function(annotations, ontology) {
  own <- annotations@ontology
  sides <- c("later terms", "old ontology")
  used <- sort(unique(annotations@terms))
  shared <- used[!is.na(resolve_terms(own@terms[used], ontology, sides)$index)]
  kept <- annotations@terms %in% c(shared, setdiff(used, own@child))
  protein <- owners(annotations@sizes)[kept]
  term <- annotations@terms[kept]
  n <- length(annotations)
  n_parents <- tabulate(own@child, length(own@terms))
  parents <- own@parent[order(own@child)][items_of(n_parents, term)]
  child_of <- rep.int(protein, n_parents[term])
  once <- !duplicated(pair_key(child_of, parents, n))
  above <- close_terms(core_pairs(child_of[once], parents[once], n), own)
  deepest <- !pair_key(protein, term, n) %in%
    pair_key(owners(above$size), above$item, n)
  split(own@terms[term[deepest]], annotations@proteins[protein[deepest]])
}

# The asked terms that the main network's proteins have `later` and lacked.
gained_pairs <- function(task, later) {
  labels <- task$labels
  main <- setdiff(seq_along(labels$sizes), task$added)
  # A release may list only what it added, so few matches are no fault.
  index <- match_ids(task$network@nodes[main], later@proteins, NULL)$index
  now <- select_labels(terms_at(later, index), labels$ontology, labels$selected)
  pairs <- asked_pairs(label_pairs(now), labels)
  pairs$protein <- main[pairs$protein]
  pairs <- take_rows(pairs, !is_labelled(pairs, labels))
  if (!length(pairs$protein)) {
    fail("input", c(
      "In {.arg later}, no protein of the network has gained one of the terms.",
      i = "Give the old release first, and the later one with ids like
           {preview(task$network@nodes)}. It has {preview(later@proteins)}."
    ))
  }
  pairs
}
