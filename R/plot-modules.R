most_drawn <- c(
  members = 200L, labelled = 50L, neighbours = 40L, surroundings = 250L,
  communities = 25L, panels = 12L
)

#' Draw modules in their network
#'
#' `plotModule()` draws a module of up to 200 proteins with the 40 neighbours
#' that have most edges to it. In a [ComplexNetwork], it draws up to 40 of the
#' members' complexes as well. Members are named if there are at most 50.
#'
#' `plotCommunities()` draws the network between modules, as in figure 5 of Lee
#' and Lee (2013). A node's area shows its proteins, and a line's width the
#' edges between two modules, leaving aside proteins that they share. With
#' `annotations`, the key gives each module's term from [labelModules()], if one
#' is significant, and its shade is the share of its proteins that have the
#' term. The 25 largest modules are drawn, passing over any that lies mostly
#' within a larger one. In a [ComplexNetwork], an edge joins two proteins that
#' share a complex.
#'
#' @param modules A [ModuleSet] or what that function takes, such as a table.
#' @param module One module's id, or its position if the ids are not numbers.
#' @param network A [ProteinNetwork] or [ComplexNetwork].
#' @param labels A character vector of names to show, named by id, or `NULL`.
#'   Ids that it lacks are shown as they are.
#' @param annotations A [FunctionAnnotations], or `NULL`.
#'
#' @inherit plotVerdicts return
#' @references Lee J, Lee J (2013). *PLoS ONE* 8, e60372.
#' @family plots
#'
#' @examples
#' net <- exampleNetwork()
#' mods <- findModules(net, ModularityParam(30), size = c(6, 35))
#' plotModule(mods, 1, net)
#' plotCommunities(findModules(net, ModularityParam()), net)
#' @export
plotModule <- function(modules, module, network, labels = NULL) {
  modules <- as_modules(modules)
  row <- find_module(module, module_labels(modules))
  network <- as_network(network)
  labels <- as_labels(labels, network@nodes)
  title <- paste("Module", shorten(module_labels(modules)[row], 50L))
  members <- locate_members(modules[row], network@nodes, "network")
  if (!members$sizes) {
    return(empty_plot(paste(title, "has no protein in the network.")))
  }
  check_limit(
    members$sizes, most_drawn[["members"]], "proteins in the module",
    "Draw a smaller module, or use plotCommunities()."
  )
  drawing <- module_drawing(network, members$items)
  nodes <- drawing$nodes
  nodes$label <- shorten(shown_ids(nodes$id, labels), 20L)
  named <- members$sizes <= most_drawn[["labelled"]]
  inner <- drawing$edges$inner
  roles <- c("Member", "Complex", "Neighbour")
  shown <- roles %in% nodes$role
  network_plot(nodes) +
    edge_layer(drawing$edges[!inner, ], nodes, colour = "grey85",
      linewidth = 0.25
    ) +
    edge_layer(drawing$edges[inner, ], nodes, colour = inks[["sky"]],
      linewidth = if (sum(inner) > 100L) 0.15 else 0.45
    ) +
    ggplot2::geom_point(aes_of(colour = "role", shape = "role"), size = 2.6) +
    ggplot2::geom_text(
      aes_of(label = "label"), nodes[named & nodes$role == "Member", ],
      size = if (members$sizes > 20L) 2.5 else 3, vjust = -0.9
    ) +
    series_scales(NULL, roles[shown],
      colours = inks[c("blue", "orange", "grey")][shown],
      shapes = c(16L, 15L, 1L)[shown]
    ) +
    ggplot2::labs(
      title = paste0(title, ": ", count_of(members$sizes, "protein")),
      caption = sentences(
        drawing$notes,
        not_drawn(members$unknown, "member", "missing from the network")
      )
    )
}

module_drawing <- function(network, members) {
  graph <- core_graph(network)
  limit <- most_drawn[["neighbours"]]
  inner <- members
  notes <- NULL
  if (is_bipartite(network)) {
    complexes <- surroundings(graph, members, 1L, limit)
    inner <- c(members, complexes$nodes)
    notes <- drawn_share(complexes, "complex", "complexes")
  }
  around <- surroundings(graph, inner, 1L, Inf)$nodes
  around <- around[around <= length(network@nodes)]
  around <- list(nodes = utils::head(around, limit), found = length(around))
  drawn <- c(inner, around$nodes)
  edges <- edges_among(graph, drawn)
  # Edges between two neighbours would bury the module.
  edges <- edges[pmin(edges$from, edges$to) <= length(inner), ]
  edges$inner <- pmax(edges$from, edges$to) <= length(inner)
  role <- rep(c("Member", "Complex", "Neighbour"), c(
    length(members), length(inner) - length(members), length(around$nodes)
  ))
  list(
    nodes = data.frame(
      id = core_nodes(network)[drawn], role,
      place_module(length(inner), length(drawn), edges)
    ),
    edges = edges,
    notes = c(
      notes, drawn_share(around, "neighbour"),
      if (around$found > 1L) "Edges between neighbours are left out."
    )
  )
}

# The module gets the middle of the page to itself, so that its names have room.
# Its neighbours form a ring, each near the members that it touches.
place_module <- function(n_inner, n, edges) {
  at <- space_evenly(place_nodes(n_inner, edges[edges$inner, ]))
  at <- at * if (n > n_inner) 0.41 else 0.5
  ties <- edges[!edges$inner, ]
  pull <- split(at[pmin(ties$from, ties$to)], pmax(ties$from, ties$to))
  turn <- rank(Arg(vapply(pull, sum, 0i)), ties.method = "first") - 0.5
  at <- c(at, 0.5 * exp(1i * pi * (2 * unname(turn) / length(turn) - 1)))
  data.frame(x = Re(at) + 0.5, y = Im(at) + 0.5)
}

drawn_share <- function(around, ...) {
  if (length(around$nodes) < around$found) {
    sprintf(
      "Of %s, the %s most closely tied are drawn.",
      count_of(around$found, ...), big(length(around$nodes))
    )
  }
}
