#' Terms that modules are enriched in
#'
#' Tests whether more of a module's annotated members have a term than would by
#' chance. The p-value is the upper tail of the hypergeometric distribution,
#' against the network's annotated proteins.
#'
#' `FDR` is Benjamini and Hochberg's adjustment within each module, so it does
#' not depend on the other modules in the call, nor allow for their number.
#' Every term of `terms` counts as a test. One that no member has gets no row,
#' and enters with a p-value of 1: to count only the terms that were seen would
#' choose the tests by their outcome, and make rates too small.
#'
#' @section The local background:
#' Terms cluster in a network, so a term can be enriched in a module only
#' because the whole region has it. With `background = "local"`, a term's count
#' is compared with its counts in the module's walks, which are those of
#' [commWalker()]. If \eqn{m} of the \eqn{M} walks that are not the module
#' itself have at least that count, the p-value is \eqn{(m + 1) / (M + 1)}. It
#' cannot fall below one over `walks`, so `FDR` adjusts only for the terms that
#' the module has, and is a guide to ranking. Both are `NA` for a module that
#' cannot be walked from, or that nearly all its walks equal.
#'
#' @inheritParams commWalker
#' @param background One string: `"network"` or `"local"`.
#' @param walks One whole number: a module's walks, for the local background.
#' @param restart,seed For the local background, as in [commWalker()].
#' @param annotations A [FunctionAnnotations].
#' @param terms The terms to test: a character vector of ids, a [TermFilter], or
#'   `NULL` for all that the network's proteins have, except roots.
#' @param max.fdr One number from 0 to 1: rows with a higher `FDR` are left out.
#'   A sweep of resolutions has millions of rows without such a cut.
#'
#' @return A `DataFrame` with a row for each module and each term that a member
#'   has, in the modules' order and then by p-value:
#'
#' * `module`: its id.
#' * `term`, `name`.
#' * `count`: the members with the term.
#' * `annotated`: the members with any annotation.
#' * `carriers`: the network's proteins with the term.
#' * `p.value`, `FDR`.
#' * `expected`: for the local background, the walks' mean count.
#' * `members`: the module's proteins, separated by `|`.
#'
#' `metadata()` has the `modules`, the tested `terms`, the `population` (the
#' number of annotated proteins), the `parameters`, the ontology's release, the
#' annotation filters and the reports on the inputs.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(from = letters[1:9], to = letters[2:10]))
#' ann <- FunctionAnnotations(data.frame(
#'   protein = letters[1:10], term = rep(c("repair", "transport"), c(4, 6))
#' ))
#' enrichModules(list(left = letters[1:4], middle = letters[4:7]), net, ann)
#' @export
enrichModules <- function(modules, network, annotations, terms = NULL,
                          max.fdr = 1, background = c("network", "local"),
                          walks = 10000L, restart = 0, num.threads = 2L,
                          BPPARAM = NULL, seed = NULL) {
  modules <- as_modules(modules)
  network <- as_network(network)
  annotations <- as_annotations(annotations)
  background <- check_choice(background, c("network", "local"))
  local <- background == "local"
  control <- new_control(num.threads, if (local) seed else 0L)
  parameters <- c(
    list(
      terms = terms, max.fdr = check_number(max.fdr, 0, 1),
      background = background
    ),
    if (local) {
      list(
        walks = check_count(walks, max = 1e8),
        restart = check_number(restart, 0, 0.99), seed = control$seed
      )
    }
  )
  ontology <- annotations@ontology
  labels <- network_terms(network, annotations)
  carriers <- tabulate(labels$terms, labels$n_terms)
  tested <- select_terms(terms, ontology, carriers)
  located <- locate_members(modules, network@nodes, "network")
  members <- annotated_members(located, labels$sizes > 0L)
  report <- announce(c(labels$report, located$report, list(
    "modules without an annotated member" =
      module_labels(modules)[members$sizes == 0L]
  )), "Enrichment")

  tests <- test_terms(
    members, labels, tested, if (local) 1 else max.fdr, control, BPPARAM
  )
  if (local) {
    tests <- test_locally(
      tests, located, network, labels, tested, parameters, control, BPPARAM
    )
  }
  term <- tested[tests$term]
  result <- DataFrame(
    module = module_labels(modules)[tests$module],
    term = ontology@terms[term], name = ontology@labels[term],
    count = tests$count, annotated = members$sizes[tests$module],
    carriers = carriers[term], p.value = tests$p.value, FDR = tests$FDR
  )
  result$expected <- tests$expected
  result$members <- members_text(modules)[tests$module]
  metadata(result) <- c(
    list(
      modules = modules, terms = ontology@terms[tested],
      population = sum(labels$sizes > 0L), parameters = parameters,
      report = c(attr(tested, "report"), report)
    ),
    provenance(network, annotations)
  )
  result
}

# The members that are `annotated`, as positions among the proteins that are.
annotated_members <- function(members, annotated) {
  keep <- annotated[members$items]
  list(
    sizes = tabulate(owners(members$sizes)[keep], length(members$sizes)),
    items = cumsum(annotated)[members$items[keep]]
  )
}

# The columns of the tests, with terms as positions in `tested`.
test_terms <- function(members, labels, tested, max_fdr, control, BPPARAM) {
  sizes <- labels$sizes[labels$sizes > 0L]
  term <- match(seq_len(labels$n_terms), tested)[labels$terms]
  keep <- !is.na(term)
  args <- list(
    labels = core_pairs(owners(sizes)[keep], term[keep], length(sizes)),
    n_terms = length(tested), members = members, max_fdr = as.double(max_fdr)
  )
  shares <- spread(
    length(members$sizes), test_share, args,
    control = control, BPPARAM = BPPARAM
  )
  if (length(shares) == 1L) {
    return(shares[[1L]])
  }
  tests <- stack_rows(shares)
  take_rows(tests, order(tests$module, method = "radix"))
}

test_share <- function(share, args, control) {
  args$modules <- member_sets(args$members, share)
  tests <- run_core(C_enrichment, args, control)
  tests$module <- share[tests$module]
  tests
}
