#' The proteins that belong with a list of genes
#'
#' Ranks the network's other proteins by how well they fit one list, such as the
#' known genes of a disease. It needs no annotations and no random numbers.
#'
#' A protein scores by the partners that it shares with the genes. A partner
#' counts for more if several of the genes have it, and for less if it is a hub.
#' Each protein counts as its own partner, so direct edges count too. In a
#' network of complexes, the partners are the complexes. Heavier edges count for
#' more, and the unit of the weights does not matter. `vignette("methods")` has
#' the formula.
#'
#' The score is not a probability, and only orders the proteins of one call. It
#' is 0 for a protein with no path to a gene, or none of up to 22 edges. Tied
#' proteins are in the order of [nodeNames()]. Any list gives some proteins high
#' scores, so look at `FDR`: for a list that means nothing, none is low.
#'
#' @param network A network of pairs or of complexes, or a table or igraph of
#'   one.
#' @param genes A vector of ids, of the network's kind; or calls or a table of
#'   tests, as for [GeneScores()], whose hits are taken. Those outside the
#'   network are left out, and [inputReport()] lists them.
#' @inheritParams GeneScores
#'
#' @return A `DataFrame` with a row for each protein that is not one of `genes`,
#'   best first:
#'
#' * `protein`, `score`.
#' * `support`: how many of the genes share an edge or a complex with it.
#' * `expected`, `p.value`, `FDR`: the `support` that random genes with as many
#'   partners would give, the chance of at least the real one, and that adjusted
#'   for all proteins.
#' * `neighbors`: those genes, separated by commas.
#' * `symbol`, `neighbor.symbols`: gene symbols, if the network knows them.
#'
#' `metadata()$genes` has the genes that were used.
#'
#' @seealso [predictFunctions()] learns from many sets at once, and
#'   [testModules()] finds the modules that a list falls in.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(
#'   from = c("a", "a", "b", "b", "c", "d", "e"),
#'   to = c("b", "c", "c", "d", "d", "e", "f")
#' ))
#' rankProteins(net, c("a", "b"))
#' @export
rankProteins <- function(network, genes, universe = NULL) {
  network <- as_network(network)
  nodes <- network@nodes
  scores <- as_gene_scores(genes, universe = universe)
  scored <- listed_hits(scores, nodes)
  report <- c(scores@report, announce(scored$report, "Ranking"))
  hit <- scored$genes$hit
  members <- which(hit)
  score <- run_core(C_ranking, list(
    graph = core_graph(network), members = members - 1L
  ))
  best <- setdiff(order(-score, method = "radix"), members)
  pairs <- partners_among(network, hit)
  support <- tabulate(pairs$protein, length(nodes))
  partners <- character_list(nodes[pairs$partner], support)
  tests <- take_rows(test_partners(scored, network), best)
  if (!any(tests$FDR <= 0.05)) {
    inform("No protein has more of the genes as partners than chance would give
            it, so this ranking may show no more than hubs.")
  }
  result <- DataFrame(
    protein = nodes[best], score = score[best], support = support[best],
    tests[c("expected", "p.value", "FDR")],
    neighbors = join_each(partners, ", ")[best]
  )
  if (length(symbols_of(network))) {
    shown <- shown_ids(nodes, symbols_of(network))
    partners <- character_list(shown[pairs$partner], support)
    result$neighbor.symbols <- join_each(partners, ", ")[best]
  }
  metadata(result) <- c(
    list(genes = nodes[members], report = report), provenance(network, NULL)
  )
  result_frame(
    result, "protein", c("protein", "score", "support", "FDR", "neighbors")
  )
}

# Each `protein` that is not `listed`, with each listed `partner` that shares an
# edge or a complex with it, in order of both.
partners_among <- function(network, listed) {
  from <- network@from
  to <- network@to
  if (is_bipartite(network)) {
    inside <- listed[from]
    sizes <- tabulate(to[inside], length(network@complexes))
    touched <- to[!inside]
    check_expansion(sum(as.double(sizes[touched])), 40)
    protein <- rep.int(from[!inside], sizes[touched])
    partner <- from[inside][order(to[inside])][items_of(sizes, touched)]
  } else {
    across <- which(listed[from] != listed[to])
    partner <- ifelse(listed[from[across]], from[across], to[across])
    protein <- from[across] + to[across] - partner
  }
  key <- pair_key(partner, protein, length(listed))
  first <- which(!duplicated(key))
  take_rows(
    list(protein = protein, partner = partner), first[order(key[first])]
  )
}
