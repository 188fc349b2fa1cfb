#' What was dropped, merged or matched
#'
#' Nothing in an input is dropped or merged silently. The call that does it
#' gives one message with the counts, and its result keeps the details.
#'
#' @param x A network, ontology, annotation set or [ModuleSet], or a table that
#'   this package made.
#'
#' @return A named list. Each name says what happened, and its element, a vector
#'   or a data frame, says to which ids or rows.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(c("a", "b", "c"), c("b", "a", "c")))
#' inputReport(net)
#' @export
inputReport <- function(x) {
  report <- if (isS4(x) && .hasSlot(x, "report")) {
    x@report
  } else if (is(x, "Annotated")) {
    metadata(x)$report %||% list()
  } else {
    attr(x, "report")
  }
  report %||% fail_argument(x, "an object that modwalk made", "x")
}

# Drops a report's empty entries, and tells the user of the others.
announce <- function(report, subject) {
  report <- Filter(NROW, report)
  if (length(report)) {
    counts <- big(vapply(report, NROW, 1L))
    used <- report[["columns used"]]
    counts[names(report) == "columns used"] <-
      preview(paste(used$role, "=", used$column), 6L, width = 60L)
    counts[names(report) == "columns not used"] <-
      preview(report[["columns not used"]], 6L)
    counts <- paste0(names(report), ": ", counts)
    counts <- paste(counts, collapse = "; ")
    inform("{subject}: {counts}. See {.fn inputReport}.")
  }
  report
}

show_report <- function(report) {
  if (length(report)) {
    cat("inputReport():", count_of(length(report), "entry", "entries"), "\n")
  }
}

# One report from those of several contrasts.
merge_reports <- function(reports) {
  entries <- as.list(do.call(c, unname(reports)))
  headings <- as.character(names(entries))
  lapply(split(entries, factor(headings, unique(headings))), function(parts) {
    join <- if (is.data.frame(parts[[1L]])) rbind else c
    unique(do.call(join, unname(parts)))
  })
}
