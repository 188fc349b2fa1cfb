#' @include core-generics.R
NULL

# `powers` are those of cohesion and of size in the score.
#' @exportClass MultiscaleParam
setClass("MultiscaleParam", contains = "DetectionParam", representation(
  min.score = "numeric", overlap = "numeric", powers = "numeric"
))

setValidity("MultiscaleParam", function(object) {
  slot_faults(object,
    resolution = identical(object@resolution, NA_real_),
    min.score = passes(check_number(object@min.score, 0)),
    overlap = passes(check_number(object@overlap, 0, 1)),
    powers = length(object@powers) == 2L &&
      passes(check_numbers(object@powers, 0, 10))
  )
})

#' Overlapping modules at all scales
#'
#' The default of [findModules()]. It finds modules of 3 to 100 proteins that
#' look like protein complexes, from the network alone. They may overlap and lie
#' within each other, and many proteins are in none.
#'
#' Weights are taken as confidences, whatever their scale, and each edge is
#' weighted again by the partners that its two proteins share. The Potts model
#' cuts that network at ten resolutions. Each part is a candidate, alone and
#' with up to four proteins that are closest to it. A candidate scores by its
#' size, its density, and how well it stands apart. From the best down, those
#' are kept that are no near-copy of a better one. `vignette("methods")` has the
#' formulas.
#'
#' In a [ComplexNetwork], proteins are tied by the complexes of up to 1,000
#' proteins that they share. A module lists the complexes that lie mostly in it.
#'
#' @param min.score One number, not negative: the least score of a module. Raise
#'   it for fewer and surer modules. Three proteins that all interact, and have
#'   no other partners, score 2.
#' @param overlap One number from 0 to 1: the most that two modules may overlap,
#'   as \eqn{|A \cap B|^2 / (|A| |B|)}. At 0 they share no protein.
#'
#' @return A parameter object for [findModules()], whose modules then come best
#'   first. Their `mcols()` have the `score`, and as `parent` the id of the
#'   smallest module that contains each, or `NA`.
#'
#' @examples
#' mods <- findModules(exampleNetwork())
#' mods
#' head(mcols(mods))
#' findModules(exampleNetwork(), MultiscaleParam(min.score = 1.5, overlap = 0))
#' @aliases MultiscaleParam-class
#' @export
MultiscaleParam <- function(min.score = 0.55, overlap = 0.8) {
  new("MultiscaleParam",
    min.score = check_number(min.score, 0),
    overlap = check_number(overlap, 0, 1), powers = c(0.4, 0.65)
  )
}

setMethod("detect", "MultiscaleParam", function(param, input, resolution,
                                                control) {
  graph <- input$graph
  sizes <- tabulate(graph$to + 1L - graph$proteins)
  check_limit(
    sum(choose(sizes[sizes <= 1000L], 2)), max_edges,
    "pairs of proteins within complexes", "Leave out the largest complexes."
  )
  found <- run_core(C_multiscale, c(input, list(
    resolution = 0, powers = param@powers, least = param@min.score,
    overlap = param@overlap
  )), control)
  run <- found$runs[[1L]]
  run$resolution <- run$quality <- NA_real_
  run$score <- found$score
  run$parent <- replace(found$parent, found$parent == 0L, NA)
  list(run)
})
