# From a contrast of GeneScores to a score for each of the network's proteins.

# For each of `ids`: a whole `score`, or NA outside the universe, and whether it
# is a `hit`. Also the `kind` of evidence, and a `report`.
score_genes <- function(genes, ids, side) {
  matched <- match_contrast(genes, ids, c("genes", "network"))
  gene <- matched$index
  listed <- seq_along(ids) %in% gene
  genes <- check_whole(genes, listed, ids)
  rows <- row_evidence(genes, check_side(side, genes))
  gene[is.na(rows$p)] <- NA
  probes <- tabulate(gene, length(ids))
  best <- take_rows(rows, best_rows(gene, length(ids), rows$p, -rows$size))
  measured <- gene_universe(genes, ids, listed) & !(listed & !probes)
  report <- c(matched$report, list(
    "genes without a value left out" = ids[listed & !probes],
    "genes outside the universe left out" = ids[probes & !measured],
    "genes with several rows, judged by the best" =
      ids[probes > 1L & genes$kind != "ids"]
  ))
  hit <- best$hit %in% TRUE & measured
  score <- as.integer(hit)
  if (genes$kind %in% c("statistic", "tests")) {
    p <- -expm1(probes * log1p(-best$p))
    place <- gene_places(p[measured], best$size[measured])
    score[measured] <- rank_scores(place, best$toward[measured])
    if (!any(hit)) {
      hit[measured] <- place <= sum(measured) / 20 & score[measured] > 0L
      entry <- "no gene is significant, so the hits are the top twentieth"
      report[[entry]] <- if (genes$kind == "tests") ids[hit]
    }
  }
  list(
    score = replace(score, !measured, NA), hit = hit, report = report,
    kind = if (genes$kind == "calls") "ids" else genes$kind
  )
}

gene_universe <- function(genes, ids, listed) {
  if (is.null(genes$universe)) {
    listed | genes$kind == "ids"
  } else {
    sides <- c("universe", "network")
    seq_along(ids) %in% match_proteins(genes$universe, ids, sides)$index
  }
}

# Genes can be ranked only among all that were measured. A statistic of the hits
# alone makes them calls.
check_whole <- function(genes, listed, ids) {
  numbers <- unlist(take_columns(genes, setdiff(gene_fields, "sign")))
  if (genes$kind != "ids" && all(is.na(numbers))) {
    fail("input", c(
      "{.arg genes} has no values.",
      i = "Give the statistic of every gene that was measured."
    ))
  }
  tests <- genes$kind == "tests"
  if (all(genes$cut, is.null(genes$universe), tests | mean(listed) < 0.5)) {
    fail("input", c(
      "{.arg genes} has only {if (tests) 'low p-values' else 'large values'}, so
       it seems to be cut to its hits.",
      i = "Give all its rows, as from {.code topTable(fit, n = Inf)}, or the
           genes that were measured as {.arg universe}."
    ))
  }
  if (genes$cut && any(gene_universe(genes, ids, listed) & !listed & !tests)) {
    genes$kind <- "calls"
    genes$call <- genes$statistic
    genes$sign <- sign(genes$call)
  }
  genes
}

check_side <- function(side, genes) {
  ranked <- genes$kind == "statistic"
  if (!is.null(genes$sign) || ranked != (side == "two.sided")) {
    return(side)
  }
  fail("argument", if (ranked) {
    c(
      "No value of {.arg genes} is negative, so they may be p-values, ratios or
       scores.",
      i = "Give {.code alternative = \"less\"} if low values are the hits, and
           {.code \"greater\"} if high ones are. For ratios, give their
           {.fn log2}."
    )
  } else {
    c(
      "{.arg genes} has no direction for {.arg alternative} to choose.",
      i = "Leave it out, or give fold changes or a statistic with signs."
    )
  })
}

# For each row: `p`, which is low for evidence on the `side` asked for; the
# `size` of its change, which breaks ties; whether it moves `toward` that side;
# and whether it is a `hit`.
row_evidence <- function(genes, side) {
  n <- length(genes$ids[[1L]])
  wanted <- c(two.sided = 0, greater = 1, less = -1)[[side]]
  toward <- rep_len(wanted == 0 | (genes$sign %||% wanted) == wanted, n)
  size <- abs(shown_values(genes) %||% numeric(n))
  p <- genes[["p"]] %||% genes$adjusted
  if (genes$kind == "statistic") {
    x <- if (wanted) wanted * genes$statistic else abs(genes$statistic)
    p <- rank(-x, "keep", "max") / (sum(!is.na(x)) + 1)
    toward[] <- TRUE
  } else if (genes$kind == "tests" && wanted) {
    p <- ifelse(toward, p / 2, 1 - p / 2)
  }
  hit <- toward & (row_hits(genes) %||% FALSE)
  list(
    p = p %||% replace(1 - hit, is.na(genes$call), NA), hit = hit,
    toward = toward, size = size * (genes$kind == "tests")
  )
}

# Each gene's place from the top, or the last of those that it ties with. Genes
# that a cut table lacks come last.
gene_places <- function(p, size) {
  data.table::frankv(
    list(p, size), order = c(1L, -1L), na.last = TRUE, ties.method = "max"
  )
}

# A gene in the top quarter scores by the logarithm of its place, if it moves
# toward the side that was asked for. Tied genes share their places' scores.
rank_scores <- function(place, toward) {
  share <- seq_along(place) / length(place)
  total <- c(0, cumsum(pmin(pmax(ceiling(2 * log2(0.25 / share)), 0), 63)))
  tied <- tabulate(place, length(place))[place]
  score <- ceiling((total[place + 1L] - total[place - tied + 1L]) / tied)
  as.integer(score * (toward %in% TRUE & place < length(place)))
}
