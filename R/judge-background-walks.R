# Equally many walks from every protein of a network.

# The core's description of the walks. They start from each protein whose
# component is large enough.
plan_background_walks <- function(network, size, walks, restart) {
  size <- check_count(size, 2L, longest_walk)
  component <- protein_components(network)
  list(
    graph = core_graph(network),
    starts = which(tabulate(component)[component] >= size) - 1L,
    length = size, walks = check_count(walks, max = 1e8),
    restart = check_number(restart, 0, 0.99)
  )
}

background_report <- function(plan, network) {
  list(
    "proteins in components too small for a walk" =
      network@nodes[!seq_along(network@nodes) %in% (plan$starts + 1L)]
  )
}

background_parameters <- function(plan, control) {
  list(
    size = plan$length, walks = plan$walks, restart = plan$restart,
    seed = control$seed
  )
}
