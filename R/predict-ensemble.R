#' @include core-generics.R
NULL

#' @exportClass EnsembleParam
setClass("EnsembleParam", contains = "PredictionParam", representation(
  resolution = "numeric", own.terms = "logical", missing = "numeric",
  unannotated = "character"
))

setValidity("EnsembleParam", function(object) {
  slot_faults(object,
    resolution = passes(check_resolutions(object@resolution)),
    own.terms = passes(check_flag(object@own.terms)),
    missing = passes(check_missing(object@missing)),
    unannotated = length(object@unannotated) == 1L &&
      object@unannotated %in% unannotated_choices
  )
})

#' The default predictor of protein function
#'
#' Learns from the annotated proteins how far each kind of evidence can be
#' trusted, and gives the probability that a protein has a term.
#'
#' The proteins near a protein *vote* for their terms, in the network and in
#' each source of `evidence`. So do the proteins that share a partner with it. A
#' machine-learning model (boosted trees) turns the votes into a probability. If
#' the protein has terms already, a second step asks which other terms go with
#' those in other proteins. `vignette("methods", "modwalk")` has the details.
#'
#' In a weighted network with a mean degree over 200, only each protein's 50
#' heaviest edges, and those that tie with them, carry votes.
#'
#' A protein gets scores for its 400 best supported terms, and for 200 more that
#' its own terms suggest. Terms that are named by id are scored for every
#' protein, up to 100 million pairs. No term scores above its ancestor.
#'
#' @section What a score means:
#' * For a protein without terms, and in [crossValidate()]: the probability that
#'   it would have the term if it were annotated as the others are.
#' * For a term that an annotated protein lacks: the probability that it truly
#'   has the term, supposing that the annotations lack a share `missing` of the
#'   most specific true terms. Within a few years, experiments confirm fewer
#'   predictions than the scores suggest; [validateLater()] measures how many.
#' * For a term that a protein has (`known = TRUE`): what the network and the
#'   evidence say without its own terms, raised to the score of any term below.
#'
#' @param resolution Numeric vector: the resolutions of [ModularityParam()]
#'   whose modules vote.
#' @param own.terms `TRUE` or `FALSE`: whether a protein's own terms are a
#'   source. With `FALSE`, every protein is scored as if it had none. Use that
#'   to test on hidden members of sets that overlap, which give each other away.
#' @param missing One number from 0.01 to 0.9: the share of the true terms that
#'   annotated proteins are taken to lack. A higher one raises their scores.
#' @param unannotated One string: what a protein without terms is. `"unknown"`
#'   leaves it out of training. `"negative"` takes it to have none, as suits
#'   gene lists such as those of diseases. `"auto"` is `"unknown"` under an
#'   ontology. For gene sets without one, it is `"negative"` if the sets cover
#'   40% of the network or less, and `"unknown"` from 70%. In between, a
#'   steadily falling share of such proteins are negatives. A message gives that
#'   share.
#'
#' @return A parameter object for [predictFunctions()] and [crossValidate()].
#'
#' @examples
#' net <- ComplexNetwork(list(A = 1:6, B = 4:9, C = 10:15, D = 9:12))
#' ann <- FunctionAnnotations(data.frame(c(1:4, 11:14), rep(1:2, each = 4)))
#' predictFunctions(net, ann, EnsembleParam())
#' @aliases EnsembleParam-class
#' @export
EnsembleParam <- function(resolution = 2^(0:7), own.terms = TRUE, missing = 0.2,
                          unannotated = c("auto", "unknown", "negative")) {
  new("EnsembleParam",
    resolution = check_resolutions(resolution),
    own.terms = check_flag(own.terms), missing = check_missing(missing),
    unannotated = check_choice(unannotated, unannotated_choices)
  )
}

unannotated_choices <- c("auto", "unknown", "negative")

check_missing <- function(missing) {
  check_number(missing, 0.01, 0.9)
}

# The core's numbers are in src/predict/tuning.h.
ensemble_tuning <- list(
  edges = 50L, # that a protein keeps in a dense network
  voters = 150L, # for each protein, in the network
  source_voters = 64L, # and in a further source
  named_pairs = 1e8, # up to which named terms are scored for every protein
  coverage = c(0.4, 0.7) # from gene lists to annotations of every protein
)

# In the order of NetworkFeature and SourceFeature in the core.
ensemble_features <- function(sources) {
  closeness <- c(
    "overlap", "closest", "direct", "confirmed", "specific", "two.step",
    "diffusion", "modules"
  )
  each <- c(
    paste0("by.", c("ridge", "diffusion", "overlap", "direct")),
    "closest.carrier", "cohesion", "reliability"
  )
  c(
    "by.frequency", "by.partners", "degree", "degree.gap", "partner.votes",
    "partner.depth", "term.degree", paste0(closeness, ".share"), each,
    paste(rep(sources[-1L], each = length(each)), each, sep = ":",
      recycle0 = TRUE
    )
  )
}

# In a dense weighted network, such as STRING's, light edges bring every protein
# within two steps and drown the heavy ones. Each protein keeps its `most`
# heaviest, if the mean degree is over four times that.
heaviest_edges <- function(network, control, most = ensemble_tuning$edges) {
  dense <- length(network@from) > 2 * most * length(network@nodes)
  if (!dense || is_bipartite(network) || !is_weighted(network)) {
    return(network)
  }
  least <- run_core(
    C_heaviest, list(graph = core_graph(network), most = most), control
  )
  keep <- network@weight >= pmin(least[network@from], least[network@to])
  inform("The network is dense, so only each protein's {most} heaviest edges
          carry votes: {big(sum(keep))} of {big(length(keep))}.")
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
  source <- nearest_proteins(network, modules, ensemble_tuning$voters, control)
  list(
    modules = unique(modules), related = source$related,
    graph = core_graph(network), sources = list(network = source)
  )
})

# Adds further networks, which have the same proteins as the first.
add_sources <- function(context, networks, control) {
  context$sources <- c(context$sources, lapply(
    lapply(networks, heaviest_edges, control), nearest_proteins,
    modules = ModuleSet(), most = ensemble_tuning$source_voters,
    control = control
  ))
  context
}

setMethod("score_terms", "EnsembleParam", function(param, context, labels, rows,
                                                   control) {
  # The core wants ancestors first.
  by_depth <- order(term_depths(labels$ontology)[labels$selected])
  place <- order(by_depth)
  ancestors <- ancestors_among(labels$selected[by_depth], labels$ontology)
  listed <- labels$asked[by_depth]
  always <- if (scores_everyone(labels)) {
    sort(unique(ancestors$item[items_of(diff(ancestors$start), which(listed))]))
  }
  missing <- if (param@own.terms && !isTRUE(labels$held)) param@missing else 0
  all <- all_labels(labels, labels$selected[by_depth], missing > 0)
  all_ancestors <- if (all$n_terms > labels$n_terms) {
    ancestors_among(all$selected, labels$ontology)
  } else {
    ancestors
  }
  found <- run_core(C_ensemble, list(
    graph = context$graph, sources = unname(context$sources),
    terms = core_sets(labels$sizes, place[labels$terms]), ancestors = ancestors,
    visible = labels$annotated, rows = as.integer(rows) - 1L, listed = listed,
    always = as.integer(always), numbers = by_depth,
    negatives = negative_share(param, labels, context),
    missing = missing, n_all = all$n_terms,
    all_terms = core_sets(all$sizes, all$terms),
    all_ancestors = all_ancestors
  ), control)
  sources <- names(context$sources)
  loss <- pmax(found$loss, 0)
  list(
    protein = rep.int(rows, found$size), term = found$term, score = found$score,
    importance = setNames(found$importance, ensemble_features(sources)),
    sources = setNames(loss / max(sum(loss), 1e-300), sources)
  )
})

scores_everyone <- function(labels) {
  pairs <- as.double(sum(labels$asked)) * length(labels$sizes)
  isTRUE(labels$named) && pairs <= ensemble_tuning$named_pairs
}

announce_candidates <- function(labels) {
  if (isTRUE(labels$named) && !scores_everyone(labels)) {
    inform("Too many terms are named to score each for every protein, so a
            protein gets scores only for its best supported terms.")
  }
}

# A protein's own terms vote even if a filter keeps them from being scored. They
# are numbered after the `scored` ones, and left out unless `wanted`.
all_labels <- function(labels, scored, wanted) {
  closed <- labels$closed
  if (!wanted) {
    closed <- list(sizes = integer(length(labels$sizes)), terms = integer())
  }
  used <- tabulate(closed$terms, length(labels$ontology@terms)) > 0L
  others <- which(used & !labels$ontology@root)
  select_labels(closed, labels$ontology, union(scored, others))
}

# The share of the proteins without terms that are taken to have none. Flat sets
# that leave out most of the network, such as the genes of diseases, do not try
# to describe every protein. Under an ontology such a protein is only unknown.
negative_share <- function(param, labels, context) {
  if (param@unannotated != "auto" || length(labels$ontology@child)) {
    return(as.double(param@unannotated == "negative"))
  }
  connected <- diff(context$related$start) > 0L
  covered <- sum(labels$annotated[connected]) / max(sum(connected), 1L)
  stats::approx(ensemble_tuning$coverage, 1:0, covered, rule = 2L)$y
}

announce_negatives <- function(param, labels, context) {
  percent <- round(100 * negative_share(param, labels, context))
  if (param@unannotated == "auto" && percent > 0) {
    inform(paste(
      "The annotations look like gene lists, so {percent}% of the proteins",
      "without terms count as negatives. Choose with {.arg unannotated} in",
      "{.fn EnsembleParam}."
    ))
  }
}

# For each of `terms`, the positions among them of itself and its ancestors.
ancestors_among <- function(terms, ontology) {
  closed <- close_terms(core_sets(rep(1L, length(terms)), terms), ontology)
  position <- match(closed$item, terms)
  known <- !is.na(position)
  core_pairs(owners(closed$size)[known], position[known], length(terms))
}
