# Expression data as a network of co-expressed genes.

coexpressed_neighbors <- 20L

# No logarithm of an abundance is larger.
largest_logarithm <- 50

# Joins each gene to those with which it is most correlated. `proteins` are the
# main network's, and show whether the data fit it before the work is done.
coexpression_network <- function(expression, proteins, control) {
  values <- as_expression(expression)
  read <- if (is_frame(expression)) attr(values, "report")
  ids <- sort_ids(merge_spellings(rownames(values))$ids)
  check_orientation(proteins, ids, colnames(values))
  match_ids(ids, proteins, evidence_sides)
  unlogged <- min(values, 0, na.rm = TRUE) == 0 &&
    max(values, 0, na.rm = TRUE) > largest_logarithm
  genes <- expression_genes(
    if (unlogged) log_abundances(values) else values, NULL, ids, "evidence"
  )
  found <- run_core(
    C_correlated, c(genes$core, list(most = coexpressed_neighbors)), control
  )
  varies <- found$kind > 0L
  if (sum(varies) < 2L) {
    fail("input", c(
      "The expression data have fewer than two genes that vary.",
      i = "Give genes with at least three values that are not all the same."
    ))
  }
  place <- cumsum(varies)
  report <- c(read, genes$report, list(
    "constant genes left out" = genes$names[!varies],
    "samples scaled and taken as logarithms" =
      if (unlogged) colnames(values) %||% seq_len(ncol(values))
  ))
  network <- with_edges(
    new("ProteinNetwork"), genes$names[varies], place[found$from],
    place[found$to], pmin(found$correlation, 1)
  )
  with_slots(network, report = report[!duplicated(names(report))])
}

# On their own scale, counts correlate by the depth of sequencing and by their
# largest sample. A sample's depth is its median ratio to the genes' geometric
# means, zeros aside.
log_abundances <- function(values) {
  samples <- seq_len(ncol(values))
  total <- seen <- numeric(nrow(values))
  for (j in samples) {
    at <- which(values[, j] > 0)
    total[at] <- total[at] + log(values[at, j])
    seen[at] <- seen[at] + 1
  }
  typical <- exp(total / seen)
  for (j in samples) {
    x <- values[, j]
    at <- which(x > 0)
    depth <- if (length(at)) stats::median(x[at] / typical[at]) else 1
    values[, j] <- log2(x / depth + 1)
  }
  values
}
