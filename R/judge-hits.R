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
#' cut-off. Give the whole table, as from `topTable(fit, n = Inf)`. Several
#' values for one gene are averaged.
#'
#' Genes are taken to be independent. Members of a module are often
#' co-expressed, and then a module can be hit by chance differences between few
#' samples. `vignette("hit-genes")` shows how to check that with limma.
#'
#' @inheritParams commWalker
#' @param genes One of:
#'   * a vector of the ids of the hits;
#'   * a logical vector, calls of -1, 0 and 1, or a numeric statistic, named by
#'     the genes that were measured;
#'   * the table of results of limma, DESeq2 or edgeR, or any with a column of
#'     p-values, and with ids as its row names or in a column.
#' @param universe A vector of ids: the genes that could have been hits. `NULL`
#'   is those of a statistic or a table, and for ids all the network's proteins.
#'   Only those in the network count.
#' @param alternative One string: whether a hit is a statistic or a fold change
#'   far from 0 either way (`"two.sided"`), a high one (`"greater"`) or a low
#'   one (`"less"`). For named p-values, give `"less"`.
#' @param fdr One number from 0 to 1: a `significant` module's `FDR` is at most
#'   this.
#' @param columns For a table whose headings are not known, the names or
#'   positions of its columns `gene`, `p`, `adjusted` and `effect`, named so.
#'
#' @return A `DataFrame` with a row for each module, the lowest p-value first:
#'
#' * `module`: its id.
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
  scored <- score_genes(
    genes, network@nodes, universe, if (!missing(alternative)) side, columns
  )
  located <- locate_members(modules, network@nodes, "network")
  report <- announce(c(scored$report, located$report), "Hits")

  measured <- !is.na(scored$score)
  members <- members_among(located, measured)
  stratum <- degree_strata(partner_counts(network)[measured])
  first <- first_equal(members$sizes, members$items)
  tested <- which(first == seq_along(first) & members$sizes > 0L)
  p <- run_core(C_hits, list(
    modules = member_sets(members, tested), score = scored$score[measured],
    stratum = stratum - 1L, n_strata = max(0L, stratum)
  ), control)
  row <- match(first, tested, length(tested) + 1L)
  hit <- scored$hit[measured]
  module <- owners(members$sizes)
  count <- tabulate(module[hit[members$items]], length(modules))
  chance <- stats::ave(as.double(hit), stratum)[members$items]
  result <- DataFrame(
    module = module_labels(modules), size = located$sizes,
    measured = members$sizes, count = count,
    expected = diff(c(0, cumsum(chance))[c(0L, cumsum(members$sizes)) + 1L]),
    p.value = c(p, 1)[row], FDR = c(stats::p.adjust(p, "BH"), 1)[row]
  )
  result$significant <- result$FDR <= fdr & members$sizes > 0L
  ids <- network@nodes[measured]
  result$hits <- join_ids(ids[members$items[hit[members$items]]], count)
  result$members <- members_text(modules)
  result$test <- rep(sprintf(
    "network:%s genes:%s fdr:%s", network_fingerprint(network),
    fingerprint(scored$score), fdr
  ), nrow(result))
  metadata(result) <- c(
    list(
      modules = modules, universe = ids, hits = ids[hit], report = report,
      parameters = list(genes = scored$kind, alternative = side, fdr = fdr)
    ),
    provenance(network, NULL, modules)
  )
  result$label <- module_columns(modules)[["label"]]
  result_frame(result[order(result$p.value), , drop = FALSE], "module", c(
    "module", "label", "size", "count", "hits", "significant", "FDR"
  ), listed = "members")
}

# In a network of complexes, what makes a hub is the size of its complexes too.
partner_counts <- function(network) {
  if (!is_bipartite(network)) {
    return(protein_degrees(network))
  }
  partners <- tabulate(network@to)[network@to]
  totals <- c(0, cumsum(as.double(partners)))
  diff(totals[c(0L, cumsum(protein_degrees(network))) + 1L])
}

# Each gene's stratum. One spans a fifth in degree, unless that is too small.
# The few largest hubs of a large network differ widely, so there it is smaller.
degree_strata <- function(degree) {
  fewest <- if (length(degree) < 1000L) 25L else 10L
  strata <- cut_strata(floor(log(degree + 1, 1.2)), fewest)
  owners(diff(strata$start))[order(strata$item)]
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
