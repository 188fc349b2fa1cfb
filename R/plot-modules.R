most_drawn <- c(
  members = 200L, labelled = 60L, neighbours = 40L, surroundings = 250L,
  communities = 25L, panels = 12L
)

#' Draw modules in their network
#'
#' Draws up to 12 modules of up to 200 proteins, each in a panel. A table gives
#' their titles, from its column `label`, `term.name` or `name`, and that of
#' [testModules()] marks their hits. In a [ComplexNetwork], up to 40 of the
#' members' complexes are drawn as well.
#'
#' Proteins that share partners lie together, and in a crowded module the other
#' edges fade, so that subcomplexes show. A module's proteins keep their
#' positions in panels, among neighbours and in [moduleReport()].
#'
#' All members are named in a module of up to 60, and 30 in a larger one. With
#' several panels, fewer are named. Hits come first, then those with the largest
#' values or the smallest p-values, along with those that have most edges. The
#' strongest member is always named, and so is every hit without a value. A
#' larger figure gives the names more room. Long titles are shortened in the
#' middle.
#'
#' @param modules A [ModuleSet] or what that function takes, such as a table.
#' @param module A vector of modules' ids, or of their positions if the ids are
#'   not numbers.
#' @param network A [ProteinNetwork] or [ComplexNetwork].
#' @param labels The names to show for proteins. `NULL` shows the gene symbols
#'   that the network or the table knows, and `FALSE` shows ids. An `OrgDb`'s
#'   symbols, or a character vector named by id, come before the known symbols.
#'   A protein without a name is shown by its id.
#' @param values What colours the proteins: numbers named by id, a table of
#'   tests for its fold changes (see [GeneScores()]), or `NULL`. Values
#'   of both signs run from blue through white at 0 to red. Infinite values
#'   are at the scale's ends. To rename the legend, add
#'   `ggplot2::labs(fill = )`.
#' @param neighbors `TRUE` or `FALSE`: whether to draw and name the 40
#'   neighbours that have most edges to the module. Panels have fewer each.
#'
#' @inherit plotVerdicts return
#' @family plots
#'
#' @examples
#' net <- exampleNetwork()
#' mods <- findModules(net, ModularityParam(30), size = c(6, 35))
#' plotModule(mods, 1, net, neighbors = TRUE)
#' logFC <- setNames(rnorm(length(nodeNames(net))), nodeNames(net))
#' plotModule(mods, 1:2, net, values = logFC)
#' @export
plotModule <- function(modules, module, network, labels = NULL, values = NULL,
                       neighbors = FALSE) {
  given <- substitute(values)
  neighbors <- check_flag(neighbors)
  set <- as_modules(modules)
  rows <- find_modules(module, module_labels(set))
  network <- as_network(network)
  labels <- as_labels(labels, network@nodes, network, modules)
  values <- if (!is.null(values)) as_gene_scores(values, arg = "values")
  value <- if (!is.null(values)) id_values(values, network@nodes, "network")
  about <- about_modules(modules, set, rows, network)
  members <- locate_members(set[rows], network@nodes, "network")
  if (!any(members$sizes)) {
    return(empty_plot("No protein of these modules is in the network."))
  }
  check_limit(
    max(members$sizes), most_drawn[["members"]], "proteins in the module",
    "Draw a smaller module, or use plotCommunities()."
  )
  p <- if (!is.null(values)) protein_p_values(values, network@nodes)
  most <- neighbors * most_drawn[["neighbours"]] %/% panel_columns(length(rows))
  drawings <- lapply(seq_along(rows), function(i) {
    drawing <- module_drawing(network, member_items(members, i), most)
    nodes <- drawing$nodes
    nodes$value <- as.double(value)[nodes$protein]
    hit <- nodes$protein %in% member_items(about$hits, i)
    nodes$role[hit & nodes$role == "Member"] <- "Hit"
    nodes$label <- node_names(
      nodes, drawing$edges, labels, length(rows), as.double(p)[nodes$protein]
    )
    replace(drawing, "nodes", list(nodes))
  })
  plot <- draw_panels(drawings, shaded = !is.null(values))
  unnamed <- plot$data$role %in% c("Hit", "Member") & !nzchar(plot$data$label)
  plot + panel_titles(about, members$sizes) +
    (if (!is.null(values)) value_scale(plot$data, value, values, given)) +
    ggplot2::labs(caption = sentences(
      if (any(unnamed)) {
        sprintf("Not named: %s.", count_of(sum(unnamed), "member"))
      },
      if (any(is.infinite(plot$data$value))) {
        "Infinite values are at the end of the scale."
      },
      left_out(drawings),
      not_drawn(sum(members$unknown), "member", "missing from the network")
    ))
}

# NULL unless the `values` are a table of tests.
protein_p_values <- function(values, ids) {
  genes <- single_contrast(values, "values")
  if (genes$kind == "tests") {
    p <- genes[["p"]] %||% genes$adjusted
    gene <- suppressMessages(match_contrast(genes, ids, c("values", "network")))
    p[best_rows(gene$index, length(ids), p)]
  }
}

find_modules <- function(module, labels) {
  if (!is.atomic(module) || !length(module)) {
    fail_argument(module, "the ids or numbers of some modules", "module")
  }
  module <- unique(module)
  check_limit(
    length(module), most_drawn[["panels"]], "modules to draw",
    "Draw fewer at a time, or use plotCommunities()."
  )
  vapply(seq_along(module), function(i) find_module(module[i], labels), 1L)
}

# What the table `x`, or else its modules `set`, say of the modules at `rows`:
# their `id`, `label` and `FDR` or NA, and their located `hits`.
about_modules <- function(x, set, rows, network) {
  id <- module_labels(set)[rows]
  if (has_modules(x)) {
    x <- module_table(x, "modules")
    rows <- table_rows(x, set)[rows]
  } else {
    x <- module_columns(set)
  }
  column <- function(name) (x[[name]] %||% NA_character_)[rows]
  texts <- lapply(c("label", "term.name", "name", "term"), function(name) {
    text <- as.character(column(name))
    replace(text, !nzchar(text), NA)
  })
  tested <- all(c("hits", "test") %in% names(x))
  hits <- split_ids(if (tested) column("hits") else rep(NA, length(id)))
  label <- do.call(data.table::fcoalesce, texts)
  if (tested && "contrast" %in% names(x)) {
    label <- data.table::fcoalesce(label, paste("Module", id))
    label <- paste0(column("contrast"), ": ", label)
  }
  list(
    id = as.character(id), label = label,
    tested = tested, FDR = if (is_hits_table(x)) as.double(column("FDR")),
    hits = locate_members(
      character_list(hits$ids, hits$sizes), network@nodes, "network"
    )
  )
}

# The first row of the table `x` for each of its modules, `set`. With
# contrasts, each row is its own.
table_rows <- function(x, set) {
  if ("contrast" %in% names(x)) {
    which(!is.na(row_members(x, "modules")))
  } else if (is.null(x[["module"]])) {
    rows <- which(!is.na(row_members(x, "modules")))
    rows[match(members_text(set), members_text(row_modules(x, "modules")))]
  } else {
    match(as_ids(module_labels(set)), as_ids(x[["module"]]))
  }
}

# One module's `nodes` and `edges`, and how many complexes and neighbours were
# `found` for it. At `most` so many neighbours are drawn.
module_drawing <- function(network, members, most) {
  graph <- core_graph(network)
  limit <- most_drawn[["neighbours"]]
  complexes <- surroundings(graph, members, is_bipartite(network), limit)
  inner <- c(members, complexes$nodes)
  around <- surroundings(graph, inner, most > 0L, Inf)$nodes
  around <- around[around <= length(network@nodes)]
  drawn <- c(inner, utils::head(around, most))
  edges <- edges_among(graph, drawn)
  # Edges between two neighbours would bury the module.
  edges <- edges[pmin(edges$from, edges$to) <= length(inner), ]
  edges$inner <- pmax(edges$from, edges$to) <= length(inner)
  edges$emphasis <- edge_emphasis(edges, edge_likeness(network, members))
  role <- rep(c("Member", "Complex", "Neighbour"), diff(c(
    0L, length(members), length(inner), length(drawn)
  )))
  list(
    nodes = data.frame(
      id = core_nodes(network)[drawn], role,
      protein = replace(drawn, role == "Complex", NA),
      place_module(module_positions(network, members), role, edges)
    ),
    edges = edges,
    found = c(Complex = complexes$found, Neighbour = length(around))
  )
}

# From 0 to 1: highest between members with like partners, and for a node that
# has few other edges.
edge_emphasis <- function(edges, likeness) {
  ends <- cbind(edges$from, edges$to)
  among <- pmax(edges$from, edges$to) <= nrow(likeness)
  alike <- rank(signif(likeness[ends[among, , drop = FALSE]])) / sum(among)
  degree <- tabulate(ends[edges$inner, ], max(ends, 0L))
  few <- 1 / pmax(pmin(degree[edges$from], degree[edges$to]), 1L)
  pmax(replace(few, among, alike^2), few)
}

# The members keep their `positions`, to scale. A complex takes the free place
# nearest to its members. Neighbours form a ring, each near what it touches.
place_module <- function(positions, role, edges) {
  at <- 2 * complex(real = positions$x, imaginary = positions$y) - (1 + 1i)
  middles <- function(kind) {
    vapply(which(role == kind), function(i) {
      partners <- c(edges$from[edges$to == i], edges$to[edges$from == i])
      mean(at[partners[partners < i]])
    }, 0i)
  }
  at <- with_free_places(at, middles("Complex"))
  if (any(role == "Neighbour")) {
    at <- c(0.8 * at / max(Mod(at), 1), ring_seats(Arg(middles("Neighbour"))))
  } else {
    # A few proteins would be lost on a whole page.
    at <- at * min(sqrt(length(at) / 9), 1)
  }
  data.frame(x = (Re(at) + 1) / 2, y = (Im(at) + 1) / 2)
}

left_out <- function(drawings) {
  found <- Reduce(`+`, lapply(drawings, `[[`, "found"))
  roles <- unlist(lapply(drawings, function(x) x$nodes$role))
  share <- function(role, ...) {
    if (sum(roles == role) < found[[role]]) {
      sprintf(
        "Of %s, the %s most closely tied are drawn.",
        count_of(found[[role]], ...), big(sum(roles == role))
      )
    }
  }
  c(
    share("Complex", "complex", "complexes"), share("Neighbour", "neighbour"),
    if (found[["Neighbour"]] > 1L) "Edges between neighbours are left out."
  )
}

panel_columns <- function(panels) {
  ceiling(sqrt(panels))
}

# A title takes at most two lines. In a panel, the second has the facts.
panel_titles <- function(about, sizes) {
  columns <- panel_columns(length(sizes))
  facts <- vapply(sizes, count_of, "", "protein")
  if (about$tested && columns > 2L) {
    facts <- sprintf("%d/%d hits", about$hits$sizes, sizes)
  } else if (about$tested) {
    facts <- paste0(facts, ", ", vapply(about$hits$sizes, count_of, "", "hit"))
  }
  if (length(about$FDR)) {
    facts <- sprintf("%s, FDR %.2g", facts, about$FDR)
  }
  id <- paste("Module", about$id)
  titles <- data.table::fcoalesce(about$label, id)
  if (columns == 1L) {
    named <- if (!is.na(about$label)) paste0(abridge(id, 35L), ": ")
    return(ggplot2::labs(
      title = two_lines(one_line(titles), 60L, abridge),
      subtitle = paste0(named, facts)
    ))
  }
  one_row <- length(sizes) == columns
  titles <- paste0(abridge(titles, 12L + 48L %/% columns), "\n", facts)
  list(
    ggplot2::facet_wrap(
      "panel",
      ncol = columns, drop = FALSE,
      labeller = ggplot2::as_labeller(setNames(titles, seq_along(sizes)))
    ),
    ggplot2::theme(
      strip.text = ggplot2::element_text(size = 10.5 - columns, vjust = 0),
      legend.position = if (one_row) "bottom" else "right",
      aspect.ratio = if (one_row) 1
    )
  )
}
