# In the order of `Measure` in src/r/similarity.h, with their names in print.
measure_names <- c(
  pandey = "Pandey", simui = "simUI", simgic = "simGIC", resnik = "Resnik",
  lin = "Lin", wang = "Wang"
)
measures <- names(measure_names)
best_match_measures <- c("resnik", "lin", "wang")

#' Functional similarity of proteins
#'
#' Scores how alike the terms of each pair of proteins are. In most of the
#' measures, a shared rare term counts for more than a shared common one.
#'
#' Let \eqn{S_i} be protein \eqn{i}'s terms with all their ancestors, and
#' \eqn{N} the number of proteins in `annotations`.
#'
#' * `"pandey"` is \eqn{-\log_2(n_{ij} / N)}, where \eqn{n_{ij}} proteins carry
#'   every term of \eqn{S_i \cap S_j}.
#' * `"simui"` is \eqn{|S_i \cap S_j| / |S_i \cup S_j|}.
#' * `"simgic"` is the same ratio with each term weighted by its information
#'   content \eqn{-\log_2(n_t / N)}, and 0 if the union has no information.
#'
#' The other three compare two proteins' most specific terms: those with no
#' descendant in \eqn{S_i}. Each such term of either protein takes its best
#' match in the other, and the similarity is the mean of all these matches.
#'
#' * `"resnik"` scores two terms by the highest information content among their
#'   common ancestors, in bits. A term counts among its own ancestors.
#' * `"lin"` divides that by the two terms' mean information content, and is 0
#'   if neither has any.
#' * `"wang"` is the share of the two terms' ancestors that they have in common,
#'   each weighted by the strongest path to it. A step counts 0.8 for `is_a`,
#'   0.6 for `part_of` and 0.7 for any other relation.
#'
#' [commWalker()] counts over the network's proteins only. For the values that
#' it uses, pass `ann[nodeNames(net)]`.
#'
#' @param annotations A [FunctionAnnotations].
#' @param proteins Vector of protein ids, at most 40,000.
#' @param measure One string: `"pandey"`, `"simui"`, `"simgic"`, `"resnik"`,
#'   `"lin"` or `"wang"`.
#' @param num.threads One whole number: the threads to use.
#'   `options(modwalk.threads = 8)` sets it for all calls.
#'
#' @return A symmetric numeric matrix with `proteins` as row and column names.
#'   An unannotated protein has `NA`s.
#'
#' @examples
#' ontology <- data.frame(
#'   child = c("X", "Y", "X1", "X2"), parent = c("R", "R", "X", "X")
#' )
#' terms <- list(a = "X1", b = "X2", c = "Y", d = "Y")
#' ann <- FunctionAnnotations(terms, ontology)
#' proteinSimilarity(ann)
#' proteinSimilarity(ann, c("a", "b", "unknown"), "simgic")
#' @export
proteinSimilarity <- function(annotations, proteins = names(annotations),
                              measure = c(
                                "pandey", "simui", "simgic", "resnik", "lin",
                                "wang"
                              ),
                              num.threads = getOption("modwalk.threads", 2L)) {
  annotations <- as_annotations(annotations)
  measure <- check_choice(measure, measures)
  control <- new_control(num.threads)
  proteins <- as_ids(proteins)
  check_limit(
    length(proteins), 40000, "proteins",
    "Ask for fewer. commWalker() needs no matrix."
  )
  # A few unannotated proteins are no sign of the wrong kind of id.
  sides <- if (length(proteins) >= 10L) c("proteins", "annotations")
  matched <- match_ids(proteins, annotations@proteins, sides)
  announce(matched$report, "Similarity")
  similarity <- c(core_measure(measure, annotations@ontology), list(
    terms = core_sets(annotations@sizes, annotations@terms),
    position = replace(matched$index, is.na(matched$index), 0L) - 1L
  ))
  run_core(C_similarity, list(
    similarity = similarity, dimnames = list(proteins, proteins)
  ), control)
}

# The similarity between a network's proteins as the core reads it, with a
# `report`. `annotations` may be the user's own matrix.
network_similarity <- function(network, annotations, measure) {
  if (is_matrix(annotations)) {
    return(matrix_similarity(network, as.matrix(annotations)))
  }
  if (!is(annotations, "FunctionAnnotations")) {
    fail_argument(
      annotations, "a FunctionAnnotations or a named matrix", "annotations"
    )
  }
  terms <- network_terms(network, check_valid(annotations))
  # Walks visit hubs most, and these then lie together in memory.
  scored <- order(-protein_degrees(network))
  scored <- scored[terms$sizes[scored] > 0L]
  c(core_measure(measure, annotations@ontology), list(
    terms = core_sets(
      terms$sizes[scored], terms$terms[items_of(terms$sizes, scored)]
    ),
    position = match(seq_along(network@nodes), scored, nomatch = 0L) - 1L,
    report = terms$report
  ))
}

# A measure, and what it reads of the ontology.
core_measure <- function(measure, ontology) {
  n <- length(ontology@terms)
  core <- list(measure = match(measure, measures) - 1L, n_terms = n)
  if (measure %in% best_match_measures) {
    links <- order(ontology@child, ontology@parent)
    core$parents <- core_pairs(ontology@child[links], ontology@parent[links], n)
    if (measure == "wang") {
      core$weights <- unname(relation_weights)[link_kinds(ontology)[links]]
    }
  }
  core
}

measure_used <- function(measure, annotations) {
  if (is(annotations, "FunctionAnnotations")) measure else "matrix"
}

matrix_similarity <- function(network, x) {
  ids <- similarity_ids(x)
  matched <- match_ids(network@nodes, ids, c("network", "similarity matrix"))
  scored <- which(!is.na(matched$index))
  rows <- matched$index[scored]
  x <- unname(x[rows, match(ids, as_ids(colnames(x)))[rows], drop = FALSE])
  storage.mode(x) <- "double"
  diag(x) <- NA
  if (!all(has_value <- rowSums(!is.na(x)) + colSums(!is.na(x)) > 0)) {
    scored <- scored[has_value]
    x <- x[has_value, has_value, drop = FALSE]
  }
  diag(x) <- if (length(x)) x[2L, 1L] else numeric()
  x <- check_similarities(x, network@nodes[scored])
  limits <- if (length(x)) range(x) else c(0, 0)
  list(
    measure = length(measures), values = x, n = nrow(x),
    low = limits[1L], high = limits[2L], listed = !is.na(matched$index),
    position = match(seq_along(network@nodes), scored, nomatch = 0L) - 1L,
    report = c(matched$report, list(
      "network proteins without annotations" =
        setdiff(network@nodes, network@nodes[scored])
    ))
  )
}

similarity_ids <- function(x) {
  ids <- as_ids(rownames(x))
  ok <- (is.numeric(x) || all(is.na(x))) && length(ids) == ncol(x) &&
    !anyDuplicated(ids) && setequal(ids, as_ids(colnames(x)))
  if (!ok) {
    fail("argument", c(
      "A similarity matrix must be numeric and square, with each protein's id
       once in its row names and once in its column names.",
      i = "For a table of proteins and terms, call {.fn FunctionAnnotations}."
    ))
  }
  ids
}

first_pair <- function(bad, ids) {
  diag(bad) <- FALSE
  ids[which(bad, arr.ind = TRUE)[1L, ]]
}

# Returns the matrix without any asymmetry from rounding.
check_similarities <- function(x, ids) {
  if (!all(is.finite(x))) {
    fail("input", c(
      "The similarity of {first_pair(!is.finite(x), ids)} is not a number.",
      i = "Give every pair a value, or set a protein's whole row and column to
           {.code NA}."
    ))
  }
  mirrored <- t(x)
  if (identical(x, mirrored)) {
    return(x)
  }
  uneven <- abs(x - mirrored) > 1e-8 * max(abs(x))
  if (any(uneven)) {
    fail("input", c(
      "The similarity of {first_pair(uneven, ids)} depends on their order.",
      i = "Make the matrix symmetric, as with {.code (x + t(x)) / 2}."
    ))
  }
  (x + mirrored) / 2
}

# Refuses a matrix that was made for the modules and not for the network. It
# shows by covering the members of the `walked` modules far better than the
# other proteins that their walks visit.
check_matrix_covers_walks <- function(similarity, network, members, walked) {
  if (is.null(similarity$values)) {
    return(invisible())
  }
  scored <- similarity$position >= 0L
  inside <- seq_along(scored) %in% member_items(members, which(walked))
  visits <- expected_visits(projectNetwork(network), inside)
  around <- visits > 0 & !inside
  if (!any(scored[inside]) ||
    sum(around & !scored) <= max(2, 0.01 * sum(inside))) {
    return(invisible())
  }
  covered <- mean(scored[inside])
  share <- stats::weighted.mean(scored[around], visits[around])
  # Rows of NA say that proteins are unannotated, and are believed for longer.
  least <- covered * if (all(similarity$listed[around])) 1 / 3 else 2 / 3
  by_chance <- stats::phyper(
    sum(scored[inside]) - 1, sum(inside), sum(around),
    sum(scored[inside]) + round(share * sum(around)),
    lower.tail = FALSE
  )
  if (share == 0 || (share < least && by_chance < 0.001)) {
    fail("input", c(
      "The similarity matrix leaves the walks unscored: it has values for
       {round(100 * covered)}% of the modules' members, but for
       {round(100 * share)}% of the proteins that walks visit around them.",
      i = "Give annotations and a built-in {.arg measure}, such as
           {.or {.val {best_match_measures}}}.",
      i = "Or give a matrix over all the network's proteins, with {.code NA} in
           the rows and columns of the unannotated ones only."
    ))
  }
}

# How often each protein is visited in the first steps of a walk from each of
# the `starts`, which is logical.
expected_visits <- function(network, starts, steps = 10L) {
  from <- c(network@from, network@to)
  to <- c(network@to, network@from)
  total_at <- function(x) {
    as.vector(rowsum(c(x, numeric(length(starts))), c(to, seq_along(starts))))
  }
  weight <- rep(network@weight / max(network@weight, 0), 2L)
  chance <- weight / pmax(total_at(weight)[from], .Machine$double.xmin)
  here <- as.double(starts)
  visits <- 0
  for (step in seq_len(steps)) {
    here <- total_at(here[from] * chance)
    visits <- visits + here
  }
  visits
}
