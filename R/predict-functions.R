score_fields <- c("protein", "term", "score")

# A term is general if it has a more specific one and more than this share of
# the annotated proteins have it.
general_share <- 0.1

#' Predict the functions of proteins
#'
#' Ranks candidate terms for each protein, and says what supports each. Use
#' [crossValidate()] and [validateLater()] to learn how far to trust the scores.
#'
#' With [EnsembleParam], the terms that a protein has are evidence for those
#' that it lacks. That page says what a score means.
#'
#' With `terms = NULL` the table leaves out general terms: roots, terms that all
#' annotated proteins have, and terms that over 10% have if a more specific term
#' below them is in use.
#'
#' With `distinct = TRUE`, terms that are both likely and specific are
#' preferred. A term is left out if it adds little to one that is listed: nearly
#' the same proteins have both, or one is the other's ancestor and is not much
#' likelier. A general term is listed only if it is far likelier than every
#' specific one. `vignette("methods")` has the rules.
#'
#' @param network A [ProteinNetwork] or [ComplexNetwork].
#' @param annotations A [FunctionAnnotations].
#' @param param The method and its settings: an [EnsembleParam],
#'   [NeighborParam], [MarkovParam], [ScreenParam] or [ForestParam], or
#'   [one of your own][extending-modwalk].
#' @param terms The terms to predict: a character vector of ids, or a
#'   [TermFilter]. `NULL` is every term of the network's proteins but the roots.
#'   Terms that you name get the scores that they would have among all terms,
#'   and take as long. With a filter that several terms pass, the method learns
#'   from and ranks only those.
#' @param proteins A vector of ids: the proteins to predict for. `NULL` is all
#'   those of the network and the evidence.
#' @param top One whole number or `Inf`: the most terms to list for a protein.
#'   Of terms that tie, the rarer come first. `NULL` is 25, or all if `terms`
#'   is given.
#' @param known `TRUE` or `FALSE`: whether to list terms that a protein already
#'   has. `TRUE` adds the logical column `known`.
#' @param evidence A named list of up to 100 further networks and expression
#'   data sets, or one of them. Only [EnsembleParam()] can use it. See the
#'   section on evidence.
#' @param distinct `TRUE` or `FALSE`: whether to list only a protein's
#'   informative terms that differ from each other. It changes no score.
#' @inheritParams findModules
#'
#' @section Evidence:
#' Each source in `evidence` votes on its own, and the predictor learns how far
#' to trust it. A source is one of:
#'
#' * a network: a [ProteinNetwork], a [ComplexNetwork], or a table, graph or
#'   adjacency matrix that makes one;
#' * expression data, with genes in rows: a matrix, a data frame, an
#'   [ExpressionData], an `ExpressionSet`, or the first assay of a
#'   `SummarizedExperiment`.
#'
#' A matrix or table that could be either is refused.
#'
#' Expression data join each gene to the 20 with which its Pearson correlation
#' is highest, if positive. Rows of one gene are averaged, a missing value
#' counts as the gene's mean, and genes that are constant or have under three
#' values are left out. Counts and TPMs are first scaled and taken as
#' logarithms, by the rule of [ExpressionData()], which also lets you choose.
#'
#' A protein that only a source has gets predictions, and votes if it is
#' annotated. The terms, and the targets and folds of a cross-validation, depend
#' on `network` alone, so runs with and without evidence can be compared.
#'
#' `metadata()$sources` says how much the predictor relied on each source, as
#' shares that sum to 1. The first, `network`, is the main network's.
#'
#' @return A `DataFrame` ordered by protein and then from the highest score:
#'
#' * `protein`, `term`, `name`: the pair, and the term's name.
#' * `score`: above 0 and at most 1. Its meaning depends on the method.
#' * `support`: how many of the protein's direct partners have the term. Those
#'   share an edge or a complex with it.
#' * `distant`: how many other proteins near it in the network have the term.
#'   It is 0 unless the method looks past the partners, as [EnsembleParam] does.
#' * `neighbors`: the closest three of the partners with the term, or `""`.
#' * `module`: the protein's module in which the term is most enriched, if its
#'   p-value is below 0.05 and the method uses modules; otherwise `NA`.
#' * `members`: that module's proteins, joined by `|`, or `NA`.
#' * `symbol`, `neighbor.symbols`: gene symbols, if the network or the
#'   annotations know them.
#'
#' With `evidence`:
#'
#' * `support.` and a source's name: how many proteins near it in that source
#'   have the term.
#' * `source`: the source in which most of its partners have the term, or `NA`.
#' * `source.neighbors`, `source.symbols`: the closest three of those.
#'
#' If the method uses a protein's own terms:
#'
#' * `own.term`, `own.name`: the term of the protein that most suggests the
#'   predicted one. `NA` if none makes it likelier, or if it is known.
#' * `own.share`: the share of the other proteins with `own.term` that have the
#'   predicted term. A share that rests on few proteins counts for less when
#'   `own.term` is chosen.
#'
#' Printing sums these up under `why`, and [plotEvidence()] draws them. They are
#' the evidence that a method saw, and not parts that add up to the score.
#'
#' `metadata()` has the `method`, the `parameters`, the `seed`, the `modules`,
#' a learner's feature `importance`, the `general` terms that were left out, the
#' `unpredicted` proteins that have no row, the `partner.terms` that
#' [plotEvidence()] draws, and the reports on the inputs.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' unknown <- setdiff(nodeNames(net), names(ann))
#' predictFunctions(net, ann, NeighborParam(), proteins = unknown, top = 3)
#' @export
predictFunctions <- function(network, annotations, param = EnsembleParam(),
                             terms = NULL, proteins = NULL, top = NULL,
                             known = FALSE,
                             num.threads = getOption("modwalk.threads", 2L),
                             BPPARAM = NULL, seed = NULL, evidence = NULL,
                             distinct = is.null(terms)) {
  param <- check_predictor(param)
  evidence <- check_evidence(evidence, param)
  top <- top %||% if (is.null(terms)) 25L else Inf
  top <- if (identical(top, Inf)) top else check_count(top)
  check_flag(known)
  check_flag(distinct)
  control <- new_control(num.threads, seed)
  task <- prediction_task(
    network, annotations, terms, "Prediction", evidence, control
  )
  labels <- task$labels
  chosen <- choose_proteins(proteins, task$network)
  context <- prepare_task(param, task, control)
  scored <- score_rows(param, context, labels, chosen$rows, control, BPPARAM)

  general <- is.null(terms) & is_general(task)
  pairs <- best_pairs(scored, task, general, known, distinct, top, control)
  listed <- tabulate(pairs$term, labels$n_terms) > 0L
  nodes <- task$network@nodes
  result <- DataFrame(
    protein = nodes[pairs$protein], term = term_ids(labels)[pairs$term],
    name = term_names(labels$ontology)[labels$selected][pairs$term],
    score = pairs$score, explain_pairs(pairs, task, context, control)
  )
  if (known) {
    result$known <- is_labelled(pairs, labels)
  }
  further <- c(
    explain_by_sources(pairs, task, context, control),
    if (uses_own_terms(param)) explain_by_own_terms(pairs, labels, control)
  )
  for (name in names(further)) {
    result[[name]] <- further[[name]]
  }
  task$report <- c(task$report, chosen$report)
  metadata(result) <- c(
    list(
      importance = scored$importance,
      sources = announce_sources(scored$sources),
      general = term_ids(labels)[general & !listed],
      unpredicted = nodes[setdiff(chosen$rows, unique(pairs$protein))],
      partner.terms = partner_terms(pairs, task)
    ),
    prediction_record(
      task, param, context, control,
      terms = terms, top = top, known = known, distinct = distinct
    )
  )
  result_frame(
    result, "prediction", c("protein", "name", "score", "known", "neighbors")
  )
}

check_predictor <- function(x, arg = deparse(substitute(x))) {
  check_class(x, "PredictionParam", "a method such as NeighborParam()", arg)
  check_runnable(x, "scoreFunctions", "score_terms")
}

choose_proteins <- function(proteins, network, arg = "proteins") {
  if (is.null(proteins)) {
    return(list(rows = seq_along(network@nodes)))
  }
  ids <- unique(as_ids(proteins, arg))
  matched <- match_ids(ids, network@nodes, sides = NULL)
  unknown <- is.na(matched$index)
  if (length(ids) && all(unknown)) {
    fail("ids", c(
      "None of {.arg {arg}} is in the network: {preview(ids)}.",
      i = "Give ids like {preview(network@nodes)}."
    ))
  }
  report <- c(
    matched$report, list("proteins not in the network dropped" = ids[unknown])
  )
  list(
    rows = sort(unique(matched$index)), report = announce(report, "Proteins")
  )
}

# Workers can share the proteins only if no model is trained, since each would
# train the same one.
score_rows <- function(param, context, labels, rows, control, BPPARAM) {
  check_workers(BPPARAM)
  if (!length(rows)) {
    return(list(protein = integer(), term = integer(), score = numeric()))
  }
  shares <- if (hides_own_labels(param)) length(rows) else 1L
  parts <- spread(
    shares, score_share, split(rows, seq_along(rows) %% shares), param,
    context[names(context) != "modules"], labels_for(param, labels),
    control = control, BPPARAM = BPPARAM
  )
  if (length(parts) == 1L) {
    return(parts[[1L]])
  }
  stack_rows(lapply(parts, `[`, score_fields))
}

# The ontology is half of the labels' bytes, and of our own predictors only the
# ensemble reads it, or the terms that are not scored.
labels_for <- function(param, labels) {
  if (is(param, "ScreenParam")) {
    return(labels_for(param@base, labels))
  }
  if (is.null(extension_method("scoreFunctions", param))) {
    labels[if (!is(param, "EnsembleParam")) c("closed", "ontology")] <- NULL
  }
  labels
}

score_share <- function(share, groups, param, context, labels, control) {
  rows <- sort(unlist(groups[share], use.names = FALSE))
  score_asked(param, context, labels, rows, control)
}

score_asked <- function(param, context, labels, rows, control) {
  scored <- score_terms(param, context, labels, rows, control)
  asked_pairs(scored, labels, score_fields)
}

# The share of the network's annotated proteins that have each term.
term_shares <- function(task) {
  task$counts / sum(task$closed$sizes > 0L)
}

# For each selected term.
is_general <- function(task) {
  ontology <- task$labels$ontology
  share <- term_shares(task)
  refined <- seq_along(share) %in% ontology@parent[share[ontology@child] > 0]
  (share == 1 | (refined & share > general_share))[task$labels$selected]
}

# The pairs to list, in the table's order.
best_pairs <- function(scored, task, general, known, distinct, top, control) {
  labels <- task$labels
  if (is.unsorted(scored$protein)) {
    scored <- take_rows(scored[score_fields], order(scored$protein))
  }
  # The core wants the rarest terms first.
  counts <- task$counts[labels$selected]
  by_rarity <- order(counts)
  place <- order(by_rarity)
  sizes <- tabulate(scored$protein, length(labels$sizes))
  listed <- run_core(C_listing, list(
    pairs = list(
      start = c(0L, cumsum(sizes)), item = (place - 1L)[scored$term]
    ),
    score = as.double(scored$score),
    labels = core_sets(labels$sizes, place[labels$terms]),
    ancestors = ancestors_among(labels$selected[by_rarity], labels$ontology),
    general = general[by_rarity],
    share = pmax(counts[by_rarity], 1) / sum(task$closed$sizes > 0L),
    known = known, distinct = distinct,
    top = as.integer(min(top, .Machine$integer.max))
  ), control)
  take_rows(scored[score_fields], listed)
}

# What the metadata of every table of predictions says. `...` are parameters.
prediction_record <- function(task, param, context, control, ...) {
  c(
    list(
      method = method_name(param), modules = context[["modules"]],
      seed = control$seed,
      parameters = list(param = param, ..., seed = control$seed),
      report = c(task$report, context[["report"]])
    ),
    task$provenance
  )
}
