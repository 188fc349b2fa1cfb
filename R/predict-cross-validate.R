#' Cross-validate a predictor
#'
#' Measures how well a method predicts terms that are already known. The
#' network's annotated proteins, the *targets*, are split at random into groups,
#' called *folds*. Each fold's annotations are removed before the method sees
#' anything, and are then predicted from the rest. Modules depend on the network
#' alone, and are found once.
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
#' @inheritSection predictFunctions Evidence
#'
#' @section Large tables:
#' A table of over a million rows stores only its scored and true pairs.
#' Printing, saving, translating, measuring and plotting keep it so, and reading
#' it back needs modwalk. `$`, `[[`, rows taken with `[` and `as.data.frame()`
#' give ordinary vectors, which need no package. A whole column takes up to 8
#' bytes a row and is built each time, so write `cv[rows, "score"]` for a few
#' rows. A column that would exceed `options(modwalk.memory)`, by default at 500
#' million rows, is refused. A table has at most 2,147,483,647 rows.
#'
#' @return A `DataFrame` with a row for every target and term, ordered by
#'   protein and term: the `protein`, `term`, `score`, whether the protein has
#'   the term (`truth`) and its `fold`. A score of 0 means that the pair was not
#'   predicted. Give it to [predictionMetrics()], or its columns to other tools.
#'
#'   `metadata()` has the `targets`, the `terms`, their `information` for Smin,
#'   the `method`, the `parameters`, the `seed`, the `modules`, a forest's mean
#'   feature `importance`, the mean shares of the `sources` and the reports on
#'   the inputs.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' terms <- TermFilter(proteins = c(30, 100))
#' cv <- crossValidate(net, ann, MarkovParam(), terms, folds = "loo")
#' predictionMetrics(cv)
#' @aliases CompactDFrame-class extractROWS,CompactDFrame,ANY-method
#' @aliases length,CompactColumn-method
#' @export
crossValidate <- function(network, annotations, param = EnsembleParam(),
                          terms = NULL, folds = 10L,
                          num.threads = getOption("modwalk.threads", 2L),
                          BPPARAM = NULL, seed = NULL, evidence = NULL) {
  param <- check_predictor(param)
  evidence <- check_evidence(evidence, param)
  folds <- check_folds(folds)
  control <- new_control(num.threads, seed)
  task <- prediction_task(
    network, annotations, terms, "Cross-validation", evidence, control
  )
  labels <- hide_labels(task$labels, task$added)
  targets <- which(labels$annotated)
  if (length(targets) < 2L) {
    fail("input", c(
      "Cross-validation needs two annotated proteins, and the network has one.",
      i = "Give annotations for more of its proteins."
    ))
  }
  ids <- term_ids(labels)[labels$asked]
  check_pair_count(as.double(length(targets)) * length(ids))
  held_out <- deal_folds(labels, folds, control)
  context <- prepare_task(param, task, control)
  parts <- if (folds >= length(targets) && hides_own_labels(param)) {
    list(score_rows(param, context, task$labels, targets, control, BPPARAM))
  } else {
    spread_items(
      length(held_out), score_folds, held_out, param,
      context[names(context) != "modules"], labels_for(param, task$labels),
      control = control, BPPARAM = BPPARAM
    )
  }
  scored <- stack_rows(lapply(parts, `[`, score_fields))
  true <- list(protein = owners(labels$sizes), term = labels$terms)
  result <- grid_table(list(
    proteins = task$network@nodes[targets], terms = ids,
    folds = fold_numbers(held_out, labels)[targets],
    scored = among_targets(scored, labels),
    true = among_targets(asked_pairs(true, labels), labels)
  ))
  information <- information_accretion(task$closed, labels$ontology)
  metadata(result) <- c(
    list(
      targets = task$network@nodes[targets], terms = ids,
      information = setNames(information[labels$selected[labels$asked]], ids),
      importance = mean_over_folds(parts, "importance"),
      sources = announce_sources(mean_over_folds(parts, "sources"))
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
    score_asked(
      param, context, hide_labels(labels, rows), rows,
      part_control(control, share[i])
    )
  })
}

# Numbers the pairs' proteins among the targets, and terms among those asked.
among_targets <- function(pairs, labels) {
  pairs$protein <- cumsum(labels$annotated)[pairs$protein]
  pairs$term <- cumsum(labels$asked)[pairs$term]
  pairs
}

mean_over_folds <- function(parts, field) {
  table <- do.call(rbind, lapply(parts, `[[`, field))
  if (length(table)) colMeans(table)
}
