#' Name each module by its most telling term
#'
#' Of the significant terms that two or more members have, picks the most
#' enriched. Against the local background, that is the term that best sets the
#' module apart from its neighbourhood. Ties go to the lower hypergeometric
#' p-value, and then to the more specific term.
#'
#' With `background = "local"`, a term must pass `max.fdr` against both the
#' network and the walks. The walks cannot give a p-value below one over their
#' number. So if none of them reaches a term's count, or the module has no
#' walks, the network decides alone, and the local `FDR` may be higher.
#'
#' @inheritParams enrichModules
#' @param max.fdr One number from 0 to 1: a term with a higher `FDR` is no
#'   label.
#'
#' @return The table of [enrichModules()] with one row for each module, in their
#'   order. Its term and scores are `NA` if no two members share a significant
#'   term.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' mods <- findModules(net, ModularityParam(30), size = c(6, 35))
#' labelModules(mods[1:5], net, ann)[c("module", "name", "count", "FDR")]
#' @export
labelModules <- function(modules, network, annotations, terms = NULL,
                         max.fdr = 0.05, background = c("network", "local"),
                         walks = 10000L, restart = 0, num.threads = 2L,
                         BPPARAM = NULL, seed = NULL) {
  task <- enrichment_task(
    modules, network, annotations, terms, max.fdr, background, walks, restart,
    num.threads, seed
  )
  depth <- term_depths(task$annotations@ontology)[task$tested]
  modules <- seq_along(task$modules)
  # In batches, because a module has hundreds of terms and only one is kept.
  first <- seq(0L, max(length(modules) - 1L, 0L), by = 2000L)
  best <- lapply(cli::cli_progress_along(first, "Labelling"), function(i) {
    batch <- modules[modules > first[i] & modules <= first[i] + 2000L]
    tests <- test_modules(task, batch, BPPARAM)
    take_rows(tests, best_tests(tests, task, depth))
  })
  best <- stack_rows(best)
  best <- take_rows(best, match(modules, best$module))
  best$module <- modules
  enrichment_table(best, task)
}

# The rows of `tests` that are labels, one at most for each module.
best_tests <- function(tests, task, depth) {
  max_fdr <- task$parameters$max.fdr
  significant <- tests$FDR <= max_fdr
  if (task$parameters$background == "local") {
    significant <- tests$network.FDR <= max_fdr &
      (significant | tests$unreached | is.na(tests$FDR))
  }
  rows <- which(significant & tests$count > 1L)
  leader <- rows[match(tests$module[rows], tests$module[rows])]
  carriers <- task$carriers[task$tested][tests$term]
  # Terms with the same counts tie on every p-value.
  tied <- rows[
    tests$count[rows] == tests$count[leader] &
      carriers[rows] == carriers[leader] &
      !(tests$p.value[rows] > tests$p.value[leader]) %in% TRUE
  ]
  tied <- tied[order(-depth[tests$term[tied]])]
  tied[!duplicated(tests$module[tied])]
}
