longest_walk <- 1000L

# Fewer usable walks than this cannot place a module among them, unless so few
# were asked for that they are still half of all.
fewest_walks <- 100L

# Enough for the paper's standard error of 0.005.
usual_walks <- 10000L

#' Judge modules against their neighbourhood and against chance
#'
#' Asks whether a module's proteins share a function. Its *homogeneity* is the
#' mean similarity of the terms of its annotated members, over all pairs.
#' Well-studied proteins score high in any company, so that value is compared in
#' two ways:
#'
#' * With the module's neighbourhood, by CommWalker. Random walks start from its
#'   members, and stop when they have met as many proteins as it has. The
#'   *T-value* is about the share of walks that are at least as homogeneous as
#'   the module. Small is good.
#' * With chance, which gives a p-value and a false discovery rate (`FDR`).
#'
#' A module that passes both is *accepted*. One that passes only the chance test
#' is *significant only*: its proteins are more alike in function than chance,
#' but no more than their neighbourhood. [distinctModules()] lists either group.
#' A T-value alone is not a p-value, for with meaningless annotations half of
#' all modules are below 0.5.
#'
#' A walk steps to a neighbour in proportion to the edge's weight. The
#' frequencies of terms are counted over the network's annotated proteins.
#'
#' In a [ComplexNetwork], a step goes to one of the protein's complexes and on
#' to one of its members, and only proteins count. Two proteins interact if they
#' share a complex.
#'
#' @section The chance test:
#' Each annotated member is replaced by a random protein that has about as many
#' partners and about as many terms. For a matrix, the mean similarity stands in
#' for the terms. So hubs get no credit for what all hubs share.
#'
#' `p.value` is the chance that such a set is at least as homogeneous as the
#' module. It depends on the module and the seed, and not on the other modules.
#' `FDR` is Benjamini and Hochberg's adjustment over the call's distinct
#' modules, so judge all the modules that you looked at in one call.
#'
#' P-values come from random draws. Above 0.02, they are accurate to about a
#' fifth of their value. If none of a thousand or more draws is as homogeneous
#' as the module, the p-value is extrapolated, down to `1e-10`, and gives only
#' an order of magnitude. See `vignette("methods")`.
#'
#' @section Rules:
#' If \eqn{m} of \eqn{M} walks beat the module, its T-value is
#' \eqn{(m + 1) / (M + 1)}. Under `rule = "published"`, \eqn{m} counts the walks
#' strictly above the module and \eqn{M} all walks, as in the paper. That gives
#' the best T-value to a module that no walk can leave, however unrelated its
#' proteins are.
#'
#' The default, `"conservative"`, is this package's own. It sets aside the walks
#' that are the module itself or have no homogeneity, and \eqn{m} counts the
#' rest that are at or above the module. The T-value is `NA` if fewer than 100
#' walks, and fewer than half of all, are left.
#'
#' @param modules A [ModuleSet], or what that function takes. Members that are
#'   not in the network are left out.
#' @param network A [ProteinNetwork] or [ComplexNetwork].
#' @param annotations A [FunctionAnnotations], or your own similarities as a
#'   symmetric numeric matrix with protein ids as row and column names. Its
#'   diagonal is ignored, and a protein that it lacks, or that has only `NA`s,
#'   is unannotated. Walks leave the modules, so it must cover the network: a
#'   matrix of the modules' members is an error. Of a list, as for
#'   [labelModules()], the first judges the modules and all of them label them.
#' @param measure One string: the similarity, as in [proteinSimilarity()]. A
#'   matrix of similarities may be given here too, in place of `annotations`.
#' @param walks One whole number: the walks for each module, up to 100 million.
#'   Each of \eqn{n} members starts `ceiling(walks / n)`. `NULL` is 10,000, but
#'   stops early for a module whose T-value is five standard errors above
#'   `threshold`.
#' @param size Two whole numbers: the fewest and the most proteins of a module
#'   that is judged. The default covers all that [findModules()] gives by
#'   default, and `c(6, 35)` is the paper's range. `NULL` is any number. The
#'   limit is 1,000.
#' @param rule One string: `"conservative"` or `"published"`.
#' @param restart One number from 0 to 0.99: the chance that a step returns to
#'   the walk's start, which keeps walks closer to the module.
#' @param threshold One number: an accepted module's T-value is below this.
#' @param fdr One number from 0 to 1: an accepted module's `FDR` is at most
#'   this. `NULL` skips the chance test, which leaves the paper's rule alone.
#' @inheritParams findModules
#'
#' @return A `DataFrame` with a row for each module, in their order:
#'
#' * `module`: its id. See [ModuleSet].
#' * `label`: the label that it came with, or else that of [labelModules()].
#' * `size`, `annotated`: its proteins in the network, and how many of those
#'   have annotations.
#' * `homogeneity`: the mean similarity of its annotated members.
#' * `tvalue`, `se`: the T-value and its binomial standard error.
#' * `verdict`: which of the paper's tests it passes: `"both"`, `"commwalker"`,
#'   `"homogeneity"` or `"neither"`. It passes by homogeneity if that exceeds
#'   the median similarity of interacting proteins. `NA` if there is no T-value.
#' * `note`: why a value is `NA`, and what was left out of the module.
#' * `p.value`, `FDR`: from the chance test.
#' * `accepted`: whether it passes both `threshold` and `fdr`. Never `NA`.
#' * `decision`: the same in words. `"accepted"`; `"significant only"` if it
#'   beats chance but not the walks around it; `"rejected"`; or `"not judged"`,
#'   and then `note` says why.
#' * `walks`: how many it got.
#' * `members`: its proteins, separated by `|`. `symbols` has their gene
#'   symbols, if the network or the annotations know them.
#' * `method`, `resolution`: the run that found it. On a [ComplexNetwork], also
#'   its `complexes`.
#' * `measure`, `analysis`: how it was judged. `analysis` has the settings, and
#'   codes that identify the network and the annotations. Functions that compare
#'   rows refuse those that differ in more than the seed and the walks.
#'
#' `metadata()` has the `modules`, that `median`, the `parameters` with the
#' seed, the ontology's release, the annotation filters and the reports on the
#' inputs.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' mods <- findModules(net, ModularityParam(30), size = c(6, 35))
#' res <- commWalker(mods, net, ann)
#' res
#' res[res$accepted, c("module", "size", "tvalue", "FDR")]
#' distinctModules(res, among = "significant only")
#' @export
commWalker <- function(modules, network, annotations,
                       measure = c(
                         "pandey", "simui", "simgic", "resnik", "lin", "wang"
                       ),
                       walks = NULL, size = c(3L, 100L),
                       rule = c("conservative", "published"), restart = 0,
                       threshold = 0.5,
                       num.threads = getOption("modwalk.threads", 2L),
                       BPPARAM = NULL, seed = NULL, fdr = 0.05) {
  modules <- as_modules(modules)
  network <- as_network(network)
  if (is_matrix(measure)) {
    annotations <- measure
    measure <- measures
  }
  sources <- if (!is_matrix(annotations)) judging_sources(annotations)
  annotations <- sources[[1L]] %||% annotations
  parameters <- list(
    measure = check_choice(measure, measures),
    walks = if (!is.null(walks)) check_count(walks, max = 1e8),
    size = check_range(size),
    rule = check_choice(rule, c("conservative", "published")),
    restart = check_number(restart, 0, 0.99),
    threshold = check_number(threshold, 0, 1),
    fdr = if (!is.null(fdr)) check_number(fdr, 0, 1)
  )
  control <- new_control(num.threads, seed)
  similarity <- network_similarity(network, annotations, parameters$measure)
  members <- locate_members(modules, network@nodes, "network")
  in_range <- within_range(members$sizes, parameters$size)
  report <- announce(c(similarity$report, members$report, list(
    "modules not judged, being outside size" = module_labels(modules)[!in_range]
  )), "CommWalker")

  facts <- module_facts(members, network, similarity$position >= 0L)
  obstacle <- walk_obstacle(facts, parameters$size)
  check_matrix_covers_walks(similarity, network, members, is.na(obstacle))
  tally <- tally_walks(
    members, in_range, is.na(obstacle), network, similarity, parameters,
    control, BPPARAM
  )
  judged <- judge_modules(tally, is.na(obstacle), parameters)
  result <- DataFrame(
    module = module_labels(modules),
    label = known_labels(
      modules, network, sources, in_range & facts$annotated > 1L, control
    ),
    facts[c("size", "annotated")],
    homogeneity = tally$homogeneity, judged[c("tvalue", "se", "verdict")],
    note = join_notes(
      obstacle, judged$note, member_notes(modules, members, facts)
    ),
    judged[c("p.value", "FDR", "accepted", "decision", "walks")],
    members = members_text(modules)
  )
  parameters$measure <- measure_used(parameters$measure, annotations)
  metadata(result) <- c(
    list(
      modules = modules, median = tally$median, seed = control$seed,
      parameters = c(parameters, seed = control$seed), report = report
    ),
    provenance(network, annotations, modules)
  )
  result <- describe_analysis(
    result, modules, input_fingerprints(network, similarity),
    is_bipartite(network)
  )
  result_frame(result, "module", c(
    "module", if (!all(is.na(result$label))) "label", "size", "members",
    "decision", if (is.null(fdr)) "tvalue" else "FDR"
  ))
}

judging_sources <- function(annotations) {
  sources <- as_sources(annotations, "annotations")
  if (length(sources) > 1L) {
    inform("Modules are judged by the first source, {.field
           {names(sources)[1L]}}, and labelled from all {length(sources)}.")
  }
  sources
}

# The labels that the modules came with, or else new ones for those `wanted`.
known_labels <- function(modules, network, sources, wanted, control) {
  labels <- rep(NA_character_, length(modules))
  if (!is.null(module_columns(modules)[["label"]])) {
    labels[] <- as.character(module_columns(modules)[["label"]])
  } else if (length(sources) && any(wanted)) {
    labels[wanted] <- default_labels(
      modules[wanted], network, sources, control$threads
    )$name
  }
  labels
}

# Walks from the `walkable` modules, and scores and tests those `in_range`. Each
# distinct module goes to the core once.
tally_walks <- function(members, in_range, walkable, network, similarity,
                        parameters, control, BPPARAM) {
  chosen <- which(in_range)
  sizes <- members$sizes[chosen]
  first <- first_equal(sizes, member_items(members, chosen))
  distinct <- chosen[unique(first)]
  walks <- parameters$walks %||% usual_walks
  check_walk_steps(walks, members$sizes[distinct])
  check_complex_pairs(network)
  args <- list(
    graph = core_graph(network), similarity = similarity, walks = walks,
    restart = parameters$restart, published = parameters$rule == "published",
    stop_above = if (is.null(parameters$walks)) parameters$threshold else 1,
    strata = strata_sets(
      if (!is.null(parameters$fdr)) chance_strata(network, similarity)
    )
  )
  shares <- spread(
    length(network@nodes), tally_share, args, members, distinct, walkable,
    control = control, BPPARAM = BPPARAM
  )
  found <- stack_rows(lapply(shares, `[[`, "modules"))
  found$FDR <- stats::p.adjust(found$p.value, "BH")
  row <- rep(NA_integer_, length(in_range))
  row[chosen] <- match(chosen[first], found$module)
  c(take_rows(found, row), list(
    median = stats::median(shares[[1L]]$middle),
    tie = shares[[1L]]$tie
  ))
}

# A module goes to the worker that has its first protein. Near-copies then stay
# together, and share their walks.
tally_share <- function(share, args, members, distinct, walkable, control) {
  sizes <- members$sizes
  first <- ifelse(sizes > 0L, members$items[cumsum(sizes) - sizes + 1L], 1L)
  own <- distinct[first[distinct] %in% c(share, if (!length(share)) 1L)]
  args$modules <- member_sets(members, own)
  args$walkable <- walkable[own]
  args$wants_median <- 1L %in% share
  found <- run_core(C_commwalker, args, control)
  p <- found$p[seq_along(own)]
  found$modules <- list(
    module = own, homogeneity = found$homogeneity, walks = found$walks,
    p.value = replace(p, is.na(p), NA), above = found$counts[1L, ],
    tied = found$counts[2L, ], itself = found$counts[3L, ],
    unscored = found$counts[4L, ], stuck = found$counts[5L, ] > 0L,
    stopped = found$walks < args$walks
  )
  found
}

judge_modules <- function(tally, walked, parameters) {
  total <- tally$walks
  if (parameters$rule == "published") {
    beaten <- tally$above
    usable <- total
  } else {
    beaten <- tally$above + tally$tied
    usable <- total - tally$itself - tally$unscored
  }
  stuck <- walked & tally$stuck
  walked <- walked & !stuck
  scarce <- walked & usable < pmin(fewest_walks, total / 2)
  tvalue <- replace((beaten + 1) / (usable + 1), !walked | scarce, NA)
  # A few hundred walks can all beat a module, which would leave no error.
  share <- ifelse(tally$stopped, (beaten + 2) / (usable + 4), tvalue)
  low <- tvalue < parameters$threshold
  homogeneous <- tally$homogeneity > tally$median + tally$tie
  significant <- is.null(parameters$fdr) | tally$FDR <= (parameters$fdr %||% 1)
  accepted <- (low & significant) %in% TRUE
  decision <- ifelse(is.na(tvalue), "not judged", "rejected")
  decision[which(!low & tally$FDR <= parameters$fdr %||% -1)] <-
    "significant only"
  list(
    tvalue = tvalue,
    se = replace(sqrt(share * (1 - share) / usable), is.na(tvalue), NA),
    verdict = verdicts[4L - homogeneous - 2L * low],
    p.value = tally$p.value, FDR = tally$FDR,
    accepted = accepted, decision = replace(decision, accepted, "accepted"),
    walks = replace(total, is.na(total), 0L),
    note = join_notes(
      note_if(stuck, paste0(
        "a walk is stuck, as its chance of reaching a new protein is too ",
        "small to compute: drop edges of negligible weight",
        if (parameters$restart > 0) ", or lower restart"
      )),
      note_if(scarce, sprintf(
        "too few usable walks: of %s, %s are the module itself and %s have %s",
        big(total), big(tally$itself), big(tally$unscored), "no homogeneity"
      )),
      note_if(
        !is.na(tvalue) & is.na(tally$median),
        "no verdict, because no two interacting proteins are annotated"
      )
    )
  )
}
