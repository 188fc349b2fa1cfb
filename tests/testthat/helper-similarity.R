# Slow, obvious versions of closure and similarity.

slow_closure <- function(terms, links) {
  repeat {
    more <- union(terms, links$parent[links$child %in% terms])
    if (length(more) == length(terms)) {
      return(more)
    }
    terms <- more
  }
}

slow_similarity <- function(sets, measure, proteins = names(sets)) {
  terms <- unique(unlist(sets))
  has <- vapply(sets, function(set) terms %in% set, logical(length(terms)))
  has <- matrix(has, length(terms), dimnames = list(terms, names(sets)))
  information <- -log2(rowMeans(has))
  pair <- function(a, b) {
    both <- has[, a] & has[, b]
    either <- has[, a] | has[, b]
    switch(measure,
      pandey = -log2(mean(colSums(has[both, , drop = FALSE]) == sum(both))),
      simui = sum(both) / sum(either),
      simgic = sum(information[both]) / max(sum(information[either]), 1e-300)
    )
  }
  values <- outer(proteins, proteins, Vectorize(pair, USE.NAMES = FALSE))
  dimnames(values) <- list(proteins, proteins)
  values
}

slow_homogeneity <- function(proteins, similarity) {
  known <- intersect(proteins, rownames(similarity))
  values <- similarity[known, known, drop = FALSE]
  if (length(known) < 2) NA_real_ else mean(values[upper.tri(values)])
}

# Wang's S-values of a term's ancestors. `links` may have a `relation`.
slow_s_values <- function(term, links) {
  relation <- links$relation %||% rep("is_a", nrow(links))
  values <- setNames(1, term)
  for (k in which(links$child == term)) {
    weight <- switch(relation[k], is_a = 0.8, part_of = 0.6, 0.7)
    values <- c(values, weight * slow_s_values(links$parent[k], links))
  }
  c(tapply(values, names(values), max))
}

slow_best_match <- function(sets, links, measure, proteins = names(sets)) {
  information <- -log2(c(table(unlist(sets))) / length(sets))
  specific <- lapply(sets[proteins], function(set) {
    setdiff(set, links$parent[links$child %in% set])
  })
  above <- lapply(setNames(nm = unique(unlist(specific))), slow_s_values, links)
  term_pair <- Vectorize(function(t, u) {
    common <- intersect(names(above[[t]]), names(above[[u]]))
    resnik <- max(0, information[common])
    switch(measure,
      resnik = resnik,
      lin = if (resnik > 0) resnik / mean(information[c(t, u)]) else 0,
      wang = sum(above[[t]][common], above[[u]][common]) /
        sum(above[[t]], above[[u]])
    )
  })
  terms <- setNames(nm = names(above))
  by_term <- outer(terms, terms, term_pair)
  outer(specific, specific, Vectorize(function(a, b) {
    values <- by_term[a, b, drop = FALSE]
    mean(c(apply(values, 1, max), apply(values, 2, max)))
  }))
}

# Any measure, for annotations whose links are all is_a.
slow_measure <- function(ann, measure) {
  if (!measure %in% c("resnik", "lin", "wang")) {
    return(slow_similarity(as.list(ann), measure))
  }
  ids <- ann@ontology@terms
  links <- data.frame(
    child = ids[ann@ontology@child], parent = ids[ann@ontology@parent]
  )
  slow_best_match(as.list(ann), links, measure)
}
