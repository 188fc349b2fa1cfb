# The study of Luecken et al. (2018) on the human network with GTEx: four
# detection methods on the paper's grids, judged by three measures, and by
# Pandey's also with annotations that mean nothing.
source("inst/benchmarks/common.R")
options(width = 200)
set.seed(1)
net <- human_network()
ann <- human_annotations()

grids <- list(
  modularity = ModularityParam(sweep_resolutions),
  potts = PottsParam(10^seq(-4, 0, length.out = 51)),
  link = LinkParam(seq(0, 0.6, length.out = 121)),
  bigclam = BigclamParam(seq(1, 5001, length.out = 101))
)
verdicts <- c("both", "commwalker", "homogeneity", "neither")

# Swaps the proteins' annotations, among `block` proteins of like depth.
shuffled <- function(block) {
  depth <- lengths(as.list(ann[nodeNames(net)]))
  ids <- names(depth)[order(depth, runif(length(depth)))]
  to <- ave(ids, (seq_along(ids) - 1) %/% block, FUN = sample)
  translateIds(ann[ids], data.frame(from = ids, to))
}

joined <- function(x, digits = 0) paste(round(x, digits), collapse = " / ")

# One method's distinct modules by verdict and by the two tests, and the least
# studied proteins covered at the resolution that puts most proteins in modules
# with a low T-value. Row `i` of `res` is module `i` of `sweep`.
summarise <- function(res, sweep, score, background, poor) {
  low <- res$verdict %in% verdicts[1:2]
  significant <- res$FDR <= 0.05 & !is.na(res$verdict)
  proteins <- function(i) unique(unlist(sweep[i]))
  covered <- tapply(which(low), res$resolution[low], function(i) {
    length(proteins(i))
  })
  best <- as.character(res$resolution) == names(which.max(covered))
  cover <- function(...) {
    joined(vapply(list(...), function(rows) {
      100 * mean(poor %in% proteins(which(rows & best)))
    }, 1), 1)
  }
  distinct <- !duplicated(sweep) & !is.na(res$verdict)
  verdict <- factor(res$verdict, verdicts)[distinct]
  passed <- factor(4 - 2 * low - significant, 1:4)[distinct]
  score <- score[distinct]
  medians <- function(by) joined(tapply(score, by, median, na.rm = TRUE), 2)
  data.frame(
    verdicts = joined(table(verdict)), coexpression = medians(verdict),
    overlap = joined(100 * overlapScore(score, background, verdict)),
    covered = cover(low, res$verdict %in% verdicts[c(1, 3)]),
    passed = joined(table(passed)), passed.coexpression = medians(passed),
    passed.covered = cover(res$accepted, significant & !low)
  )
}

cat(
  "Verdicts:", toString(verdicts), "\n",
  "Least studied quartile covered (%): low T, homogeneity\n",
  "Passed: accepted, low T only, significant only, neither\n"
)
study <- timed(suppressMessages({
  gtex <- gtex_means()
  background <- coexpressionBackground(net, gtex)
  sweep <- do.call(c, unname(lapply(grids, function(param) {
    findModules(net, param, size = c(6, 35))
  })))
  score <- coexpression(sweep, gtex)$score
  judge <- function(title, annotations, measure, poor = NULL) {
    res <- commWalker(sweep, net, annotations, measure)
    rows <- lapply(split(seq_along(sweep), res$method), function(i) {
      summarise(res[i, ], sweep[i], score[i], background, poor)
    })
    cat("\n", title, "\n", sep = "")
    print(do.call(rbind, rows[names(grids)]))
  }
  for (measure in c("pandey", "simui", "simgic")) {
    bias <- annotationBias(net, ann, measure)
    low <- bias$homogeneity <= quantile(bias$homogeneity, 0.25, na.rm = TRUE)
    judge(measure, ann, measure, bias$protein[which(low)])
  }
  judge("pandey, shuffled", shuffled(Inf), "pandey")
  judge("pandey, shuffled within depth", shuffled(200), "pandey")
}))
cat(sprintf(
  "The whole study: %.1f Y (%.0f s of processor time)\n",
  study$seconds / yardstick()$seconds, study$cpu
))
