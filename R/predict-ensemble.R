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
#' Each protein's 150 closest proteins, up to four steps away, vote for their
#' terms. A vote is weighted in eight ways: by direct interaction, by the
#' overlap of neighbourhoods or of complexes, by diffusion, and by shared
#' modules at several resolutions. A kernel ridge regression over the closest 64
#' discounts voters that resemble each other, and gives a first estimate.
#' Boosted trees correct it from the votes, the term's frequency, how it
#' clusters in the network, and the support for its ancestors. They are trained
#' on proteins whose terms are hidden, a tenth at a time.
#'
#' A protein gets scores for its 400 best supported terms, and no term scores
#' above its ancestor. A score is calibrated against the annotations given,
#' which are incomplete: of the pairs scored 0.3, about 30% are annotated.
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

# In the order of ClosenessMeasure and EvidenceFeature in the core.
evidence_names <- c(
  paste0("by.", c("ridge", "frequency", "overlap", "diffusion", "partners")),
  paste0(
    c(
      "overlap", "closest", "direct", "confirmed", "specific", "two.step",
      "diffusion", "modules"
    ),
    ".share"
  ),
  "lift", "overlap.votes", "direct.votes", "closest.carrier",
  "ancestors", "cohesion", "reliability", "overlap.total",
  "direct.total", "degree"
)

setMethod("prepare", "EnsembleParam", function(param, network, control) {
  modules <- findModules(network,
    ModularityParam(rep(param@resolution, 2L), iterations = 2L),
    size = c(2, Inf), num.threads = control$threads, seed = control$seed
  )
  sizes <- lengths(modules, use.names = FALSE)
  found <- run_core(C_nearest, list(
    graph = core_graph(network), sizes = sizes,
    modules = core_pairs(
      match(members_of(modules), network@nodes), owners(sizes),
      length(network@nodes)
    )
  ), control)
  list(
    modules = unique(modules), closeness = found$closeness,
    related = core_sets(found$proteins$size, found$proteins$item),
    degree = protein_degrees(network)
  )
})

setMethod("score_terms", "EnsembleParam", function(param, context, labels, rows,
                                                   control) {
  # The core wants ancestors first.
  by_depth <- order(term_depths(labels$ontology)[labels$selected])
  place <- order(by_depth)
  found <- run_core(C_ensemble, list(
    related = context$related, closeness = context$closeness,
    degree = context$degree,
    terms = core_sets(labels$sizes, place[labels$terms]),
    n_terms = labels$n_terms,
    ancestors = ancestors_among(labels$selected[by_depth], labels$ontology),
    visible = labels$annotated, rows = as.integer(rows) - 1L
  ), control)
  list(
    protein = rep.int(rows, found$size), term = by_depth[found$term],
    score = found$score,
    importance = setNames(found$importance, evidence_names)
  )
})

# For each of `terms`, the positions among them of itself and its ancestors.
ancestors_among <- function(terms, ontology) {
  closed <- close_terms(core_sets(rep(1L, length(terms)), terms), ontology)
  position <- match(closed$item, terms)
  known <- !is.na(position)
  core_pairs(owners(closed$size)[known], position[known], length(terms))
}
