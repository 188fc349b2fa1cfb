# The tests of sets of proteins against one contrast: of modules, and of each
# protein's partners.

# Of a module's two tests, one is adjusted and the other must pass at this share
# of the FDR: at a p-value of 0.01 or 0.001 for the usual 0.05.
filter_share <- c(standout = 0.2, change = 0.02)

# The columns of the tests of the `located` sets, for what score_genes() gave.
# Each set has the test of the `first` with the same measured genes. Its
# `lean` is 1 or -1 if it stands out by moving up or down together, and else 0.
test_contrast <- function(scored, located, network, control) {
  genes <- measured_genes(scored, network)
  members <- members_among(located, !is.na(scored$score))
  first <- first_equal(members$sizes, members$items)
  tested <- which(first == seq_along(first) & members$sizes > 0L)
  standout <- sum_tails(genes$score, genes$stratum, members, tested, control)
  lean <- numeric(length(tested))
  if (scored$directed) {
    directed <- directed_tails(genes, scored$side, members, tested)
    lean <- directed$lean * (directed$p <= pmax(2 * standout, 0.01))
    standout <- pmin(2 * standout, directed$p)
  }
  row <- match(first, tested, length(tested) + 1L)
  list(
    first = first, members = members, genes = genes, kind = scored$kind,
    lean = c(lean, 0)[row], p.standout = c(pmin(standout, 1), 1)[row],
    p.change = if (length(genes$change)) simes(genes$change, members)
  )
}

# The rows of the genes that have a score, with the `stratum` of each.
measured_genes <- function(scored, network) {
  measured <- !is.na(scored$score)
  genes <- take_rows(scored$genes, measured)
  genes$stratum <- like_proteins(network, measured, scored$covariate)[measured]
  genes
}

# For each gene, the mean of `x` in its stratum.
stratum_means <- function(x, stratum) {
  (rowsum(as.double(x), stratum) / tabulate(stratum))[stratum]
}

# For the `tested` sets, the chance that like genes reach their sum of `score`.
sum_tails <- function(score, stratum, members, tested, control) {
  run_core(C_hits, list(
    modules = member_sets(members, tested), score = as.integer(score),
    stratum = stratum - 1L, n_strata = max(0L, stratum)
  ), control)
}

# The same for moving together, by the sum of the genes' normal scores. Ties, as
# among genes that a cut table lacks, hide variance, which is put back.
directed_tails <- function(genes, side, members, tested) {
  n <- length(genes$z)
  score <- stats::qnorm(data.table::frank(genes$z) / (n + 1))
  hidden <- mean(stats::qnorm(seq_len(n) / (n + 1))^2 - score^2)
  score <- score - stratum_means(score, genes$stratum)
  variance <- set_sums(stratum_means(score^2, genes$stratum) + hidden, members)
  z <- (set_sums(score, members) / sqrt(pmax(variance, 1e-9)))[tested]
  lean <- if (side) rep(side, length(z)) else sign(z)
  list(p = stats::pnorm(-lean * z) * if (side) 1 else 2, lean = lean)
}

set_sums <- function(x, sets) {
  totals <- c(0, cumsum(as.double(x[sets$items])))
  diff(totals[c(0L, cumsum(sets$sizes)) + 1L])
}

# The members of each set in the order of `by`, one set after another.
sorted_members <- function(sets, by) {
  sets$items[order(owners(sets$sizes), by[sets$items], method = "radix")]
}

# The position among all items of the least `x` of each set, or NA.
set_minima <- function(x, sizes) {
  ends <- cumsum(sizes)
  rows <- order(owners(sizes), x, method = "radix")
  rows[replace(ends - sizes + 1L, sizes == 0L, NA)]
}

# Simes's p-value that any gene of a set changes. It holds for genes that move
# together.
simes <- function(p, sets) {
  bounds <- p[sorted_members(sets, p)] *
    rep.int(sets$sizes, sets$sizes) / sequence(sets$sizes)
  data.table::fcoalesce(bounds[set_minima(bounds, sets$sizes)], 1)
}

# The `p.value` and `FDR` of the sets of all contrasts' `tests`, one contrast
# after another. Equal sets of a contrast count as one test. The change is
# adjusted where a table's own p-values vouch for it, and else the standing out.
adjust_tests <- function(tests) {
  n <- length(tests[[1L]]$first)
  rows <- stack_rows(lapply(tests, function(test) {
    list(
      first = test$first, measured = test$members$sizes,
      standout = test$p.standout, change = test$p.change %||% rep(NA_real_, n),
      vouched = rep(test$kind == "tests" && !is.null(test$p.change), n)
    )
  }))
  first <- rows$first + rep(seq_along(tests) - 1L, each = n) * n
  tested <- which(first == seq_along(first) & rows$measured > 0L)
  main <- ifelse(rows$vouched, rows$change, rows$standout)
  filter <- ifelse(
    rows$vouched, rows$standout / filter_share[["standout"]],
    rows$change / filter_share[["change"]]
  )
  rates <- c(stats::p.adjust(main[tested], "BH"), 1)
  rates <- rates[match(first, tested, length(rates))]
  list(
    p.value = pmax(rows$change, rows$standout, na.rm = TRUE),
    FDR = pmin(pmax(rates, filter, na.rm = TRUE), 1),
    p.change = rows$change, p.standout = rows$standout
  )
}

# What each set's hits are: their `sizes` and `items`, the count `expected` of
# like genes, and their `direction`. Those of a `significant` set include the
# genes that drove it: those that go its way, down to the end of its leading
# edge.
set_hits <- function(test, significant) {
  genes <- test$genes
  members <- test$members
  n <- length(genes$hit)
  set <- owners(members$sizes)
  gene <- members$items
  lean <- test$lean * significant
  places <- function(lean) {
    place <- pmin(genes$place %||% rep(Inf, n), n + 1)
    replace(place, lean != 0 & sign(genes$z %||% 0) != lean, n + 1)
  }
  hit <- logical(length(gene))
  chance <- numeric(length(gene))
  for (way in unique(lean)) {
    place <- places(way)
    own <- which(lean[set] == way)
    cut <- leading_edges(place, members, significant & lean == way)[set[own]]
    place[genes$hit] <- 0
    hit[own] <- place[gene[own]] <= cut
    chance[own] <- stratum_shares(place, genes$stratum, gene[own], cut)
  }
  hits <- list(sizes = tabulate(set[hit], length(lean)), items = gene[hit])
  direction <- set_directions(genes$z, hits, members)
  c(hits, list(
    expected = set_sums(chance, list(sizes = members$sizes, items = TRUE)),
    direction = ifelse(lean == 0, direction, ifelse(lean > 0, "up", "down"))
  ))
}

# For each `chosen` set, the place at which its genes are furthest ahead of all
# genes, as in GSEA, and 0 for the others. Places beyond the last do not count.
leading_edges <- function(place, sets, chosen) {
  sizes <- sets$sizes[chosen]
  sorted <- place[sorted_members(
    list(sizes = sizes, items = member_items(sets, which(chosen))), place
  )]
  behind <- sorted / length(place) - sequence(sizes) / rep.int(sizes, sizes)
  behind[sorted > length(place)] <- Inf
  edges <- pmin(sorted[set_minima(behind, sizes)], length(place))
  replace(numeric(length(chosen)), chosen, edges)
}

# For each of `genes`, the share of its stratum whose place is at most `cut`.
stratum_shares <- function(place, stratum, genes, cut) {
  span <- length(place) + 2
  sizes <- tabulate(stratum)
  own <- stratum[genes]
  below <- findInterval(own * span + cut, sort(stratum * span + place))
  (below - c(0L, cumsum(sizes))[own]) / sizes[own]
}

# A set is "mixed" if a quarter of its hits go against the others. One without
# hits goes by all its genes.
set_directions <- function(z, hits, members) {
  if (is.null(z)) {
    return(rep(NA_character_, length(hits$sizes)))
  }
  up <- set_sums(z > 0, hits)
  down <- set_sums(z < 0, hits)
  lean <- ifelse(up + down > 0, up - down, sign(set_sums(z, members)))
  direction <- c("down", NA, "up")[sign(lean) + 2]
  replace(direction, 3 * pmin(up, down) >= pmax(up, down, 1), "mixed")
}

# Whether each protein has more hits among its partners than like genes would
# give: its `count`, the count `expected`, and its `p.value` and `FDR`. Only
# proteins that are no hits themselves are tested.
test_partners <- function(scored, network, control = new_control()) {
  pairs <- projectNetwork(network)
  from <- c(pairs@from, pairs@to)
  to <- c(pairs@to, pairs@from)
  n <- length(network@nodes)
  partners <- members_among(
    list(
      sizes = tabulate(from, n), items = to[order(from, to, method = "radix")]
    ),
    !is.na(scored$score)
  )
  genes <- measured_genes(scored, network)
  tested <- which(partners$sizes > 0L & !scored$genes$hit)
  p <- sum_tails(genes$hit, genes$stratum, partners, tested, control)
  list(
    count = as.integer(set_sums(genes$hit, partners)),
    expected = set_sums(stratum_means(genes$hit, genes$stratum), partners),
    p.value = replace(rep(1, n), tested, p),
    FDR = replace(rep(1, n), tested, stats::p.adjust(p, "BH"))
  )
}
