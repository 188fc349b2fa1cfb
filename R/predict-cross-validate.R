#' Cross-validate a predictor
#'
#' Deals the network's annotated proteins, the *targets*, into folds. Each
#' fold's annotations are removed before the method sees anything, and are then
#' predicted from the rest. Modules depend on the network alone, and are found
#' once.
#'
#' The folds depend only on the seed and on which proteins are annotated, so
#' methods that are run with one seed can be compared pair by pair.
#'
#' @inheritParams predictFunctions
#' @param folds One whole number of at least 2. `"loo"`, `Inf` or as many as
#'   there are targets is leave-one-out. That is quick for [NeighborParam()],
#'   [MarkovParam()] and their screens. Other methods train once for each
#'   protein, so give them workers in `BPPARAM`.
#'
#' @return A `DataFrame` for [predictionMetrics()], ordered by protein and term,
#'   with the `protein`, `term`, `score`, whether the protein has the term
#'   (`truth`) and its `fold`. It has every pair that was scored, and every true
#'   pair; a score of 0 means that the pair was not predicted.
#'
#'   `metadata()` has the `targets`, the `terms`, their `information` for Smin,
#'   the number of `rows`, the `method`, the `parameters`, the `seed`, the
#'   `modules`, a forest's mean feature `importance` and the reports on the
#'   inputs.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' terms <- TermFilter(proteins = c(30, 100))
#' cv <- crossValidate(net, ann, MarkovParam(), terms, folds = "loo")
#' predictionMetrics(cv)
#' @export
crossValidate <- function(network, annotations, param = EnsembleParam(),
                          terms = NULL, folds = 10L, num.threads = 2L,
                          BPPARAM = NULL, seed = NULL) {
  check_predictor(param)
  folds <- check_folds(folds)
  control <- new_control(num.threads, seed)
  task <- prediction_task(network, annotations, terms, "Cross-validation")
  labels <- task$labels
  targets <- which(labels$annotated)
  if (length(targets) < 2L) {
    fail("input", c(
      "Cross-validation needs two annotated proteins, and the network has one.",
      i = "Give annotations for more of its proteins."
    ))
  }
  held_out <- deal_folds(labels, folds, control)
  context <- prepare(param, task$network, control)
  parts <- if (folds >= length(targets) && hides_own_labels(param)) {
    list(score_rows(param, context, labels, targets, control, BPPARAM))
  } else {
    spread_items(
      length(held_out), score_folds, held_out, param,
      context[names(context) != "modules"], labels_for(param, labels),
      control = control, BPPARAM = BPPARAM
    )
  }
  pairs <- judge_pairs(stack_rows(lapply(parts, `[`, score_fields)), labels)
  ids <- term_ids(labels)
  result <- DataFrame(
    protein = task$network@nodes[pairs$protein], term = ids[pairs$term],
    score = pairs$score, truth = pairs$truth,
    fold = fold_numbers(held_out, labels)[pairs$protein]
  )
  information <- information_accretion(task$closed, labels$ontology)
  metadata(result) <- c(
    list(
      targets = task$network@nodes[targets], terms = ids, rows = nrow(result),
      information = setNames(information[labels$selected], ids),
      importance = mean_importance(lapply(parts, `[[`, "importance"))
    ),
    prediction_record(
      task, param, context, control,
      terms = terms, folds = length(held_out)
    )
  )
  result
}

score_folds <- function(share, held_out, param, context, labels, control) {
  lapply(cli::cli_progress_along(share, "Folds"), function(i) {
    rows <- held_out[[share[i]]]
    score_terms(
      param, context, hide_labels(labels, rows), rows,
      part_control(control, share[i])
    )
  })
}

# Adds the `truth`, and the true pairs that were not scored.
judge_pairs <- function(scored, labels) {
  keys <- pair_key(scored$protein, scored$term, length(labels$sizes))
  label <- match(keys, label_keys(labels))
  missed <- which(tabulate(label, length(labels$terms)) == 0L)
  pairs <- list(
    protein = c(scored$protein, owners(labels$sizes)[missed]),
    term = c(scored$term, labels$terms[missed]),
    score = c(scored$score, numeric(length(missed))),
    truth = c(!is.na(label), rep(TRUE, length(missed)))
  )
  take_rows(pairs, order(pairs$protein, pairs$term, method = "radix"))
}

mean_importance <- function(importances) {
  table <- do.call(rbind, importances)
  if (length(table)) colMeans(table)
}
