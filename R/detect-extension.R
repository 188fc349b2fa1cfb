# Running a detectModules() method.

extension_share <- function(share, param, input, control) {
  Map(function(resolution, replicate) {
    found <- with_stream(control$seed, replicate + 1L, input$method(
      param, input$network, resolution,
      num.threads = control$threads
    ))
    c(list(resolution = resolution), extension_run(found, param, input))
  }, unname(param@resolution[share]), replicate_numbers(param)[share])
}

# What a method found, checked and in the form of the core's runs.
extension_run <- function(found, param, input) {
  refuse <- function(...) fail_returned("detectModules", param, paste(...))
  modules <- tryCatch(
    suppressMessages(as_modules(found)),
    modwalk_error = function(error) {
      refuse(paste0(describe_value(found), ","), "which is no list of modules")
    }
  )
  ids <- members_of(modules)
  items <- match(ids, input$network@nodes)
  if (anyNA(items)) {
    refuse("proteins that the network lacks:", preview(ids[is.na(items)]))
  }
  if (NROW(metadata(modules)$report[["missing ids dropped"]])) {
    refuse("missing ids")
  }
  quality <- attr(found, "quality", exact = TRUE) %||% NA_real_
  if (!is.numeric(quality) || length(quality) != 1L) {
    refuse("a quality that is not one number")
  }
  sizes <- lengths(modules, use.names = FALSE)
  items <- items[order(owners(sizes), items, method = "radix")]
  kept <- which(sizes > 0L & within_range(sizes, input$size))
  list(
    quality = as.double(quality), found = sum(sizes > 0L), trace = numeric(),
    modules = list(size = sizes[kept], item = items[items_of(sizes, kept)])
  )
}
