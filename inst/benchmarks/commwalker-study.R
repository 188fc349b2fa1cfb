# The study of Luecken et al. (2018) on the human network with GTEx: four
# detection methods on the paper's grids, and modwalk's default, judged by three
# measures, and by Pandey's also with annotations that mean nothing. It writes
# the table that vignettes/performance.Rmd draws.
source("inst/benchmarks/common.R")
set.seed(1)
net <- human_network()
ann <- human_annotations()

grids <- list(
  modularity = ModularityParam(sweep_resolutions),
  potts = PottsParam(10^seq(-4, 0, length.out = 51)),
  link = LinkParam(seq(0, 0.6, length.out = 121)),
  bigclam = BigclamParam(seq(1, 5001, length.out = 101))
)

# Which rows are in each group: by the paper's verdicts, by each of its two
# tests, and with the chance test.
groups_of <- function(res) {
  verdict <- function(...) res$verdict %in% c(...)
  low <- verdict("both", "commwalker")
  list(
    both = verdict("both"), commwalker = verdict("commwalker"),
    homogeneity = verdict("homogeneity"), neither = verdict("neither"),
    "low T" = low, homogeneous = verdict("both", "homogeneity"),
    accepted = res$accepted,
    "significant only" = res$decision == "significant only",
    "rejected as chance" = low & !res$accepted,
    "rejected by both" = !low & res$decision == "rejected"
  )
}

# A row for each group of one method's distinct modules. `covered` is the
# percentage of the `poor` proteins in the group's modules, at the resolution
# that puts most proteins in modules with a low T-value. Row `i` of `res` is
# module `i` of `modules`.
summarise <- function(res, modules, score, background, poor) {
  groups <- groups_of(res)
  proteins <- function(rows) unique(unlist(modules[which(rows)]))
  runs <- lapply(unique(res$resolution), function(x) res$resolution %in% x)
  reach <- vapply(runs, function(x) length(proteins(x & groups$`low T`)), 1)
  best <- runs[[which.max(reach)]]
  distinct <- !duplicated(modules)
  rows <- lapply(groups, function(rows) {
    scores <- score[rows & distinct]
    data.frame(
      modules = length(scores),
      coexpression = round(median(scores, na.rm = TRUE), 3),
      overlap = if (all(is.na(scores))) {
        NA
      } else {
        round(100 * unname(overlapScore(scores, background)), 1)
      },
      covered = round(100 * mean(poor %in% proteins(rows & best)), 1)
    )
  })
  cbind(group = names(groups), do.call(rbind, rows))
}

study <- timed(suppressMessages({
  gtex <- gtex_means()
  background <- coexpressionBackground(net, gtex)
  sweep <- do.call(c, unname(lapply(grids, function(param) {
    findModules(net, param, size = c(6, 35))
  })))
  # The default modules are judged as a user would: alone, and at every size.
  lists <- list(sweep, findModules(net))
  scores <- lapply(lists, function(modules) coexpression(modules, gtex)$score)
  judge <- function(title, annotations, measure, poor = NULL) {
    do.call(rbind, Map(lists, scores, f = function(modules, score) {
      res <- commWalker(modules, net, annotations, measure)
      do.call(rbind, lapply(unique(res$method), function(method) {
        i <- which(res$method == method)
        cbind(
          annotations = title, measure, method,
          summarise(res[i, ], modules[i], score[i], background, poor)
        )
      }))
    }))
  }
  real <- lapply(c("pandey", "simui", "simgic"), function(measure) {
    bias <- annotationBias(net, ann, measure)
    low <- bias$homogeneity <= quantile(bias$homogeneity, 0.25, na.rm = TRUE)
    judge("real", ann, measure, bias$protein[which(low)])
  })
  shuffled <- function(block) shuffle_annotations(ann, nodeNames(net), block)
  rbind(
    do.call(rbind, real),
    judge("shuffled", shuffled(Inf), "pandey"),
    judge("shuffled within depth", shuffled(200), "pandey")
  )
}))
utils::write.table(
  study$value, "vignettes/commwalker-study.tsv",
  sep = "\t", quote = FALSE, row.names = FALSE, na = ""
)
cat(sprintf("The study took %.0f s of processor time.\n", study$cpu))
