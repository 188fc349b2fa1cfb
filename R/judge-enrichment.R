#' Terms that modules are enriched in
#'
#' Tests whether more of a module's annotated members have a term than would by
#' chance, and gives the few terms that sum up each module.
#'
#' Well-studied proteins have more partners and more terms, and meet in modules
#' for that reason alone. So the p-value is the larger of two: that of the usual
#' hypergeometric test, against the network's annotated proteins, and that of a
#' test which compares each member with proteins that have about as many
#' partners and terms.
#'
#' `FDR` is Benjamini and Hochberg's adjustment over all tests of all distinct
#' modules, so a table of many modules can be filtered by it. With
#' `adjust = "module"` each module is adjusted on its own, which does not allow
#' for the number of modules.
#'
#' Many terms say the same. So a term is left out, or *folded*, if one with a
#' lower p-value covers much the same members: at least half of those that have
#' either term have both. Of terms that tie, the more specific stays.
#' `full = TRUE` gives every term a row.
#'
#' Every term of `terms` counts as a test. One that no member has gets no row,
#' but counts with a p-value of 1. Counting only the terms that were seen would
#' make the false discovery rates too small.
#'
#' @section The local background:
#' Terms cluster in a network, so a term can be enriched in a module only
#' because the whole region has it. With `background = "local"`, a term's count
#' is compared with its counts in the module's walks, which are those of
#' [commWalker()]. If \eqn{m} of the \eqn{M} walks that are not the module
#' itself have at least that count, the p-value is \eqn{(m + 1) / (M + 1)}. It
#' cannot fall below `1 / walks`, so its false discovery rate counts only the
#' terms that each module has, and is approximate. `FDR` is the larger of that
#' rate and the one against the whole network. `p.value` and `FDR` are `NA` for
#' a module that has no walks, or whose walks nearly all cover just the module.
#' The test against the network then decides which of its rows stay.
#'
#' @inheritParams commWalker
#' @param background One string: `"network"` or `"local"`.
#' @param walks One whole number: a module's walks, for the local background.
#' @param restart,seed For the local background, as in [commWalker()].
#' @param annotations A source of terms, or a list of sources, which may have
#'   names. A source is a [FunctionAnnotations], or named sets of proteins: a
#'   named list of ids, a [ModuleSet], a [ComplexNetwork] from
#'   [readComplexes()], or a GSEABase `GeneSetCollection`. Each is tested
#'   against the proteins that it annotates, and named sets against all.
#' @param terms The terms to test: a character vector of ids, a [TermFilter], or
#'   `NULL` for all that the network's proteins have, except roots.
#' @param fdr One number from 0 to 1: rows with a higher `FDR` are left out.
#' @param max.fdr Another name for `fdr`.
#' @param adjust One string: `FDR` adjusts for the tests of `"all"` modules, or
#'   of each `"module"`.
#' @param full `TRUE` or `FALSE`: whether to fold nothing and ignore `top`. With
#'   `fdr = 1` this gives a row for each term that a member has, which makes
#'   millions for a large network.
#' @param top One whole number, or `Inf`: the most rows for a module.
#' @param universe The genes that were measured, if the modules were chosen
#'   among them: a vector of ids, a whole table of tests, or [GeneScores]. Other
#'   proteins count neither as members nor as carriers. `NULL` takes all.
#'
#' @return A `DataFrame` with a row for each module and term, in the modules'
#'   order and then by p-value:
#'
#' * `module`: its id.
#' * `term`, `name`: for gene sets without an ontology, both are the set's id.
#' * `count`: the members with the term.
#' * `annotated`: the members with any annotation.
#' * `carriers`: the network's proteins with the term.
#' * `p.value`, `FDR`.
#' * `source`: the term's, if there are several.
#' * `expected`: for the local background, the walks' mean count.
#' * `proteins`: the members with the term, separated by `|`.
#' * `members`: the module's proteins, separated by `|`.
#' * `folded`, `folded.terms`: the number and the ids of the terms that this one
#'   stands for, unless the table is `full`.
#'
#' `metadata()` has the `modules`, the tested `terms`, the `population` (the
#' number of annotated proteins), the `parameters`, the ontology's release, the
#' annotation filters and the reports on the inputs. Its `sources` has each
#' source's `population`, release and filters.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(from = letters[1:9], to = letters[2:10]))
#' ann <- FunctionAnnotations(data.frame(
#'   protein = letters[1:10], term = rep(c("repair", "transport"), c(4, 6))
#' ))
#' enrichModules(list(left = letters[1:4], middle = letters[4:7]), net, ann)
#' @export
enrichModules <- function(modules, network, annotations, terms = NULL,
                          fdr = if (full) 1 else 0.05,
                          background = c("network", "local"),
                          walks = 10000L, restart = 0,
                          num.threads = getOption("modwalk.threads", 2L),
                          BPPARAM = NULL, seed = NULL,
                          adjust = c("all", "module"), full = FALSE, top = 5L,
                          universe = NULL, max.fdr = fdr) {
  adjust <- check_choice(adjust, c("all", "module"))
  full <- check_flag(full)
  most <- if (identical(top, Inf)) .Machine$integer.max else check_count(top)
  task <- enrichment_task(
    modules, network, as_sources(annotations), terms, max.fdr,
    background, walks, restart, num.threads, seed, universe
  )
  task$parameters[c("adjust", "full", "top")] <- list(adjust, full, top)
  tests <- if (adjust == "all") {
    test_across(task, BPPARAM)
  } else {
    test_sources(task, test_modules, task$distinct, "FDR", BPPARAM)
  }
  rate <- tests$FDR
  if (task$parameters$background == "local") {
    tests$FDR <- pmax(tests$FDR, tests$network.FDR)
    rate <- data.table::fcoalesce(tests$FDR, tests$network.FDR)
  }
  tests <- take_rows(tests, which(rate <= task$parameters$max.fdr))
  term <- task$tested[tests$term]
  if (length(task$sources) > 1L) {
    tests$source <- names(task$sources)[task$labels$source[term]]
  }
  tests <- take_rows(tests, order(
    tests$module, tests$p.value, tests$network.p %||% tests$p.value,
    if (full) term else term_precedence(task$sources)$place[term],
    method = "radix"
  ))
  if (!full) {
    tests <- fold_tests(tests, task, most)
  }
  enrichment_table(tests, task)
}

# The tests of all modules as one family. The rates up to `fdr` are exact,
# since all p-values that could give one are there.
test_across <- function(task, BPPARAM) {
  modules <- sum(task$members$sizes[task$distinct] > 0L)
  n_tests <- as.double(modules) * length(task$tested)
  cut <- task$parameters$max.fdr
  if (cut < 1) {
    # No more tests can pass than the members have terms.
    depth <- task$labels$sizes[task$labels$annotated]
    most <- sum(as.double(depth[member_items(task$members, task$distinct)]))
    cut <- cut * min(1, most / max(n_tests, 1))
  }
  tests <- test_sources(
    task, test_modules, task$distinct, "p.value", BPPARAM,
    cut = cut
  )
  if (task$parameters$background == "local") {
    tests$network.FDR <- stats::p.adjust(tests$network.p, "BH", n_tests)
    tests$FDR <- stats::p.adjust(tests$p.value, "BH")
  } else {
    tests$FDR <- stats::p.adjust(tests$p.value, "BH", n_tests)
  }
  tests
}

# The checked arguments, with the members and terms located in the network.
# Only `distinct` modules are tested; each module has the tests of its `first`.
# With `whole`, modules that differ only in unannotated members are distinct.
enrichment_task <- function(modules, network, sources, terms, fdr,
                            background, walks, restart, num.threads, seed,
                            universe, whole = FALSE) {
  modules <- as_modules(modules)
  network <- as_network(network)
  force(sources)
  background <- check_choice(background, c("network", "local"))
  local <- background == "local"
  control <- new_control(num.threads, if (local) seed else 0L)
  parameters <- c(
    list(
      terms = terms, max.fdr = check_number(fdr, 0, 1),
      background = background
    ),
    if (local) {
      list(
        walks = check_count(walks, max = 1e8),
        restart = check_number(restart, 0, 0.99), seed = control$seed
      )
    }
  )
  measured <- in_universe(universe, network@nodes)
  labels <- pool_terms(network, sources, measured)
  tested <- select_pooled(terms, sources, labels)
  located <- locate_members(modules, network@nodes, "network")
  members <- members_among(located, labels$annotated)
  report <- announce(c(labels$report, located$report, list(
    "modules without an annotated member" =
      module_labels(modules)[members$sizes == 0L]
  )), "Enrichment")
  deciding <- if (local || whole) located else members
  first <- first_equal(deciding$sizes, deciding$items)
  list(
    modules = modules, network = network, sources = sources,
    parameters = parameters, control = control, labels = labels,
    tested = tested, located = located, members = members, measured = measured,
    first = first, distinct = unique(first),
    report = c(attr(tested, "report"), report)
  )
}

# The tests of the modules at the positions `batch`. Those to `keep` have a
# "p.value" or an "FDR" within the module up to `cut`, and at least their
# module's `fewest` members. Against the local background all are kept, as its
# rates need them.
test_modules <- function(task, batch, keep, BPPARAM,
                         fewest = rep(1L, length(task$modules)),
                         cut = task$parameters$max.fdr) {
  local <- task$parameters$background == "local"
  part <- function(members) {
    list(sizes = members$sizes[batch], items = member_items(members, batch))
  }
  cut <- if (local) 1 else cut
  fewest <- if (local) rep(1L, length(batch)) else fewest[batch]
  tests <- test_terms(part(task$members), task, keep, cut, fewest, BPPARAM)
  if (local) {
    tests <- test_locally(
      tests, part(task$located), task$network, task$labels, task$tested,
      task$parameters, task$control, BPPARAM
    )
    tests$FDR <- pmin(tests$FDR * length(task$sources), 1)
  }
  tests$module <- batch[tests$module]
  tests
}

# With `every`, a module without tests has a row of missing values.
enrichment_table <- function(tests, task, every = FALSE) {
  tests$proteins <- term_members(tests, task)
  n_tests <- tabulate(tests$module, length(task$modules))
  if (every) {
    tests <- take_rows(tests, match(task$first, tests$module))
    tests$module <- seq_along(task$modules)
  } else if (length(task$distinct) < length(task$modules)) {
    tests <- take_rows(tests, items_of(n_tests, task$first))
    tests$module <- owners(n_tests[task$first])
  }
  labels <- task$labels
  term <- task$tested[tests$term]
  result <- DataFrame(
    module = module_labels(task$modules)[tests$module],
    term = labels$id[term], name = labels$name[term],
    count = tests$count, annotated = data.table::fcoalesce(
      tests$annotated, task$members$sizes[tests$module]
    ),
    carriers = labels$carriers[term], p.value = tests$p.value, FDR = tests$FDR
  )
  result$source <- tests$source
  result$agreement <- tests$agreement
  result$expected <- tests$expected
  result$proteins <- tests$proteins
  result$members <- members_text(task$modules)[tests$module]
  result$folded <- tests[["folded"]]
  result$folded.terms <- tests$folded.terms
  metadata(result) <- c(
    list(
      modules = task$modules, terms = labels$id[task$tested],
      population = sum(labels$annotated), parameters = task$parameters,
      report = task$report, sources = source_facts(task)
    ),
    provenance(task$network, task$sources[[1L]], task$modules)
  )
  shown <- c("module", "name", "count", "annotated")
  if (every) {
    result$label <- result$name
    result_frame(result, "module", c(shown, "members", "FDR"), "proteins")
  } else {
    result_frame(result, "enriched term", c(shown, "proteins", "FDR", "folded"))
  }
}

# For each test, the members with its term, as join_ids() writes them.
term_members <- function(tests, task) {
  ids <- task$network@nodes[task$labels$annotated]
  alone <- enc2utf8(join_ids(ids, rep(1L, length(ids))))
  run_core(C_term_members, c(carrier_args(tests, task), list(
    alone = alone, listed = sub("[|]$", "", alone)
  )), task$control)
}

# What the core needs to find the members with the term of each test.
carrier_args <- function(tests, task) {
  n_tests <- tabulate(tests$module, length(task$modules))
  c(tested_labels(task), list(
    modules = member_sets(task$members, which(n_tests > 0L)),
    terms = core_sets(n_tests[n_tests > 0L], tests$term)
  ))
}

# The tested terms of each annotated protein, for the core.
tested_labels <- function(task) {
  sizes <- task$labels$sizes[task$labels$annotated]
  term <- match(seq_len(task$labels$n_terms), task$tested)[task$labels$terms]
  untested <- findInterval(which(is.na(term)), cumsum(sizes), left.open = TRUE)
  list(
    labels = core_sets(
      sizes - tabulate(untested + 1L, length(sizes)), term[!is.na(term)]
    ),
    n_terms = length(task$tested)
  )
}

# The columns of the tests, with terms as positions among the tested.
test_terms <- function(members, task, keep, cut, fewest, BPPARAM) {
  stratum <- task$stratum[task$labels$annotated]
  args <- c(tested_labels(task), list(
    stratum = stratum - 1L, n_strata = max(stratum),
    members = members, keep = match(keep, c("p.value", "FDR")) - 1L,
    cut = cut, fewest = fewest
  ))
  shares <- spread(
    length(members$sizes), test_share, args,
    control = task$control, BPPARAM = BPPARAM
  )
  if (length(shares) == 1L) {
    return(shares[[1L]])
  }
  tests <- stack_rows(shares)
  take_rows(tests, order(tests$module, method = "radix"))
}

test_share <- function(share, args, control) {
  args$modules <- member_sets(args$members, share)
  args$fewest <- args$fewest[share]
  tests <- run_core(C_enrichment, args, control)
  tests$module <- share[tests$module]
  tests
}
