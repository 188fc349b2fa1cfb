# The classes that other files build on. All hold plain vectors, so that they
# survive saveRDS() and travel to workers. Each is documented with its
# constructor.

# Proteins are sorted bytewise, and edges by (from, to), so that the order of
# the input rows leaves no trace.
setClass("MolecularNetwork", representation(
  "VIRTUAL",
  nodes = "character", from = "integer", to = "integer", weight = "numeric",
  report = "list"
))

#' @exportClass ProteinNetwork
setClass("ProteinNetwork", contains = "MolecularNetwork")

# `from` indexes the proteins in `nodes`, and `to` the `complexes`.
#' @exportClass ComplexNetwork
setClass("ComplexNetwork", contains = "MolecularNetwork", representation(
  complexes = "character"
))

# `child` and `parent` index `terms`. `replaced` maps secondary and obsolete
# ids to current ones, or to NA. The attribute "link_kinds" has each link's
# place in `relation_weights`. It is no slot, because a saved ontology may lack
# it and be valid: read it with link_kinds().
#' @exportClass TermOntology
setClass("TermOntology", representation(
  terms = "character", labels = "character", namespace = "character",
  root = "logical", child = "integer", parent = "integer",
  replaced = "character", relations = "character", release = "character",
  report = "list"
))

# Protein i has `sizes[i]` terms, ancestors included, which follow those of
# protein i - 1 in `terms` and index the ontology's.
#' @exportClass FunctionAnnotations
setClass("FunctionAnnotations", representation(
  proteins = "character", sizes = "integer", terms = "integer",
  ontology = "TermOntology", filters = "list", report = "list"
))

#' @exportClass ModuleSet
setClass("ModuleSet", contains = "CompressedCharacterList")

setClass("MethodParam", representation("VIRTUAL"))

# A method without a resolution leaves it at NA.
setClass("DetectionParam", contains = "MethodParam", representation(
  "VIRTUAL",
  resolution = "numeric"
), prototype(resolution = NA_real_))

setClass("PredictionParam", representation("VIRTUAL"), contains = "MethodParam")
