#' @include core-classes.R
NULL

# The modules that a predictor uses, whether given or found.

setClassUnion("ModuleSource", c("ModuleSet", "DetectionParam"))

# A `modules` argument, as the modules or the method that will find them.
module_source <- function(modules) {
  if (is(modules, "DetectionParam")) {
    check_valid(update_object(modules))
  } else {
    as_modules(modules)
  }
}

# The part of a context that holds the `modules`, their `members` as core sets,
# and a `report`.
module_context <- function(source, network, control) {
  if (is(source, "DetectionParam")) {
    source <- findModules(
      network, source,
      num.threads = control$threads, seed = control$seed
    )
  } else {
    check_same_network(source, network)
  }
  located_modules(source, network)
}

located_modules <- function(modules, network) {
  members <- locate_members(modules, network@nodes, "network")
  list(
    modules = modules, members = core_sets(members$sizes, members$items),
    report = announce(members$report, "Modules")
  )
}

# Modules may cover a part of the network, or the network a part of theirs.
check_same_network <- function(modules, network) {
  ids <- unique(members_of(modules))
  if (!length(ids)) {
    fail("input", c(
      "{.arg modules} has no proteins.",
      i = "Leave it out to have modules found."
    ))
  }
  index <- match_ids(ids, network@nodes, c("modules", "network"))$index
  shared <- sum(!is.na(index))
  if (shared < min(length(ids), length(network@nodes)) / 2) {
    fail("ids", c(
      "The modules seem to come from another network: only {big(shared)} of
       their {big(length(ids))} proteins are in this one.",
      i = "Give modules of this network, or leave {.arg modules} out to have
           them found."
    ))
  }
}
