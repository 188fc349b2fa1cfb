#' @include core-generics.R
NULL

#' @exportClass CsaParam
setClass("CsaParam", contains = "DetectionParam", representation(
  objective = "character", time.limit = "numeric", bank = "integer"
))

check_time_limit <- function(time.limit) {
  check_number(time.limit, 0.001)
}

check_bank <- function(bank) {
  check_count(bank, 2L, 10000L)
}

setValidity("CsaParam", function(object) {
  slot_faults(object,
    time.limit = !length(object@time.limit) ||
      passes(check_time_limit(object@time.limit)),
    resolution = passes(check_resolutions(object@resolution)),
    objective = isTRUE(object@objective %in% objectives),
    bank = passes(check_bank(object@bank))
  )
})

#' Optimal modularity by conformational space annealing
#'
#' Searches for the partition of highest quality, where [ModularityParam()]
#' stops at a good one. On a [ComplexNetwork], modularity is Barber's.
#'
#' The search keeps a *bank* of good partitions. It makes new *trial* partitions
#' by copying modules from one into another, and by merging and splitting. A
#' better trial replaces a member of the bank, but one that resembles a member
#' may replace only that member, which keeps the bank varied. When the bank
#' stops improving, it doubles and the search repeats.
#'
#' `vignette("methods")` has the details, and the departures from the paper.
#'
#' @param time.limit One number: the seconds to search at each resolution. The
#'   result then depends on the machine. With `NULL` the search stops by itself,
#'   within about a minute on a human network, and the seed fixes the result.
#' @param resolution Numeric vector, not negative. Each value is one run; repeat
#'   a value for independent restarts.
#' @param objective One string: `"modularity"` or `"potts"`, as defined in
#'   [ModularityParam()].
#' @param bank One whole number: the partitions in the bank at first.
#'
#' @return A parameter object for [findModules()]. The `trace` in [runSummary()]
#'   has the best quality after each generation of 24 trials.
#'
#' @references Lee J, Lee J (2013). *PLoS ONE* 8, e60372.
#'
#' @examples
#' complexes <- ComplexNetwork(list(A = 1:4, B = 3:6, C = 6:9, D = 8:11))
#' mods <- findModules(complexes, CsaParam())
#' runSummary(mods)$quality
#' @aliases CsaParam-class
#' @export
CsaParam <- function(time.limit = NULL, resolution = 1,
                     objective = c("modularity", "potts"), bank = 50L) {
  endless <- is.null(time.limit) || identical(time.limit, Inf)
  new("CsaParam",
    time.limit = if (endless) numeric() else check_time_limit(time.limit),
    resolution = check_resolutions(resolution),
    objective = check_choice(objective, objectives),
    bank = check_bank(bank)
  )
}

setMethod("detect", "CsaParam", function(param, input, resolution, control) {
  run_core(C_csa, c(input, list(
    resolution = resolution, potts = param@objective == "potts",
    bank = param@bank, seconds = sum(param@time.limit)
  )), control)
})
