# The parts of the default predictor, from the core and in plain R.

# For each measure, how close each column's protein is to each row's.
closeness_matrices <- function(net, modules = ModuleSet()) {
  found <- nearest_proteins(net, modules, 150L, new_control(2, 1))
  n <- length(nodeNames(net))
  pairs <- cbind(owners(diff(found$related$start)), found$related$item + 1)
  lapply(found$closeness, function(floats) {
    values <- readBin(writeBin(floats, raw()), "double", length(floats), 4)
    replace(matrix(0, n, n), pairs, values)
  })
}

slow_closeness <- function(net, modules) {
  ids <- nodeNames(net)
  edges <- edgeTable(net)
  complexes <- is(net, "ComplexNetwork")
  # Proteins by their complexes or partners, in units of the mean weight.
  ties <- if (complexes) {
    tapply(edges$weight, list(factor(edges[[1]], ids), edges[[2]]), sum,
      default = 0
    )
  } else {
    adjacency(net)
  }
  ties <- unname(ties) / mean(edges$weight)
  strength <- rowSums(ties)
  degree <- rowSums(ties > 0)
  two_step <- (ties / strength) %*% (t(ties) / colSums(ties))
  step <- if (complexes) two_step else ties / strength
  visits <- diag(length(ids))
  for (i in 1:4) {
    visits <- diag(length(ids)) + 0.6 * step %*% visits
  }
  shared <- tcrossprod(if (complexes) ties else ties + diag(strength / degree))
  jaccard <- shared / (outer(diag(shared), diag(shared), "+") - shared)
  diag(jaccard) <- 0
  direct <- if (complexes) shared > 0 else ties
  member <- vapply(modules, is.element, logical(length(ids)), el = ids)
  lapply(list(
    overlap = jaccard^2, closest = (jaccard / apply(jaccard, 1, max))^4,
    direct = direct, confirmed = direct * jaccard,
    specific = sweep(direct, 2, sqrt(degree), "/"), two.step = two_step,
    diffusion = sweep(visits, 2, strength, "/"),
    modules = member %*% (t(member) / lengths(modules))
  ), `diag<-`, 0)
}

# The `kernel` of n proteins, of which most are `visible`.
random_source <- function(n) {
  list(
    kernel = unname(exp(-as.matrix(dist(matrix(rnorm(3 * n), n))))),
    visible = seq_len(n) %% 7 > 0
  )
}

# Each protein's weight in the ridge regression for one, found by giving each a
# term of its own.
ridge_votes <- function(source, protein) {
  n <- nrow(source$kernel)
  nearest <- unlist(lapply(seq_len(n), function(p) {
    setdiff(order(-source$kernel[p, ]), p)
  }))
  sizes <- rep(n - 1, n)
  modwalk:::run_core(modwalk:::C_ridge, list(
    related = modwalk:::core_sets(sizes, nearest),
    overlap = source$kernel[cbind(rep(seq_len(n), sizes), nearest)]^2,
    terms = modwalk:::core_sets(rep(1, n), seq_len(n)), n_terms = n,
    visible = source$visible, protein = as.integer(protein) - 1L
  ))
}

# The log odds of the `asked` rows, learnt from the rows of x.
boosted_odds <- function(x, truth, offset = numeric(nrow(x)), asked = x,
                         estimates = 0) {
  modwalk:::run_core(modwalk:::C_boost, list(
    features = as.double(t(x)), width = ncol(x), truth = as.vector(truth),
    offset = offset, asked = as.double(t(asked)),
    estimates = as.integer(estimates)
  ))
}

best_voted <- function(votes, most) {
  modwalk:::run_core(
    modwalk:::C_best, list(votes = as.double(votes), most = as.integer(most))
  )
}
