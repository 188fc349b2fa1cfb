# The record of the runs that found some modules.

#' @rdname findModules
#' @export
runSummary <- function(modules, trace = FALSE) {
  if (has_modules(modules)) {
    modules <- row_modules(modules)
  }
  check_class(modules, "ModuleSet", "a ModuleSet")
  runs <- metadata(modules)$runs %||% DataFrame(
    method = character(), resolution = numeric(), quality = numeric(),
    modules = integer(), kept = integer(), seed = integer(),
    trace = IRanges::NumericList()
  )
  # write.csv() cannot write a column of lists.
  if (check_flag(trace)) runs else runs[names(runs) != "trace"]
}
