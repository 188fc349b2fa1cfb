measures <- c("pandey", "simui", "simgic")

#' Functional similarity of proteins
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
#' [commWalker()] counts over the network's proteins only. For the values that
#' it uses, pass `ann[nodeNames(net)]`.
#'
#' @param annotations A [FunctionAnnotations].
#' @param proteins Vector of protein ids, at most 40,000.
#' @param measure One string: `"pandey"`, `"simui"` or `"simgic"`.
#' @param num.threads One whole number: the threads to use.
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
                              measure = c("pandey", "simui", "simgic"),
                              num.threads = 2L) {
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
  similarity <- list(
    measure = match(measure, measures) - 1L,
    terms = core_sets(annotations@sizes, annotations@terms),
    n_terms = length(annotations@ontology@terms),
    position = replace(matched$index, is.na(matched$index), 0L) - 1L
  )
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
  list(
    measure = match(measure, measures) - 1L,
    terms = core_sets(
      terms$sizes[scored], terms$terms[items_of(terms$sizes, scored)]
    ),
    n_terms = terms$n_terms,
    position = match(seq_along(network@nodes), scored, nomatch = 0L) - 1L,
    report = terms$report
  )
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
    low = limits[1L], high = limits[2L],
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
