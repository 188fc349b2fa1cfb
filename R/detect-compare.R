#' Compare partitions
#'
#' The normalised mutual information of two partitions,
#' \eqn{2 I / (H_x + H_y)}. It is 1 if they are the same, and 0 if one says
#' nothing about the other.
#'
#' Only proteins that both sides have are compared, so complexes do not count.
#' A message counts the other proteins, and [inputReport()] of the result lists
#' them. To compare whole runs, find the modules without `size` and do not call
#' `unique()` on them.
#'
#' @param x,y [ModuleSet]s, or what that function takes. No protein may be in
#'   two modules of one partition. Leave `y` out to compare the runs in `x`, at
#'   most 1,000, with each other.
#'
#' @return One number from 0 to 1. Without `y`, a symmetric matrix with a row
#'   and a column for each run, named by method and resolution. It has `NA` for
#'   two runs that share no protein.
#'
#' @seealso [matchModules()] compares modules that overlap.
#'
#' @examples
#' compareModules(c(a = 1, b = 1, c = 2, d = 2), list(c("a", "b", "c"), "d"))
#' sweep <- findModules(exampleNetwork(), ModularityParam(c(1, 2, 10)))
#' compareModules(sweep)
#' @export
compareModules <- function(x, y) {
  x <- as_modules(x)
  if (missing(y)) {
    return(compare_runs(x))
  }
  y <- as_modules(y)
  x <- partition_of(x, "`x`")
  y <- partition_of(y, "`y`")
  matched <- match_ids(x$ids, y$ids, c("first modules", "second modules"))
  with_report(nmi(x$module, y$module[matched$index]), c(matched$report, list(
    "proteins only in x left out" = x$ids[is.na(matched$index)],
    "proteins only in y left out" = y$ids[!seq_along(y$ids) %in% matched$index]
  )))
}

compare_runs <- function(modules) {
  label <- run_labels(modules)
  runs <- unique(label)
  check_limit(length(runs), 1000, "runs", "Compare a part of the sweep.")
  ids <- unique(members_of(modules))
  memberships <- lapply(runs, function(run) {
    partition <- partition_of(modules[label == run], paste("the run", run))
    partition$module[match(ids, partition$ids)]
  })
  values <- matrix(1, length(runs), length(runs), dimnames = list(runs, runs))
  for (i in cli::cli_progress_along(runs, "Comparing runs")) {
    earlier <- seq_len(i - 1L)
    values[i, earlier] <- values[earlier, i] <-
      vapply(memberships[earlier], nmi, 1, memberships[[i]])
  }
  partial <- Reduce(`|`, lapply(memberships, is.na), FALSE)
  with_report(values, list(
    "proteins left out where a run lacks them" = ids[partial]
  ))
}

# The run that each module came from.
run_labels <- function(modules) {
  columns <- module_columns(modules)
  if (length(columns$method) < length(modules) || anyNA(columns$method)) {
    fail("argument", c(
      "{.arg x} has modules that are from no run of {.fn findModules}.",
      i = "Give the partition to compare it with as {.arg y}."
    ))
  }
  describe <- function(runs) paste(runs$method, runs$resolution)
  runs <- runSummary(modules)
  # Runs that differ only in their seed are told apart by their order.
  if (identical(describe(columns), rep(describe(runs), runs$kept))) {
    rep(make.unique(describe(runs), sep = " repeat "), runs$kept)
  } else {
    describe(columns)
  }
}

# The proteins' `ids`, and the `module` of each.
partition_of <- function(modules, what) {
  ids <- members_of(modules)
  if (anyDuplicated(ids)) {
    fail("input", c(
      "The modules of {what} overlap, in {preview(unique(repeated_ids(ids)))}.",
      i = "Mutual information compares partitions. Choose one run of a method
           that puts each protein in one module, or use {.fn matchModules}."
    ))
  }
  list(ids = ids, module = member_modules(modules))
}

# Over the proteins that have a label on both sides.
nmi <- function(x, y) {
  both <- !is.na(x) & !is.na(y)
  if (!any(both)) {
    return(NA_real_)
  }
  apart <- entropy(x[both]) + entropy(y[both])
  joint <- entropy(pair_key(x[both], y[both], max(x[both])))
  if (apart == 0) 1 else min(max(2 * (apart - joint) / apart, 0), 1)
}

entropy <- function(labels) {
  counts <- tabulate(match(labels, labels))
  shares <- counts[counts > 0L] / length(labels)
  -sum(shares * log(shares))
}

# A plain value stays plain when there is nothing to report.
with_report <- function(value, report) {
  report <- announce(report, "Comparison")
  structure(value, report = if (length(report)) report)
}
