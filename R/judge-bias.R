#' How well studied each protein's neighbourhood is
#'
#' Takes short random walks from each protein, as stand-ins for modules, and
#' averages two things over them. The *research focus* is the share of a walk's
#' proteins that are annotated. The *homogeneity* is how alike their terms are.
#' Where the two correlate, homogeneity alone favours well-studied modules, and
#' [commWalker()] is needed.
#'
#' With `measure = "enrichment"`, a walk's homogeneity is \eqn{-\log_{10}} of
#' the least hypergeometric p-value of a term that two or more of its proteins
#' have, or 0 if they share none. That definition is this package's own.
#'
#' @inheritParams commWalker
#' @param measure One string: a similarity of [proteinSimilarity()], or
#'   `"enrichment"`.
#' @param walks One whole number: the walks from each protein. The paper took
#'   10,000, which gives nearly the same scores in twice the time.
#' @param size One whole number from 2 to 1,000: the proteins in a walk.
#'
#' @return A `DataFrame` with a row for each `protein`, its `focus` and its
#'   `homogeneity`. Both are `NA` in a component smaller than `size`, and the
#'   homogeneity is if no walk has two annotated proteins. `metadata()` has
#'   their Pearson and Spearman `correlation`, the `parameters` and the reports
#'   on the inputs.
#'
#' @seealso [verdictCoverage()]
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' bias <- annotationBias(exampleNetwork(), ann, walks = 200)
#' metadata(bias)$correlation
#' @export
annotationBias <- function(network, annotations,
                           measure = c(
                             "pandey", "simui", "simgic", "resnik", "lin",
                             "wang", "enrichment"
                           ),
                           walks = 2000L, size = 3L, restart = 0,
                           num.threads = getOption("modwalk.threads", 2L),
                           BPPARAM = NULL, seed = NULL) {
  network <- as_network(network)
  measure <- check_choice(measure, c(measures, "enrichment"))
  args <- plan_background_walks(network, size, walks, restart)
  check_walk_steps(args$walks, rep(args$length, length(args$starts)))
  control <- new_control(num.threads, seed)
  args$enrichment <- measure == "enrichment"
  args$each <- FALSE
  args$similarity <- if (args$enrichment) {
    # Any semantic measure brings the terms.
    network_similarity(network, as_annotations(annotations), measures[1L])
  } else {
    network_similarity(network, annotations, measure)
  }
  report <- c(args$similarity$report, background_report(args, network))
  report <- announce(report, "Bias")

  found <- stack_rows(spread(
    length(args$starts), bias_share, args,
    control = control, BPPARAM = BPPARAM
  ))
  row <- match(seq_along(network@nodes) - 1L, found$start)
  result <- DataFrame(
    protein = network@nodes, focus = found$focus[row],
    homogeneity = found$homogeneity[row]
  )
  metadata(result) <- c(
    list(
      correlation = correlations(result$focus, result$homogeneity),
      parameters = c(
        measure = measure_used(measure, annotations),
        background_parameters(args, control)
      ),
      seed = control$seed, report = report
    ),
    provenance(network, annotations)
  )
  result_frame(result, "protein", names(result))
}

bias_share <- function(share, args, control) {
  args$starts <- args$starts[share]
  found <- run_core(C_bias, args, control)
  c(list(start = args$starts), found[c("focus", "homogeneity")])
}

check_bias <- function(bias, columns) {
  if (!is_table(bias) || !all(columns %in% colnames(bias))) {
    fail_argument(bias, "the table from annotationBias()", "bias")
  }
}

correlations <- function(x, y) {
  both <- !is.na(x) & !is.na(y)
  # Means of equal values can differ in their last digits.
  differ <- function(values) length(unique(signif(values[both], 10L))) > 1L
  varies <- differ(x) && differ(y)
  vapply(c("pearson", "spearman"), function(method) {
    if (varies) stats::cor(x[both], y[both], method = method) else NA_real_
  }, 1)
}

# The homogeneity of each of the walks that commWalker() made for a module,
# given its proteins and the `parameters` of the result.
module_walks <- function(proteins, network, annotations, parameters,
                         num.threads = getOption("modwalk.threads", 2L)) {
  starts <- locate_members(ModuleSet(list(proteins)), network@nodes, "network")
  size <- starts$sizes
  args <- plan_background_walks(
    network, size, ceiling(parameters$walks / size), parameters$restart
  )
  args$starts <- intersect(starts$items - 1L, args$starts)
  args$similarity <- network_similarity(
    network, annotations, parameters$measure
  )
  control <- new_control(num.threads, parameters$seed)
  run_core(C_bias, c(args, enrichment = FALSE, each = TRUE), control)$each
}
