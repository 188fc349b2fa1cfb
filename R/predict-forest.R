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
most_training_pairs <- 50000L

# ranger keeps a number for every pair and tree that it is asked about.
most_leaves <- 2.5e7

#' A random forest over neighbours and modules
#'
#' Lee and Lee's predictor: a probability forest, grown by \pkg{ranger}, that
#' judges each term of a protein's neighbours by the 11 features of
#' [predictionFeatures()].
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
#' @inheritParams ScreenParam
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
    modules = module_source(modules), trees = check_trees(trees)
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
    forest <- grow_forest(others, param@trees, control)
    c(
      ask_forest(forest, context, labels, group, control),
      list(importance = forest$importance)
    )
  })
  c(
    stack_rows(lapply(parts, `[`, score_fields)),
    list(importance = mean_over_folds(parts, "importance"))
  )
})

training_pairs <- function(context, labels, held_out, control) {
  stack_rows(lapply(seq_along(held_out), function(fold) {
    pairs <- held_out_features(context, labels, held_out[[fold]], control)
    draws <- seeded_uniform(length(pairs$truth), -fold, control)
    most <- most_training_pairs %/% length(held_out)
    take_rows(pairs, sort(utils::head(order(draws), most)))
  }))
}

# The `model` and its `importance`, or a `constant` if there is one class.
grow_forest <- function(training, trees, control) {
  truth <- training$truth
  if (all(truth) || !any(truth)) {
    return(list(constant = (sum(truth) + 1) / (length(truth) + 2)))
  }
  model <- ranger::ranger(
    x = feature_matrix(training), y = factor(truth), num.trees = trees,
    probability = TRUE, importance = "impurity", oob.error = FALSE,
    num.threads = control$threads, seed = part_control(control, 1L)$seed,
    verbose = FALSE
  )
  gain <- model$variable.importance
  # Threads sum the gains in different orders, which shows in the last digits.
  list(model = model, importance = round(gain / max(sum(gain), 1e-9), 6L))
}

feature_matrix <- function(pairs) {
  do.call(cbind, pairs[feature_names])
}

ask_forest <- function(forest, context, labels, rows, control) {
  most <- most_leaves / max(forest$model$num.trees, 50L)
  chunk <- function(rows, n_terms) {
    chunk_rows(rows, context$related, labels, n_terms, most)
  }
  describe <- function(rows) {
    asked_pairs(candidate_features(context, labels, rows, control), labels)
  }
  # Each call of ranger copies the forest, so a few terms make few calls.
  chunks <- chunk(rows, sum(labels$asked))
  stack_rows(lapply(cli::cli_progress_along(chunks, "Forest"), function(i) {
    pairs <- stack_rows(lapply(chunk(chunks[[i]], labels$n_terms), describe))
    pairs$score <- forest_scores(forest, pairs, control)
    take_rows(pairs[score_fields], pairs$score > 0)
  }))
}

# Groups of `rows` with about `most` candidates at most, among `n_terms`.
chunk_rows <- function(rows, neighbors, labels, n_terms, most) {
  votes <- c(0, cumsum(as.double(labels$sizes[neighbors$item + 1L])))
  bound <- pmin(diff(votes[neighbors$start + 1L]), n_terms)
  split(rows, cumsum(bound[rows]) %/% most)
}

forest_scores <- function(forest, pairs, control) {
  if (is.null(forest$model) || !length(pairs$term)) {
    return(rep(as.double(forest$constant), length(pairs$term)))
  }
  # Without a seed, ranger would draw one from R's generator.
  predicted <- stats::predict(
    forest$model, feature_matrix(pairs),
    num.threads = control$threads, seed = 1L, verbose = FALSE
  )
  unname(predicted$predictions[, "TRUE"])
}
