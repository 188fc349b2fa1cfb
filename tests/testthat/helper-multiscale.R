# The multiscale score, from dense matrices.

slow_confidence <- function(net) {
  weights <- if (is(net, "ComplexNetwork")) {
    ties <- incidence(net)
    shared <- ties %*% (t(ties) / colSums(ties > 0))
    stats::cov2cor(shared) * !diag(nrow(shared))
  } else {
    adjacency(net)
  }
  sorted <- sort(weights[weights > 0])
  certain <- sorted[ceiling(0.95 * (length(sorted) - 1)) + 1]
  median <- sorted[length(sorted) / 2 + 1] / certain
  pmin(weights / certain, 1)^(if (median < 0.3) log(0.3) / log(median) else 1)
}

slow_affinity <- function(net) {
  confidence <- slow_confidence(net)
  closed <- confidence + diag(apply(confidence, 1, max))
  rarity <- (1 + rowSums(confidence))^-0.2
  affinity <- confidence * stats::cov2cor(closed %*% (closed * rarity))
  affinity / tcrossprod(apply(affinity, 1, max)^0.2)
}

slow_scores <- function(net, modules) {
  confidence <- slow_confidence(net)
  affinity <- slow_affinity(net)
  vapply(modules, function(module) {
    k <- length(module)
    inside <- rowSums(affinity[module, module])
    outside <- affinity[!rownames(affinity) %in% module, module, drop = FALSE]
    pull <- max(0, rowMeans(outside)) / (sum(inside) / k / (k - 1))
    sum(confidence[module, module]) / k / (k - 1) * k^0.65 *
      mean(inside / rowSums(affinity[module, ]))^1.2 / (1 + pull)^1.3
  }, 1)
}

# The tree's cores that are no unions, by trying all pairs before each join.
slow_clusters <- function(net) {
  affinity <- slow_affinity(net)
  clusters <- as.list(rownames(affinity))
  best <- numeric(length(clusters))
  made <- list()
  repeat {
    member <- sapply(clusters, `%in%`, x = rownames(affinity))
    ties <- t(member) %*% affinity %*% member /
      tcrossprod(lengths(clusters))^0.75 * !diag(length(clusters))
    if (max(ties) <= 0.01) {
      return(made)
    }
    pair <- arrayInd(which.max(ties), dim(ties))
    joined <- list(sort(unlist(clusters[pair])))
    score <- slow_scores(net, joined) * (lengths(joined) > 2)
    score <- score * (score >= 0.05) *
      (score <= min(best[pair]) || sqrt(prod(best[pair])) < 0.4 * score)
    made <- c(made, joined[score > 0])
    clusters <- c(clusters[-pair], joined)
    best <- c(best[-pair], max(best[pair], score))
  }
}

slow_surprise <- function(net, modules) {
  confidence <- slow_confidence(net)
  expected <- tcrossprod(rowSums(confidence)) / sum(confidence)
  dimnames(expected) <- dimnames(confidence)
  vapply(modules, function(module) {
    pairs <- t(utils::combn(module, 2))
    seen <- confidence[pairs]
    ratio <- sum(seen * log(seen / expected[pairs]), na.rm = TRUE) -
      sum(seen - expected[pairs])
    k <- length(module)
    excess <- max(1 - sum(expected[pairs]) / sum(seen), 0)
    max(ratio, 0) / k * excess * (1 - (k - 1) / sum(seen > 0))
  }, 1)
}

# Dense groups of 4 to 30 in a sparse background. The first two share a protein.
planted_complexes <- function() {
  ids <- protein_ids(400)
  groups <- split(ids[1:120], rep(1:10, c(4, 5, 6, 7, 8, 10, 12, 18, 20, 30)))
  groups[[2]] <- c(groups[[1]][1], groups[[2]])
  pairs <- do.call(rbind, lapply(groups, function(x) {
    pairs <- t(utils::combn(x, 2))
    pairs[length(x) < 8 | runif(nrow(pairs)) < 0.8, ]
  }))
  pairs <- rbind(pairs, matrix(sample(ids, 1000, TRUE), ncol = 2))
  list(
    net = quietly(
      ProteinNetwork(data.frame(from = pairs[, 1], to = pairs[, 2]))
    ),
    groups = unname(groups)
  )
}

overlaps <- function(a, b) {
  outer(seq_along(a), seq_along(b), Vectorize(function(i, j) {
    sum(a[[i]] %in% b[[j]])^2 / length(a[[i]]) / length(b[[j]])
  }))
}
