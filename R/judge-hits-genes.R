# From a contrast of GeneScores to a score for each of the network's proteins.

# For each of `ids`, a whole `score`, or NA outside the universe, and any
# `covariate`. Its other `genes` columns are whether it is a `hit`; its signed
# evidence `z`; its `place` from the top; and its p-value of a `change`, unless
# genes are independent. Also the `kind` of evidence, and a `report`.
score_genes <- function(contrast, ids, side) {
  matched <- match_contrast(contrast, ids, c("genes", "network"))
  gene <- matched$index
  listed <- seq_along(ids) %in% gene
  contrast <- check_whole(contrast, listed, ids)
  side <- c(two.sided = 0, greater = 1, less = -1)[[check_side(side, contrast)]]
  rows <- row_evidence(contrast, side)
  gene[is.na(rows$p)] <- NA
  probes <- tabulate(gene, length(ids))
  best <- take_rows(rows, best_rows(gene, length(ids), rows$p, -rows$size))
  measured <- gene_universe(contrast, ids, listed) & !(listed & !probes)
  report <- c(matched$report, list(
    "genes without a value left out" = ids[listed & !probes],
    "genes outside the universe left out" = ids[probes & !measured],
    "genes with several rows, judged by the best" =
      ids[probes > 1L & contrast$kind != "ids"]
  ))
  genes <- list(hit = best$hit %in% TRUE & measured)
  genes$score <- as.integer(genes$hit)
  genes$z <- if (length(best$z)) data.table::fcoalesce(best$z, 0)
  ranked <- contrast$kind %in% c("statistic", "tests")
  if (ranked) {
    genes <- ranked_genes(genes, best, probes, measured)
    if (!any(genes$hit)) {
      genes$hit <- genes$place <= sum(measured) / 20 & genes$score > 0L
      entry <- "no gene is significant, so the hits are the top twentieth"
      report[[entry]] <- if (contrast$kind == "tests") ids[genes$hit]
    }
  }
  list(
    score = replace(genes$score, !measured, NA), genes = genes, side = side,
    directed = contrast$kind == "tests" &&
      all(lengths(genes[c("change", "z")])),
    covariate = gene_covariate(contrast, ids), report = report,
    kind = if (ranked) contrast$kind else "ids"
  )
}

# Sidak's correction allows for a gene's number of `probes`. Genes that a cut
# table lacks come last, and those that go the wrong way have no place.
ranked_genes <- function(genes, best, probes, measured) {
  sidak <- function(p) data.table::fcoalesce(-expm1(probes * log1p(-p)), 1)
  place <- data.table::frankv(
    list(sidak(best$p)[measured], best$size[measured]),
    order = c(1L, -1L), na.last = TRUE, ties.method = "max"
  )
  toward <- best$toward[measured] %in% TRUE & place < length(place)
  genes$score[measured] <- rank_scores(place) * toward
  genes$place <- rep(Inf, length(measured))
  genes$place[measured][toward] <- place[toward]
  genes$change <- if (length(best$change)) sidak(best$change)
  genes
}

gene_covariate <- function(contrast, ids) {
  covariate <- contrast$covariate
  if (length(covariate)) {
    gene <- match_proteins(names(covariate), ids, c("covariate", "network"))
    unname(covariate)[match(seq_along(ids), gene$index)]
  }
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
  numbers <- take_columns(genes, setdiff(gene_fields, "sign"))
  if (genes$kind != "ids" && all(is.na(unlist(numbers, use.names = FALSE)))) {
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
# and its `hit`, `z` and `change`, as score_genes() describes them.
row_evidence <- function(genes, side) {
  n <- length(genes$ids[[1L]])
  toward <- rep_len(side == 0 | (genes$sign %||% side) == side, n)
  p <- change <- genes[["p"]] %||% genes$adjusted
  size <- abs(shown_values(genes) %||% numeric(n))
  z <- if (length(genes$sign)) genes$sign * size
  if (genes$kind == "statistic") {
    x <- if (side) side * genes$statistic else abs(genes$statistic)
    p <- rank(-x, "keep", "max") / (sum(!is.na(x)) + 1)
    change <- statistic_p_values(genes, side)
    toward[] <- TRUE
  } else if (genes$kind == "tests") {
    z <- if (length(z)) genes$sign * -stats::qnorm(pmax(p, 1e-300) / 2)
    p <- change <- if (side) ifelse(toward, p / 2, 1 - p / 2) else p
  }
  hit <- toward & (row_hits(genes) %||% FALSE)
  Filter(Negate(is.null), list(
    p = p %||% replace(1 - hit, is.na(genes$call), NA), hit = hit, z = z,
    toward = toward, size = size * (genes$kind == "tests"),
    change = if (!genes$independent) change
  ))
}

# A statistic is taken as normal where nothing changes, with the middle and the
# spread that most genes show. Low values from 0 to 1 are p-values already.
statistic_p_values <- function(genes, side) {
  x <- genes$statistic
  if (is.null(genes$sign) && side < 0 && max(x, na.rm = TRUE) <= 1) {
    return(x)
  }
  x <- x - stats::median(x, na.rm = TRUE)
  z <- x / max(stats::mad(x, 0, na.rm = TRUE), .Machine$double.xmin)
  if (side) stats::pnorm(-side * z) else 2 * stats::pnorm(-abs(z))
}

# A gene in the top quarter scores by the logarithm of its place, which is the
# last of those that it ties with. Tied genes share their places' scores.
rank_scores <- function(place) {
  share <- seq_along(place) / length(place)
  total <- c(0, cumsum(pmin(pmax(ceiling(2 * log2(0.25 / share)), 0), 63)))
  tied <- tabulate(place, length(place))[place]
  as.integer(ceiling((total[place + 1L] - total[place - tied + 1L]) / tied))
}

# As score_genes(), for a call that needs a list of hits.
listed_hits <- function(scores, ids) {
  contrast <- single_contrast(scores, "genes")
  if (contrast$kind == "statistic") {
    fail("argument", c(
      "{.arg genes} is a statistic, which does not say which genes are hits.",
      i = "Give their ids, as in {.code names(genes)[abs(genes) > 2]}."
    ))
  }
  tests <- contrast$kind == "tests"
  if (tests) {
    # A table that is cut to its hits is a list of them.
    contrast$universe <- contrast$universe %||% if (contrast$cut) ids
    contrast$call <- row_hits(contrast) * 1
    contrast$kind <- "calls"
  }
  if (tests && !any(contrast$call > 0, na.rm = TRUE)) {
    fail("input", c(
      "No gene of {.arg genes} has an adjusted p-value of at most {hit_level},
       so it has no hits.",
      i = "Give the ids of the genes that you take as hits, and all that were
           measured as {.arg universe}.",
      i = "{.fn testModules} needs no cut-off."
    ))
  }
  scored <- score_genes(contrast, ids, "two.sided")
  if (!any(scored$genes$hit)) {
    fail(if (length(contrast$ids[[1L]])) "ids" else "argument", c(
      "{.arg genes} has no hit in the network.",
      i = "A hit must be in the network, whose ids look like {preview(ids)},
           and in any {.arg universe}."
    ))
  }
  scored
}
