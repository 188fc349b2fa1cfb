#' @include core-generics.R predict-modules.R
NULL

#' @exportClass ScreenParam
setClass("ScreenParam", contains = "PredictionParam", representation(
  base = "PredictionParam", modules = "ModuleSource", p.value = "numeric"
))

setValidity("ScreenParam", function(object) {
  slot_faults(object,
    base = is_valid(object@base),
    modules = is_valid(object@modules),
    p.value = passes(check_number(object@p.value, 0, 1))
  )
})

#' Screen predictions by modules
#'
#' Keeps another predictor's score only if the term is enriched in the protein's
#' module. Enrichment is the upper hypergeometric tail over the network's
#' annotated proteins, leaving out the protein itself. Of overlapping modules,
#' the one where the term is most enriched decides. A protein in no module gets
#' no prediction.
#'
#' @param base The predictor to screen, such as [NeighborParam()] or
#'   [MarkovParam()].
#' @param modules A [ModuleSet] of the same network, or what that function
#'   takes; or a method for [findModules()]. `NULL` finds them by [CsaParam()].
#' @param p.value One number from 0 to 1: a prediction is kept if its p-value
#'   is below this.
#'
#' @inherit NeighborParam return references
#'
#' @examples
#' net <- ComplexNetwork(lapply(seq(0, 54, by = 3), `+`, 1:6))
#' ann <- FunctionAnnotations(data.frame(1:60, rep(letters[1:5], each = 12)))
#' param <- ScreenParam(MarkovParam(), ModularityParam())
#' predictFunctions(net, ann, param, proteins = 10:15, known = TRUE)
#' @aliases ScreenParam-class
#' @export
ScreenParam <- function(base = NeighborParam(), modules = NULL,
                        p.value = 0.05) {
  new("ScreenParam",
    base = check_predictor(base),
    modules = module_source(modules %||% CsaParam()),
    p.value = check_number(p.value, 0, 1)
  )
}

setMethod("prepare", "ScreenParam", function(param, network, control) {
  context <- module_context(param@modules, network, control)
  base <- prepare(param@base, network, control)
  context$report <- c(context$report, base[["report"]])
  c(context, list(
    base = base, related = base[["related"]], graph = core_graph(network)
  ))
})

setMethod("hides_own_labels", "ScreenParam", function(param) {
  hides_own_labels(param@base)
})

setMethod("score_terms", "ScreenParam", function(param, context, labels, rows,
                                                 control) {
  scored <- score_terms(param@base, context$base, labels, rows, control)
  pairs <- take_rows(scored[score_fields], order(scored$protein))
  module <- pair_support(
    pairs, labels, context$graph, NULL, context$members, param@p.value, control
  )$module
  c(take_rows(pairs, module > 0L), list(importance = scored$importance))
})
