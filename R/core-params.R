# What the parameter objects of all methods share.

objectives <- c("modularity", "potts")

check_resolutions <- function(x, max = 1e9, arg = deparse(substitute(x))) {
  check_limit(length(x), 10000, "resolutions", "Use a coarser grid.")
  check_numbers(x, 0, max, arg = arg)
}

method_name <- function(param) {
  if (is(param, "ScreenParam")) {
    paste("screened", method_name(param@base))
  } else {
    tolower(sub("Param$", "", class(param)[1L]))
  }
}

# What a method's own constructor calls the resolution.
resolution_name <- function(method) {
  switch(method,
    bigclam = "k",
    link = "threshold",
    mcl = "inflation",
    "resolution"
  )
}

# The slots, named as the constructor's arguments are.
param_settings <- function(param) {
  param <- update_object(param)
  names <- slotNames(param)
  settings <- setNames(
    lapply(names, slot, object = param),
    replace(names, names == "resolution", resolution_name(method_name(param)))
  )
  settings[names == "iterations" & !lengths(settings)] <- list("as needed")
  settings
}

setMethod("show", "MethodParam", function(object) {
  settings <- param_settings(object)
  unset <- names(settings) == "resolution" & is.na(settings)
  text <- vapply(settings[!unset], describe_setting, "")
  writeLines(c(class(object), sprintf("%s: %s", names(text), text)))
})

describe_setting <- function(value) {
  if (is.numeric(value)) {
    preview(round_setting(value), 6L)
  } else if (is.atomic(value)) {
    preview(value)
  } else {
    class(value)[1L]
  }
}

# Whole numbers, such as k, keep all their digits.
round_setting <- function(x) {
  ifelse(x == round(x), sprintf("%.0f", as.double(x)), signif(x, 4L))
}
