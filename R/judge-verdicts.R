# Summaries of commWalker()'s table.

verdicts <- c("both", "commwalker", "homogeneity", "neither")

accepted_by <- list(
  commwalker = c("both", "commwalker"), homogeneity = c("both", "homogeneity")
)

is_accepted <- function(result) {
  result$verdict %in% accepted_by$commwalker
}

#' Which proteins the accepted modules cover
#'
#' `verdictCoverage()` asks whether CommWalker reaches poorly studied proteins
#' that homogeneity alone does not. `resolutionProfile()` finds the resolution
#' that puts most proteins in accepted modules. It needs every module of each
#' run, so judge the sweep without `unique()`; repeats cost no time.
#'
#' @inheritParams distinctModules
#' @param bias The table from [annotationBias()], for the same network.
#' @param by One string: the column of `bias` whose low values mark a protein as
#'   poorly studied, `"focus"` or `"homogeneity"`.
#' @param quantile One number: the proteins at or below this quantile are poorly
#'   studied.
#'
#' @return `verdictCoverage()` gives a `DataFrame` with a row for each
#'   `verdict`, and for all that each method accepts: the number of `modules`,
#'   and the share of `all` proteins and of the `poorly.studied` ones that are
#'   in them.
#'
#'   `resolutionProfile()` gives a `DataFrame` with a row for each `method` and
#'   `resolution`: its judged `modules`, how many of them are `accepted`, the
#'   proteins in those that `commwalker` accepts and in those that `homogeneity`
#'   does, and whether it is its method's `best`.
#'
#' @examplesIf requireNamespace("org.Hs.eg.db", quietly = TRUE)
#' net <- exampleNetwork()
#' ann <- FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db)
#' mods <- findModules(net, ModularityParam(c(10, 30, 90)), size = c(6, 35))
#' res <- commWalker(mods, net, ann, walks = 1000)
#' resolutionProfile(res)
#' verdictCoverage(res, annotationBias(net, ann, walks = 200))
#' @export
verdictCoverage <- function(result, bias, by = c("focus", "homogeneity"),
                            quantile = 0.25) {
  result <- as_verdicts(result)
  modules <- row_modules(result)
  by <- check_choice(by, c("focus", "homogeneity"))
  check_bias(bias, c("protein", by))
  limit <- stats::quantile(bias[[by]], check_number(quantile, 0, 1), TRUE)
  poor <- which(bias[[by]] <= limit)
  members <- locate_members(modules, bias$protein, "bias table")
  groups <- c(as.list(setNames(nm = verdicts)), list(
    "all of commwalker" = accepted_by$commwalker,
    "all of homogeneity" = accepted_by$homogeneity
  ))
  rows <- lapply(
    unname(groups), function(group) which(result$verdict %in% group)
  )
  share_of <- function(proteins) {
    vapply(rows, function(i) mean(proteins %in% member_items(members, i)), 1)
  }
  DataFrame(
    verdict = names(groups), modules = lengths(rows),
    all = share_of(seq_along(bias$protein)), poorly.studied = share_of(poor)
  )
}

#' @rdname verdictCoverage
#' @export
resolutionProfile <- function(result) {
  result <- as_verdicts(result)
  modules <- row_modules(result)
  origins <- as.data.frame(module_origins(modules))
  check_whole_runs(result, run_keys(origins))
  # A run that kept no module has no row, and is known only from the metadata.
  runs <- as.data.frame(runSummary(modules)[c("method", "resolution", "kept")])
  profile <- rbind(origins, runs[runs$kept == 0L, names(origins)])
  profile <- profile[!duplicated(run_keys(profile)), ]
  run <- factor(run_keys(origins), run_keys(profile))
  ids <- members_of(modules)
  module <- member_modules(modules)
  covered <- function(group) {
    chosen <- result$verdict[module] %in% group
    unname(lengths(lapply(split(ids[chosen], run[module][chosen]), unique)))
  }
  profile$modules <- tabulate(run[!is.na(result$verdict)], nlevels(run))
  profile$accepted <- tabulate(run[is_accepted(result)], nlevels(run))
  profile$commwalker <- covered(accepted_by$commwalker)
  profile$homogeneity <- covered(accepted_by$homogeneity)
  best <- order(-profile$commwalker)
  best <- best[!duplicated(profile$method[best]) & profile$commwalker[best] > 0]
  profile$best <- seq_len(nrow(profile)) %in% best
  DataFrame(
    profile[order(profile$method, profile$resolution), ], row.names = NULL
  )
}

check_whole_runs <- function(result, runs) {
  key <- paste(runs, result$analysis)
  first <- match(key, key)
  kept <- as.double(analysis_field(result$analysis, "kept"))
  if (!identical(as.double(tabulate(first)[first]), kept)) {
    fail("input", c(
      "The table does not hold just the modules of whole runs, so a profile
       would mislead.",
      i = "Judge all that {.fn findModules} gave, without {.fn unique} or a
           subset."
    ))
  }
}
