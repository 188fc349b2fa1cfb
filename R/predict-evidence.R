# The further networks and expression data that a prediction may draw on.

most_sources <- 100L

evidence_sides <- c("evidence", "network")

# A list of sources with distinct names, none of them the main network's.
check_evidence <- function(evidence, param) {
  if (is.object(evidence) || !is.list(evidence) && !is.null(evidence)) {
    evidence <- list(evidence)
  }
  if (!length(evidence)) {
    return(list())
  }
  if (!is(param, "EnsembleParam") ||
        !is.null(extension_method("scoreFunctions", param))) {
    fail("argument", c(
      "{.cls {class(param)}} cannot use {.arg evidence}.",
      i = "Use the default, {.fn EnsembleParam}, or leave {.arg evidence} out."
    ))
  }
  check_limit(
    length(evidence), most_sources, "sources of evidence",
    "Bind expression data sets of one kind together, or leave some out."
  )
  names <- names(evidence) %||% character(length(evidence))
  unnamed <- which(is.na(names) | !nzchar(names))
  names[unnamed] <- paste0("evidence", unnamed)
  setNames(evidence, make.unique(c("network", names))[-1L])
}

# The `network` and the further `sources` as networks of the same proteins, the
# positions of those that were `added` to the first, and a `report`.
join_evidence <- function(network, evidence, control) {
  if (!length(evidence)) {
    return(list(network = network, added = integer()))
  }
  proteins <- network@nodes
  report <- list()
  for (name in names(evidence)) {
    source <- source_network(evidence[[name]], name, network@nodes, control)
    matched <- match_ids(source@nodes, proteins, sides = NULL)
    new <- is.na(matched$index)
    source@nodes[!new] <- proteins[matched$index[!new]]
    proteins <- c(proteins, source@nodes[new])
    found <- announce(c(source@report, matched$report, list(
      "proteins that the network lacks added" =
        setdiff(source@nodes, network@nodes)
    )), paste("Evidence", preview(name)))
    names(found) <- paste0(name, ": ", names(found), recycle0 = TRUE)
    report <- c(report, found)
    evidence[[name]] <- source
  }
  proteins <- sort_ids(proteins)
  list(
    network = among_proteins(network, proteins),
    sources = lapply(evidence, among_proteins, proteins),
    added = which(!proteins %in% network@nodes), report = report
  )
}

# An error says which source it is about.
source_network <- function(x, name, proteins, control) {
  tryCatch(
    if (is_expression_source(x)) {
      coexpression_network(x, proteins, control)
    } else {
      # A network made earlier keeps its own report, and one made here has its
      # report told with the rest.
      network <- quietly(as_network(x, "evidence"))
      match_ids(network@nodes, proteins, evidence_sides)
      if (is(x, "MolecularNetwork")) network@report <- list()
      network
    },
    modwalk_error = function(error) {
      error$body <- c(error$body, i = paste0(
        "This is about the source \"", preview(name), "\" of `evidence`."
      ))
      stop(error)
    }
  )
}

# The same network among `proteins`, which include its own.
among_proteins <- function(network, proteins) {
  place <- match(network@nodes, proteins)
  to <- if (is_bipartite(network)) network@to else place[network@to]
  with_edges(network, proteins, place[network@from], to, network@weight)
}

# The edges may come in any order, and twice.
with_edges <- function(network, nodes, from, to, weight) {
  edges <- if (is_bipartite(network)) {
    simple_edges(from, to, weight, nodes, network@complexes)
  } else {
    simple_edges(pmin(from, to), pmax(from, to), weight, nodes, nodes)
  }
  with_slots(network,
    nodes = nodes, from = edges$from, to = edges$to, weight = edges$weight
  )
}

# The main network's `closed` terms, with those of the added proteins in their
# places. Another spelling of one of its proteins gets none, or it would give a
# hidden protein's terms away.
with_added_terms <- function(closed, joined, annotations) {
  if (!length(joined$added)) {
    return(closed)
  }
  locate <- function(ids) match_ids(ids, annotations@proteins, NULL)$index
  nodes <- joined$network@nodes
  index <- locate(nodes)
  own <- locate(nodes[-joined$added])
  index[index %in% own] <- NA
  index[-joined$added] <- own
  terms_at(annotations, index)
}

prepare_task <- function(param, task, control) {
  context <- prepare(param, task$network, control)
  if (length(task$sources)) {
    context <- add_sources(context, task$sources, control)
  }
  if (is(param, "EnsembleParam")) {
    announce_negatives(param, task$labels, context)
    announce_candidates(task$labels)
  }
  context
}

announce_sources <- function(shares) {
  if (length(shares) > 1L) {
    best <- sort(shares, decreasing = TRUE)
    best <- sprintf("%s %.0f%%", names(best), 100 * best)
    inform("Shares of the sources: {preview(best, 8L, 60L)}.")
  }
  shares
}
