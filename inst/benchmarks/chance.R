# What commWalker()'s chance test keeps of real modules, and whether it finds
# one among many that mean nothing. nulls.R has its error rates. Arguments
# choose the measures. See common.R.
source("inst/benchmarks/common.R")
options(width = 120)
set.seed(1)
measures <- commandArgs(trailingOnly = TRUE)
if (!length(measures)) {
  measures <- c("pandey", "simui", "simgic", "resnik", "lin", "wang")
}

percent <- function(x) round(100 * mean(x), 1)

study <- function(name, net, ann) {
  ids <- nodeNames(net)
  link <- unique(findModules(net, LinkParam(0.2), c(6, 35)))
  sweep <- findModules(net, ModularityParam(c(30, 100, 300)), c(6, 35))
  both <- unique(c(link, sweep))
  do.call(rbind, lapply(measures, function(measure) {
    judge <- function(modules, annotations) {
      res <- commWalker(modules, net, annotations, measure)
      res[!is.na(res$tvalue), ]
    }
    real <- judge(link, ann)

    # The first module of the short list keeps its annotations.
    best <- distinctModules(real)
    true <- ModuleSet(best[1, ])
    apart <- both[!any(both %in% true[[1]])]
    planted <- judge(
      c(true, utils::head(sample(apart), 2000)),
      shuffle_annotations(ann, ids, 200, keep = true[[1]])
    )
    data.frame(
      network = name, measure, kept = percent(real$accepted[real$tvalue < 0.5]),
      t.50 = percent(planted$tvalue[-1] < 0.5),
      p.01 = percent(planted$p.value[-1] < 0.01),
      p.05 = percent(planted$p.value[-1] < 0.05),
      planted = planted$accepted[1], among = nrow(planted) - 1,
      strong.enough = percent(best$p.value < 0.05 / 2001)
    )
  }))
}

found <- suppressMessages(rbind(
  study("human", human_network(), human_annotations()),
  study("yeast", yeast_network(), yeast_annotations())
))
print(found, row.names = FALSE)
report("Real link communities with T < 0.5 kept, least",
  min(found$kept), "%", at.least = 85
)
report("Planted modules accepted", percent(found$planted), "%", at.least = 100)
