#' @include core-generics.R
NULL

setClass("CountingParam", representation("VIRTUAL"),
  contains = "PredictionParam"
)

#' @exportClass NeighborParam
setClass("NeighborParam", contains = "CountingParam")

#' @exportClass MarkovParam
setClass("MarkovParam", contains = "CountingParam")

#' Neighbour counting and the Markov random field
#'
#' Two predictors that score the terms of a protein's direct neighbours. Let
#' \eqn{n_1} and \eqn{n_0} be its annotated neighbours with and without a term.
#' Edge weights are ignored, and in a [ComplexNetwork] the neighbours are the
#' proteins that share a complex.
#'
#' `NeighborParam()` ranks a protein's terms by \eqn{n_1}, and scores 1 / rank.
#' Terms that tie share the worst rank of the tie.
#'
#' `MarkovParam()` scores the logistic function of
#' \eqn{\log(f / (1 - f)) + n_1 - n_0}, where \eqn{f} is the share of the other
#' annotated proteins that have the term.
#'
#' @return A parameter object for [predictFunctions()] and [crossValidate()].
#'
#' @references Lee J, Lee J (2013). *PLoS ONE* 8, e60372.
#'
#' @examples
#' net <- ComplexNetwork(list(A = c("a", "b", "c"), B = c("c", "d", "e")))
#' ann <- FunctionAnnotations(list(a = "x", b = "x", d = "y", e = "z"))
#' predictFunctions(net, ann, NeighborParam(), proteins = "c")
#' predictFunctions(net, ann, MarkovParam(), proteins = "c")
#' @aliases NeighborParam-class MarkovParam-class
#' @export
NeighborParam <- function() {
  new("NeighborParam")
}

#' @rdname NeighborParam
#' @export
MarkovParam <- function() {
  new("MarkovParam")
}

setMethod("prepare", "CountingParam", function(param, network, control) {
  list(related = neighbor_sets(network))
})

setMethod("hides_own_labels", "CountingParam", function(param) TRUE)

setMethod("score_terms", "NeighborParam", function(param, context, labels,
                                                   rows, control) {
  found <- candidate_features(context, labels, rows, control, "rank")
  list(protein = found$protein, term = found$term, score = 1 / found$rank)
})

setMethod("score_terms", "MarkovParam", function(param, context, labels, rows,
                                                 control) {
  found <- candidate_features(
    context, labels, rows, control, c("margin", "background")
  )
  score <- stats::plogis(stats::qlogis(found$background) + found$margin)
  # A hub's score can round to 0, which would mean that it was not predicted.
  score <- pmax(score, .Machine$double.xmin)
  list(protein = found$protein, term = found$term, score = score)
})
