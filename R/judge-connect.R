#' How a list of genes connects
#'
#' Modules hold few of a study's hits. `connectHits()` keeps them all, adds the
#' *linkers* that join them, and tests whether they interact with each other.
#' Hubs interact with any list, so both tests compare the hits with *similar
#' genes*: those of the `universe` that have about as many partners.
#'
#' A linker is not a hit, but has more hits among its partners than similar
#' genes would give. Its p-value is exact, and is adjusted over all the proteins
#' that could be linkers. It need not have been measured.
#'
#' The edges among the hits are compared with those among up to 999 lists of
#' similar genes, so the lowest p-value is 0.001. The same input always draws
#' the same lists. Genes that are expressed together often interact, so this
#' says that the list holds related genes, not that your treatment chose them.
#'
#' Weights are ignored. In a [ComplexNetwork], an edge joins two proteins that
#' share a complex.
#'
#' @inheritParams rankProteins
#' @param fdr One number from 0 to 1: a linker's `FDR` is at most this.
#'
#' @return A `DataFrame` with a row for each linker, best first, and then for
#'   each hit, highest `count` first:
#'
#' * `protein`, and its `symbol` if the network knows it.
#' * `role`: `"hit"` or `"linker"`.
#' * `count`, `expected`: how many of its partners are hits, and how many
#'   similar genes would give.
#' * `p.value`, `FDR`: a linker's test. Hits have none.
#' * `value`: its fold change, if `genes` has any.
#'
#' `metadata()$edges` has the `count` of edges among the hits, the count
#' `expected`, and the `p.value`.
#'
#' @seealso [subNetwork()], [asIgraph()] and [writeModules()] take the result.
#'
#' @examples
#' net <- exampleNetwork()
#' edges <- edgeTable(net)
#' genes <- edges$to[edges$from == names(which.max(table(edges$from)))]
#' connectHits(net, head(genes, 15))
#' @export
connectHits <- function(network, genes, universe = NULL, fdr = 0.05) {
  network <- as_network(network)
  fdr <- check_number(fdr, 0, 1)
  nodes <- network@nodes
  scores <- as_gene_scores(genes, universe = universe)
  scored <- listed_hits(scores, nodes)
  report <- c(scores@report, announce(scored$report, "Hits"))
  hit <- scored$genes$hit
  tests <- test_partners(scored, network)
  rows <- which(hit | (tests$FDR <= fdr & tests$count > 0L))
  tests$p.value[hit] <- tests$FDR[hit] <- NA
  rows <- rows[order(tests$p.value[rows], -tests$count[rows])]
  result <- DataFrame(
    protein = nodes[rows], role = c("linker", "hit")[hit[rows] + 1L],
    take_rows(tests, rows)
  )
  if (length(scores@contrasts[[1L]]$effect)) {
    result$value <- id_values(scores, nodes, "network")[rows]
  }
  edges <- test_edges(scored, network)
  metadata(result) <- c(
    list(
      edges = edges, genes = nodes[hit], report = report,
      parameters = list(fdr = fdr, value = values_heading(scores))
    ),
    provenance(network, NULL)
  )
  result <- result_frame(
    result, "protein", c("protein", "role", "count", "expected", "FDR", "value")
  )
  metadata(result)$view$summary <- paste(
    edges_sentence(edges, sum(hit)),
    sprintf("They have %s.", count_of(sum(!hit[rows]), "linker"))
  )
  result
}

# The `count` of edges among the hits, the count `expected` among like genes,
# and the `p.value`. Drawing stops once `enough` lists have reached the count,
# which keeps the p-value valid (Besag and Clifford 1991).
test_edges <- function(scored, network, draws = 999L, enough = 50L) {
  measured <- !is.na(scored$score)
  pairs <- induced_network(projectNetwork(network), measured, list())
  stratum <- like_proteins(network, measured, scored$covariate)[measured]
  hit <- scored$genes$hit[measured]
  starting <- tabulate(pairs@from, length(hit))
  among <- function(genes) {
    listed <- replace(logical(length(hit)), genes, TRUE)
    sum(listed[pairs@to[items_of(starting, genes)]])
  }
  count <- among(which(hit))
  degree <- protein_degrees(pairs)
  seats <- which(hit[order(stratum)])
  control <- new_control()
  reached <- 0L
  for (draw in seq_len(draws)) {
    shuffled <- order(stratum + seeded_uniform(length(hit), draw, control))
    genes <- shuffled[seats]
    # Degrees differ within a stratum too, and a list may favour the higher.
    shortfall <- max(sum(degree[hit]) / max(sum(degree[genes]), 1L), 1)
    reached <- reached + (among(genes) * shortfall >= count)
    if (reached == enough) break
  }
  list(
    count = count, expected = expected_edges(pairs, hit, stratum),
    p.value = if (reached == enough) {
      reached / draw
    } else {
      (reached + 1) / (draws + 1)
    }
  )
}

# Genes are drawn without replacement, so one end of an edge within a stratum
# leaves one fewer for the other.
expected_edges <- function(pairs, hit, stratum) {
  sizes <- tabulate(stratum)
  hits <- tabulate(stratum[hit], length(sizes))
  from <- stratum[pairs@from]
  to <- stratum[pairs@to]
  same <- from == to
  sum(hits[from] / sizes[from] * (hits[to] - same) / (sizes[to] - same))
}

edges_sentence <- function(edges, hits) {
  sprintf(
    "%s among %s, against %s by chance (p = %.2g).",
    count_of(edges$count, "edge"), count_of(hits, "hit"),
    big(round(edges$expected, if (edges$expected < 10) 1L else 0L)),
    edges$p.value
  )
}

# Whether `x` has the columns of connectHits(), however it was kept.
is_connected_hits <- function(x) {
  is_table(x) && all(c("protein", "role", "count") %in% names(x))
}

# The columns of connectHits()'s `result`, with a row for each node.
columns_by_node <- function(result, network) {
  ids <- as_ids(result[["protein"]], "protein")
  at <- match_ids(ids, network@nodes, sides = NULL)$index
  rows <- match(seq_along(core_nodes(network)), at)
  take_rows(lapply(as.list(result), flat_column), rows)
}
