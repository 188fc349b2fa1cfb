# Helpers for the benchmark scripts. Install modwalk, then from the top of the
# sources run, for example:
#
#   MODWALK_DATA=/path/to/data Rscript inst/benchmarks/commwalker.R
#
# Machines differ, so times are stated in Y: what igraph's Leiden takes, in the
# same run, for 51 resolutions of the human network.
suppressPackageStartupMessages(library(modwalk))

options(cli.progress_show_after = Inf)

sweep_resolutions <- 10^seq(-1, 3, length.out = 51)

data_file <- function(...) {
  folder <- Sys.getenv("MODWALK_DATA")
  if (!dir.exists(folder)) {
    stop("Set MODWALK_DATA to the folder of benchmark data.", call. = FALSE)
  }
  normalizePath(file.path(folder, ...), mustWork = TRUE)
}

# Those of `choices` that the command line lists, as in folds=1,2, or else all.
script_choice <- function(name, choices) {
  given <- grep(paste0("^", name, "="), commandArgs(TRUE), value = TRUE)
  asked <- unlist(strsplit(sub(".*=", "", given), ",", fixed = TRUE))
  if (!all(asked %in% choices)) {
    stop("Choose ", name, " from ", toString(choices), ".", call. = FALSE)
  }
  if (length(asked)) choices[choices %in% asked] else choices
}

# Makes a function that calls `compute` at first and remembers the value.
once <- function(compute) {
  delayedAssign("value", compute())
  function() value
}

human_network <- once(function() {
  file <- data_file("human", "biogrid-3.4.126.tsv.gz")
  suppressMessages(largestComponent(readNetwork(file)))
})

yeast_network <- once(function() {
  suppressMessages(readNetwork(data_file("yeast", "biogrid.tsv.gz")))
})

gavin_network <- once(function() {
  file <- data_file("yeast", "gavin-complexes.txt")
  suppressMessages(largestComponent(readComplexes(file)))
})

gtex_means <- once(function() {
  file <- data_file("human", "gtex-tissue-means.tsv.gz")
  suppressMessages(readExpression(file))
})

human_annotations <- once(function() {
  suppressMessages(FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db))
})

funcat_annotations <- once(function() {
  suppressMessages(readAnnotations(
    data_file("yeast", "funcat-annotations.txt"),
    data_file("yeast", "funcat-2.1-scheme.txt")
  ))
})

yeast_annotations <- once(function() {
  suppressMessages(readAnnotations(
    data_file("yeast", "sgd-2011.gaf.gz"), data_file("yeast", "go-2012.obo.gz"),
    id = "synonym"
  ))
})

# A case-control study: the `values` of the human network's genes, and each
# sample's `group`.
study_data <- function(name) {
  samples <- utils::read.delim(data_file("studies", "samples.tsv"))
  samples <- samples[samples$dataset == name, ]
  file <- data_file("studies", paste0(name, ".tsv.gz"))
  values <- as.matrix(utils::read.delim(file, row.names = 1)[samples$sample])
  known <- rownames(values) %in% nodeNames(human_network())
  list(values = values[known, ], group = samples$group)
}

limma_table <- function(values, group) {
  fit <- limma::eBayes(limma::lmFit(values, cbind(1, group)))
  limma::topTable(fit, 2, number = Inf)
}

# The `value` of `expr`, with its wall-clock `seconds` and its `cpu` seconds.
timed <- function(expr) {
  time <- system.time(value <- expr)
  list(
    value = value,
    seconds = time[["elapsed"]],
    cpu = time[["user.self"]] + time[["sys.self"]]
  )
}

# timed(step(...)) in a fresh R process, so that no earlier step warms it up or
# swells it, plus that process's peak memory `gb` (Linux only). `step` sees
# modwalk and its arguments, and nothing else of this session.
timed_alone <- function(step, ...) {
  environment(step) <- globalenv()
  callr::r(args = list(timed, step, list(...)), function(timed, step, args) {
    library(modwalk)
    set.seed(1)
    run <- timed(do.call(step, args))
    peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
    c(run, gb = as.numeric(gsub("[^0-9]", "", peak)) * 1024 / 1e9)
  })
}

# The resolution goes by position: igraph 2 renamed that argument.
igraph_leiden <- function(resolution, graph) {
  igraph::cluster_leiden(graph, "modularity", NA, resolution, n_iterations = 2)
}

# Y in `seconds`, and the `quality` that igraph reached at each resolution.
yardstick <- once(function() {
  graph <- asIgraph(human_network())
  set.seed(1)
  run <- timed(lapply(sweep_resolutions, igraph_leiden, graph = graph))
  quality <- mapply(function(found, gamma) {
    igraph::modularity(graph, igraph::membership(found), resolution = gamma)
  }, run$value, sweep_resolutions)
  cat(sprintf(
    "Y = %.1f s (igraph %s)\n", run$seconds, utils::packageVersion("igraph")
  ))
  list(seconds = run$seconds, quality = quality)
})

# Prints a row: what, measured, target, met. Give `at.most` or `at.least`.
report <- function(what, measured, unit = "", at.most = Inf, at.least = -Inf) {
  target <- if (is.finite(at.most)) {
    paste("<=", at.most, unit)
  } else {
    paste(">=", at.least, unit)
  }
  met <- isTRUE(measured <= at.most && measured >= at.least)
  cat(sprintf(
    "%-50s %10.6g %-3s %-12s %s\n",
    what, measured, unit, target, if (met) "met" else "MISSED"
  ))
  invisible(met)
}

# The row for the time of a timed() or timed_alone() run, in Y.
report_time <- function(what, run, at.most) {
  report(
    what, signif(run$seconds / yardstick()$seconds, 3), "Y", at.most = at.most
  )
}

# Swaps the annotations of `ids` among each `block` of proteins of like depth.
shuffle_annotations <- function(annotations, ids, block = Inf, keep = NULL) {
  depth <- lengths(as.list(annotations[setdiff(ids, keep)]))
  from <- names(depth)[order(depth, runif(length(depth)))]
  to <- ave(from, (seq_along(from) - 1) %/% block, FUN = sample)
  pairs <- data.frame(from = c(from, keep), to = c(to, keep))
  suppressMessages(translateIds(annotations[pairs$from], pairs))
}
