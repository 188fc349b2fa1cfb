#' How stable a module's members are
#'
#' Drops a random tenth of the edges and finds modules anew, with another seed
#' each time. A module's stability is its mean Jaccard index with the most
#' similar of the new modules: the share of their proteins that are in both. At
#' 1 it always comes back exactly. Below about 0.6 it owes much to a few edges
#' or to the seed.
#'
#' Use it to see how far a module's exact members can be trusted. It does not
#' tell real modules from noise, for those of a random network are as stable:
#' that is what the `FDR` of [MultiscaleParam()] is for. The new modules are not
#' filtered by their `FDR`.
#'
#' In a [ComplexNetwork], an edge is a protein's place in a complex.
#'
#' @inheritParams commWalker
#' @param param The method that found the modules, as for [findModules()].
#' @param replicates One whole number, up to 10,000: how often to find modules.
#' @param drop One number from 0 to 0.9: the share of the edges to drop.
#'
#' @return A `DataFrame` with a row for each `module`: its `stability`, from 0
#'   to 1, and its `members`.
#'
#' @examples
#' net <- exampleNetwork()
#' moduleStability(head(findModules(net)), net, replicates = 5)
#' @export
moduleStability <- function(modules, network, param = MultiscaleParam(),
                            replicates = 20L, drop = 0.1,
                            num.threads = getOption("modwalk.threads", 2L),
                            BPPARAM = NULL, seed = NULL) {
  modules <- as_modules(modules)
  network <- as_network(network)
  if (missing(param)) {
    check_found_by_default(modules, param)
  }
  param <- check_detector(param)
  replicates <- check_count(replicates, max = 10000L)
  drop <- check_number(drop, 0, 0.9)
  control <- new_control(num.threads, seed)
  members <- locate_members(modules, network@nodes, "network")
  report <- announce(members$report, "Stability")
  found <- spread_items(
    replicates, stability_share, members, network, param, drop,
    control = control, BPPARAM = BPPARAM
  )
  result <- DataFrame(
    module = module_labels(modules),
    stability = Reduce(`+`, found) / replicates,
    members = members_text(modules)
  )
  metadata(result) <- c(
    list(
      modules = modules, seed = control$seed, report = report,
      parameters = list(
        param = param, replicates = replicates, drop = drop, seed = control$seed
      )
    ),
    provenance(network, NULL, modules)
  )
  result_frame(result, "module", names(result))
}

check_found_by_default <- function(modules, default) {
  methods <- unique(module_origins(modules)$method)
  others <- setdiff(methods, c(method_name(default), NA))
  # Other tables have a score too, but no parent.
  columns <- module_columns(modules)
  lowered <- "parent" %in% names(columns) &&
    any(columns[["score"]] < default@min.score - 1e-6)
  if (length(others) || isTRUE(lowered)) {
    fail("argument", c(
      if (length(others)) {
        "The modules were found by the method {.val {others}}."
      } else {
        "The modules were found by the default with a lower {.arg min.score}."
      },
      i = "Give it, with its settings, as {.arg param}."
    ))
  }
  if (anyNA(methods)) {
    inform("Stability: the modules do not say how they were found, so they are
            sought by {.fn MultiscaleParam}. Give another as {.arg param}.")
  }
}

stability_share <- function(share, members, network, param, drop, control) {
  n <- length(network@from)
  if (is(param, "MultiscaleParam")) {
    param@fdr <- NA_real_
  }
  lapply(cli::cli_progress_along(share, "Replicates"), function(i) {
    own <- part_control(control, share[i])
    # The -1 is the last to be dropped if none is.
    draws <- c(-1, seeded_uniform(n, 0L, own))
    last <- round(drop * n) + 1
    kept <- draws[-1L] > sort(draws, partial = last)[last]
    fewer <- keep_edges(network, kept)
    again <- suppressMessages(classes = "modwalk_message", findModules(
      fewer, param, num.threads = own$threads, seed = own$seed
    ))
    agreement(
      members, seq_along(members$sizes),
      locate_members(again, network@nodes, "network"), seq_along(again),
      length(network@nodes)
    )$jaccard
  })
}
