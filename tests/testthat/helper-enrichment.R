# The stratum of each protein that `depth` names with its number of terms.
slow_strata <- function(net, depth) {
  ids <- nodeNames(net)
  among <- ids %in% names(depth)
  stratum <- like_proteins(net, among, pmax(depth[ids], 1), hubs = 0.9)
  setNames(stratum, ids)[!is.na(stratum)]
}

# The larger of the tails with all proteins as one group, and with the strata.
slow_term_p <- function(module, carriers, stratum) {
  ids <- names(stratum)
  count <- sum(ids %in% module & ids %in% carriers)
  tail_over <- function(groups) {
    chance <- 1
    for (group in groups) {
      n <- sum(group %in% carriers)
      drawn <- sum(group %in% module)
      step <- dhyper(0:min(n, drawn), n, length(group) - n, drawn)
      sums <- outer(seq_along(chance), seq_along(step), `+`)
      chance <- rowsum(c(outer(chance, step)), c(sums))[, 1]
    }
    sum(chance[seq_along(chance) > count])
  }
  min(1, max(tail_over(list(ids)), tail_over(split(ids, stratum))))
}
