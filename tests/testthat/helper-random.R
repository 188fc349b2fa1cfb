# Small inputs, fixed and random. Random ones use R's generator.

quietly <- function(code) {
  suppressMessages(code, classes = "modwalk_message")
}

# A network from edges written as "a-b b-c".
toy_network <- function(edges, weight = NULL) {
  ends <- do.call(rbind, strsplit(strsplit(edges, " +")[[1]], "-"))
  quietly(build_network(ends[, 1], ends[, 2], weight))
}

protein_ids <- function(n) {
  sprintf("p%04d", seq_len(n))
}

# Connected, by a path through all proteins.
random_network <- function(n, extra = 2 * n, weighted = FALSE) {
  ids <- protein_ids(n)
  edges <- data.frame(
    from = c(ids[-n], sample(ids, extra, TRUE)),
    to = c(ids[-1], sample(ids, extra, TRUE))
  )
  if (weighted) {
    edges$weight <- runif(nrow(edges), 0.1, 3)
  }
  quietly(build_network(edges$from, edges$to, edges$weight))
}

# Connected, by a first protein that is in every complex.
random_complexes <- function(n, k, extra = n, weighted = FALSE) {
  ids <- protein_ids(n)
  edges <- data.frame(
    protein = c(rep(ids[1], k), ids, sample(ids, extra, TRUE)),
    complex = paste0("c", c(seq_len(k), sample.int(k, n + extra, TRUE)))
  )
  if (weighted) {
    edges$weight <- runif(nrow(edges), 0.1, 3)
  }
  quietly(ComplexNetwork(edges))
}

# Each term but the root, t1, has one or two earlier terms as parents.
random_links <- function(n) {
  child <- rep(2:n, sample(1:2, n - 1, TRUE))
  parent <- ceiling(runif(length(child)) * (child - 1))
  unique(data.frame(child = paste0("t", child), parent = paste0("t", parent)))
}

random_terms <- function(proteins, links, most = 4) {
  terms <- unique(links$child)
  sapply(proteins, simplify = FALSE, function(protein) {
    sample(terms, sample.int(min(most, length(terms)), 1))
  })
}

# Term frequencies and the sizes of sets with long tails, as in GO. Most
# proteins are variants of others, so that they share rare terms too.
skewed_annotations <- function(proteins, n_terms, most) {
  draw <- function(n) paste0("t", ceiling(n_terms^sqrt(runif(n))))
  families <- lapply(ceiling(most^runif(length(proteins) / 4)), draw)
  terms <- lapply(sample(families, length(proteins), TRUE), function(family) {
    c(family[-1][runif(length(family) - 1) < 0.8], family[1])
  })
  quietly(FunctionAnnotations(setNames(terms, proteins), random_links(n_terms)))
}

random_annotations <- function(net, n_terms = 30, share = 0.8) {
  links <- random_links(n_terms)
  ids <- nodeNames(net)
  proteins <- sample(ids, ceiling(share * length(ids)))
  quietly(FunctionAnnotations(random_terms(proteins, links), links))
}

random_modules <- function(net, n, sizes = 3:8) {
  replicate(n, sample(nodeNames(net), sample(sizes, 1)), simplify = FALSE)
}
