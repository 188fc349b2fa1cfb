#' A human protein network for examples
#'
#' A connected, unweighted network of 3,825 human proteins and 19,112
#' interactions. Its ids are Entrez Gene ids, as in org.Hs.eg.db, and it knows
#' their gene symbols.
#'
#' It holds the pairs that BioGRID and IntAct both list and whose two proteins
#' share partners (Jaccard index at least 0.08). That choice favours protein
#' complexes, so its modules are clearer than those of a whole interactome. Use
#' it to learn the package, and a full, current network for research.
#'
#' @return A [ProteinNetwork].
#' @source BioGRID 5.0.258 (MIT licence; Oughtred et al. 2021,
#'   \doi{10.1002/pro.3978}) and IntAct of December 2022 (CC BY 4.0; del Toro et
#'   al. 2022, \doi{10.1093/nar/gkab1006}), as carried by the R package
#'   pathfindR.data 2.2.0. The recipe is
#'   `system.file("scripts", "make-human-network.R", package = "modwalk")`.
#' @examples
#' net <- exampleNetwork()
#' net
#' head(edgeTable(net))
#' @export
exampleNetwork <- function() {
  read <- function(name) {
    file <- system.file("extdata", name, package = "modwalk")
    utils::read.delim(file, colClasses = "character")
  }
  edges <- read("human-network.tsv.gz")
  genes <- read("human-symbols.tsv.gz")
  set_node_symbols(
    build_network(edges$from, edges$to), setNames(genes$symbol, genes$id)
  )
}
