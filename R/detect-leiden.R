#' @include core-generics.R
NULL

setClass("LeidenParam", contains = "DetectionParam", representation(
  "VIRTUAL",
  iterations = "integer"
))

check_iterations <- function(iterations) {
  if (is.null(iterations)) integer() else check_count(iterations)
}

setValidity("LeidenParam", function(object) {
  slot_faults(object,
    resolution = passes(check_resolutions(object@resolution)) ||
      is(object, "PottsParam") && identical(object@resolution, NA_real_),
    iterations = !length(object@iterations) ||
      passes(check_count(object@iterations))
  )
})

#' @exportClass ModularityParam
setClass("ModularityParam", contains = "LeidenParam")

# A resolution of NA stands for one that suits the scale of the weights.
#' @exportClass PottsParam
setClass("PottsParam", contains = "LeidenParam")

#' Modularity and the constant Potts model
#'
#' Puts every protein in exactly one module, so that many more edges lie within
#' modules than chance would put there. A higher `resolution` gives smaller
#' modules. The search is the Leiden algorithm, whose modules are always
#' connected.
#'
#' With \eqn{L} the total edge weight, and \eqn{l_c}, \eqn{d_c} and \eqn{n_c}
#' the inner weight, degree sum and size of module \eqn{c}, a run's `quality` is
#'
#' * for modularity, \eqn{\sum_c l_c / L - \gamma (d_c / 2L)^2};
#' * for the Potts model, \eqn{\sum_c l_c - \gamma n_c (n_c - 1) / 2}.
#'
#' In a [ComplexNetwork] only a protein and a complex can be joined. Modularity
#' is then Barber's, \eqn{\sum_c l_c / L - \gamma R_c B_c / L^2}, where
#' \eqn{R_c} and \eqn{B_c} are the degree sums of the module's proteins and of
#' its complexes. The Potts model charges \eqn{\gamma} for each pair of a
#' protein and a complex in a module.
#'
#' The resolution is \eqn{\gamma}. The CommWalker paper sweeps
#' `10^seq(-1, 3, length.out = 51)` for modularity and
#' `10^seq(-4, 0, length.out = 51)` for the Potts model, where \eqn{\gamma} is
#' the least density of edge weight that holds a module together.
#'
#' @param resolution Numeric vector, not negative. Each value is one run. For
#'   the Potts model, `NULL` is a tenth of the weight of a heavy edge (the 95th
#'   percentile), and so 0.1 in a network without weights.
#' @param iterations One whole number: the passes of the algorithm. More passes
#'   give a slightly higher quality. `NULL` takes two to six, and stops after
#'   one that gains less than 0.04% of the total edge weight.
#'
#' @return A parameter object for [findModules()].
#'
#' @examples
#' net <- exampleNetwork()
#' runSummary(findModules(net, ModularityParam(resolution = c(1, 10))))
#' findModules(net, PottsParam(0.2), size = c(6, 35))
#' @aliases ModularityParam-class PottsParam-class show,MethodParam-method
#' @export
ModularityParam <- function(resolution = 1, iterations = NULL) {
  new("ModularityParam",
    resolution = check_resolutions(resolution),
    iterations = check_iterations(iterations)
  )
}

#' @rdname ModularityParam
#' @export
PottsParam <- function(resolution = NULL, iterations = 4L) {
  new("PottsParam",
    resolution = if (is.null(resolution)) {
      NA_real_
    } else {
      check_resolutions(resolution)
    },
    iterations = check_iterations(iterations)
  )
}

setMethod("detect", "LeidenParam", function(param, input, resolution, control) {
  if (anyNA(resolution)) {
    weight <- input$graph$weight
    heavy <- stats::quantile(weight, 0.95, names = FALSE, type = 1L)
    resolution <- 0.1 * if (length(weight)) heavy else 1
  }
  run_core(C_leiden, c(input, list(
    resolution = resolution, potts = is(param, "PottsParam"),
    iterations = sum(param@iterations)
  )), control)
})
