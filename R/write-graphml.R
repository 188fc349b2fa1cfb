# A network and its modules as GraphML.

graphml_lines <- function(scored, network, labels, values) {
  nodes <- graphml_nodes(network, labels, values)
  nodes <- c(nodes, node_marks(scored, network, names(nodes)))
  nodes$modules <- join_labels(nodes$modules)
  graphml_document(network, nodes, gmt_lines(scored))
}

# The subnetwork of connectHits()'s `result`.
graphml_hits <- function(result, network, labels, values) {
  network <- if (!is.null(network)) subNetwork(network, result)
  ids <- if (!is.null(network)) network@nodes
  shown <- as_labels(labels, ids, network, result)
  nodes <- graphml_nodes(network, shown, values)
  graphml_document(network, with_roles(nodes, result, network))
}

graphml_nodes <- function(network, labels, values) {
  if (is.null(network)) {
    fail("argument", c(
      "GraphML shows proteins on their network.",
      i = "Give it as {.arg network}."
    ))
  }
  c(list(name = core_nodes(network)), node_notes(network, labels, values))
}

# `nodes` are the nodes' attributes, and `sets` any lines of GMT.
graphml_document <- function(network, nodes, sets = NULL) {
  core <- core_graph(network)
  # Cytoscape takes a node's id as the shared name that it joins tables on.
  ids <- percent_code(nodes$name, control_characters)
  ids <- escape_markup(make.unique(ids))
  if (is_bipartite(network)) {
    nodes$type <- seq_len(core$nodes) > core$proteins
  }
  edges <- if (is_weighted(network)) list(weight = network@weight)
  sets <- if (!is.null(sets)) paste(escape_markup(sets), collapse = "\n")
  c(
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>",
    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">",
    if (length(sets)) {
      graphml_keys(list(memberships = ""), "graph", "memberships")
    },
    graphml_keys(nodes, "node"), graphml_keys(edges, "edge"),
    "<graph id=\"modules\" edgedefault=\"undirected\">",
    sprintf("<data key=\"memberships\">%s</data>", sets),
    sprintf("<node id=\"%s\">%s</node>", ids, graphml_data(nodes, "node")),
    sprintf(
      "<edge source=\"%s\" target=\"%s\">%s</edge>",
      ids[core$from + 1L], ids[core$to + 1L], graphml_data(edges, "edge")
    ),
    "</graph>", "</graphml>"
  )
}

graphml_keys <- function(columns, owner,
                         ids = paste0(owner, seq_along(columns))) {
  types <- c(
    logical = "boolean", integer = "int", double = "double",
    character = "string"
  )
  sprintf(
    "<key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>", ids, owner,
    escape_markup(names(columns)), types[vapply(columns, typeof, "")]
  )
}

# A missing value has no element.
graphml_data <- function(columns, owner) {
  elements <- lapply(seq_along(columns), function(j) {
    x <- columns[[j]]
    text <- if (is.logical(x)) tolower(x) else escape_markup(format_values(x))
    # GraphML's numbers are Java's.
    if (is.double(x)) text <- sub("Inf", "Infinity", text, fixed = TRUE)
    ifelse(
      is.na(x), "", sprintf("<data key=\"%s%d\">%s</data>", owner, j, text)
    )
  })
  Reduce(paste0, elements, "")
}
