#' Look inside a network
#'
#' @param net A [ProteinNetwork] or [ComplexNetwork].
#' @param modules `NULL`, or modules to mark: a [ModuleSet], or the table from
#'   [commWalker()] or rows of it.
#'
#' @return
#' * `nodeNames()`: the protein ids, a character vector.
#' * `edgeTable()`: a data frame of `from`, `to` and `weight`, which is 1 in an
#'   unweighted network. In a `ComplexNetwork`, `from` is the protein and `to`
#'   the complex.
#' * `largestComponent()`: the connected part with the most proteins; of equals,
#'   the one with the first id.
#' * `asIgraph()`: an undirected igraph with vertex names, and with weights if
#'   the network has any. Complexes follow the proteins, and have the vertex
#'   attribute `type` set to `TRUE`. With `modules`, the vertex attribute
#'   `modules` lists all that a vertex is in, and `module` is the one with the
#'   lowest T-value, or else the first, whose scores are further attributes. The
#'   graph attribute `modules` is a data frame of every module's scores.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(c("a", "b", "x"), c("b", "c", "y")))
#' nodeNames(net)
#' edgeTable(largestComponent(net))
#' if (requireNamespace("igraph", quietly = TRUE)) asIgraph(net)
#' @export
nodeNames <- function(net) {
  as_network(net)@nodes
}

#' @rdname nodeNames
#' @export
edgeTable <- function(net) {
  net <- as_network(net)
  to <- if (is_bipartite(net)) net@complexes else net@nodes
  data.frame(from = net@nodes[net@from], to = to[net@to], weight = net@weight)
}

#' @rdname nodeNames
#' @export
largestComponent <- function(net) {
  net <- as_network(net)
  component <- components_of(net)
  protein <- seq_along(component) <= length(net@nodes)
  inside <- component %in% which.max(tabulate(component[protein]))
  keep <- keep_to <- inside[protein]
  dropped <- list("proteins outside the largest component" = net@nodes[!keep])
  if (is_bipartite(net)) {
    keep_to <- inside[!protein]
    dropped[["complexes outside it"]] <- net@complexes[!keep_to]
    net@complexes <- net@complexes[keep_to]
  }
  edges <- keep[net@from]
  initialize(net,
    nodes = net@nodes[keep], from = cumsum(keep)[net@from[edges]],
    to = cumsum(keep_to)[net@to[edges]], weight = net@weight[edges],
    report = c(net@report, announce(dropped, "Network"))
  )
}

components_of <- function(net) {
  run_core(C_components, list(graph = core_graph(net)))
}

protein_components <- function(net) {
  components_of(net)[seq_along(net@nodes)]
}

#' @rdname nodeNames
#' @export
asIgraph <- function(net, modules = NULL) {
  net <- as_network(net)
  need_package("igraph", "to make an igraph")
  core <- core_graph(net)
  graph <- igraph::make_empty_graph(core$nodes, directed = FALSE)
  graph <- igraph::add_edges(graph, c(rbind(core$from, core$to)) + 1L)
  graph <- igraph::set_vertex_attr(graph, "name", value = core_nodes(net))
  if (is_bipartite(net)) {
    type <- seq_len(core$nodes) > core$proteins
    graph <- igraph::set_vertex_attr(graph, "type", value = type)
  }
  if (is_weighted(net)) {
    graph <- igraph::set_edge_attr(graph, "weight", value = net@weight)
  }
  if (is.null(modules)) graph else mark_igraph(graph, net, modules)
}
