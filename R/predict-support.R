# The neighbours and the module that speak for each prediction.

# A module supports a prediction if the term's p-value in it is below this.
supporting_p <- 0.05

explain_pairs <- function(pairs, task, context, control) {
  network <- task$network
  modules <- context[["modules"]] %||% ModuleSet()
  members <- context[["members"]] %||% located_modules(modules, network)$members
  related <- context[["related"]] %||% neighbor_sets(network)
  found <- pair_support(
    pairs, task$labels, core_graph(network), related, members, supporting_p,
    control
  )
  named <- function(names) {
    fill_cells("", found$direct, name_supporters(found$supporters, names))
  }
  explained <- DataFrame(
    support = found$direct, distant = found$distant,
    neighbors = named(network@nodes),
    module = module_cells(module_labels(modules), found$module),
    members = module_cells(members_text(modules), found$module)
  )
  symbols <- task$provenance$symbols
  if (length(symbols)) {
    explained$neighbor.symbols <- named(shown_ids(network@nodes, symbols))
  }
  explained
}

# A column that is `empty` but where `present` is above 0.
fill_cells <- function(empty, present, values) {
  cells <- rep.int(empty, length(present))
  cells[present > 0L] <- values
  cells
}

module_cells <- function(text, module) {
  fill_cells(text[NA_integer_], module, text[module])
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
