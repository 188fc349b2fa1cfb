#' @include core-generics.R
NULL

#' @exportClass EnsembleParam
setClass("EnsembleParam", contains = "PredictionParam", representation(
  resolution = "numeric"
))

setValidity("EnsembleParam", function(object) {
  slot_faults(object,
    resolution = passes(check_resolutions(object@resolution))
  )
})

#' The default predictor of protein function
#'
#' Learns from the annotated proteins how far each kind of evidence can be
#' trusted, and gives the probability that a protein has a term.
#'
#' A protein's closest proteins vote for their terms, in the network and in each
#' source of `evidence`. So does every protein with which it shares a partner,
#' and a partner counts by how much its own partners have in common. Boosted
#' trees turn the votes, and how each term behaves, into a probability.
#' `vignette("methods", "modwalk")` has the details.
#'
#' In a weighted network with a mean degree over 200, only each protein's 50
#' heaviest edges, and those that tie with them, carry votes.
#'
#' A protein gets scores for its 400 best supported terms. Terms that are named
#' by id are scored for every protein, up to 50 million pairs. No term scores
#' above its ancestor.
#'
#' A score is calibrated against the annotations given, which are incomplete: of
#' the pairs scored 0.3, about 30% are annotated. Proteins without terms are
#' taken as unknown. But flat sets that cover under half the network, such as
#' the genes of diseases, are taken as complete, so that all other proteins are
#' negatives. Among the annotated proteins alone, such scores are too low.
#'
#' @param resolution Numeric vector: the resolutions of [ModularityParam()]
#'   whose modules vote.
#'
#' @return A parameter object for [predictFunctions()] and [crossValidate()].
#'
#' @examples
#' net <- ComplexNetwork(list(A = 1:6, B = 4:9, C = 10:15, D = 9:12))
#' ann <- FunctionAnnotations(data.frame(c(1:4, 11:14), rep(1:2, each = 4)))
#' predictFunctions(net, ann, EnsembleParam())
#' @aliases EnsembleParam-class
#' @export
EnsembleParam <- function(resolution = 2^(0:7)) {
  new("EnsembleParam", resolution = check_resolutions(resolution))
}

# In the order of NetworkFeature and SourceFeature in the core.
ensemble_features <- function(sources) {
  closeness <- c(
    "overlap", "closest", "direct", "confirmed", "specific", "two.step",
    "diffusion", "modules"
  )
  each <- c(
    paste0("by.", c("ridge", "diffusion", "overlap", "direct")),
    "closest.carrier", "cohesion", "reliability", "overlap.total"
  )
  c(
    "by.frequency", "by.partners", "degree", "degree.gap", "partner.votes",
    "partner.depth", "term.degree", "ancestors", "overlap.votes",
    "direct.votes", "direct.total", paste0(closeness, ".share"), each,
    paste(rep(sources[-1L], each = length(each)), each, sep = ":",
      recycle0 = TRUE
    )
  )
}

# In a dense weighted network, such as STRING's, light edges bring every protein
# within two steps and drown the heavy ones. Each protein keeps its `most`
# heaviest, if the mean degree is over four times that.
heaviest_edges <- function(network, control, most = 50L) {
  dense <- length(network@from) > 2 * most * length(network@nodes)
  if (!dense || is_bipartite(network) || !is_weighted(network)) {
    return(network)
  }
  least <- run_core(
    C_heaviest, list(graph = core_graph(network), most = most), control
  )
  keep <- network@weight >= pmin(least[network@from], least[network@to])
  keep_edges(network, keep)
}

# Each protein's `most` `related` proteins, and their `closeness`.
nearest_proteins <- function(network, modules, most, control) {
  sizes <- lengths(modules, use.names = FALSE)
  found <- run_core(C_nearest, list(
    graph = core_graph(network), sizes = sizes, most = most,
    modules = core_pairs(
      match(members_of(modules), network@nodes), owners(sizes),
      length(network@nodes)
    )
  ), control)
  list(
    related = core_sets(found$proteins$size, found$proteins$item),
    closeness = found$closeness
  )
}

setMethod("prepare", "EnsembleParam", function(param, network, control) {
  network <- heaviest_edges(network, control)
  modules <- findModules(network,
    ModularityParam(rep(param@resolution, 2L), iterations = 2L),
    size = c(2, Inf), num.threads = control$threads, seed = control$seed
  )
  source <- nearest_proteins(network, modules, 150L, control)
  list(
    modules = unique(modules), related = source$related,
    graph = core_graph(network), sources = list(network = source)
  )
})

# Adds further networks, which have the same proteins as the first.
add_sources <- function(context, networks, control) {
  context$sources <- c(context$sources, lapply(
    lapply(networks, heaviest_edges, control), nearest_proteins,
    modules = ModuleSet(), most = 64L, control = control
  ))
  context
}

setMethod("score_terms", "EnsembleParam", function(param, context, labels, rows,
                                                   control) {
  # The core wants ancestors first.
  by_depth <- order(term_depths(labels$ontology)[labels$selected])
  place <- order(by_depth)
  ancestors <- ancestors_among(labels$selected[by_depth], labels$ontology)
  listed <- (labels$asked %||% !logical(labels$n_terms))[by_depth]
  always <- if (isTRUE(labels$named)) {
    sort(unique(ancestors$item[items_of(diff(ancestors$start), which(listed))]))
  }
  found <- run_core(C_ensemble, list(
    graph = context$graph, sources = unname(context$sources),
    terms = core_sets(labels$sizes, place[labels$terms]), ancestors = ancestors,
    visible = labels$annotated, rows = as.integer(rows) - 1L, listed = listed,
    always = as.integer(always), complete = are_gene_lists(labels, context)
  ), control)
  sources <- names(context$sources)
  loss <- pmax(found$loss, 0)
  list(
    protein = rep.int(rows, found$size), term = by_depth[found$term],
    score = found$score,
    importance = setNames(found$importance, ensemble_features(sources)),
    sources = setNames(loss / max(sum(loss), 1e-300), sources)
  )
})

# Flat sets that leave out most of the network, such as the genes of diseases,
# do not describe every protein. One that is in none of them is then a true
# negative, where under an ontology it is only unknown.
are_gene_lists <- function(labels, context) {
  connected <- diff(context$related$start) > 0L
  !length(labels$ontology@child) &&
    2L * sum(labels$annotated[connected]) < sum(connected)
}

# For each of `terms`, the positions among them of itself and its ancestors.
ancestors_among <- function(terms, ontology) {
  closed <- close_terms(core_sets(rep(1L, length(terms)), terms), ontology)
  position <- match(closed$item, terms)
  known <- !is.na(position)
  core_pairs(owners(closed$size)[known], position[known], length(terms))
}
