# Every predictor, in settings that are quick on a small network.
predictors <- function() {
  modules <- ModularityParam(2)
  list(
    neighbor = NeighborParam(),
    markov = MarkovParam(),
    screen = ScreenParam(MarkovParam(), modules, p.value = 0.5),
    forest = ForestParam(modules, trees = 20),
    ensemble = EnsembleParam()
  )
}

plain <- function(table) {
  metadata(table) <- list()
  as.data.frame(table)
}

# Groups of 12 proteins that mostly interact within the group and share its
# term, with a random term each as noise. The `labels` are flat.
planted_functions <- function(groups = 10) {
  ids <- protein_ids(12 * groups)
  group <- rep(seq_len(groups), each = 12)
  pairs <- t(combn(length(ids), 2))
  chance <- ifelse(group[pairs[, 1]] == group[pairs[, 2]], 0.5, 0.02)
  pairs <- pairs[runif(nrow(pairs)) < chance, ]
  edges <- data.frame(from = ids[pairs[, 1]], to = ids[pairs[, 2]])
  noise <- sample(letters[1:8], length(ids), TRUE, prob = 1 / (1:8))
  list(
    net = quietly(ProteinNetwork(edges)),
    labels = setNames(Map(c, paste0("g", group), noise), ids)
  )
}

# The 11 features of one protein, from the closed terms of the `visible` ones.
slow_features <- function(protein, net, visible, modules, terms) {
  visible <- visible[names(visible) != protein]
  edges <- edgeTable(projectNetwork(net))
  neighbors <- intersect(
    c(edges$to[edges$from == protein], edges$from[edges$to == protein]),
    names(visible)
  )
  having <- function(ids, term) sum(unlist(visible[ids]) == term)
  tail_p <- function(ids, among, term) {
    carriers <- having(among, term)
    phyper(having(ids, term) - 1, carriers, length(among) - carriers,
      length(ids),
      lower.tail = FALSE
    )
  }
  own <- Filter(function(module) protein %in% module, modules)
  own <- lapply(if (length(own)) own else list(NULL), intersect, names(visible))
  terms <- sort(terms[terms %in% unlist(visible[neighbors])], method = "radix")
  counts <- vapply(terms, having, 1, ids = neighbors)
  do.call(rbind, lapply(terms, function(term) {
    p <- vapply(own, tail_p, 1, among = names(visible), term = term)
    module <- own[[which(p <= min(p) * (1 + 1e-9))[1]]]
    inside <- intersect(neighbors, module)
    count <- counts[[term]]
    data.frame(
      protein = protein, term = term, count = count,
      margin = count - (length(neighbors) - count),
      fraction = count / length(neighbors), rank = sum(counts >= count),
      neighbor.p = tail_p(neighbors, names(visible), term),
      inside = length(inside),
      inside.ratio = length(inside) / length(neighbors),
      inside.fraction = having(inside, term) / max(1, length(inside)),
      module.p = min(p), inside.p = tail_p(inside, module, term),
      background = having(names(visible), term) / length(visible)
    )
  }))
}

# Gavin's largest component, and FunCat.
gavin_funcat <- function() {
  yeast <- function(name) shared_file("yeast", name)
  quietly(list(
    net = largestComponent(readComplexes(yeast("gavin-complexes.txt"))),
    ann = readAnnotations(
      yeast("funcat-annotations.txt"), yeast("funcat-2.1-scheme.txt")
    )
  ))
}

# With `compact`, it is stored as a large one is.
planted_validation <- function(compact = FALSE) {
  data <- planted_functions(6)
  ann <- FunctionAnnotations(data$labels)
  cv <- crossValidate(data$net, ann, NeighborParam(), folds = 3, seed = 1)
  if (!compact) {
    return(cv)
  }
  known <- metadata(cv)
  pairs <- function(rows) grid_pairs(which(rows), length(known$terms))
  stored <- grid_table(compact = TRUE, list(
    proteins = known$targets, terms = known$terms,
    folds = cv$fold[!duplicated(cv$protein)], true = pairs(cv$truth),
    scored = c(pairs(cv$score > 0), list(score = cv$score[cv$score > 0]))
  ))
  metadata(stored) <- known
  stored
}
