# From all significant terms to a few for each module.

# The `top` tests of each module that stand for the others, with the number of
# those `folded` into each and their ids. `tests` come best first.
fold_tests <- function(tests, task, top) {
  into <- run_core(
    C_fold_terms, c(carrier_args(tests, task), list(top = top)), task$control
  )
  kept <- which(into == seq_along(into))
  folded <- which(into != seq_along(into))
  folded <- folded[order(into[folded], method = "radix")]
  ids <- task$labels$id[task$tested[tests$term[folded]]]
  sizes <- tabulate(into[folded], length(into))[kept]
  c(
    take_rows(tests, kept),
    list(folded = sizes, folded.terms = join_ids(ids, sizes))
  )
}
