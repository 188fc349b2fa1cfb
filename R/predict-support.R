# The neighbours and the module that speak for each prediction.

# A module supports a prediction if the term's p-value in it is below this.
supporting_p <- 0.05

explain_pairs <- function(pairs, task, context, control) {
  modules <- context[["modules"]] %||% ModuleSet()
  members <- context[["members"]] %||%
    located_modules(modules, task$network)$members
  related <- context[["related"]] %||% neighbor_sets(task$network)
  found <- pair_support(pairs, task$labels, related, members, control)
  module <- replace(found$module, found$p >= supporting_p, NA)
  DataFrame(
    support = found$votes,
    neighbors = name_supporters(found$supporters, task$network@nodes),
    module = module_labels(modules)[module],
    members = members_text(modules)[module]
  )
}

# Most pairs share their supporters with others, so each list is written once.
name_supporters <- function(supporters, nodes) {
  group <- data.table::frankv(supporters, ties.method = "dense")
  first <- match(seq_len(max(0L, group)), group)
  opening <- c("", nodes)[supporters[[1L]][first] + 1L]
  rest <- lapply(supporters[-1L], function(protein) {
    c("", paste0(", ", nodes))[protein[first] + 1L]
  })
  do.call(paste0, c(list(opening), rest))[group]
}
