#' A whole analysis as one web page
#'
#' Finds modules, judges them with [commWalker()], and writes a page with the
#' distinct accepted modules, those that are significant only, a sortable table
#' of all modules, the plots, what was dropped from the inputs, and a paragraph
#' for a methods section. With `genes`, the page starts with the modules that
#' they hit, and with the linkers that join the hits, for the contrast that the
#' reader chooses. The page is one file that loads nothing else, so it can be
#' sent by mail.
#'
#' A module that is accepted, significant or hit opens with its network and its
#' terms, and the page's address then leads to it. Networks can be saved as SVG
#' or PNG, and tables as CSV. Search takes whole symbols or ids, and the words
#' of labels.
#'
#' Terms come from [labelModules()], and are absent for a similarity matrix and
#' where none is significant. For the best labels, give a list of `annotations`:
#' the processes, which judge the modules, and then the cellular components.
#' [annotationBias()] takes at most 250 walks from each protein, and
#' [coexpressionBackground()] at most 100, and about 250,000 in all.
#'
#' @inheritParams commWalker
#' @param file One string: the path of the HTML file to write.
#' @param expression `NULL`, or expression data as in [coexpression()].
#' @param modules A [ModuleSet] or what that function takes, or a method for
#'   [findModules()]. `NULL` is [MultiscaleParam()]. With a method, the short
#'   list has its [moduleStability()] over five replicates.
#' @param ... Further arguments of [commWalker()], such as `walks` or `fdr`.
#' @param genes `NULL`, or contrasts for [GeneScores()]. Modules of every
#'   size are then tested, at an FDR of 0.05, and `size` limits only those that
#'   CommWalker judges. Fold changes or a statistic colour the proteins.
#' @param universe,alternative `NULL`, or as in [testModules()].
#' @inheritParams plotModule
#' @param title One string: the page's heading.
#' @inheritParams coexpression
#'
#' @return Invisibly, a list:
#'
#' * `file`: the page's full path.
#' * `result`: the table of [commWalker()], with each module's `term`,
#'   `term.name`, `term.count` and `term.FDR`, and its `coexpression`.
#' * `distinct`: the rows that [distinctModules()] keeps, with `stability`.
#' * `significant.only`: the distinct modules that are significant only.
#' * `tests`: with `genes`, the table of [testModules()].
#' * `hits`: its distinct significant rows, if any, with their `term.name` and
#'   CommWalker's `tvalue` and `accepted`.
#' * `linkers`: for each contrast, the table of [connectHits()] for the hits
#'   of [testModules()], or `NULL` if it has none.
#' * `bias`, `coexpression`, `background`: the tables behind the plots.
#' * `methods`: the paragraph, as a string.
#'
#' @seealso [writeModules()] saves `result`, `distinct` or `hits`.
#'
#' @examples
#' net <- ComplexNetwork(lapply(seq(0, 54, by = 3), `+`, 1:6))
#' ann <- FunctionAnnotations(data.frame(1:60, rep(letters[1:5], each = 12)))
#' report <- moduleReport(net, ann, tempfile(fileext = ".html"),
#'   modules = list(within = 1:8, across = 21:28), walks = 500, seed = 1
#' )
#' report$distinct
#' @export
moduleReport <- function(network, annotations, file, expression = NULL,
                         modules = NULL, ..., genes = NULL, universe = NULL,
                         alternative = NULL, labels = NULL,
                         title = "Module report", size = c(3L, 100L),
                         assay = NULL,
                         num.threads = getOption("modwalk.threads", 2L),
                         BPPARAM = NULL, seed = NULL, transform = "auto") {
  network <- as_network(network)
  check_destination(file)
  sources <- if (!is_matrix(annotations)) judging_sources(annotations)
  annotations <- sources[[1L]] %||% annotations
  labels <- as_labels(labels, network@nodes, network, annotations)
  check_string(title)
  check_walker_arguments(rlang::names2(list(...)))
  if (is.null(genes) && length(c(universe, alternative))) {
    fail("argument", c(
      "{.arg universe} and {.arg alternative} are about hit genes.",
      i = "Give those as {.arg genes}."
    ))
  }
  if (!is.null(genes)) {
    genes <- as_gene_scores(genes, universe = universe)
  }
  seed <- new_control(num.threads, seed)$seed
  run <- function(fun, ...) {
    fun(..., num.threads = num.threads, BPPARAM = BPPARAM, seed = seed)
  }
  modules <- update_object(modules %||% MultiscaleParam())
  param <- if (is(modules, "DetectionParam")) modules
  if (!is.null(param)) {
    modules <- run(findModules, network, param, if (is.null(genes)) size)
  }
  modules <- as_modules(modules)
  check_limit(length(modules), 5e5, "modules", "Report on fewer of them.")
  terms <- module_terms(modules, network, sources, num.threads)
  mcols(modules)$label <- module_columns(modules)[["label"]] %||%
    terms$term.name

  # The user's data come first, so that bad ones are refused before the walks.
  found <- list(coexpression = NULL, background = NULL)
  if (!is.null(genes)) {
    found$tests <- rlang::inject(testModules(
      modules, genes, network,
      !!!Filter(length, list(alternative = alternative)),
      num.threads = num.threads
    ))
  }
  if (!is.null(expression)) {
    data <- as_expression_data(expression, assay, transform, network@nodes)
    found$coexpression <- coexpression(modules, data, num.threads = num.threads)
    # So many walks in all give an overlap score to about 0.001.
    walks <- min(ceiling(2.5e5 / length(network@nodes)), 100L)
    found$background <- quietly(
      run(coexpressionBackground, network, data, walks = walks)
    )
  }
  result <- run(commWalker, modules, network, annotations, size = size, ...)
  terms$coexpression <- found$coexpression$score
  result <- add_details(result, terms)
  found <- c(list(
    result = result, distinct = distinctModules(result),
    significant.only = if (has_chance_test(result)) {
      distinctModules(result, among = "significant only")
    },
    bias = quietly(run(report_bias, result, network, annotations))
  ), found)
  if (!is.null(param)) {
    found$distinct$stability <- run(
      moduleStability, found$distinct, network, param, replicates = 5L
    )$stability
  }
  inputs <- list(
    network = network, annotations = annotations, sources = sources,
    param = param, genes = genes, labels = labels, title = title,
    threads = num.threads
  )
  if (!is.null(genes)) {
    found$hits <- distinct_hits(found$tests, result)
    inputs$hits <- contrast_hits(genes, found$tests, network@nodes)
    found$linkers <- report_linkers(inputs$hits, genes, network)
  }
  found$methods <- methods_paragraph(found, inputs)
  write_whole(report_page(found, inputs), file)
  invisible(c(list(file = normalizePath(file)), found))
}

check_walker_arguments <- function(names) {
  known <- setdiff(names(formals(commWalker)), names(formals(moduleReport)))
  if (!all(names %in% known)) {
    fail("argument", c(
      "{.fn moduleReport} has no argument {preview(setdiff(names, known))}.",
      i = "Name each further argument as one of {.arg {known}}."
    ))
  }
}

report_bias <- function(result, network, annotations, ...) {
  parameters <- metadata(result)$parameters
  # A similarity matrix leaves the measure unused.
  measure <- c(intersect(parameters$measure, measures), measures)[1L]
  annotationBias(
    network, annotations, measure,
    walks = min(parameters$walks, 250L), restart = parameters$restart, ...
  )
}

distinct_hits <- function(tests, result) {
  hits <- distinctModules(tests)
  columns <- intersect(c("term.name", "tvalue", "accepted"), names(result))
  add_details(hits, result[match(hits$module, result$module), columns])
}

module_terms <- function(modules, network, sources, num.threads) {
  if (!length(sources)) {
    return(list())
  }
  setNames(
    default_labels(modules, network, sources, num.threads),
    c("term", "term.name", "term.count", "term.FDR")
  )
}
