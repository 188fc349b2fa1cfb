# CAFA's information accretion of each term of the ontology: the bits that it
# adds to its parents, among the proteins of `labels`, from network_terms().
information_accretion <- function(labels, ontology) {
  counts <- tabulate(labels$terms, labels$n_terms)
  used <- counts > 0L
  eligible <- count_with_parents(labels, ontology, counts)
  replace(numeric(length(counts)), used, log2(eligible[used] / counts[used]))
}

# For each used term, the proteins that have all its parents. Only the carriers
# of its rarest parent need to be looked up under the others.
count_with_parents <- function(labels, ontology, counts) {
  n <- length(labels$sizes)
  by_term <- order(labels$terms, method = "radix")
  carriers <- owners(labels$sizes)[by_term]
  pairs <- pair_key(carriers, labels$terms[by_term], n)

  links <- which(counts[ontology@child] > 0L)
  links <- links[order(counts[ontology@parent[links]])]
  child <- ontology@child[links]
  parent <- ontology@parent[links]
  rarest <- parent[match(seq_along(counts), child)]
  eligible <- ifelse(is.na(rarest), sum(labels$sizes > 0L), counts[rarest])

  other <- which(duplicated(child))
  first <- rarest[child[other]]
  link <- rep.int(other, counts[first])
  protein <- carriers[items_of(counts, first)]
  wanted <- pair_key(protein, parent[link], n)
  lacking <- c(0, pairs)[findInterval(wanted, pairs) + 1L] != wanted
  term <- child[link[lacking]]
  distinct <- !duplicated(pair_key(protein[lacking], term, n))
  eligible - tabulate(term[distinct], length(counts))
}
