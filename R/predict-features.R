#' Features for your own learner
#'
#' The table that [ForestParam()] learns from: a row for each protein and each
#' term of its neighbours, with the 11 features of Lee and Lee.
#'
#' The annotated proteins are dealt into folds, and a fold's features are
#' computed with all its annotations hidden. Hiding each row's own label alone
#' would let a learner read that label from `background`.
#'
#' One fold's annotations still shape the features of the others. To test a
#' learner, name the test proteins in `holdout`, whose annotations shape no
#' feature at all, and train on the rows that have a `fold`.
#'
#' @inheritParams predictFunctions
#' @inheritParams ForestParam
#' @param folds One whole number from 2 to 100.
#' @param holdout A vector of ids: proteins whose annotations are hidden
#'   everywhere.
#'
#' @return A `DataFrame` ordered by `protein` and `term`. Neighbours, members
#'   and proteins count only if they are annotated, and p-values are upper
#'   hypergeometric tails.
#'
#' * `count`: neighbours with the term.
#' * `margin`: that, less the neighbours without it.
#' * `fraction`: the share of neighbours with it.
#' * `rank`: of `count` among the protein's terms; ties share the worst.
#' * `neighbor.p`: the p-value of the neighbours against all proteins.
#' * `inside`: neighbours in the protein's module.
#' * `inside.ratio`: their share of all neighbours.
#' * `inside.fraction`: the share of them with the term.
#' * `module.p`: the p-value of the module against all proteins.
#' * `inside.p`: the p-value of the neighbours inside against the module.
#' * `background`: the share of all proteins with the term.
#' * `truth`: whether the protein has the term; `NA` if it is unannotated.
#' * `fold`: `NA` for a protein that is unannotated or in `holdout`.
#'
#' Of overlapping modules, each row uses the first with the lowest `module.p`.
#' Without a module, or neighbours in it, shares are 0 and p-values are 1.
#'
#' @inherit NeighborParam references
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' rows <- predictionFeatures(net, ann, ModularityParam(10), "GO:0006281")
#' glm(truth ~ fraction + log(module.p), binomial, as.data.frame(rows))
#' @export
predictionFeatures <- function(network, annotations, modules = NULL,
                               terms = NULL, folds = 10L, holdout = NULL,
                               num.threads = getOption("modwalk.threads", 2L),
                               seed = NULL) {
  modules <- module_source(modules %||% MultiscaleParam())
  folds <- check_count(folds, 2L, 100L)
  control <- new_control(num.threads, seed)
  task <- prediction_task(network, annotations, terms, "Features")
  holdout <- choose_proteins(holdout %||% character(), task$network, "holdout")
  labels <- hide_labels(task$labels, holdout$rows)
  context <- feature_context(modules, task$network, control)
  held_out <- deal_folds(labels, folds, control)
  pairs <- stack_rows(lapply(
    c(held_out, list(which(!labels$annotated))),
    function(rows) {
      candidate_features(context, hide_labels(labels, rows), rows, control)
    }
  ))
  pairs <- take_rows(pairs, order(pairs$protein, method = "radix"))
  unknown <- !task$labels$annotated[pairs$protein]
  result <- DataFrame(
    protein = task$network@nodes[pairs$protein],
    term = term_ids(labels)[pairs$term], pairs[feature_names],
    truth = replace(is_labelled(pairs, task$labels), unknown, NA),
    fold = fold_numbers(held_out, labels)[pairs$protein]
  )
  metadata(result) <- c(
    list(
      modules = context$modules, seed = control$seed,
      parameters = list(
        terms = terms, folds = length(held_out),
        holdout = task$network@nodes[holdout$rows], seed = control$seed
      ),
      report = c(task$report, holdout$report, context$report)
    ),
    task$provenance
  )
  result
}

feature_context <- function(modules, network, control) {
  c(
    module_context(modules, network, control),
    list(related = neighbor_sets(network))
  )
}
