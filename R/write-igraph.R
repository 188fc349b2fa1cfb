# A network as an igraph, with modules as attributes of its nodes.

#' @rdname nodeNames
#' @export
asIgraph <- function(network, modules = NULL, labels = NULL, values = NULL) {
  network <- as_network(network)
  need_package("igraph", "to make an igraph")
  connected <- is_connected_hits(modules)
  if (connected) {
    network <- subNetwork(network, modules)
  }
  core <- core_graph(network)
  graph <- igraph::make_empty_graph(core$nodes, directed = FALSE)
  graph <- igraph::add_edges(graph, c(rbind(core$from, core$to)) + 1L)
  graph <- igraph::set_vertex_attr(graph, "name", value = core_nodes(network))
  if (is_bipartite(network)) {
    type <- seq_len(core$nodes) > core$proteins
    graph <- igraph::set_vertex_attr(graph, "type", value = type)
  }
  if (is_weighted(network)) {
    graph <- igraph::set_edge_attr(graph, "weight", value = network@weight)
  }
  shown <- as_labels(labels, network@nodes, network, modules)
  notes <- node_notes(network, shown, values)
  if (connected) {
    notes <- with_roles(notes, modules, network)
  }
  for (name in names(notes)) {
    graph <- igraph::set_vertex_attr(graph, name, value = notes[[name]])
  }
  if (is.null(modules) || connected) {
    return(graph)
  }
  scored <- scored_modules(modules)
  mark_igraph(graph, network, symbol_scores(scored, labels, shown))
}

# Each protein's `symbol` if there are `labels`, and `value` if `values`.
# `labels` are as_labels()'s.
protein_notes <- function(ids, labels, values, side = "modules") {
  distinct <- unique(ids)
  notes <- list()
  if (!is.null(labels)) {
    notes$symbol <- shown_ids(distinct, labels)
  }
  if (!is.null(values)) {
    notes$value <- id_values(values, distinct, side)
  }
  take_rows(notes, match(ids, distinct))
}

# A complex has its name as symbol, and no value.
node_notes <- function(network, labels, values) {
  nodes <- core_nodes(network)
  notes <- protein_notes(network@nodes, labels, values, "network")
  notes <- take_rows(notes, seq_along(nodes))
  if (!is.null(labels)) {
    notes$symbol <- data.table::fcoalesce(notes$symbol, nodes)
  }
  notes
}

# The nodes' `notes`, with the columns of connectHits()'s `result`.
with_roles <- function(notes, result, network) {
  columns <- columns_by_node(result, network)
  own <- setdiff(names(columns), c("protein", "symbol", names(notes)))
  drawn <- grep(drawing_attributes, own, value = TRUE)
  c(notes, give_way(columns[own], c("id", "name", "type", drawn)))
}

# What igraph's plot() takes from a vertex.
drawing_attributes <-
  "^(size2?|color|shape|x|y|raster|(label|frame|pie)([.].+)?)$"

# For each node: all its `modules`, its best `module`, and that one's scores.
# Scores give way to the attributes that the nodes have `already`.
node_marks <- function(scored, network, already) {
  members <- locate_members(scored$modules, network@nodes, "network")
  announce(members$report, "Modules on the network")
  node <- members$items
  module <- owners(members$sizes)
  complexes <- module_columns(scored$modules)[["complexes"]]
  if (is_bipartite(network) && is(complexes, "List")) {
    complex <- match(unlist(complexes), network@complexes)
    node <- c(node, length(network@nodes) + complex)
    module <- c(module, owners(lengths(complexes, use.names = FALSE)))
  }
  nodes <- seq_along(core_nodes(network))
  check_one_analysis(scored$scores, "modules")
  ranked <- order(if (is.null(scored$scores[["tvalue"]])) {
    module
  } else {
    match(module, best_first(scored$scores))
  })
  best <- module[ranked][match(nodes, node[ranked])]
  scores <- scored$scores[names(scored$scores) != "complexes"]
  drawn <- grep(drawing_attributes, names(scores), value = TRUE)
  scores <- give_way(
    scores, c("id", "name", "type", "module", "modules", drawn, already)
  )
  c(
    list(
      modules = unname(split(scored$labels[module], factor(node, nodes))),
      module = scored$labels[best]
    ),
    lapply(scores, `[`, best)
  )
}

mark_igraph <- function(graph, network, scored) {
  marks <- node_marks(scored, network, igraph::vertex_attr_names(graph))
  igraph::vertex_attr(graph) <- c(igraph::vertex_attr(graph), marks)
  scores <- list2DF(c(list(module = scored$labels), scored$scores))
  igraph::set_graph_attr(graph, "modules", scores)
}
