#' @include core-generics.R
NULL

#' @exportClass BigclamParam
setClass("BigclamParam", contains = "DetectionParam")

check_k <- function(k) {
  check_resolutions(check_numbers(k, 1, 1e9, whole = TRUE), arg = "k")
}

setValidity("BigclamParam", function(object) {
  slot_faults(object,
    resolution = passes(check_k(object@resolution))
  )
})

#' Overlapping modules by BigCLAM
#'
#' Finds modules that may overlap, by fitting the model of Yang and Leskovec:
#' the more modules two proteins share, the likelier they are to interact. Each
#' of the \eqn{n} proteins has a strength \eqn{F_{uc} \ge 0} in each of `k`
#' modules, and two proteins interact with probability
#' \eqn{1 - (1 - 1/n) \exp(-F_u \cdot F_v)}. A protein is a member where its
#' strength is at least \eqn{\sqrt{2m / n^2}}, for \eqn{m} edges, so it may be
#' in several modules or in none.
#'
#' The fit starts from neighbourhoods of low conductance and climbs by projected
#' gradient ascent, with strengths of at most 10. It then tries to exchange its
#' least useful modules for neighbourhoods that it explains badly. In
#' [runSummary()], `resolution` is `k`, `quality` is the log-likelihood, and
#' `trace` is the log-likelihood after each pass and each successful exchange.
#' It never falls.
#'
#' A run can give fewer than `k` modules: it adds none once the edges are
#' explained, and it leaves out repeats and modules of a single node. The
#' threshold rises with the density of the network, so in a small, dense one it
#' leaves out the members that are held most loosely.
#'
#' @section Sweeps:
#' The values of `k` are fitted from smallest to largest, each starting from the
#' fit before, and are reported in your order. A run therefore depends on the
#' smaller values in its sweep, and a sweep uses threads but not the workers of
#' `BPPARAM`. The CommWalker paper sweeps `seq(1, 5001, by = 50)`. The
#' likelihood rises with `k`, so it cannot choose `k` for you.
#'
#' @section Weights and complexes:
#' The published model has no weights. Here an edge of at least the mean weight
#' counts as one interaction. A lighter edge counts as a part of one, its weight
#' over the mean, and for the rest as an absent one; \eqn{m} adds up these
#' parts. Equal weights give the unweighted result.
#'
#' In a network of complexes, only pairs of a protein and a complex enter the
#' likelihood, and the threshold is the square root of the share of those pairs
#' that are edges.
#'
#' @param k Whole numbers, at least 1: the most modules to find. Each value is
#'   one run.
#'
#' @return A parameter object for [findModules()].
#'
#' @references Yang J, Leskovec J (2013). Overlapping community detection at
#'   scale: a nonnegative matrix factorization approach. *WSDM*, 587-596.
#'   \doi{10.1145/2433396.2433471}
#'
#' @examples
#' net <- projectNetwork(ComplexNetwork(list(1:8, 7:14, 13:20, 19:26)))
#' mods <- findModules(net, BigclamParam(4), seed = 1)
#' mods
#' runSummary(mods)
#' @aliases BigclamParam-class
#' @export
BigclamParam <- function(k = 100L) {
  new("BigclamParam", resolution = check_k(k))
}

setMethod("runs_apart", "BigclamParam", function(param) FALSE)

setMethod(
  "detect", "BigclamParam",
  function(param, input, resolution, control) {
    fit_bigclam(input, resolution, control)$runs
  }
)

# The `runs`, and the `affiliations` behind that of the largest k.
fit_bigclam <- function(input, k, control) {
  run_core(C_bigclam, c(input, list(resolution = k)), control)
}
