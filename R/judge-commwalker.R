longest_walk <- 1000L

# Fewer usable walks than this cannot place a module among them, unless so few
# were asked for that they are still half of all.
fewest_walks <- 100L

#' Judge modules against their own neighbourhood
#'
#' A module's *homogeneity* is the mean similarity over the pairs of its
#' annotated members. Well-studied proteins score high in any company, so
#' CommWalker compares that value with random walks that start from the module's
#' members and stop on reaching as many distinct proteins as it has. If \eqn{m}
#' of \eqn{M} walks beat the module, its T-value is \eqn{(m + 1) / (M + 1)}.
#' Small is good.
#'
#' A walk steps to a neighbour in proportion to the edge's weight. Similarities
#' count over the network's annotated proteins. They are summed in fixed point,
#' and homogeneities that differ by under a billionth of the similarity's range
#' are equal.
#'
#' In a [ComplexNetwork], a step goes to one of the protein's complexes and on
#' to one of its members, and only proteins count. Two proteins interact if they
#' share a complex.
#'
#' @section Rules:
#' Under `"published"`, \eqn{m} counts the walks strictly above the module and
#' \eqn{M} all walks, as in the paper. That gives the best T-value to a module
#' that no walk can leave, however incoherent it is.
#'
#' `"conservative"` is this package's own. It sets aside the walks that are the
#' module itself or have no homogeneity, and \eqn{m} counts the rest that are at
#' or above the module. The T-value is `NA` if fewer than 100 walks, and fewer
#' than half of all, are left.
#'
#' @param modules A [ModuleSet], or what that function takes. Members that are
#'   not in the network are left out.
#' @param network A [ProteinNetwork] or [ComplexNetwork].
#' @param annotations A [FunctionAnnotations], or your own similarities as a
#'   symmetric numeric matrix with protein ids as row and column names. Its
#'   diagonal is ignored, and a protein that it lacks, or that has only `NA`s,
#'   is unannotated.
#' @param measure One string: the similarity, as in [proteinSimilarity()]. A
#'   matrix of similarities may be given here too, in place of `annotations`.
#' @param walks One whole number: the walks for each module, up to 100 million.
#'   Each of \eqn{n} members starts `ceiling(walks / n)`.
#' @param size Two whole numbers: the fewest and the most proteins of a module
#'   that is judged. `NULL` is any number. The limit is 1,000.
#' @param rule One string: `"conservative"` or `"published"`.
#' @param restart One number from 0 to 0.99: the chance that a step returns to
#'   the walk's start, which keeps walks closer to the module.
#' @param threshold One number: CommWalker accepts a T-value below this.
#' @inheritParams findModules
#'
#' @return A `DataFrame` with a row for each module, in their order:
#'
#' * `module`: its id. See [ModuleSet].
#' * `size`, `annotated`: its proteins in the network, and how many of those
#'   have annotations.
#' * `homogeneity`.
#' * `tvalue`, `se`: the T-value and its binomial standard error.
#' * `verdict`: who accepts it, `"both"`, `"commwalker"`, `"homogeneity"` or
#'   `"neither"`. Homogeneity alone accepts a module that exceeds the median
#'   similarity of interacting proteins. `NA` if there is no T-value.
#' * `note`: why a value is `NA`, and what was left out of the module.
#' * `members`: its proteins, separated by `|`.
#' * `method`, `resolution`: the run that found it. On a [ComplexNetwork], also
#'   its `complexes`.
#' * `measure`, `analysis`: how it was judged. `analysis` has the settings, and
#'   fingerprints of the network and the annotations. Functions that compare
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
#' res <- commWalker(mods, net, ann, walks = 2000)
#' res[order(res$tvalue), ]
#' @export
commWalker <- function(modules, network, annotations,
                       measure = c("pandey", "simui", "simgic"),
                       walks = 10000L, size = c(6L, 35L),
                       rule = c("conservative", "published"), restart = 0,
                       threshold = 0.5, num.threads = 2L, BPPARAM = NULL,
                       seed = NULL) {
  modules <- as_modules(modules)
  network <- as_network(network)
  if (is_matrix(measure)) {
    annotations <- measure
    measure <- measures
  }
  parameters <- list(
    measure = check_choice(measure, measures),
    walks = check_count(walks, max = 1e8), size = check_range(size),
    rule = check_choice(rule, c("conservative", "published")),
    restart = check_number(restart, 0, 0.99),
    threshold = check_number(threshold, 0, 1)
  )
  control <- new_control(num.threads, seed)
  similarity <- network_similarity(network, annotations, parameters$measure)
  members <- locate_members(modules, network@nodes, "network")
  report <- announce(c(similarity$report, members$report), "CommWalker")

  facts <- module_facts(members, network, similarity$position >= 0L)
  obstacle <- walk_obstacle(facts, parameters$size)
  tally <- tally_walks(
    members, within_range(facts$size, parameters$size), is.na(obstacle),
    network, similarity, parameters, control, BPPARAM
  )
  judged <- judge_modules(tally, facts$size, is.na(obstacle), parameters)
  result <- DataFrame(
    module = module_labels(modules), facts[c("size", "annotated")],
    homogeneity = tally$homogeneity, judged[c("tvalue", "se", "verdict")],
    note = join_notes(
      obstacle, judged$note, member_notes(modules, members, facts)
    ),
    members = members_text(modules)
  )
  parameters$measure <- measure_used(parameters$measure, annotations)
  metadata(result) <- c(
    list(
      modules = modules, median = tally$median, seed = control$seed,
      parameters = c(parameters, seed = control$seed), report = report
    ),
    provenance(network, annotations)
  )
  describe_analysis(
    result, modules, input_fingerprints(network, similarity),
    is_bipartite(network)
  )
}

# Walks from the `walkable` modules, and scores those `in_range`. Each distinct
# module goes to the core once, and workers share the starting proteins.
tally_walks <- function(members, in_range, walkable, network, similarity,
                        parameters, control, BPPARAM) {
  chosen <- which(in_range)
  sizes <- members$sizes[chosen]
  first <- first_equal(sizes, member_items(members, chosen))
  distinct <- chosen[unique(first)]
  check_walk_steps(parameters$walks, members$sizes[distinct])
  args <- list(
    graph = core_graph(network), similarity = similarity,
    modules = member_sets(members, distinct),
    walkable = walkable[distinct], pairs = interacting_pairs(network),
    walks = parameters$walks, restart = parameters$restart
  )
  shares <- spread(
    length(network@nodes), tally_share, args,
    control = control, BPPARAM = BPPARAM
  )
  counts <- Reduce(`+`, lapply(shares, `[[`, "counts"))
  rownames(counts) <- c("above", "tied", "itself", "unscored")
  row <- rep(NA_integer_, length(in_range))
  row[chosen] <- match(chosen[first], distinct)
  list(
    homogeneity = shares[[1L]]$homogeneity[row],
    counts = as.data.frame(t(counts)[row, , drop = FALSE]),
    median = stats::median(shares[[1L]]$pairs, na.rm = TRUE),
    tie = shares[[1L]]$tie
  )
}

tally_share <- function(share, args, control) {
  args$starts <- seq_len(args$graph$proteins) %in% share
  if (!1L %in% share) {
    args$pairs <- core_sets(NULL, NULL)
  }
  run_core(C_commwalker, args, control)
}

interacting_pairs <- function(network) {
  network <- projectNetwork(network)
  core_sets(rep(2L, length(network@from)), rbind(network@from, network@to))
}

judge_modules <- function(tally, size, walked, parameters) {
  counts <- tally$counts
  total <- size * ceiling(parameters$walks / size)
  if (parameters$rule == "published") {
    beaten <- counts$above
    usable <- total
  } else {
    beaten <- counts$above + counts$tied
    usable <- total - counts$itself - counts$unscored
  }
  scarce <- walked & usable < pmin(fewest_walks, total / 2)
  tvalue <- replace((beaten + 1) / (usable + 1), !walked | scarce, NA)
  accepted <- tvalue < parameters$threshold
  homogeneous <- tally$homogeneity > tally$median + tally$tie
  list(
    tvalue = tvalue,
    se = replace(sqrt(tvalue * (1 - tvalue) / usable), is.na(tvalue), NA),
    verdict = verdicts[4L - homogeneous - 2L * accepted],
    note = join_notes(
      note_if(scarce, sprintf(
        "too few usable walks: of %s, %s are the module itself and %s have %s",
        big(total), big(counts$itself), big(counts$unscored), "no homogeneity"
      )),
      note_if(
        !is.na(tvalue) & is.na(tally$median),
        "no verdict, because no two interacting proteins are annotated"
      )
    )
  )
}
