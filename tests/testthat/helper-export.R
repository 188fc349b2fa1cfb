awkward_ids <- c(
  "NA", "007", "a\"b", "\"q\"", "a\tb", "x\ny", "\u00e9\u4e2d", "=SUM(A1)",
  "+1",
  "-2", "@x", "<b>", "a&b", "#c", "'d", "'=e", "5%09", "PIP1;2", "a,b", "p|q",
  "two words here", "module", "protein", "</script>", "TRUE", "a\\b", "a\"\"b"
)

ring_network <- function(ids) {
  ProteinNetwork(data.frame(from = ids, to = c(ids[-1], ids[1])))
}

# Six cliques of eight on a ring, each with its own term.
clique_inputs <- function(ids = sprintf("p%02d", 1:48)) {
  groups <- split(ids, rep(1:6, each = 8))
  pairs <- do.call(rbind, lapply(groups, function(x) t(utils::combn(x, 2))))
  pairs <- rbind(pairs, cbind(ids, ids[c(9:48, 1:8)]))
  list(
    net = ProteinNetwork(data.frame(from = pairs[, 1], to = pairs[, 2])),
    ann = FunctionAnnotations(
      data.frame(protein = ids, term = rep(paste("task", 1:6), each = 8))
    ),
    mods = ModuleSet(c(unname(groups), list(ids[c(1:7, 9)])))
  )
}

# Modules as a list, without the ids that were made for them.
given_sets <- function(modules) {
  sets <- as.list(modules)
  if (all(grepl(made_id, names(sets)))) unname(sets) else sets
}
