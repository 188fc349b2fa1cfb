#' @include core-classes.R
NULL

# Runs a detection method at the given resolutions. `input` is a list of the
# `graph`, the `size` range and each run's `replicate` number, as the core reads
# them. Returns the runs as collect_runs() in src/r/detection.h describes them.
setGeneric(
  "detect",
  function(param, input, resolution, control) standardGeneric("detect"),
  signature = "param"
)

# Whether a sweep's runs can be made apart, and so by different workers.
setGeneric("runs_apart", function(param) TRUE)

# The part of a predictor's work that needs no labels, done once in a call.
# Returns a plain list, the context. It may hold `modules`, a ModuleSet, and
# `related`: core sets of those who speak for each protein, best first.
setGeneric(
  "prepare",
  function(param, network, control) standardGeneric("prepare"),
  signature = "param"
)

# Scores the proteins `rows` from `labels`, which select_labels() describes.
# Returns `protein` and `term` as indices, a `score` above 0 and, optionally,
# the named `importance` of features. A protein of `rows` that has labels is
# scored without them.
setGeneric(
  "score_terms",
  function(param, context, labels, rows, control) {
    standardGeneric("score_terms")
  },
  signature = "param"
)

# Whether score_terms() gives a protein with labels exactly the scores that it
# would get if they alone were hidden. Leave-one-out is then a single call.
setGeneric("hides_own_labels", function(param) FALSE)

# `x` as this version would have made it. Whatever takes an object that users
# may have saved calls this first. The methods are in data-stored.R.
setGeneric("update_object", function(x) x)
