# Summaries of commWalker()'s table.

verdicts <- c("both", "commwalker", "homogeneity", "neither")

is_homogeneous <- function(result) {
  result$verdict %in% c("both", "homogeneity")
}

has_chance_test <- function(result) {
  !is.na(analysis_settings(result)$fdr)
}

# The groups that the plots and the report show, as a factor. In it, "both" and
# "commwalker" mean accepted, and "homogeneity" and "neither" rejected: a module
# that passes only the walks or only the chance test has a group of its own.
outcomes <- function(result) {
  outcome <- as.character(result$verdict)
  low <- outcome %in% c("both", "commwalker")
  outcome[low & !result$accepted] <- "rejected as chance"
  tested <- has_chance_test(result)
  has_fdr <- tested && length(fdr_column(result))
  if (has_fdr) {
    outcome[is_significant_only(result) & !is.na(outcome)] <- "significant only"
  }
  factor(outcome, c(
    verdicts[1:2], if (has_fdr) "significant only",
    if (tested) "rejected as chance", verdicts[3:4]
  ))
}

# Joined with labels, a table has two. commWalker()'s is next to `accepted`.
fdr_column <- function(result) {
  columns <- which(without_suffix(names(result)) == "FDR")
  if (length(columns) > 1L) {
    columns <- intersect(columns, match("accepted", names(result)) - 1L)
  }
  columns
}

# Whether each module beats chance but not its neighbourhood.
is_significant_only <- function(result) {
  settings <- analysis_settings(result)
  column <- fdr_column(result)
  if (!length(column)) {
    fail("input", c(
      "The table lacks the {.field FDR} of the chance test.",
      i = "Keep that column of {.fn commWalker}'s table under its name."
    ))
  }
  significant <- result[[column]] <= settings$fdr
  (significant & result$tvalue >= settings$threshold) %in% TRUE
}

# The rows from best to worst: accepted ones first, then by T-value, then from
# the most homogeneous. The modules that no walk reached tie on T, whose floor
# of 1 / (M + 1) says only how many walks counted. Any column but `tvalue` may
# be absent.
best_first <- function(result) {
  tvalue <- result[["tvalue"]]
  column <- function(name) result[[name]] %||% rep(NA, length(tvalue))
  counted <- tvalue * (1 - tvalue) / column("se")^2
  unreached <- which(tvalue < 1 & tvalue * (counted + 1) < 1.5)
  order(
    !column("accepted") %in% TRUE, replace(tvalue, unreached, 0),
    -column("homogeneity")
  )
}

#' Which proteins the accepted modules cover
#'
#' `verdictCoverage()` shows which groups of modules reach the poorly studied
#' proteins: the accepted ones, those that are significant only, or those that
#' the usual test of homogeneity would pass.
#'
#' `resolutionProfile()` finds the resolution that puts most proteins in
#' accepted modules. It needs every module of each run, so judge them without
#' `unique()`; repeats cost no time.
#'
#' @inheritParams distinctModules
#' @param bias The table from [annotationBias()], for the same network.
#' @param by One string: the column of `bias` whose low values mark a protein as
#'   poorly studied, `"focus"` or `"homogeneity"`.
#' @param quantile One number: the proteins at or below this quantile are poorly
#'   studied.
#'
#' @return `verdictCoverage()` gives a `DataFrame` with a row for each group of
#'   modules: the number of `modules`, and the share of `all` proteins and of
#'   the `poorly.studied` ones that are in them. `verdict` names the group:
#'
#'   * `both`, `commwalker`: the accepted modules with that verdict.
#'   * `homogeneity`, `neither`: the modules with that verdict.
#'   * `all of commwalker`: all accepted modules.
#'   * `all of homogeneity`: all that are more homogeneous than the median
#'     interacting pair, which is the usual test.
#'   * `rejected as chance`: a low T-value, but too high an `FDR`.
#'   * `significant only`: a low `FDR`, but too high a T-value. These also count
#'     under `homogeneity` or `neither`.
#'
#'   The last two are absent without the chance test.
#'
#'   `resolutionProfile()` gives a `DataFrame` with a row for each `method` and
#'   `resolution`: its judged `modules`, how many of them are `accepted`, the
#'   proteins in those (`commwalker`) and in the ones that pass by `homogeneity`
#'   alone, and whether it is its method's `best`.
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
  outcome <- outcomes(result)
  groups <- split(seq_along(outcome), outcome)
  groups <- c(groups[c("both", "commwalker")], list(
    homogeneity = which(result$verdict == "homogeneity"),
    neither = which(result$verdict == "neither"),
    "all of commwalker" = which(result$accepted),
    "all of homogeneity" = which(is_homogeneous(result))
  ), if (has_chance_test(result)) {
    c(
      groups["rejected as chance"],
      list("significant only" = which(is_significant_only(result)))
    )
  })
  rows <- unname(groups)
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
  covered <- function(rows) {
    chosen <- rows[module]
    unname(lengths(lapply(split(ids[chosen], run[module][chosen]), unique)))
  }
  profile$modules <- tabulate(run[!is.na(result$tvalue)], nlevels(run))
  profile$accepted <- tabulate(run[result$accepted], nlevels(run))
  profile$commwalker <- covered(result$accepted)
  profile$homogeneity <- covered(is_homogeneous(result))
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
