#' Find modules in a network
#'
#' By default, finds overlapping modules of 3 to 100 proteins, best first, and
#' drops those that would also arise in a random network. The other methods have
#' a *resolution*, which sets the size of their modules. They make one *run* for
#' each value that you give, and several runs are a *sweep*. A run depends on
#' the network, its own settings and the seed, and not on the rest of a sweep,
#' except in BigCLAM. A resolution that is given twice is run twice, with other
#' random numbers.
#'
#' | To get | Use |
#' |---|---|
#' | complexes and other small, tight modules | [MultiscaleParam()] |
#' | the clusters that most papers report | [MclParam()] |
#' | every protein in one module, of any size | [ModularityParam()] |
#' | the same, with modules of at least a given density | [PottsParam()] |
#' | the best partition that can be found | [CsaParam()] |
#' | the CommWalker paper's overlapping sets | [LinkParam()], [BigclamParam()] |
#'
#' @param network A [ProteinNetwork] or [ComplexNetwork].
#' @param param The method and its settings: one of those above, an
#'   [AnnealingParam], or [one of your own][extending-modwalk].
#' @param size Two whole numbers: the fewest and the most proteins that a module
#'   may have to be kept. `NULL` keeps all, single proteins too.
#' @param num.threads One whole number: the threads to use, on each worker.
#'   `options(modwalk.threads = 8)` sets it for all calls.
#' @param BPPARAM A [BiocParallel::BiocParallelParam] whose workers share the
#'   job, or `NULL` for this process alone.
#' @param seed One whole number that fixes the result. `NULL` draws one from R's
#'   generator, so that [set.seed()] works.
#' @param modules A [ModuleSet].
#' @param trace `TRUE` or `FALSE`: add a column of lists, with each run's
#'   quality after every step? CSA, annealing and BigCLAM keep such a trace.
#'
#' @return `findModules()` gives a [ModuleSet], named by id. The default's
#'   modules are ordered by `mcols()$score`, and those of other methods by run
#'   and then from the largest. Neighbouring resolutions often find the same
#'   module; `unique()` drops the repeats. The modules of a `ComplexNetwork`
#'   list their proteins, and `mcols()$complexes` lists their complexes.
#'
#'   `runSummary()` gives a `DataFrame` with a row for each run that went into
#'   `modules`: its `method`, `resolution`, `quality`, the number of `modules`
#'   found, the number `kept`, and the `seed`. The default adds how many were
#'   dropped as `noise`; any others that are not kept failed `size`.
#'
#' @examples
#' net <- exampleNetwork()
#' findModules(net)
#'
#' mods <- findModules(net, ModularityParam(c(10, 100)), size = c(6, 35))
#' mods
#' runSummary(mods)
#' @order 1
#' @export
findModules <- function(network, param = MultiscaleParam(), size = NULL,
                        num.threads = getOption("modwalk.threads", 2L),
                        BPPARAM = NULL, seed = NULL) {
  network <- as_network(network)
  param <- check_detector(param)
  check_workers(BPPARAM)
  method <- extension_method("detectModules", param)
  input <- list(size = check_range(size))
  if (is.null(method)) {
    input$graph <- core_graph(network)
  } else {
    input <- c(input, list(network = network, method = method))
  }
  control <- new_control(num.threads, seed)
  runs <- spread_items(
    length(param@resolution),
    if (is.null(method)) detect_share else extension_share, param, input,
    control = control, BPPARAM = if (runs_apart(param)) BPPARAM
  )
  runs_to_modules(runs, network, param, control$seed)
}

# The most pairs of edges with a protein in common that a method compares.
max_edge_pairs <- 1e11

check_detector <- function(param) {
  check_class(param, "DetectionParam", "a method such as ModularityParam()")
  check_runnable(param, "detectModules", "detect")
}

detect_share <- function(share, param, input, control) {
  input$replicate <- replicate_numbers(param)[share]
  detect(param, input, param@resolution[share], control)
}

# For each run, how many before it have the same resolution.
replicate_numbers <- function(param) {
  runs <- match(param@resolution, param@resolution)
  stats::ave(runs, runs, FUN = seq_along) - 1L
}

runs_to_modules <- function(runs, network, param, seed) {
  pluck <- function(...) unlist(lapply(runs, `[[`, c(...)))
  kept <- vapply(runs, function(run) length(run$modules$size), 1L)
  summary <- DataFrame(
    method = rep(method_name(param), length(runs)),
    resolution = pluck("resolution"), quality = pluck("quality"),
    modules = pluck("found"), kept = kept, seed = rep(seed, length(runs)),
    trace = IRanges::NumericList(lapply(runs, `[[`, "trace"))
  )
  scored <- !is.null(runs[[1L]]$score)
  if (!scored) {
    runs <- lapply(runs, largest_first, length(network@nodes))
  }
  items <- pluck("modules", "item")
  sizes <- pluck("modules", "size")
  modules <- network_modules(
    network, items, sizes,
    DataFrame(lapply(summary[c("method", "resolution")], rep.int, kept))
  )
  # A complex may have the name of a protein.
  nodes <- core_nodes(network)
  complex <- seq_along(nodes) > length(network@nodes)
  nodes[complex] <- paste0("\t", nodes[complex])
  names(modules) <- make_module_ids(
    nodes, items, sizes, run_keys(summary), owners(kept)
  )
  if (scored) {
    mcols(modules)$score <- pluck("score")
    mcols(modules)$FDR <- pluck("FDR")
    mcols(modules)$parent <- names(modules)[pluck("parent")]
    summary$noise <- length(pluck("noise", "score"))
    metadata(modules)$report <- noise_report(runs[[1L]]$noise, network)
  }
  metadata(modules)$runs <- summary
  metadata(modules)$symbols <- symbols_of(network)
  modules
}

# Sorting each run as integers spares a copy of a sweep's millions of modules.
largest_first <- function(run, n_proteins) {
  i <- order(-protein_counts(run$modules, n_proteins))
  run$modules <- pick_sets(run$modules, i)
  run
}

# A run's modules are a `size` for each and their `item`s, complexes included.
protein_counts <- function(sets, n_proteins) {
  tabulate(owners(sets$size)[sets$item <= n_proteins], length(sets$size))
}

pick_sets <- function(sets, i) {
  list(size = sets$size[i], item = sets$item[items_of(sets$size, i)])
}

# What the user is told of the modules that rewired networks explain.
noise_report <- function(noise, network) {
  sets <- noise$modules
  members <- split(network@nodes[sets$item], owners(sets$size))
  dropped <- data.frame(
    members = join_labels(members), score = noise$score, FDR = noise$FDR
  )
  if (!nrow(dropped)) {
    return(NULL)
  }
  inform("Modules: dropped {big(nrow(dropped))} that rewired networks explain.
          See {.fn inputReport}, or keep all with
          {.code MultiscaleParam(fdr = 1)}.")
  list(`modules dropped as noise` = dropped)
}
