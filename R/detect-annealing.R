#' @include core-generics.R
NULL

#' @exportClass AnnealingParam
setClass("AnnealingParam", contains = "DetectionParam", representation(
  objective = "character", cooling = "numeric", moves = "numeric",
  collective = "numeric"
))

check_cooling <- function(cooling) {
  check_number(cooling, 0.1, 0.99999)
}

check_moves <- function(x, arg = deparse(substitute(x))) {
  check_number(x, 0, 1000, arg)
}

setValidity("AnnealingParam", function(object) {
  slot_faults(object,
    cooling = passes(check_cooling(object@cooling)),
    moves = passes(check_moves(object@moves)),
    collective = passes(check_moves(object@collective)),
    resolution = passes(check_resolutions(object@resolution)),
    objective = isTRUE(object@objective %in% objectives)
  )
})

#' Modularity by simulated annealing
#'
#' The baseline that Lee and Lee compare conformational space annealing with.
#' It is far slower than [CsaParam()] and finds lower qualities.
#'
#' With \eqn{N} nodes, the temperature starts at \eqn{1 / N} in units of
#' modularity, and falls to a thousandth of an edge. A node moves to the module
#' of a random neighbour or to a new one; a merge joins adjacent modules; a
#' split takes off a connected part of random size. The time grows with
#' \eqn{N} times the number of edges, and each run uses one thread. A run that
#' would read more than \eqn{2 \times 10^{12}} edges, which takes an hour or
#' more, is refused. The defaults reach that at about 15,000 proteins and
#' 240,000 edges.
#'
#' @param cooling One number from 0.1 to 0.99999: what each temperature is
#'   multiplied by.
#' @param moves One number \eqn{f}: each temperature has \eqn{f N^2} moves of
#'   single nodes.
#' @param collective One number \eqn{f}: each temperature has \eqn{f N} merges
#'   and splits.
#' @inheritParams CsaParam
#'
#' @return A parameter object for [findModules()]. The `trace` in [runSummary()]
#'   has the best quality after each temperature.
#'
#' @examples
#' complexes <- ComplexNetwork(list(A = 1:4, B = 3:6, C = 6:9, D = 8:11))
#' runSummary(findModules(complexes, AnnealingParam()))$quality
#' @aliases AnnealingParam-class
#' @export
AnnealingParam <- function(cooling = 0.995, moves = 0.1, collective = 1,
                           resolution = 1,
                           objective = c("modularity", "potts")) {
  new("AnnealingParam",
    cooling = check_cooling(cooling),
    moves = check_moves(moves),
    collective = check_moves(collective),
    resolution = check_resolutions(resolution),
    objective = check_choice(objective, objectives)
  )
}

setMethod("detect", "AnnealingParam", function(param, input, resolution,
                                               control) {
  temperatures <- log(1e-4) / log(param@cooling)
  nodes <- input$graph$nodes
  # A merge or a split reads about a twentieth of the network.
  readings <- (param@moves + param@collective / 20) * nodes * temperatures
  check_limit(
    round(readings * (2 * length(input$graph$from) + nodes)), 2e12,
    "edges for simulated annealing to read",
    "Use CsaParam(), which is faster and better, or lower moves and cooling."
  )
  run_core(C_annealing, c(input, list(
    resolution = resolution, potts = param@objective == "potts",
    cooling = param@cooling, moves = param@moves, collective = param@collective
  )), control)
})
