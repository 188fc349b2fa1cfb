#' Name each module by its most telling term
#'
#' Of the terms that two or more members have, picks the most enriched. Against
#' the local background, that is the term that best sets the module apart from
#' its neighbourhood. Ties go to the lower hypergeometric p-value, and then to
#' the more specific term.
#'
#' @inheritParams enrichModules
#' @param ... Further arguments of [enrichModules()], such as
#'   `background = "local"`.
#'
#' @return The table of [enrichModules()] with one row for each module, in their
#'   order. The row is `NA` if no two members share a term.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' mods <- findModules(net, ModularityParam(30), size = c(6, 35))
#' labelModules(mods[1:5], net, ann)[c("module", "name", "count")]
#' @export
labelModules <- function(modules, network, annotations, ...) {
  modules <- as_modules(modules)
  labels <- unique(module_labels(modules))
  row <- match(module_labels(modules), labels)
  distinct <- modules[!duplicated(row)]
  tests <- enrichModules(distinct, network, annotations, ...)
  module <- match(tests$module, names(distinct))
  shared <- which(tests$count > 1L)
  first <- shared[match(seq_along(labels), module[shared])]
  # Terms with the same counts tie on every p-value.
  leader <- first[module[shared]]
  tied <- shared[
    tests$count[shared] == tests$count[leader] &
      tests$carriers[shared] == tests$carriers[leader] &
      !(tests$p.value[shared] > tests$p.value[leader]) %in% TRUE
  ]
  ontology <- annotations@ontology
  depth <- term_depths(ontology)[match(tests$term[tied], ontology@terms)]
  tied <- tied[order(-depth)]
  result <- DataFrame(take_rows(
    as.list(tests), tied[match(row, module[tied])]
  ))
  result$module <- labels[row]
  result$members <- members_text(modules)
  metadata(result) <- replace(metadata(tests), "modules", list(modules))
  result
}
