#' Name each module by its most telling term
#'
#' Of the significant terms that two or more members have, picks the most
#' enriched. Against the local background, that is the term that best sets the
#' module apart from its neighbourhood. Ties go to the lower hypergeometric
#' p-value, and then to the more specific term.
#'
#' Each module is judged on its own, so its label does not depend on the other
#' modules. `FDR` is that of `enrichModules(adjust = "module")`: it allows for
#' the number of terms, and not for the number of modules.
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
  # The core gives ties to the earlier term.
  tested <- task$tested
  task$tested <- tested[order(-term_depths(task$annotations@ontology)[tested])]
  best <- if (task$parameters$background == "local") {
    local_labels(task, BPPARAM)
  } else {
    test_modules(task, task$distinct, "best", BPPARAM)
  }
  best$term <- match(task$tested, tested)[best$term]
  task$tested <- tested
  enrichment_table(best, task, every = TRUE)
}

# In batches, because a module has hundreds of terms and only one is kept.
local_labels <- function(task, BPPARAM) {
  max_fdr <- task$parameters$max.fdr
  batch <- (seq_along(task$distinct) - 1L) %/% 2000L + 1L
  batches <- seq_len(max(batch, 1L))
  stack_rows(lapply(cli::cli_progress_along(batches, "Labelling"), function(i) {
    tests <- test_modules(task, task$distinct[batch == i], "FDR", BPPARAM)
    rows <- which(
      tests$count > 1L & tests$network.FDR <= max_fdr &
        (tests$FDR <= max_fdr | tests$unreached | is.na(tests$FDR))
    )
    take_rows(tests, rows[!duplicated(tests$module[rows])])
  }))
}
