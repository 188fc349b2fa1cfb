#' Match modules to known complexes
#'
#' Finds each module's best match among reference complexes, and scores the
#' modules as a whole by the benchmark of Nepusz et al. (2012). Both may
#' overlap. Two sets have the overlap \eqn{|A \cap B|^2 / (|A| |B|)}.
#'
#' Both sides are cut to the network's proteins. A reference complex then counts
#' if it has kept at least half of its proteins, and their number is within
#' `size`. The scores count equal sets once, and leave out modules that are
#' smaller than that range.
#'
#' @inheritParams commWalker
#' @param reference The known complexes: a [ComplexNetwork], as from
#'   [readComplexes()], or a [ModuleSet] or what that function takes.
#' @param size Two whole numbers: the fewest and the most proteins of a
#'   reference complex. `NULL` is any number.
#'
#' @return A `DataFrame` with a row for each `module`: its `size`, the id of its
#'   best `match` or `NA`, their `overlap`, the number of proteins `shared`, and
#'   its `members`. `metadata()` has the number of `references` that count, and
#'   these `scores`, each from 0 to 1 but `composite`:
#'
#' * `one.to.one`: the one-to-one F of Palukuri et al. (2023), and the score to
#'   compare methods by. Only the proteins that are in some reference count.
#'   Modules are cut to those, and left out if then too small. Each is paired
#'   with at most one reference, and each reference with at most one module, so
#'   that the sum of \eqn{2 |A \cap B| / (|A| + |B|)} is highest. The score is
#'   twice that sum, over the number of modules and references.
#' * `frac`: the share of references that some module overlaps by over 0.25.
#' * `acc`: the geometric mean of sensitivity and positive predictive value.
#' * `mmr`: the summed overlap of the best one-to-one matching, among pairs that
#'   overlap by over 0.2, for each reference.
#' * `composite`: the sum of those three. It hardly suffers from extra modules.
#' * `precision`, `recall`: the shares of modules and of references with an
#'   overlap of at least 0.2. `f` is their harmonic mean. It credits every
#'   near-copy of a complex as one more correct module, so a method can raise it
#'   by repeating itself.
#'
#' `one.to.one` and `composite` are printed under the table. They are those of
#' all the modules, whichever rows you take.
#'
#' @references Nepusz T, Yu H, Paccanaro A (2012). Detecting overlapping protein
#'   complexes in protein-protein interaction networks. *Nature Methods* 9,
#'   471-472.
#'
#'   Palukuri MV, Patil RS, Marcotte EM (2023). Molecular complex detection in
#'   protein interaction networks through reinforcement learning. *BMC
#'   Bioinformatics* 24, 306.
#'
#' @examples
#' net <- ComplexNetwork(list(A = 1:5, B = 5:8, C = 9:12))
#' known <- list(first = 1:4, second = 6:8, third = c(1, 7, 12))
#' matched <- matchModules(findModules(net), known, net)
#' matched
#' metadata(matched)$scores
#' @export
matchModules <- function(modules, reference, network, size = c(3L, 100L)) {
  modules <- as_modules(modules)
  reference <- as_modules(reference)
  network <- as_network(network)
  size <- check_range(size)
  n <- length(network@nodes)
  found <- locate_members(modules, network@nodes, "network")
  known <- locate_members(reference, network@nodes, "network", "reference")
  usable <- within_range(known$sizes, size) & known$sizes > 0L &
    2L * known$sizes >= lengths(reference, use.names = FALSE)
  report <- announce(c(found$report, known$report, list(
    "reference complexes left out" = module_labels(reference)[!usable]
  )), "Matching")
  if (!any(usable)) {
    fail("input", c(
      "No reference complex has half of its proteins in the network, and a size
       within {.arg size}.",
      i = "Give complexes of the network's organism, or another {.arg size}."
    ))
  }
  counted <- distinct_members(known, which(usable))
  best <- agreement(found, seq_along(modules), known, counted, n)
  match <- counted[replace(best$match, best$match == 0L, NA)]
  shared <- sqrt(best$overlap * found$sizes * known$sizes[match])
  result <- DataFrame(
    module = module_labels(modules), size = found$sizes,
    match = module_labels(reference)[match], overlap = best$overlap,
    shared = as.integer(round(replace(shared, is.na(match), 0))),
    members = members_text(modules)
  )
  fewest <- max(size[1L], 1L)
  rows <- distinct_members(found, which(found$sizes >= fewest))
  recovered <- agreement(known, counted, found, rows, n, least = 0.2)
  scores <- c(
    recovery_scores(
      take_rows(best[c("overlap", "most", "total")], rows), recovered,
      known$sizes[counted]
    ),
    one.to.one = one_to_one_f(found, rows, known, counted, n, fewest)
  )
  metadata(result) <- c(
    list(
      modules = modules, references = length(counted), report = report,
      scores = scores, parameters = list(size = size)
    ),
    provenance(network, NULL, modules)
  )
  result <- result_frame(result, "module", names(result))
  metadata(result)$view$summary <- sprintf(
    "Whole set against %s: one-to-one F %.2f, composite %.2f",
    count_of(length(counted), "reference"), scores[["one.to.one"]],
    scores[["composite"]]
  )
  result
}

# Of the located modules `i`, the first of each that have the same members.
distinct_members <- function(members, i) {
  i[unique(first_equal(members$sizes[i], member_items(members, i)))]
}

# For the located sets `i`, what best_matches() in the core says of their
# matches among the `others` numbered `j`.
agreement <- function(members, i, others, j, n_items, least = 1, dice = FALSE) {
  run_core(C_agreement, list(
    sets = member_sets(members, i), others = member_sets(others, j),
    n_items = n_items, least = least, dice = as.integer(dice)
  ))
}

# Of the modules `rows` against the references `counted`.
one_to_one_f <- function(found, rows, known, counted, n_items, fewest) {
  covered <- tabulate(member_items(known, counted), n_items) > 0L
  found <- members_among(found, covered)
  known <- members_among(known, covered)
  rows <- rows[found$sizes[rows] >= fewest]
  pairs <- agreement(known, counted, found, rows, n_items, 0, dice = TRUE)
  2 * pairs$matched / (length(rows) + length(counted))
}

recovery_scores <- function(modules, references, sizes) {
  share <- function(part, whole) if (whole > 0) part / whole else 0
  parts <- c(
    frac = mean(references$overlap > 0.25),
    acc = sqrt(
      sum(references$most) / sum(sizes) *
        share(sum(modules$most), sum(modules$total))
    ),
    mmr = references$matched / length(sizes)
  )
  precision <- share(sum(modules$overlap >= 0.2), length(modules$overlap))
  recall <- mean(references$overlap >= 0.2)
  c(
    parts, composite = sum(parts), precision = precision, recall = recall,
    f = share(2 * precision * recall, precision + recall)
  )
}
