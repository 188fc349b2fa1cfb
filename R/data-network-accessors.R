#' Look inside a network
#'
#' @param network A [ProteinNetwork] or [ComplexNetwork].
#' @param modules `NULL`, or modules to mark: a [ModuleSet] or what that
#'   function takes, such as a table. The table of [connectHits()] gives the
#'   graph of just its proteins, with its columns as their attributes.
#' @param labels,values As in [writeModules()]. They give the vertex attributes
#'   `symbol` and `value`. Symbols that the network or the modules know need no
#'   `labels`.
#' @param proteins The proteins to keep: a vector of ids, a table with a column
#'   `protein`, or modules, as for `modules`.
#'
#' @return
#' * `nodeNames()`: the protein ids, a character vector.
#' * `edgeTable()`: a data frame of `from`, `to` and `weight`, which is 1 in an
#'   unweighted network. In a `ComplexNetwork`, `from` is the protein and `to`
#'   the complex.
#' * `largestComponent()`: the connected part with the most proteins; of equals,
#'   the one with the first id.
#' * `subNetwork()`: the network of `proteins` and the edges among them. One
#'   without a partner there stays. A `ComplexNetwork` keeps each complex that
#'   has any of them.
#' * `asIgraph()`: an undirected igraph with vertex names, and with weights if
#'   the network has any. Complexes follow the proteins, and have the vertex
#'   attribute `type` set to `TRUE`. With `modules`, the vertex attribute
#'   `modules` lists all that a vertex is in, and `module` is the best of
#'   those, whose scores are further attributes. Accepted modules come first, in
#'   the order of [distinctModules()]; without T-values the first is taken. The
#'   graph attribute `modules` is a data frame of every module's scores. On a
#'   vertex, a score that igraph would draw or whose name is taken starts with
#'   `module_`, as in `module_size` and `module_label`.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(c("a", "b", "x"), c("b", "c", "y")))
#' nodeNames(net)
#' edgeTable(largestComponent(net))
#' edgeTable(subNetwork(net, c("a", "b", "x")))
#' if (requireNamespace("igraph", quietly = TRUE)) asIgraph(net)
#' @export
nodeNames <- function(network) {
  as_network(network)@nodes
}

#' @rdname nodeNames
#' @export
edgeTable <- function(network) {
  network <- as_network(network)
  to <- if (is_bipartite(network)) network@complexes else network@nodes
  data.frame(
    from = network@nodes[network@from], to = to[network@to],
    weight = network@weight
  )
}

#' @rdname nodeNames
#' @export
largestComponent <- function(network) {
  network <- as_network(network)
  component <- components_of(network)
  protein <- seq_along(component) <= length(network@nodes)
  inside <- component %in% which.max(tabulate(component[protein]))
  dropped <- list(
    "proteins outside the largest component" = network@nodes[!inside[protein]]
  )
  if (is_bipartite(network)) {
    dropped[["complexes outside it"]] <- network@complexes[!inside[!protein]]
  }
  induced_network(network, inside[protein], announce(dropped, "Network"))
}

#' @rdname nodeNames
#' @export
subNetwork <- function(network, proteins) {
  network <- as_network(network)
  if (is.null(proteins) || is.atomic(proteins) && !is.matrix(proteins)) {
    ids <- as_ids(proteins, "proteins")
  } else if (is_table(proteins) && "protein" %in% colnames(proteins)) {
    ids <- as_ids(proteins[, "protein", drop = TRUE], "proteins")
  } else {
    ids <- members_of(as_modules(proteins))
  }
  ids <- setdiff(ids, NA)
  matched <- match_ids(ids, network@nodes, c("proteins", "network"))
  report <- announce(c(matched$report, list(
    "proteins not in the network left out" = ids[is.na(matched$index)]
  )), "Subnetwork")
  induced_network(network, seq_along(network@nodes) %in% matched$index, report)
}

# All the proteins, with only the edges to `keep`.
keep_edges <- function(network, keep) {
  with_slots(network,
    from = network@from[keep], to = network@to[keep],
    weight = network@weight[keep]
  )
}

# The proteins to `keep`, with the edges among them or the complexes of any.
induced_network <- function(network, keep, report) {
  edges <- keep[network@from]
  keep_to <- keep
  if (is_bipartite(network)) {
    keep_to <- seq_along(network@complexes) %in% network@to[edges]
    network@complexes <- network@complexes[keep_to]
  }
  edges <- edges & keep_to[network@to]
  symbols <- symbols_of(network)
  symbols <- symbols[names(symbols) %in% network@nodes[keep]]
  with_slots(set_symbols(network, symbols),
    nodes = network@nodes[keep], from = cumsum(keep)[network@from[edges]],
    to = cumsum(keep_to)[network@to[edges]], weight = network@weight[edges],
    report = c(network@report, report)
  )
}

components_of <- function(network) {
  run_core(C_components, list(graph = core_graph(network)))
}

protein_components <- function(network) {
  components_of(network)[seq_along(network@nodes)]
}
