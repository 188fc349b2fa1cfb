# The terms of several sources, as one family of tests.

# As network_terms(), with the terms of each source numbered after those of the
# one before. Each term has a `source`, an `id`, a `name` and its number of
# `carriers`. Each source has its `own` terms of each protein, and is tested
# against its `annotated` proteins. Named sets do not say which proteins were
# studied, so for them all count. Only `measured` proteins have terms.
pool_terms <- function(network, sources, measured) {
  sides <- if (length(sources) > 1L) {
    sprintf("source \"%s\"", names(sources))
  } else {
    "annotations"
  }
  parts <- Map(function(source, side) {
    found <- network_terms(network, source, side)
    if (!all(measured)) {
      found$terms <- found$terms[rep.int(measured, found$sizes)]
      found$sizes <- found$sizes * measured
    }
    c(found, list(
      protein = owners(found$sizes), id = source@ontology@terms,
      name = term_names(source@ontology),
      annotated = measured & (found$sizes > 0L | is_named_sets(source))
    ))
  }, unname(sources), sides)
  all <- stack_rows(lapply(
    parts, `[`, c("protein", "n_terms", "id", "name")
  ))
  before <- cumsum(all$n_terms) - all$n_terms
  own <- Map(function(part, before) {
    c(part[c("sizes", "annotated")], list(terms = part$terms + before))
  }, parts, before)
  terms <- unlist(lapply(own, `[[`, "terms"))
  annotated <- Reduce(`|`, lapply(own, `[[`, "annotated"))
  report <- Reduce(
    function(a, b) Map(function(x, y) unique(rbind(x, y)), a, b),
    lapply(parts, function(part) part$report[-length(part$report)])
  )
  report[["network proteins without annotations"]] <-
    network@nodes[measured & !annotated]
  report[["network proteins outside the universe"]] <- network@nodes[!measured]
  if (!all(measured) && !length(terms)) {
    fail("ids", c(
      "{.arg universe} has no annotated protein of the network.",
      i = "Give all measured genes, with ids like {preview(network@nodes)}."
    ))
  }
  list(
    sizes = tabulate(all$protein, length(annotated)),
    terms = terms[order(all$protein, method = "radix")],
    n_terms = length(all$id), source = owners(all$n_terms), id = all$id,
    name = all$name, carriers = tabulate(terms, length(all$id)),
    annotated = annotated, own = own, report = report
  )
}

# The task of one source. The terms of the others still count as tests.
source_task <- function(task, i) {
  own <- task$labels$own[[i]]
  task$labels[names(own)] <- own
  task$members <- members_among(task$located, own$annotated)
  # A set must not be what puts its proteins in a stratum of their own, so no
  # term counts as one.
  task$stratum <- like_proteins(
    task$network, own$annotated, pmax(own$sizes, 1L),
    hubs = 0.9
  )
  task
}

# The rows that `test` gives for the task of each source, with the number of
# their module's members that it has `annotated`.
test_sources <- function(task, test, ...) {
  used <- unique(task$labels$source[task$tested])
  stack_rows(lapply(sort(used), function(i) {
    own <- source_task(task, i)
    tests <- test(own, ...)
    tests$annotated <- own$members$sizes[tests$module]
    tests
  }))
}

source_facts <- function(task) {
  Map(function(source, own) {
    facts <- provenance(task$network, source)
    c(
      list(population = sum(own$annotated)),
      facts[c("ontology", "relations", "filters")]
    )
  }, task$sources, task$labels$own)
}

# As select_terms(), for pooled terms. It is enough that one source has any.
select_pooled <- function(terms, sources, labels) {
  if (length(sources) == 1L) {
    return(select_terms(terms, sources[[1L]]@ontology, labels$carriers))
  }
  found <- lapply(seq_along(sources), function(i) {
    own <- which(labels$source == i)
    tryCatch(
      own[quietly(
        select_terms(terms, sources[[i]]@ontology, labels$carriers[own])
      )],
      modwalk_error_input = identity
    )
  })
  tested <- unlist(Filter(is.integer, found))
  if (!length(tested)) {
    stop(found[[1L]])
  }
  unused <- if (is.character(terms) || is.factor(terms)) {
    Reduce(function(ids, i) {
      index <- resolve_terms(ids, sources[[i]]@ontology, sides = NULL)$index
      ids[!which(labels$source == i)[index] %in% tested]
    }, seq_along(sources), unique(as_ids(terms)))
  }
  structure(tested, report = announce(
    list("terms that no protein of the network has dropped" = unused), "Terms"
  ))
}
