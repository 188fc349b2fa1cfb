# What speaks for each prediction: neighbours, a module, further sources and the
# protein's own terms.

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
  named <- supporter_columns(found$supporters, found$direct, task)
  explained <- DataFrame(
    support = found$direct, distant = found$distant,
    neighbors = named[[1L]],
    module = cells_at(module_labels(modules), found$module),
    members = cells_at(members_text(modules), found$module)
  )
  if (length(named) > 1L) {
    explained$neighbor.symbols <- named[[2L]]
  }
  explained
}

# For each further source, how many of the proteins near in it have the term,
# and the partners with the term in the source where most have it.
explain_by_sources <- function(pairs, task, context, control) {
  n <- length(pairs$protein)
  counts <- list()
  most <- best <- integer(n)
  supporters <- list()
  for (name in names(task$sources)) {
    found <- pair_support(
      pairs, task$labels, core_graph(task$sources[[name]]),
      context$sources[[name]]$related, NULL, supporting_p, control
    )
    counts[[paste0("support.", name)]] <- found$direct + found$distant
    better <- found$direct > most
    most[better] <- found$direct[better]
    best[better] <- length(counts)
    supporters <- lapply(seq_along(found$supporters), function(i) {
      before <- if (length(supporters)) supporters[[i]] else integer(n)
      replace(before, better, found$supporters[[i]][better[found$direct > 0L]])
    })
  }
  if (length(counts)) {
    named <- supporter_columns(lapply(supporters, `[`, most > 0L), most, task)
    source <- list(source = cells_at(names(task$sources), best))
    c(counts, source, setNames(named, source_columns[seq_along(named)]))
  }
}

source_columns <- c("source.neighbors", "source.symbols")

# The `supporters` of the pairs whose `count` is above 0, as ids and, if any are
# known, as symbols.
supporter_columns <- function(supporters, count, task) {
  nodes <- task$network@nodes
  symbols <- task$provenance$symbols
  shown <- c(list(nodes), if (length(symbols)) list(shown_ids(nodes, symbols)))
  args <- c(
    setNames(supporters, c("first", "second", "third")),
    list(keys = fill_cells(0, count, seq_along(supporters[[1L]])))
  )
  lapply(shown, function(names) {
    run_core(C_supporters, c(args, list(names = names)))
  })
}

uses_own_terms <- function(param) {
  is(param, "EnsembleParam") && param@own.terms
}

explain_by_own_terms <- function(pairs, labels, control) {
  ontology <- labels$ontology
  n_terms <- length(ontology@terms)
  term <- labels$selected[pairs$term]
  found <- run_core(C_own_support, list(
    n_terms = n_terms,
    labels = core_sets(labels$closed$sizes, labels$closed$terms),
    pairs = core_pairs(term, pairs$protein, n_terms)
  ), control)
  place <- order(order(term, method = "radix"))
  own <- found$term[place]
  list(
    own.term = cells_at(ontology@terms, own),
    own.name = cells_at(term_names(ontology), own),
    own.share = replace(found$share[place], own == 0L, NA)
  )
}

# For plotEvidence(): the listed `terms` that the partners of the listed
# proteins have. Each of those `proteins` has `sizes` of the `items`.
partner_terms <- function(pairs, task) {
  labels <- task$labels
  network <- task$network
  listed <- tabulate(pairs$protein, length(labels$sizes)) > 0L
  near <- lapply(c(list(network), task$sources), partners_of, listed)
  near <- tabulate(unlist(near, use.names = FALSE), length(listed)) > 0L
  used <- tabulate(pairs$term, labels$n_terms) > 0L
  kept <- used[labels$terms] & rep.int(near, labels$sizes)
  sizes <- tabulate(owners(labels$sizes)[kept], length(near))
  list(
    proteins = network@nodes[sizes > 0L], sizes = sizes[sizes > 0L],
    terms = term_ids(labels)[used], items = cumsum(used)[labels$terms[kept]]
  )
}

# The partners of the proteins that are `chosen`, with repeats.
partners_of <- function(network, chosen) {
  if (is_bipartite(network)) {
    network@from[network@to %in% network@to[chosen[network@from]]]
  } else {
    c(network@from[chosen[network@to]], network@to[chosen[network@from]])
  }
}

# A column that is `empty` but where `present` is above 0.
fill_cells <- function(empty, present, values) {
  cells <- rep.int(empty, length(present))
  cells[present > 0L] <- values
  cells
}

# The `text` at each `index`, and NA where that is 0.
cells_at <- function(text, index) {
  fill_cells(text[NA_integer_], index, text[index])
}
