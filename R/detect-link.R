#' @include core-generics.R
NULL

# A resolution of NA stands for the threshold of highest partition density.
#' @exportClass LinkParam
setClass("LinkParam", contains = "DetectionParam")

setValidity("LinkParam", function(object) {
  slot_faults(object,
    resolution = identical(object@resolution, NA_real_) ||
      passes(check_resolutions(object@resolution, max = 1))
  )
})

#' Link communities
#'
#' Clusters the edges of a network. A module is the proteins of one cluster, so
#' a protein can be in several modules, and one without edges is in none.
#'
#' Two edges that share a node are as similar as their other ends. That is the
#' Jaccard index of the two neighbourhoods, each including its own node. With
#' weights it is the Tanimoto coefficient of the two nodes' edge weights, where
#' a node's weight to itself is the mean of its edges'.
#'
#' Clusters are those of exact single linkage: edges merge when their similarity
#' is at least the threshold, allowing a relative rounding error of `1e-11`. A
#' higher threshold gives smaller modules. An edge that merges with no other is
#' a module of its own, and large networks have very many, so give `size` to
#' [findModules()] for a sweep. The CommWalker paper sweeps
#' `seq(0, 0.6, length.out = 121)`.
#'
#' With \eqn{M} edges in all, and \eqn{m_c} edges and \eqn{n_c} nodes in cluster
#' \eqn{c}, a run's `quality` is the partition density
#' \deqn{\frac{2}{M} \sum_c \frac{m_c (m_c - n_c + 1)}{(n_c - 2)(n_c - 1)},}{
#'   (2 / M) \sum_c m_c (m_c - n_c + 1) / ((n_c - 2)(n_c - 1)),}
#' to which a single edge adds nothing. It ignores weights. In a bipartite
#' network, complexes count as nodes.
#'
#' The edges are compared once for all thresholds, on threads and never on
#' `BPPARAM` workers. Time grows with the sum of the squared degrees, and memory
#' with the number of edges. On a dense network, low thresholds take longest.
#' The result does not depend on the seed.
#'
#' @param threshold Numeric vector, from 0 to 1. Each value is one run. `NULL`
#'   makes one run, at the merge height that gives the highest partition density
#'   (the lowest such height, if several tie). [runSummary()] reports it as the
#'   `resolution`; use all its digits to get the same modules again.
#'
#' @return A parameter object for [findModules()].
#'
#' @references Ahn, Bagrow and Lehmann (2010). Link communities reveal
#'   multiscale complexity in networks. *Nature* 466, 761-764.
#'
#' @examples
#' net <- exampleNetwork()
#' mods <- findModules(net, LinkParam(), size = c(6, 35))
#' mods
#' runSummary(mods)
#' runSummary(findModules(net, LinkParam(c(0.2, 0.4)), size = c(6, 35)))
#' @aliases LinkParam-class show,LinkParam-method
#' @export
LinkParam <- function(threshold = NULL) {
  new("LinkParam", resolution = if (is.null(threshold)) {
    NA_real_
  } else {
    check_resolutions(threshold, max = 1)
  })
}

setMethod("runs_apart", "LinkParam", function(param) FALSE)

setMethod("detect", "LinkParam", function(param, input, resolution, control) {
  degrees <- tabulate(c(input$graph$from, input$graph$to) + 1L)
  check_limit(
    sum(choose(degrees, 2)), max_edge_pairs,
    "pairs of edges that share a protein",
    "Leave out the largest hubs."
  )
  densest <- identical(resolution, NA_real_)
  run_core(C_link, c(input, list(
    resolution = if (densest) 1 else resolution, densest = densest
  )), control)
})

setMethod("show", "LinkParam", function(object) {
  if (anyNA(object@resolution)) {
    cat("LinkParam\nthreshold: that of the highest partition density\n")
  } else {
    callNextMethod()
  }
  invisible()
})
