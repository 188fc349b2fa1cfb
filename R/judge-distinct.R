#' A short list of distinct modules
#'
#' Modules often overlap, and a search at many resolutions finds many
#' near-copies of each. This goes through the accepted modules, lowest T-value
#' first, and keeps each one that does not overlap one already kept. The modules
#' that beat all their walks come first, the most homogeneous at the top. For
#' the table of [testModules()], it goes through the significant modules of each
#' contrast, lowest p-value first.
#'
#' @param result The table from [commWalker()], or rows of such tables, as a
#'   `DataFrame`, data frame or tibble. All must have been judged in one way.
#'   `distinctModules()` also takes the table from [testModules()].
#' @param overlap One number from 0 to 1. Two modules overlap if they share more
#'   than this part of the smaller one.
#' @param among One string: the modules to list. `"accepted"` modules beat both
#'   chance and their neighbourhood. In those that are `"significant only"`, the
#'   proteins are more alike in function than chance, but no more than their
#'   neighbourhood. Such a module may be part of a larger one, which may be
#'   accepted, or may hold poorly studied proteins that accepted modules miss.
#'
#' @return The rows of `result` that are kept, best first, with the number of
#'   `copies` that each stands for, itself included.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' mods <- findModules(net, ModularityParam(c(10, 20, 40)), size = c(6, 35))
#' res <- commWalker(mods, net, ann, walks = 1000)
#' distinctModules(res)
#' distinctModules(res, among = "significant only")
#' @export
distinctModules <- function(result, overlap = 0.5,
                            among = c("accepted", "significant only")) {
  overlap <- check_number(overlap, 0, 1)
  among <- check_choice(among, c("accepted", "significant only"))
  if (is_hits_table(result) && among == "accepted") {
    result <- as_hits(result)
    ranked <- order(result$p.value)
    ranked <- ranked[result$significant[ranked]]
  } else {
    result <- as_verdicts(result)
    ranked <- ranked_verdicts(result, among)
  }
  stand_in <- find_stand_ins(
    row_modules(result)[ranked], overlap, result[["contrast"]][ranked]
  )
  kept <- which(stand_in == seq_along(ranked))
  result <- result[ranked[kept], , drop = FALSE]
  result$copies <- tabulate(stand_in, length(ranked))[kept]
  result
}

ranked_verdicts <- function(result, among) {
  listed <- result$accepted
  if (among != "accepted") {
    if (nrow(result) && !has_chance_test(result)) {
      fail("input", c(
        "These modules were judged without the chance test.",
        i = "Give the table to {.fn commWalker} with its default {.arg fdr}."
      ))
    }
    listed <- is_significant_only(result)
  }
  ranked <- best_first(result)
  ranked[listed[ranked]]
}

# For each module, the first kept one that it overlaps, or else itself. Those of
# different contrasts do not overlap.
find_stand_ins <- function(modules, overlap, contrast = NULL) {
  ids <- paste(members_of(modules), contrast[member_modules(modules)])
  sizes <- lengths(modules, use.names = FALSE)
  members <- split(match(ids, unique(ids)), owners(sizes))
  holders <- vector("list", length(unique(ids)))
  stand_in <- seq_along(sizes)
  for (i in cli::cli_progress_along(sizes, "Comparing modules")) {
    own <- members[[i]]
    met <- as.integer(unlist(holders[own]))
    shared <- tabulate(match(met, met), length(met))
    near <- met[shared > overlap * pmin(sizes[met], sizes[i])]
    if (length(near)) {
      stand_in[i] <- min(near)
    } else {
      holders[own] <- lapply(holders[own], c, i)
    }
  }
  stand_in
}
