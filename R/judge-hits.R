#' Modules that a list of genes hits
#'
#' Tests whether each module has more hit genes, or higher ranked ones, than it
#' would by chance. Hubs lie in many modules and turn up in many lists, so a
#' module's genes are compared only with genes of about their degree.
#'
#' For a list of ids, the p-value is the exact chance of at least so many hits,
#' if each stratum of degree kept its number of them.
#'
#' For a statistic, the genes are ranked. A gene in the top quarter scores by
#' the logarithm of its rank, and the p-value is the chance of at least the
#' module's sum. A table of tests is ranked by its p-values, so it needs no
#' cut-off. Give the whole table, as from `topTable(fit, n = Inf)`. Genes
#' that tie share their ranks' scores.
#'
#' Genes are taken to be independent. Members of a module are often
#' co-expressed, and then a module can be hit by chance differences between few
#' samples. `vignette("hit-genes")` shows how to check that with limma.
#'
#' @inheritParams commWalker
#' @param genes A [GeneScores], or what that function takes: the ids of the
#'   hits, calls or a statistic named by gene, a table of tests or its file, or
#'   a named list of these for several contrasts.
#' @param universe,columns As in [GeneScores()]. Only genes in the network
#'   count.
#' @param alternative One string: whether a hit is a statistic or a fold change
#'   far from 0 either way (`"two.sided"`), a high one (`"greater"`) or a low
#'   one (`"less"`). A statistic without negative values needs one of the last
#'   two: for named p-values, give `"less"`.
#' @param fdr One number from 0 to 1: a `significant` module's `FDR` is at most
#'   this.
#'
#' @return A `DataFrame` with a row for each module, the lowest p-value first:
#'
#' * `module`: its id.
#' * `contrast`: with several, each module has a row for each. One `FDR` covers
#'   them all.
#' * `size`, `measured`: its proteins in the network, and in the universe.
#' * `count`, `expected`: how many are hits, and how many would be by chance.
#' * `p.value`, `FDR`: Benjamini and Hochberg's, over the distinct modules that
#'   have a measured protein.
#' * `significant`.
#' * `hits`, `members`: proteins, separated by `|`. A table's hits are its genes
#'   with an adjusted p-value of at most 0.05. If it has none, or for a
#'   statistic, they are the top twentieth.
#' * `hit.symbols`, `symbols`: their gene symbols, if they are known.
#' * `label`: the module's, if it came with one, as from [commWalker()] or
#'   [labelModules()].
#' * `test`: fingerprints of the network and the genes.
#'
#' `metadata()` has the `universe`, all its `hits` and the inputs' reports.
#'
#' @seealso [distinctModules()] drops the near-copies among significant modules.
#'
#' @examples
#' net <- exampleNetwork()
#' mods <- findModules(net)
#' genes <- c(mods[[1]][1:6], sample(nodeNames(net), 50))
#' distinctModules(testModules(mods, genes, net))
#' @export
testModules <- function(modules, genes, network, universe = NULL,
                        alternative = c("two.sided", "greater", "less"),
                        fdr = 0.05, columns = NULL, num.threads = 2L) {
  modules <- as_modules(modules)
  network <- as_network(network)
  fdr <- check_number(fdr, 0, 1)
  control <- new_control(num.threads)
  side <- check_choice(alternative, c("two.sided", "greater", "less"))
  scores <- as_gene_scores(genes, columns, universe)
  scored <- lapply(scores@contrasts, score_genes, network@nodes, side)
  located <- locate_members(modules, network@nodes, "network")
  report <- merge_reports(lapply(scored, `[[`, "report"))
  report <- c(scores@report, announce(c(report, located$report), "Hits"))

  tests <- stack_rows(lapply(scored, test_contrast, located, network, control))
  each <- function(x) rep(x, length(scored))
  result <- DataFrame(module = each(module_labels(modules)))
  result$contrast <- rep(names(scores), each = length(modules))
  result$label <- each(module_columns(modules)[["label"]])
  result$size <- each(located$sizes)
  # Equal modules of a contrast count as one test.
  first <- tests$first + (owners(each(length(modules))) - 1L) * length(modules)
  tested <- which(first == seq_along(first) & tests$measured > 0L)
  rates <- c(stats::p.adjust(tests$p.value[tested], "BH"), 1)
  tests$FDR <- rates[match(first, tested, length(rates))]
  tests$significant <- tests$FDR <= fdr & tests$measured > 0L
  columns <- c(
    "measured", "count", "expected", "p.value", "FDR", "significant", "hits"
  )
  result[columns] <- tests[columns]
  result$members <- each(members_text(modules))
  result$test <- rep(sprintf(
    "network:%s genes:%s fdr:%s", network_fingerprint(network),
    do.call(fingerprint, unname(lapply(scored, `[[`, "score"))), fdr
  ), nrow(result))
  in_any <- function(has) network@nodes[Reduce(`|`, lapply(scored, has))]
  metadata(result) <- c(
    list(
      modules = modules, universe = in_any(function(x) !is.na(x$score)),
      hits = in_any(function(x) x$hit), report = report,
      parameters = list(
        genes = unique(vapply(scored, `[[`, "", "kind")), alternative = side,
        fdr = fdr
      )
    ),
    provenance(network, NULL, modules)
  )
  result_frame(result[order(result$p.value), , drop = FALSE], "module", c(
    "module", "contrast", "label", "size", "count", "hits", "significant", "FDR"
  ), listed = "members")
}

# The columns of one contrast's tests. Each module has the test of the `first`
# with the same measured genes.
test_contrast <- function(scored, located, network, control) {
  measured <- !is.na(scored$score)
  members <- members_among(located, measured)
  stratum <- like_proteins(network, measured)[measured]
  first <- first_equal(members$sizes, members$items)
  tested <- which(first == seq_along(first) & members$sizes > 0L)
  p <- run_core(C_hits, list(
    modules = member_sets(members, tested), score = scored$score[measured],
    stratum = stratum - 1L, n_strata = max(0L, stratum)
  ), control)
  hit <- scored$hit[measured]
  hits <- members_among(members, hit)
  chance <- stats::ave(as.double(hit), stratum)[members$items]
  list(
    first = first, measured = members$sizes, count = hits$sizes,
    expected = diff(c(0, cumsum(chance))[c(0L, cumsum(members$sizes)) + 1L]),
    p.value = c(p, 1)[match(first, tested, length(tested) + 1L)],
    hits = join_ids(network@nodes[scored$hit][hits$items], hits$sizes)
  )
}

# The rows of testModules()'s table, if they are of one test.
as_hits <- function(result, arg = deparse(substitute(result))) {
  force(arg)
  result <- module_table(result, arg)
  lacking <- setdiff(c("p.value", "significant", "test"), names(result))
  if (length(lacking) || length(setdiff(result$test, NA)) > 1L) {
    fail("input", c(
      if (length(lacking)) {
        "The table {.arg {arg}} lacks {.field {lacking}}."
      } else {
        "The rows of {.arg {arg}} are of different genes, networks or rates."
      },
      i = "Use the rows and columns of one call of {.fn testModules}."
    ))
  }
  result[!is.na(result$test), , drop = FALSE]
}

is_hits_table <- function(x) {
  has_modules(x) && "hits" %in% names(x) && !"tvalue" %in% names(x)
}
