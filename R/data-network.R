#' Protein interaction networks
#'
#' A network of proteins in which an *edge* joins two that interact. Edges have
#' no direction, and may have weights, such as confidence scores.
#'
#' Ids are text: numbers keep all their digits, and factors give their labels.
#' Rows without an id, self-interactions and edges of weight zero are dropped,
#' though a protein stays when its edges go. An edge that is listed twice, in
#' either direction, becomes one with the largest of its weights.
#' [inputReport()] lists all of this. The limit is 100 million rows.
#'
#' @inheritSection readNetwork Edge lists
#'
#' @param x One of:
#'   * a data frame, `DataFrame` or two-column matrix with an edge in each row.
#'     It is read as [readNetwork()] reads a file, databases' formats included;
#'   * an igraph, whose weights are the edge attribute that `weight` names, or
#'     else one named like a column of weights. Without vertex names, the ids
#'     are the vertex numbers;
#'   * a `graphNEL`, with its weights;
#'   * a square adjacency matrix, dense or from the Matrix package, whose cells
#'     are the weights. It need not be symmetric. Without names, the ids are
#'     the row numbers. A 2 x 2 matrix that could hold the ids of two edges is
#'     read as those edges.
#' @inheritParams readNetwork
#'
#' @return A `ProteinNetwork`.
#'
#' @seealso [readNetwork()] for files, [nodeNames()] for accessors,
#'   [ComplexNetwork()] for proteins in complexes.
#'
#' @examples
#' ProteinNetwork(data.frame(
#'   from = c("TP53", "BRCA1"), to = c("BRCA1", "BRCA2"), weight = c(0.9, 0.7)
#' ))
#' @aliases ProteinNetwork-class show,ProteinNetwork-method
#' @export
ProteinNetwork <- function(x, columns = NULL, weight = NULL, format = "auto",
                           id = NULL, organism = NULL, evidence = NULL,
                           min.score = NULL) {
  need_class_package(x)
  options <- edge_options(
    columns, weight, format, id, organism, evidence, min.score
  )
  if (is(x, "ProteinNetwork")) {
    check_options(replace(options, "weight", length(weight) > 0L), "network")
    return(check_valid(x))
  }
  if (inherits(x, "igraph")) {
    options$weight <- NULL
    object_network(igraph_edges(x, weight), options)
  } else if (is_adjacency(x)) {
    object_network(adjacency_edges(x), options)
  } else if (is(x, "graph")) {
    object_network(graph_edges(x), options)
  } else if (is_table(x)) {
    table_network(as_table(x, "ProteinNetwork"), options)
  } else if (is_bipartite(x)) {
    fail("argument", c(
      "{.arg x} joins proteins to complexes, and not to each other.",
      i = "Call {.fn projectNetwork} to join the proteins of each complex."
    ))
  } else {
    fail_argument(x, "a table of edges, a graph or an adjacency matrix", "x")
  }
}

is_adjacency <- function(x) {
  if (is.data.frame(x)) {
    is_adjacency_table(x)
  } else if (is.matrix(x) && (is.numeric(x) || is.logical(x))) {
    nrow(x) == ncol(x) && !could_be_two_edges(x)
  } else {
    is(x, "Matrix")
  }
}

# Only at 2 x 2 can a square matrix be a list of edges as well.
could_be_two_edges <- function(x) {
  ncol(x) == 2L && !any(
    length(rownames(x)) && setequal(rownames(x), colnames(x)),
    all(x %in% 0:1), all(diag(x) == 0), diag(x) == 0 & x[2L] == x[3L],
    x != round(x),
    na.rm = TRUE
  )
}

# Columns of numbers named after the rows.
is_adjacency_table <- function(x) {
  .row_names_info(x) > 0L && ncol(x) > 1L && nrow(x) == ncol(x) &&
    setequal(make.names(rownames(x)), make.names(names(x))) &&
    all(vapply(x, is.numeric, NA))
}

igraph_ids <- function(x) {
  need_package("igraph", "to read an igraph")
  nodes <- igraph::vertex_attr(x, "name") %||% seq_len(igraph::vcount(x))
  as_ids(nodes, "V(x)$name")
}

igraph_edges <- function(x, weight = NULL) {
  nodes <- igraph_ids(x)
  ends <- igraph::as_edgelist(x, names = FALSE)
  values <- igraph::edge_attr(x)
  names <- as.character(names(values))
  if (is.null(weight)) {
    numeric <- names[vapply(values, is.numeric, NA) | names == "weight"]
    weight <- numeric[match_headings(numeric, list(at = weight_headings))$at]
  }
  weight <- if (length(weight) && !isFALSE(weight)) {
    check_choice(if (length(weight) == 1L) weight else NA, names, "weight")
  }
  list(
    from = nodes[ends[, 1L]], to = nodes[ends[, 2L]],
    weight = if (length(weight)) values[[weight]], nodes = nodes,
    report = list(
      "vertices with one name merged" = nodes[duplicated(nodes)],
      "edge attributes taken as the weight" = setdiff(weight, "weight"),
      "edge attributes not used" = setdiff(names, weight)
    )
  )
}

# Accepts tables and igraphs too. They hold complexes only if they say so.
as_network <- function(x, arg = deparse(substitute(x))) {
  need_class_package(x)
  if (is(x, "MolecularNetwork")) {
    return(check_valid(x))
  }
  bipartite <- if (inherits(x, "igraph")) {
    need_package("igraph", "to read an igraph")
    is.logical(igraph::vertex_attr(x, "type"))
  } else if (is_adjacency(x) || is(x, "graph")) {
    FALSE
  } else if (is_table(x)) {
    names_memberships(x)
  } else {
    fail_argument(
      x, "a network, as from ProteinNetwork() or ComplexNetwork()", arg
    )
  }
  if (bipartite) ComplexNetwork(x) else ProteinNetwork(x)
}

is_bipartite <- function(network) {
  is(network, "ComplexNetwork")
}

# The core numbers the complexes after the proteins.
core_nodes <- function(network) {
  c(network@nodes, if (is_bipartite(network)) network@complexes)
}

core_graph <- function(network) {
  proteins <- length(network@nodes)
  list(
    nodes = length(core_nodes(network)), proteins = proteins,
    from = network@from - 1L,
    to = network@to - 1L + is_bipartite(network) * proteins,
    weight = network@weight
  )
}

is_weighted <- function(network) {
  any(network@weight != 1)
}

protein_degrees <- function(network) {
  ends <- c(network@from, if (!is_bipartite(network)) network@to)
  tabulate(ends, length(network@nodes))
}

setMethod("show", "ProteinNetwork", function(object) {
  cat(
    "ProteinNetwork of ", count_of(length(object@nodes), "protein"), " and ",
    count_of(length(object@from), "edge"),
    if (is_weighted(object)) ", weighted", "\n",
    "proteins: ", preview_proteins(object@nodes, object), "\n",
    sep = ""
  )
  show_report(object@report)
})
