#' Name each module by the term that fits it best
#'
#' Of the significant terms that cover at least a third of a module's annotated
#' members, and at least two, picks the one whose proteins agree best with the
#' module. Give cellular components or known complexes beside processes: they
#' name a complex as a biologist would.
#'
#' `agreement` is the F1 score: twice the members with the term, over the
#' module's proteins in the network plus the network's proteins with the term.
#' It is 1 if the two are the same proteins. A low value means that the label
#' describes the module only loosely. To prefer the names of complexes, the
#' agreement of a process or a function is multiplied by 0.8 when labels are
#' compared. Ties go to the earlier source, and then to the more specific term.
#'
#' The test is that of [enrichModules()]. Named sets are tested against all the
#' network's proteins, so a set that holds only a few of a large module's
#' proteins cannot name it.
#'
#' `FDR` allows for the terms of all sources and for the number of modules, so a
#' weak label can be lost when many modules in the call have none. Terms that
#' cover too few members count with a p-value of 1.
#'
#' With `background = "local"`, all terms are tested, and a label must pass
#' `fdr` against both the network and the walks. The walks cannot give a
#' p-value below one over their number. So if none of them reaches a term's
#' count, or the module has no walks, the network decides alone, and `FDR`, the
#' larger of the two rates, may be higher. The walks' rate is that within the
#' module, times the number of sources.
#'
#' @inheritParams enrichModules
#' @param fdr One number from 0 to 1: a term with a higher `FDR` is no label.
#'
#' @return The table of [enrichModules()] with one row for each module, in their
#'   order, and with the label's `source` and `agreement`. The column `label`
#'   repeats `name`, and stays with the module in later calls. The term and its
#'   scores are `NA` for a module without a label.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' human <- org.Hs.eg.db::org.Hs.eg.db
#' sources <- list(
#'   components = FunctionAnnotations(human, namespace = "CC"),
#'   processes = FunctionAnnotations(human)
#' )
#' mods <- findModules(net, ModularityParam(30), size = c(6, 35))
#' labelModules(mods[1:5], net, sources)[c("name", "source", "agreement")]
#' @export
labelModules <- function(modules, network, annotations, terms = NULL,
                         fdr = 0.05, background = c("network", "local"),
                         walks = 10000L, restart = 0,
                         num.threads = getOption("modwalk.threads", 2L),
                         BPPARAM = NULL, seed = NULL, universe = NULL,
                         max.fdr = fdr) {
  task <- enrichment_task(
    modules, network, as_sources(annotations), terms, max.fdr, background,
    walks, restart, num.threads, seed, universe,
    whole = TRUE
  )
  enrichment_table(label_tests(task, BPPARAM), task, every = TRUE)
}

# The `term`, `name`, `count` and `FDR` that labelModules() gives by default,
# without the time that its whole table takes.
default_labels <- function(modules, network, sources, num.threads) {
  task <- quietly(enrichment_task(
    modules, network, sources,
    terms = NULL, fdr = 0.05, background = "network", num.threads = num.threads,
    universe = NULL, whole = TRUE
  ))
  tests <- label_tests(task, NULL)
  tests <- take_rows(tests, match(task$first, tests$module))
  term <- task$tested[tests$term]
  c(
    list(term = task$labels$id[term], name = task$labels$name[term]),
    tests[c("count", "FDR")]
  )
}

label_tests <- function(task, BPPARAM) {
  tests <- test_sources(task, label_candidates, BPPARAM)
  best_terms(significant_labels(tests, task), task)
}

# The tests of one source that cover enough of their module, and are significant
# within it against the network.
label_candidates <- function(task, BPPARAM) {
  local <- task$parameters$background == "local"
  max_fdr <- task$parameters$max.fdr
  fewest <- pmax(2L, (task$members$sizes + 2L) %/% 3L)
  # In batches, because the local background keeps hundreds of terms a module.
  batch <- (seq_along(task$distinct) - 1L) %/% (if (local) 2e3 else 5e4) + 1L
  batches <- seq_len(max(batch, 1L))
  stack_rows(lapply(cli::cli_progress_along(batches, "Labelling"), function(i) {
    modules <- task$distinct[batch == i]
    tests <- test_modules(task, modules, "FDR", BPPARAM, fewest)
    if (local) {
      tests <- take_rows(tests, which(
        tests$count >= fewest[tests$module] & tests$network.FDR <= max_fdr
      ))
    }
    tests
  }))
}

# The candidates that stay significant when all modules are allowed for.
significant_labels <- function(tests, task) {
  max_fdr <- task$parameters$max.fdr
  testable <- sum(task$members$sizes[task$distinct] > 1L)
  rate <- across_modules(
    tests$network.FDR %||% tests$FDR, tests$module, testable
  )
  passed <- rate <= max_fdr
  if (task$parameters$background == "local") {
    passed <- passed &
      (tests$FDR <= max_fdr | tests$unreached | is.na(tests$FDR))
  }
  tests$FDR <- pmax(tests$FDR, rate)
  take_rows(tests, which(passed))
}

# From rates `within` each `module` to rates over `n` modules, after Benjamini
# and Bogomolov (2014). Each module's least rate is adjusted across the modules,
# and its other terms must pass the same cut.
across_modules <- function(within, module, n) {
  rising <- order(within)
  least <- within[rising][!duplicated(module[rising])]
  rank <- findInterval(within, least)
  pmin(within * n / rank, c(stats::p.adjust(least, "BH", n), 1)[rank + 1L])
}

# For each module, the test that agrees best with it.
best_terms <- function(tests, task) {
  term <- task$tested[tests$term]
  sizes <- members_among(task$located, task$measured)$sizes
  tests$agreement <- 2 * tests$count /
    (sizes[tests$module] + task$labels$carriers[term])
  precedence <- take_rows(term_precedence(task$sources), term)
  rows <- order(
    tests$module, -tests$agreement * precedence$weight, precedence$place,
    method = "radix"
  )
  rows <- rows[!duplicated(tests$module[rows])]
  source <- names(task$sources)[task$labels$source[term[rows]]]
  c(take_rows(tests, rows), list(source = source))
}

# For each pooled term, the `weight` of its agreement and its `place` in a tie.
# What a module is comes before what it does, unless that agrees clearly better.
# Then comes the earlier source, and then the more specific term.
term_precedence <- function(sources) {
  terms <- stack_rows(lapply(seq_along(sources), function(i) {
    ontology <- sources[[i]]@ontology
    list(
      activity = ontology@namespace %in% c("BP", "MF"),
      source = rep(i, length(ontology@terms)), depth = term_depths(ontology)
    )
  }))
  list(
    weight = ifelse(terms$activity, 0.8, 1),
    place = order(order(terms$source, -terms$depth, method = "radix"))
  )
}
