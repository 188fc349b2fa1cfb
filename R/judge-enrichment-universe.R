# The proteins that enrichment is tested among.

# Whether each of the network's `ids` is in the `universe`.
in_universe <- function(universe, ids) {
  if (is.null(universe)) {
    return(rep(TRUE, length(ids)))
  }
  sides <- c("universe", "network")
  scores <- as_gene_scores(universe, arg = "universe")
  declared <- is(universe, "GeneScores")
  found <- lapply(scores@contrasts, function(genes) {
    if (!is.null(genes$universe)) {
      return(match_proteins(genes$universe, ids, sides)$index)
    }
    if (switch(genes$kind, ids = declared, tests = genes$cut, FALSE)) {
      fail("input", c(
        "{.arg universe} seems to have only the hits.",
        i = "Give all the genes that were measured."
      ))
    }
    match_contrast(genes, ids, sides)$index[!is.na(row_evidence(genes, 0)$p)]
  })
  seq_along(ids) %in% unlist(found)
}
