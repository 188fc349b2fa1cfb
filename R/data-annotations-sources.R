# Several sources of terms, such as processes, components and known complexes.

# A named list of FunctionAnnotations, from one of them or from a list of
# annotations and named sets of proteins.
as_sources <- function(x, arg = deparse(substitute(x))) {
  if (is(x, "FunctionAnnotations")) {
    return(list(annotations = as_annotations(x, arg)))
  }
  lapply(x, as_annotations, arg = arg)
}
