# A small workload that reaches every kernel. The tests replay it with too
# little memory, and .ci/sanitize.R replays it under the sanitizers.

workload_networks <- function(n = 40) {
  none <- data.frame(from = character(), to = character())
  list(
    empty = quietly(ProteinNetwork(none)),
    tiny = toy_network("a-b"),
    pieces = toy_network("a-b b-c a-c d-e f-f"),
    plain = random_network(n),
    weighted = random_network(n, weighted = TRUE),
    bipartite = random_complexes(n, n %/% 4, weighted = TRUE)
  )
}

# Walks that need the exact solution, and others that get stuck.
walk_on_paths <- function() {
  ids <- sprintf("p%03d", 1:120)
  similarity <- outer(setNames(1:120, ids), setNames(1:120, ids), `+`)
  for (heavy in c(1, 1e300)) {
    weight <- c(heavy, 1 / heavy, rep(1, 117))
    path <- ProteinNetwork(data.frame(from = ids[-120], to = ids[-1], weight))
    commWalker(
      list(ids[1:90]), path, similarity,
      walks = 90, size = NULL, fdr = NULL
    )
  }
}

# Clusters that grow to the largest size.
join_dense_network <- function() {
  findModules(ComplexNetwork(list(1:110, 1:20)), MultiscaleParam(fdr = NULL))
}

workload_tasks <- function(net) {
  ids <- nodeNames(net)
  links <- random_links(20)
  annotated <- if (length(ids)) ids[seq_along(ids) %% 5L > 0L] else "a"
  ann <- FunctionAnnotations(random_terms(annotated, links), links)
  sizes <- pmin(c(0, 1, 2, 3, 6, 9), length(ids))
  mods <- lapply(sizes, function(size) ids[sample.int(length(ids), size)])
  values <- matrix(rnorm(9 * length(ids)), ncol = 9, dimnames = list(ids, NULL))
  detect <- function(param) function() findModules(net, param)
  predict <- function(param) function() predictFunctions(net, ann, param)
  by_measure <- lapply(modwalk:::measures, function(measure) {
    c(
      function() proteinSimilarity(ann, measure = measure),
      function() commWalker(mods, net, ann, measure, 20, size = c(2, 9)),
      function() annotationBias(net, ann, measure, walks = 10)
    )
  })
  # Enough terms to reach the index of the rare ones.
  wide <- if (length(ids) >= 10L) skewed_annotations(ids, 4000, 1500) else ann
  c(
    function() commWalker(mods, net, wide, walks = 20, size = c(2, 9)),
    if (is(net, "ComplexNetwork")) c(walk_on_paths, join_dense_network),
    unlist(by_measure),
    lapply(list(
      ModularityParam(c(0, 1, 5)), PottsParam(), CsaParam(bank = 4),
      AnnealingParam(cooling = 0.5), LinkParam(), LinkParam(c(0.2, 0.5)),
      BigclamParam(c(1, 3)), MultiscaleParam(0.2), MclParam(c(1.5, 3))
    ), detect),
    lapply(list(
      NeighborParam(), MarkovParam(), ScreenParam(modules = mods),
      ForestParam(mods, 3), EnsembleParam(1:2)
    ), predict),
    function() {
      predictFunctions(net, ann, EnsembleParam(1), evidence = list(values, net))
    },
    function() {
      predictionMetrics(data.frame(
        protein = 1:2, term = "a", score = 1:2, truth = c(FALSE, TRUE)
      ))
    },
    function() best_voted(rpois(70, 2), 20),
    function() ridge_votes(random_source(12), 1),
    function() boosted_odds(matrix(rnorm(120), 60), runif(60) < 0.5),
    function() largestComponent(net),
    function() module_positions(net, seq_len(min(length(ids), 12L))),
    function() heaviest_edges(random_network(12, 60, TRUE), new_control(), 1L),
    function() rankProteins(net, mods[[4]]),
    function() testModules(mods, mods[[5]], net),
    function() testModules(mods, values[, 1], net),
    function() matchModules(mods, rev(mods), net),
    function() predictionFeatures(net, ann, mods, folds = 2),
    function() commWalker(mods, net, ann, walks = 20, restart = 0.3),
    function() annotationBias(net, ann, "enrichment", walks = 100),
    function() enrichModules(mods, net, ann, fdr = 1),
    function() enrichModules(mods, net, ann, background = "local", walks = 20),
    function() coexpression(mods, values),
    function() coexpressionBackground(net, values, size = 2, walks = 10)
  )
}

# Runs the workload, and returns the `routine`, `args` and `control` of each
# call into the core. Some tasks rightly refuse the smallest networks.
record_workload <- function(networks) {
  calls <- list()
  note <- function(frame) {
    calls[[length(calls) + 1L]] <<- mget(c("routine", "args", "control"), frame)
  }
  core <- asNamespace("modwalk")
  suppressMessages(trace(
    "run_core", as.call(list(note, quote(environment()))),
    where = core, print = FALSE
  ))
  on.exit(suppressMessages(untrace("run_core", where = core)))
  for (net in networks) {
    for (task in quietly(workload_tasks(net))) {
      tryCatch(quietly(task()), modwalk_error = function(error) {
        if (length(nodeNames(net)) >= 10L) stop(error)
      })
    }
  }
  calls
}

routines_of <- function(calls) {
  vapply(calls, function(call) call$routine$name, "")
}

kernel_names <- function() {
  others <- c("count_lines", "is_special_file", "read_blocks", "write_lines")
  setdiff(names(getDLLRegisteredRoutines("modwalk")$.Call), others)
}

# The call's value, or NULL if it is refused for lack of memory.
replay <- function(call, memory = 4e9, threads = 2L) {
  control <- list(
    threads = threads, seed = call$control$seed, memory = memory,
    progress = function(...) NULL
  )
  tryCatch(
    do.call(.Call, list(call$routine, call$args, control)),
    modwalk_error_memory = function(error) NULL
  )
}

# Raises the budget from 0 by a factor of `step` until the call has succeeded
# `enough` times. Returns the budgets at which its value was wrong.
wrong_budgets <- function(call, step, enough = 2L) {
  expected <- replay(call)
  stopifnot(!is.null(expected))
  wrong <- numeric()
  budget <- 0
  while (enough > 0L) {
    value <- replay(call, budget)
    enough <- enough - !is.null(value)
    if (!is.null(value) && !identical(value, expected)) {
      wrong <- c(wrong, budget)
    }
    budget <- (budget + 32) * step
  }
  wrong
}

count_threads <- function() {
  length(dir("/proc/self/task"))
}
