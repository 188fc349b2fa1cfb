# Gives every call that prints a p-value every kind of meaningless input that it
# can meet. At most 5% of runs may call anything. The command line chooses rows:
#
#   nulls.R calls=commWalker nulls=rewired,depth networks=yeast runs=20
#
# See common.R.
source("inst/benchmarks/common.R")
runs <- sub("runs=", "", grep("^runs=", commandArgs(TRUE), value = TRUE))
runs <- as.integer(c(runs, 100)[1])

# With those that noise explains.
all_modules <- function(network) findModules(network, MultiscaleParam(fdr = 1))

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

term_calls <- c("commWalker", "enrichModules", "labelModules")
gene_calls <- c("testModules", "rankProteins", "linkers", "hit-edges")

# Each null names the calls that can meet it. The studies are human.
null <- function(calls, draw, networks = c("human", "yeast")) {
  list(calls = calls, draw = draw, networks = networks)
}
split_null <- function(...) {
  null(gene_calls, function(x) list(genes = split_samples(...)), "human")
}
nulls <- list(
  shuffled = null(term_calls, shuffled(Inf)),
  depth = null(term_calls, shuffled(200)),
  rewired = null(c(term_calls, "findModules"), rewired(all_modules)),
  "rewired-link" = null(term_calls, rewired(link_communities)),
  "expressed-sets" = null(term_calls[-1], networks = "human", function(x) {
    universe <- expressed_genes()
    sets <- lapply(rep(c(10, 30, 100), 30), sample, x = universe)
    list(modules = ModuleSet(sets), universe = universe)
  }),
  uniform = null(gene_calls, function(x) {
    list(genes = sample(nodeNames(x$network), 200))
  }),
  hubs = null(gene_calls, function(x) {
    list(genes = sample(nodeNames(x$network), 200, prob = degrees(x)))
  }),
  expressed = null(gene_calls, networks = "human", function(x) {
    universe <- expressed_genes()
    list(genes = sample(universe, 200), universe = universe)
  }),
  "hub-scores" = null("testModules", function(x) {
    list(genes = log1p(degrees(x)) * rnorm(length(nodeNames(x$network))))
  }),
  "3v3" = split_null(3),
  "5v5" = split_null(5),
  "4v4-balanced" = split_null(4, balanced = TRUE),
  "10v10-balanced" = split_null(10, balanced = TRUE),
  "5v5-t" = null("testModules", networks = "human", function(x) {
    table <- split_samples(5)
    list(genes = setNames(table$t, rownames(table)))
  })
)

# These calls refuse a table without a hit.
on_hits <- function(call) {
  function(x) {
    if (is.data.frame(x$genes) && all(x$genes$adj.P.Val > 0.05)) {
      return(list(FDR = numeric()))
    }
    call(x$network, x$genes, x$universe)
  }
}

# Each call's table for the inputs `x`.
calls <- list(
  # Acceptance needs the walks as well, so it is rarer than a low FDR.
  commWalker = function(x) {
    S4Vectors::mcols(x$modules)$label <- names(x$modules)
    commWalker(x$modules, x$network, x$annotations, walks = 1)
  },
  enrichModules = function(x) {
    enrichModules(x$modules, x$network, x$annotations, universe = x$universe)
  },
  labelModules = function(x) {
    labelModules(x$modules, x$network, x$annotations, universe = x$universe)
  },
  findModules = function(x) S4Vectors::mcols(x$modules),
  testModules = function(x) {
    testModules(x$modules, x$genes, x$network, x$universe)
  },
  rankProteins = on_hits(rankProteins),
  linkers = on_hits(connectHits),
  "hit-edges" = on_hits(function(...) {
    list(FDR = S4Vectors::metadata(connectHits(...))$edges$p.value)
  })
)

# How many rows of each call's table have a low FDR, for one draw of a null.
count_called <- function(calls, draw, x) {
  drawn <- draw(x)
  x[names(drawn)] <- drawn
  vapply(calls, function(call) {
    rates <- call(x)[["FDR"]]
    stopifnot(is.numeric(rates))
    sum(rates <= 0.05, na.rm = TRUE)
  }, 1L)
}

# A true rate of 5% exceeds this once in a hundred times.
limit <- stats::qbinom(0.99, runs, 0.05)
for (network in script_choice("networks", names(networks))) {
  for (name in script_choice("nulls", names(nulls))) {
    own <- intersect(script_choice("calls", names(calls)), nulls[[name]]$calls)
    if (!length(own) || !network %in% nulls[[name]]$networks) {
      next
    }
    x <- suppressMessages(networks[[network]]())
    set.seed(1)
    called <- do.call(rbind, lapply(seq_len(runs), function(run) {
      suppressMessages(count_called(calls[own], nulls[[name]]$draw, x))
    }))
    for (call in own) {
      counts <- called[, call]
      report(
        sprintf("%s, %s, %s (most %d)", call, name, network, max(counts)),
        sum(counts > 0), paste("of", runs), at.most = limit
      )
    }
  }
}
