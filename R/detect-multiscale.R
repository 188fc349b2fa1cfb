#' @include core-generics.R
NULL

# `powers` are those of cohesion and of size in the score. An `fdr` of NA asks
# for no test.
#' @exportClass MultiscaleParam
setClass("MultiscaleParam", contains = "DetectionParam", representation(
  min.score = "numeric", overlap = "numeric", powers = "numeric",
  fdr = "numeric"
))

setValidity("MultiscaleParam", function(object) {
  slot_faults(object,
    resolution = identical(object@resolution, NA_real_),
    min.score = passes(check_number(object@min.score, 0)),
    overlap = passes(check_number(object@overlap, 0, 1)),
    fdr = identical(object@fdr, NA_real_) ||
      passes(check_number(object@fdr, 0, 1)),
    powers = length(object@powers) == 2L &&
      passes(check_numbers(object@powers, 0, 10))
  )
})

#' One module for each complex
#'
#' The default of [findModules()]. It finds modules of 3 to 100 proteins that
#' look like protein complexes, from the network alone. Two modules may share
#' proteins, and a subcomplex that stands apart may lie within its complex. Many
#' proteins are in no module.
#'
#' Weights are taken as confidences, whatever their scale, and each edge is
#' weighted again by the partners that its two proteins share. Proteins are then
#' joined into a tree, the most closely tied first. Each branch is scored by its
#' size, its density, and how well it is separated from the rest. The best are
#' kept, without near-copies. Each then takes in outside proteins that are tied
#' to it almost as closely as its members. This search needs no random numbers.
#' `vignette("methods")` has the formulas.
#'
#' @section Modules that could be chance:
#' Random networks have such modules too. So the search is repeated on rewired
#' copies, in which each protein keeps its number of partners and about its
#' strength. A module's `FDR` compares how many modules of its size are at least
#' as dense, for their proteins' degrees, in the copies and in the real network.
#' Those above `fdr` are dropped, and listed by [inputReport()]. A network that
#' cannot be rewired, such as one clique, keeps its modules, with an `FDR` of
#' `NA`.
#'
#' In a weighted network, the weights are evidence too. A bait with two
#' confident preys looks like chance by its edges alone, and yet is often a
#' complex. So in such a network the best scoring of the modules above `fdr` are
#' kept too, up to as many as there are below it. Their `FDR` shows which they
#' are, and `mods[mcols(mods)$FDR <= 0.05]` leaves them out.
#'
#' In a [ComplexNetwork], proteins are tied by the complexes of up to 1,000
#' proteins that they share. A module lists the complexes that lie mostly in it.
#' The copies keep the size of each complex, so a low `FDR` says that proteins
#' meet in several complexes. As a complex is itself an observation, a module
#' that lists one is kept whatever its `FDR`. Very many large complexes are
#' refused at once: see the [limits][modwalk-package].
#'
#' @param min.score One number, not negative: the least score of a module. Raise
#'   it for fewer and surer modules. Three proteins that all interact, and have
#'   no other partners, score 2.
#' @param overlap One number from 0 to 1: the most that two modules may overlap,
#'   as \eqn{|A \cap B|^2 / (|A| |B|)}. At 0 they share no protein. At 0.8
#'   the list is nested, with several versions of each complex.
#' @param fdr One number from 0 to 1: the highest `FDR` of a module. At 1 all
#'   are kept. `NULL` keeps all and computes no `FDR`, which is faster.
#'
#' @return A parameter object for [findModules()], whose modules then come best
#'   first. Their `mcols()` have the `score`, the `FDR`, and as `parent` the
#'   id of the smallest module that contains each, or `NA`.
#'
#' @examples
#' mods <- findModules(exampleNetwork())
#' mods
#' head(mcols(mods))
#' findModules(exampleNetwork(), MultiscaleParam(min.score = 1.5, overlap = 0))
#' @aliases MultiscaleParam-class
#' @export
MultiscaleParam <- function(min.score = 0.05, overlap = 0.55, fdr = 0.05) {
  new("MultiscaleParam",
    min.score = check_number(min.score, 0),
    overlap = check_number(overlap, 0, 1), powers = c(1.2, 0.65),
    fdr = if (is.null(fdr)) NA_real_ else check_number(fdr, 0, 1)
  )
}

setMethod("detect", "MultiscaleParam", function(param, input, resolution,
                                                control) {
  graph <- input$graph
  check_search_size(graph, control)
  search <- function(graph) multiscale_run(param, graph, control)
  run <- search(graph)
  if (!is.na(param@fdr)) {
    run$FDR <- rewired_fdr(run, graph, search, control)
  }
  list(choose_modules(run, graph, param@fdr, input$size))
})

# Refuses what would take too long, or run out of memory on the way. A few
# thousand rows of complexes can stand for a network of any size.
check_search_size <- function(graph, control) {
  pairs <- length(graph$from)
  if (graph$proteins < graph$nodes) {
    size <- tabulate(graph$to + 1L)[graph$to + 1L]
    n_large <- length(unique(graph$to[size > 1000L]))
    if (n_large) {
      inform("Modules: left out {count_of(n_large, 'complex', 'complexes')} of
              over 1,000 proteins.")
    }
    others <- (size - 1) * (size <= 1000L)
    # The most partners that a protein can have. Rewired copies come near this.
    partners <- rowsum(others, graph$from)
    partners <- pmin(partners, sum(partners > 0) - 1) * (partners > 0)
    pairs <- sum(partners) / 2
    cure <- paste(
      "Leave out the largest complexes, or use ModularityParam(),",
      "which does not pair their proteins."
    )
    check_limit(pairs, 2e7, "pairs of proteins that may share a complex", cure)
    check_limit(
      sum(others) / 2, max_edges, "pairs of proteins within complexes", cure
    )
    check_limit(
      sum(choose(partners, 2)), max_edge_pairs,
      "pairs of ties to compare between proteins that share a complex", cure
    )
  }
  bytes <- 120 * pairs
  if (bytes > control$memory) {
    fail("memory", c(
      "Searching {big(pairs)} pairs of proteins needs up to {big(bytes)} bytes,
       and the budget is {big(control$memory)}.",
      i = "Drop the lightest edges or the largest complexes, or raise
           {.code options(modwalk.memory)}."
    ))
  }
}

# The modules of all sizes, best first, with their `score`.
multiscale_run <- function(param, graph, control) {
  found <- run_core(C_multiscale, list(
    graph = graph, size = check_range(NULL), resolution = 0, replicate = 0L,
    powers = param@powers, least = param@min.score, overlap = param@overlap
  ), control)
  run <- found$runs[[1L]]
  run$resolution <- run$quality <- NA_real_
  run$found <- length(found$score)
  c(run, found[c("score", "surprise")])
}

# Keeps the modules that pass `fdr` and `size`. Those that fail the first become
# the run's `noise`.
choose_modules <- function(run, graph, fdr, size) {
  n_proteins <- graph$proteins
  sets <- run$modules
  proteins <- protein_counts(sets, n_proteins)
  noise <- logical(length(proteins))
  noise[which(run$FDR > fdr)] <- TRUE
  if (any(graph$weight != graph$weight[1L])) {
    # A bait with two sure preys has the shape of noise, but is often a complex.
    noise[utils::head(which(noise), sum(!noise))] <- FALSE
  }
  noise <- noise & proteins == sets$size
  run$noise <- list(
    modules = pick_sets(sets, noise), score = run$score[noise],
    FDR = as.double(run$FDR[noise])
  )
  kept <- !noise & proteins >= size[1L] & proteins <= size[2L]
  run$modules <- pick_sets(sets, kept)
  run$score <- run$score[kept]
  run$FDR <- run$FDR[kept]
  run$parent <- smallest_containers(run$modules, n_proteins)
  run
}

# For each module, the smallest other that has all its proteins, or NA. Of
# equally small ones, the first.
smallest_containers <- function(sets, n_proteins) {
  size <- protein_counts(sets, n_proteins)
  item <- sets$item[sets$item <= n_proteins]
  owner <- owners(size)
  holders <- tabulate(item, n_proteins)
  # A container is among the holders of a module's first protein.
  first <- item[!duplicated(owner)]
  inner <- owners(holders[first])
  outer <- owner[order(item)][items_of(holders, first)]
  pair <- owners(size[inner])
  held <- pair_key(item[items_of(size, inner)], outer[pair], n_proteins) %in%
    pair_key(item, owner, n_proteins)
  i <- which(inner != outer & !tabulate(pair[!held], length(inner)))
  i <- i[order(size[outer[i]])]
  outer[i][match(seq_along(size), inner[i])]
}
