# Gives every call that prints a p-value every kind of meaningless input that it
# can meet. At most 5% of runs may call anything. The command line chooses rows:
#
#   nulls.R calls=commWalker nulls=rewired,depth networks=yeast runs=20
#
# See common.R.
source("inst/benchmarks/common.R")
runs <- sub("runs=", "", grep("^runs=", commandArgs(TRUE), value = TRUE))
runs <- as.integer(c(runs, 100)[1])

# At so low a threshold, hubs form communities in any network.
link_communities <- function(network) {
  unique(findModules(network, LinkParam(0.12), c(6, 35)))
}

real_inputs <- function(network, annotations) {
  modules <- findModules(network, seed = 1)
  list(network = network, annotations = annotations, modules = modules)
}
networks <- list(
  human = once(function() real_inputs(human_network(), human_annotations())),
  yeast = once(function() real_inputs(yeast_network(), yeast_annotations()))
)

# Each null gives what replaces the real inputs `x` in one run.
shuffled <- function(block) {
  function(x) {
    ids <- nodeNames(x$network)
    list(annotations = shuffle_annotations(x$annotations, ids, block))
  }
}
rewired <- function(find) {
  function(x) {
    graph <- asIgraph(x$network)
    swaps <- igraph::keeping_degseq(niter = 5 * igraph::ecount(graph))
    network <- ProteinNetwork(igraph::rewire(graph, swaps))
    list(network = network, modules = find(network))
  }
}
degrees <- function(x) {
  c(table(unlist(edgeTable(x$network)[1:2]))[nodeNames(x$network)])
}
studies <- once(function() {
  samples <- utils::read.delim(data_file("studies", "samples.tsv"))
  lapply(unique(samples$dataset), study_data)
})
# The better expressed half of a study's genes.
expressed_genes <- function() {
  level <- rowMeans(sample(studies(), 1)[[1]]$values)
  names(level)[level > stats::median(level)]
}
# A limma table of `n` against `n` samples that do not differ. They come from
# one true group, or if `balanced`, each side has as many of either group.
split_samples <- function(n, balanced = FALSE) {
  taken <- if (balanced) c(n, n) else 2 * n
  fits <- function(study) sum(table(study$group) >= taken[1]) >= length(taken)
  study <- sample(Filter(fits, studies()), 1)[[1]]
  groups <- split(seq_along(study$group), study$group)
  groups <- sample(groups[lengths(groups) >= taken[1]], length(taken))
  limma_table(study$values[, unlist(Map(sample, groups, taken))], rep(0:1, n))
}

annotation_nulls <- list(shuffled = shuffled(Inf), depth = shuffled(200))
network_nulls <- list(
  rewired = rewired(function(network) findModules(network)),
  "rewired-link" = rewired(link_communities)
)
list_nulls <- list(
  uniform = function(x) list(genes = sample(nodeNames(x$network), 200)),
  hubs = function(x) {
    list(genes = sample(nodeNames(x$network), 200, prob = degrees(x)))
  }
)
expressed_null <- list(expressed = function(x) {
  universe <- expressed_genes()
  list(genes = sample(universe, 200), universe = universe)
})
score_nulls <- list(
  "hub-scores" = function(x) {
    list(genes = log1p(degrees(x)) * rnorm(length(nodeNames(x$network))))
  }
)
sample_nulls <- list(
  "3v3" = function(x) list(genes = split_samples(3)),
  "5v5" = function(x) list(genes = split_samples(5)),
  "4v4-balanced" = function(x) list(genes = split_samples(4, TRUE)),
  "10v10-balanced" = function(x) list(genes = split_samples(10, TRUE)),
  "5v5-t" = function(x) {
    table <- split_samples(5)
    list(genes = setNames(table$t, rownames(table)))
  }
)
random_sets_null <- list("expressed-sets" = function(x) {
  universe <- expressed_genes()
  sets <- lapply(rep(c(10, 30, 100), 30), sample, x = universe)
  list(modules = ModuleSet(sets), universe = universe)
})
# The studies are human.
human_only <- names(c(expressed_null, sample_nulls, random_sets_null))

term_nulls <- c(annotation_nulls, network_nulls)
gene_nulls <- c(list_nulls, expressed_null, sample_nulls)

# Each call's nulls, and its false discovery rates for the inputs `x`.
calls <- list(
  # Acceptance needs the walks as well, so it is rarer still.
  commWalker = list(nulls = term_nulls, rates = function(x) {
    S4Vectors::mcols(x$modules)$label <- names(x$modules)
    commWalker(x$modules, x$network, x$annotations, walks = 1)$FDR
  }),
  enrichModules = list(
    nulls = c(term_nulls, random_sets_null), rates = function(x) {
      enrichModules(
        x$modules, x$network, x$annotations, universe = x$universe
      )$FDR
    }
  ),
  labelModules = list(
    nulls = c(term_nulls, random_sets_null), rates = function(x) {
      labelModules(
        x$modules, x$network, x$annotations, universe = x$universe
      )$FDR
    }
  ),
  findModules = list(nulls = network_nulls["rewired"], rates = function(x) {
    S4Vectors::mcols(x$modules)$FDR
  }),
  testModules = list(nulls = c(gene_nulls, score_nulls), rates = function(x) {
    testModules(x$modules, x$genes, x$network, x$universe)$FDR
  }),
  rankProteins = list(nulls = gene_nulls, rates = function(x) {
    rankProteins(x$network, x$genes, x$universe)$FDR
  })
)

# A row is missed if a true rate of 5% gives so many once in a hundred times.
measure_row <- function(call, null, network) {
  set.seed(1)
  called <- suppressMessages(replicate(runs, {
    x <- networks[[network]]()
    drawn <- calls[[call]]$nulls[[null]](x)
    rates <- calls[[call]]$rates(replace(x, names(drawn), drawn))
    stopifnot(is.numeric(rates))
    sum(rates <= 0.05, na.rm = TRUE)
  }))
  report(
    sprintf("%s, %s, %s (most: %d)", call, null, network, max(called)),
    sum(called > 0), paste("of", runs),
    at.most = stats::qbinom(0.99, runs, 0.05)
  )
}

nulls <- unique(unlist(lapply(calls, function(call) names(call$nulls))))
nulls <- script_choice("nulls", nulls)
for (network in script_choice("networks", names(networks))) {
  possible <- setdiff(nulls, if (network != "human") human_only)
  for (call in script_choice("calls", names(calls))) {
    for (null in intersect(names(calls[[call]]$nulls), possible)) {
      measure_row(call, null, network)
    }
  }
}
