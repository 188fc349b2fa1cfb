#' @include core-generics.R
NULL

#' @exportClass MclParam
setClass("MclParam", contains = "DetectionParam")

setValidity("MclParam", function(object) {
  slot_faults(object, resolution = passes(check_inflation(object@resolution)))
})

#' Markov clustering
#'
#' Partitions a network by simulated flow, as the program `mcl` does with its
#' defaults. Flow spreads along the edges in proportion to their weights, and
#' inflation favours the stronger currents, until the flow has parted into
#' clusters. It uses no random numbers, and has no `quality`.
#'
#' In a [ComplexNetwork], flow passes through the complexes.
#'
#' @param inflation Numeric vector, from 1.1 to 30. Each value is one run. A
#'   higher inflation gives smaller modules, and takes less time.
#'
#' @return A parameter object for [findModules()].
#'
#' @references van Dongen S (2008). Graph clustering via a discrete uncoupling
#'   process. *SIAM Journal on Matrix Analysis and Applications* 30, 121-141.
#'
#' @examples
#' findModules(exampleNetwork(), MclParam(), size = c(3, 100))
#' @aliases MclParam-class
#' @export
MclParam <- function(inflation = 2) {
  new("MclParam", resolution = check_inflation(inflation))
}

check_inflation <- function(inflation) {
  check_numbers(check_resolutions(inflation), 1.1, 30, arg = "inflation")
}

setMethod("detect", "MclParam", function(param, input, resolution, control) {
  runs <- run_core(C_mcl, c(input, list(resolution = resolution)), control)
  lapply(runs, replace, "quality", NA_real_)
})
