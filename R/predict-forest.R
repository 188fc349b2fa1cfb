#' @include core-generics.R predict-modules.R
NULL

#' @exportClass ForestParam
setClass("ForestParam", contains = "PredictionParam", representation(
  modules = "ModuleSource", trees = "integer"
))

check_trees <- function(trees) {
  check_count(trees, max = 10000L)
}

setValidity("ForestParam", function(object) {
  slot_faults(object,
    modules = is_valid(object@modules),
    trees = passes(check_trees(object@trees))
  )
})

inner_folds <- 10L
most_training_pairs <- 50000

# Features take eight times the room of their bins, so they are computed for
# about this many pairs at a time.
pairs_at_once <- 2e6

#' A random forest over neighbours and modules
#'
#' Lee and Lee's predictor: a random forest that judges each term of a protein's
#' neighbours by the 11 features of [predictionFeatures()]. The score is the
#' mean of the trees' probabilities.
#'
#' Each feature is cut into at most 255 bins, at quantiles. Each tree is grown
#' on a bootstrap sample. A node of more than ten pairs is split by the best of
#' three random features, by Gini impurity.
#'
#' The paper does not say how its training features were kept from the labels.
#' Here the annotated proteins are dealt into ten inner folds, and a fold's
#' features are computed with all its annotations hidden. At most 50,000 of
#' these pairs are sampled for training. If they are all true or all false, no
#' forest is grown, and every candidate scores (true + 1) / (all + 2).
#'
#' [predictFunctions()] scores each half of the annotated proteins by a forest
#' grown on the pairs of the other half. A forest that had learnt a protein's
#' missing terms as false would not suggest them.
#'
#' On the human network, one term takes seconds and all terms take minutes.
#' [crossValidate()] grows a forest for each fold, so leaving one out takes
#' hours on a network of several thousand proteins.
#'
#' @param modules A [ModuleSet] of the same network, or what that function
#'   takes; or a method for [findModules()]. `NULL` finds them by
#'   [MultiscaleParam()]. The paper used [CsaParam()], which is slower and
#'   predicts no better.
#' @param trees One whole number, up to 10,000: the trees to grow.
#'
#' @return A parameter object for [predictFunctions()] and [crossValidate()].
#'   `metadata(result)$importance` has each feature's share of the forest's
#'   decrease in impurity.
#'
#' @inherit NeighborParam references
#'
#' @examples
#' net <- ComplexNetwork(lapply(seq(0, 54, by = 3), `+`, 1:6))
#' ann <- FunctionAnnotations(data.frame(1:60, rep(letters[1:5], each = 12)))
#' param <- ForestParam(ModularityParam(), trees = 20)
#' pred <- predictFunctions(net, ann, param, known = TRUE)
#' pred
#' metadata(pred)$importance
#' @aliases ForestParam-class
#' @export
ForestParam <- function(modules = NULL, trees = 500L) {
  new("ForestParam",
    modules = module_source(modules %||% MultiscaleParam()),
    trees = check_trees(trees)
  )
}

setMethod("prepare", "ForestParam", function(param, network, control) {
  feature_context(param@modules, network, control)
})

setMethod("score_terms", "ForestParam", function(param, context, labels, rows,
                                                 control) {
  held_out <- deal_folds(labels, inner_folds, control)
  training <- training_pairs(context, labels, held_out, control)
  half <- fold_numbers(held_out, labels) %% 2L
  half[is.na(half)] <- 2L
  parts <- lapply(split(rows, half[rows]), function(group) {
    others <- take_rows(training, half[training$protein] != half[group[1L]])
    forest_scores(others, param@trees, context, labels, group, control)
  })
  c(
    stack_rows(lapply(parts, `[`, score_fields)),
    list(importance = mean_over_folds(parts, "importance"))
  )
})

# A sample of each fold's pairs, of all terms, with their `truth`. A fold's
# features are computed with its labels hidden.
training_pairs <- function(context, labels, held_out, control) {
  labels$asked[] <- TRUE
  pairs <- stack_rows(lapply(held_out, function(rows) {
    candidate_features(
      context, hide_labels(labels, rows), rows, control,
      most = most_training_pairs %/% length(held_out)
    )
  }))
  c(pairs, list(truth = is_labelled(pairs, labels)))
}

# The scored pairs of `rows`, and the features' `importance` if a forest grew.
forest_scores <- function(training, trees, context, labels, rows, control) {
  truth <- training$truth
  if (all(truth) || !any(truth)) {
    pairs <- candidate_features(context, labels, rows, control, character())
    constant <- (sum(truth) + 1) / (length(truth) + 2)
    return(c(pairs, list(score = rep(constant, length(pairs$term)))))
  }
  edges <- lapply(training[feature_names], bin_edges)
  pairs <- binned_candidates(edges, context, labels, rows, control)
  forest <- run_core(C_forest, list(
    examples = bin_features(training, edges), truth = truth, trees = trees,
    asked = pairs[feature_names]
  ), part_control(control, 1L))
  pairs$score <- forest$score
  shares <- forest$gain / max(sum(forest$gain), 1e-9)
  c(
    take_rows(pairs[score_fields], pairs$score > 0),
    list(importance = setNames(shares, feature_names))
  )
}

# The upper ends of all but the last of at most 255 bins. Half are placed by the
# distinct values, so that rare ones, such as a hub's counts, are kept apart.
bin_edges <- function(x) {
  ends <- function(x) {
    stats::quantile(x, seq_len(127L) / 128, names = FALSE, type = 1L)
  }
  sort(unique(c(ends(x), ends(unique(x)))))
}

bin_features <- function(pairs, edges) {
  Map(
    function(x, ends) as.raw(findInterval(x, ends, left.open = TRUE)),
    pairs[feature_names], edges
  )
}

binned_candidates <- function(edges, context, labels, rows, control) {
  chunks <- chunk_rows(rows, context$related, labels)
  stack_rows(lapply(cli::cli_progress_along(chunks, "Features"), function(i) {
    pairs <- candidate_features(context, labels, chunks[[i]], control)
    c(pairs[c("protein", "term")], bin_features(pairs, edges))
  }))
}

chunk_rows <- function(rows, neighbors, labels) {
  votes <- c(0, cumsum(as.double(labels$sizes[neighbors$item + 1L])))
  bound <- pmin(diff(votes[neighbors$start + 1L]), sum(labels$asked))
  split(rows, cumsum(bound[rows]) %/% pairs_at_once)
}
