# From the user's genes to a score for each of the network's proteins.

# For each of `ids`: a whole `score`, or NA outside the universe, and whether it
# is a `hit`. Also the `kind` of input, and a `report`. `side` is NULL if the
# user named none.
score_genes <- function(genes, ids, universe, side, columns) {
  found <- if (is_gene_tests(genes) || !is.null(columns)) {
    rank_tests(genes, ids, side, columns, cut = !is.null(universe))
  } else if (is_statistic(genes)) {
    rank_statistic(genes, ids, side)
  } else {
    list_genes(genes, ids, side)
  }
  measured <- !is.na(found$values)
  if (!is.null(universe)) {
    sides <- c("universe", "network")
    given <- match_ids(as_ids(universe), ids, sides)$index
    measured <- seq_along(ids) %in% given & !seq_along(ids) %in% found$missing
    listed <- found$hit %||% !is.na(found$values)
    found$report[["genes outside the universe left out"]] <-
      ids[which(listed & !measured)]
  }
  # What a cut table lacks comes last.
  values <- replace(found$values, is.na(found$values), -Inf)[measured]
  share <- rank(-values, ties.method = "max") / length(values)
  hit <- found$hit[measured] %in% TRUE
  score <- hit
  if (found$kind != "ids") {
    score <- pmin(pmax(ceiling(2 * log2(0.25 / share)), 0), 63)
    if (!any(hit)) {
      hit <- share <= 0.05
      entry <- "no gene is significant, so the hits are the top twentieth"
      found$report[[entry]] <- if (found$kind == "tests") ids[measured][hit]
    }
  }
  list(
    score = replace(rep(NA_integer_, length(ids)), measured, as.integer(score)),
    hit = replace(logical(length(ids)), measured, hit),
    kind = found$kind, report = found$report
  )
}

list_genes <- function(genes, ids, side) {
  whole <- is.numeric(genes) && all(genes %% 1 == 0, na.rm = TRUE)
  text <- is.character(genes) || is.factor(genes)
  if (!is.null(genes) && (NCOL(genes) > 1L || !(whole || text))) {
    fail_argument(genes, paste(
      "ids, a statistic named by gene, or a table of tests such as",
      "limma's topTable()"
    ), "genes")
  }
  refuse_side(side, "A list of ids")
  c(list(kind = "ids", values = numeric(length(ids))), match_genes(genes, ids))
}

refuse_side <- function(side, what) {
  if (!is.null(side) && side != "two.sided") {
    fail("argument", c(
      "{what} has no direction for {.arg alternative} to choose.",
      i = "Leave it out, or give a statistic with signs."
    ))
  }
}

rank_statistic <- function(genes, ids, side) {
  found <- measured_means(genes, as_ids(names(genes)), ids)
  known <- genes[!is.na(genes)]
  if (is.logical(genes)) {
    refuse_side(side, "A logical vector")
  }
  found$values <- directed(found$values, side)
  # Calls such as those of limma's decideTests() have too many ties to rank.
  if (is.logical(genes) ||
        all(known %in% -1:1) && any(directed(known, side) > 0)) {
    return(c(found, list(kind = "ids", hit = found$values > 0)))
  }
  if (is.null(side) && all(known >= 0 & known <= 1) && any(known > 0)) {
    fail("argument", c(
      "The values of {.arg genes} are all from 0 to 1, and may be p-values.",
      i = "Give {.code alternative = \"less\"} if low values are the hits, and
           {.code \"greater\"} if high ones are."
    ))
  }
  c(found, kind = "statistic")
}

directed <- function(values, side) {
  switch(side %||% "two.sided",
    two.sided = abs(values), greater = values, less = -values
  )
}

# gene_means(), with the genes that were listed but have no value as `missing`.
measured_means <- function(values, names, ids) {
  if (all(is.na(values))) {
    fail("input", c(
      "{.arg genes} has no values.",
      i = "Give the statistic of every gene that was measured."
    ))
  }
  found <- gene_means(values, names, ids, c("genes", "network"))
  listed <- match_ids(names[is.na(values)], ids, NULL)$index
  c(found, list(missing = intersect(listed, which(is.na(found$values)))))
}

# P-values become normal scores, so that a gene's probes can be averaged.
rank_tests <- function(genes, ids, side, columns, cut) {
  if (!is_table(unwrap_tests(genes))) {
    fail_argument(genes, "a table, if `columns` is given", "genes")
  }
  tests <- gene_tests(genes, ids, "genes", columns)
  p <- tests[["p"]] %||% tests$adjusted
  if (is.null(p)) {
    return(rank_statistic(setNames(tests$effect, tests$id), ids, side))
  }
  if (is.null(tests$effect)) {
    refuse_side(side, "A table without fold changes")
  }
  if (!cut && max(p, 0, na.rm = TRUE) < 0.5 && !all(is.na(p))) {
    fail("input", c(
      "The table has only low p-values, so it seems to be cut to its hits.",
      i = "Give all its rows, as from {.code topTable(fit, n = Inf)}, or the
           genes that were measured as {.arg universe}."
    ))
  }
  z <- -stats::qnorm(pmax(p / 2, .Machine$double.xmin))
  z <- z * ifelse((tests$effect %||% 1) < 0, -1, 1)
  found <- measured_means(z, tests$id, ids)
  found$values <- directed(found$values, side)
  passed <- (tests$adjusted %||% stats::p.adjust(p, "BH")) <= 0.05 &
    directed(z, side) > 0
  hits <- match_ids(tests$id[which(passed)], ids, NULL)$index
  c(found, list(kind = "tests", hit = seq_along(ids) %in% hits))
}
