#' Modules that a list of genes hits
#'
#' Finds the modules that your genes single out. Hubs lie in many modules and
#' turn up in many lists, so a module's genes are compared only with *similar
#' genes*: those with about as many partners and, if you give one, about the
#' same `covariate`.
#'
#' For a list of hits, or a yes or no for each gene, the p-value is the exact
#' chance of at least so many hits among similar genes.
#'
#' A table of tests needs no cut-off, so give all of it, as from
#' `topTable(fit, n = Inf)`. A module is significant if it passes two tests:
#'
#' * **Its genes change** (`p.change`). Their p-values are combined by Simes's
#'   method, which holds even though the genes of a module move together. The
#'   false discovery rate is taken over these.
#' * **They change more than similar genes** (`p.standout`), either together in
#'   one direction or whatever their direction. This p-value must be at most
#'   `fdr / 5`. Where thousands of genes change, nearly every module passes the
#'   first test, and this picks those that change most. It is not adjusted, so
#'   in such a study one or two in a hundred random sets of genes would pass
#'   too.
#'
#' With `independent = TRUE`, as for a CRISPR screen, only the second test is
#' made, on the genes' ranks, and the false discovery rate is taken over it.
#' That finds complexes in which no single gene is significant.
#'
#' A statistic without p-values is judged by its ranks too, and must also pass
#' the first test at `fdr / 50`. For that test, p-values are estimated from the
#' spread of all genes. They can be too low with few samples, so give the whole
#' table if you have it.
#'
#' @inheritParams commWalker
#' @param genes A [GeneScores], or what that function takes: the ids of the
#'   hits, calls or a statistic named by gene, a table of tests or its file, or
#'   a named list of these for several contrasts.
#' @param universe,columns,independent,covariate As in [GeneScores()]. Only
#'   genes in the network count.
#' @param alternative One string: whether a hit is a statistic or a fold change
#'   far from 0 either way (`"two.sided"`), a high one (`"greater"`) or a low
#'   one (`"less"`). A statistic without negative values needs one of the last
#'   two: for named p-values, give `"less"`.
#' @param fdr One number from 0 to 1: a `significant` module's `FDR` is at most
#'   this.
#'
#' @return A `DataFrame` with a row for each module, significant ones first and
#'   then by p-value:
#'
#' * `module`: its id.
#' * `contrast`: with several, each module has a row for each. One `FDR` covers
#'   them all.
#' * `size`, `measured`: its proteins in the network, and in the universe.
#' * `count`, `expected`: how many are hits, and how many chance would give.
#' * `direction`: `"up"`, `"down"`, or `"mixed"` if a quarter of its hits go
#'   against the rest. `NA` if the genes have no signs.
#' * `p.value`: the larger of `p.change` and `p.standout`, where it has both.
#' * `FDR`: the lowest `fdr` at which it is `significant`. The adjustment is
#'   Benjamini and Hochberg's, over the distinct modules with a measured
#'   protein.
#' * `hits`, `members`: proteins, separated by `|`. A table's hits are its genes
#'   with an adjusted p-value of at most 0.05. If it has none, or for a
#'   statistic, they are the top twentieth. A significant module also lists the
#'   best ranked genes that drove it.
#' * `hit.symbols`, `symbols`: their gene symbols, if they are known.
#' * `label`: the module's, if it came with one, as from [commWalker()] or
#'   [labelModules()].
#' * `test`: a code for the network and the genes, which keeps the rows of
#'   different analyses from being mixed up.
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
                        fdr = 0.05, columns = NULL,
                        num.threads = getOption("modwalk.threads", 2L),
                        independent = NULL, covariate = NULL) {
  modules <- as_modules(modules)
  network <- as_network(network)
  fdr <- check_number(fdr, 0, 1)
  control <- new_control(num.threads)
  side <- check_choice(alternative, c("two.sided", "greater", "less"))
  scores <- as_gene_scores(genes, columns, universe, independent, covariate)
  scored <- lapply(scores@contrasts, score_genes, network@nodes, side)
  located <- locate_members(modules, network@nodes, "network")
  report <- merge_reports(lapply(scored, `[[`, "report"))
  report <- c(scores@report, announce(c(report, located$report), "Hits"))

  tests <- lapply(scored, test_contrast, located, network, control)
  each <- function(x) rep(x, length(scored))
  rates <- adjust_tests(tests)
  measured <- unlist(lapply(tests, `[[`, c("members", "sizes")), FALSE, FALSE)
  significant <- rates$FDR <= fdr & measured > 0L
  hits <- stack_rows(Map(function(test, own, i) {
    rows <- (i - 1L) * length(modules) + seq_along(modules)
    hits <- set_hits(test, significant[rows])
    ids <- network@nodes[!is.na(own$score)][hits$items]
    c(hits, list(text = join_ids(ids, hits$sizes)))
  }, tests, scored, seq_along(scored)))
  result <- DataFrame(Filter(Negate(is.null), list(
    module = each(module_labels(modules)),
    contrast = rep(names(scores), each = length(modules)),
    label = each(module_columns(modules)[["label"]]),
    size = each(located$sizes), measured = measured, count = hits$sizes,
    expected = hits$expected, direction = hits$direction,
    p.value = rates$p.value, FDR = rates$FDR, significant = significant,
    p.change = rates$p.change, p.standout = rates$p.standout, hits = hits$text
  )))
  result$members <- each(members_text(modules))
  result$test <- rep(sprintf(
    "network:%s genes:%s fdr:%s", network_fingerprint(network),
    do.call(fingerprint, unname(lapply(scored, `[[`, "score"))), fdr
  ), nrow(result))
  in_any <- function(has) network@nodes[Reduce(`|`, lapply(scored, has))]
  metadata(result) <- c(
    list(
      modules = modules, universe = in_any(function(x) !is.na(x$score)),
      hits = in_any(function(x) x$genes$hit), report = report,
      contrasts = names(scores),
      parameters = list(
        genes = unique(vapply(scored, `[[`, "", "kind")), alternative = side,
        fdr = fdr, independent = all(is.na(result$p.change))
      )
    ),
    provenance(network, NULL, modules)
  )
  signed <- !all(is.na(result$direction))
  best <- order(!significant, result$p.value)
  result_frame(result[best, , drop = FALSE], "module", c(
    "module", "contrast", "label", "size", "count", if (signed) "direction",
    "hits", "significant", "FDR"
  ), listed = "members")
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
