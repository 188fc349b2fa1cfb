#' @include core-classes.R
NULL

#' Add a detection method or a predictor
#'
#' Define a class that contains `DetectionParam` and give it a `detectModules()`
#' method, or one that contains `PredictionParam` and give it a
#' `scoreFunctions()` method. Its objects then serve wherever modwalk's own do:
#' in [findModules()] and [moduleReport()], or in [predictFunctions()],
#' [crossValidate()] and [ScreenParam()]. Those calls check what you return.
#'
#' Your slots hold the settings, which `show()` prints and your validity method
#' checks. Results name the method after its class, in lower case and without
#' `Param`. R's generator is set from the call's `seed` before your method runs,
#' and put back afterwards.
#'
#' A worker of `BPPARAM` may have no package attached and none of your global
#' variables. So define the method in a package, or call functions with `::`.
#'
#' @section Detection:
#' A `DetectionParam` has the numeric slot `resolution`, and `detectModules()`
#' is called once for each of its values. Leave it at `NA` if your method has
#' no resolution.
#'
#' @section Prediction:
#' `scoreFunctions()` is never given the annotations of the proteins that it
#' scores. It is called once for each fold of `crossValidate()`.
#' `predictFunctions()` calls it for the unannotated proteins, and for each
#' tenth of the others. Keep no annotations in your slots, where they cannot be
#' hidden.
#'
#' @param param An object of your class.
#' @param network A [ProteinNetwork] or [ComplexNetwork]. Read it with
#'   [edgeTable()] or [asIgraph()].
#' @param resolution One number: the resolution of this run.
#' @param annotations A [FunctionAnnotations] to learn from.
#' @param proteins,terms Character vectors: the ids to score.
#' @param ... Further arguments, which a method must accept. `num.threads` is
#'   the number of threads that it may use.
#'
#' @return `detectModules()` must give a list of vectors of the network's
#'   protein ids, or anything else that [ModuleSet()] takes. One number in its
#'   attribute `quality` goes into [runSummary()].
#'
#'   `scoreFunctions()` must give a data frame with the columns `protein`,
#'   `term` and `score`, from 0 to 1, and at most one row for a pair. A pair
#'   without a row scores 0. Rows for the other proteins of the network or terms
#'   of the ontology are ignored.
#'
#' @examples
#' net <- projectNetwork(ComplexNetwork(lapply(seq(0, 54, by = 3), `+`, 1:6)))
#' ann <- FunctionAnnotations(data.frame(1:60, rep(letters[1:5], each = 12)))
#'
#' # Each protein with its neighbours is a module.
#' StarParam <- setClass("StarParam", contains = "DetectionParam")
#' setMethod("detectModules", "StarParam", function(param, network, resolution,
#'                                                  ...) {
#'   edges <- modwalk::edgeTable(network)
#'   stars <- split(c(edges$to, edges$from), c(edges$from, edges$to))
#'   Map(c, names(stars), stars)
#' })
#' findModules(net, StarParam(), size = c(7, 35))
#'
#' # A term scores its frequency, whatever the protein.
#' PriorParam <- setClass("PriorParam", contains = "PredictionParam")
#' setMethod("scoreFunctions", "PriorParam", function(param, network,
#'                                                    annotations, proteins,
#'                                                    terms, ...) {
#'   counts <- table(factor(unlist(as.list(annotations)), terms))
#'   pairs <- expand.grid(term = terms, protein = proteins)
#'   cbind(pairs, score = as.vector(counts) / length(annotations))
#' })
#' predictionMetrics(crossValidate(net, ann, PriorParam(), seed = 1))
#' @name extending-modwalk
#' @aliases MethodParam-class DetectionParam-class PredictionParam-class
#' @exportClass MethodParam DetectionParam PredictionParam
NULL

#' @rdname extending-modwalk
#' @export
setGeneric(
  "detectModules",
  function(param, network, resolution, ...) standardGeneric("detectModules"),
  signature = "param"
)

#' @rdname extending-modwalk
#' @export
setGeneric(
  "scoreFunctions",
  function(param, network, annotations, proteins, terms, ...) {
    standardGeneric("scoreFunctions")
  },
  signature = "param"
)

# The method of a public generic, as a function that can travel to a worker
# which does not know the class.
extension_method <- function(generic, param) {
  selectMethod(generic, class(param), optional = TRUE)
}

# A class needs a method of the `public` generic or, if it is ours, of the
# `internal` one, but not both.
check_runnable <- function(param, public, internal) {
  method <- selectMethod(internal, class(param), optional = TRUE)
  own <- !is.null(method) && method@defined[[1L]] != "ANY"
  if (own == !is.null(extension_method(public, param))) {
    fail("argument", c(
      if (own) {
        "{.cls {class(param)}} cannot replace the method of a class of modwalk."
      } else {
        "{.cls {class(param)}} has no {.fn {public}} method."
      },
      i = "See {.code ?{public}} for the class and the method to define."
    ))
  }
  check_valid(update_object(param))
}

# Runs `code` on a numbered stream of R's generator, and then puts that back.
with_stream <- function(seed, number, code) {
  seeded <- function(seed, code) {
    withr::with_seed(seed, code, "Mersenne-Twister", "Inversion", "Rejection")
  }
  seeds <- seeded(seed, sample.int(.Machine$integer.max, number, TRUE))
  seeded(seeds[number], code)
}

fail_returned <- function(generic, param, what) {
  fail("input", c(
    "The {.fn {generic}} method of {.cls {class(param)}} returned {what}.",
    i = "See {.code ?{generic}} for what it must return."
  ))
}
