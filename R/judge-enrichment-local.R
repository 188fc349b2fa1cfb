# Enrichment against each module's own walks.

# Replaces the p-values and rates of `tests`, as test_terms() gives them, and
# adds the `expected` count, whether a count is `unreached` by any walk, and the
# former ones as `network.p` and `network.FDR`. Modules that cannot be walked
# from get NA.
test_locally <- function(tests, members, network, labels, tested, parameters,
                         control, BPPARAM) {
  facts <- module_facts(members, network, labels$annotated)
  check_walk_length(facts$size)
  walked <- which(facts$size > 1L & facts$smallest >= facts$size)
  check_walk_steps(parameters$walks, facts$size[walked])
  term <- match(labels$terms, tested)
  args <- list(
    graph = core_graph(network), n_terms = length(tested),
    labels = core_pairs(
      owners(labels$sizes)[!is.na(term)], term[!is.na(term)],
      length(labels$sizes)
    ),
    walks = parameters$walks, restart = parameters$restart
  )
  found <- stack_rows(spread(
    length(walked), local_share, walked, members,
    tests[c("module", "term", "count")], args,
    control = control, BPPARAM = BPPARAM
  ))
  enough <- found$usable >= min(fewest_walks, parameters$walks / 2)
  row <- match(seq_along(tests$module), found$row[enough])
  found <- take_rows(found, which(enough)[row])
  tests$expected <- found$sum / found$usable
  tests$unreached <- found$matched == 0
  tests$network.p <- tests$p.value
  tests$network.FDR <- tests$FDR
  tests$p.value <- (found$matched + 1) / (found$usable + 1)
  tests$FDR <- stats::ave(tests$p.value, tests$module, FUN = function(p) {
    stats::p.adjust(p, "BH")
  })
  tests
}

local_share <- function(share, walked, members, tests, args, control) {
  modules <- walked[share]
  n_tests <- tabulate(tests$module, length(members$sizes))
  rows <- items_of(n_tests, modules)
  found <- run_core(C_local_enrichment, c(args, list(
    modules = member_sets(members, modules),
    tested = core_sets(n_tests[modules], tests$term[rows]),
    count = tests$count[rows]
  )), control)
  found$usable <- rep.int(found$usable, n_tests[modules])
  c(list(row = rows), found)
}
