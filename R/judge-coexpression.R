#' Co-expression of modules
#'
#' Checks modules against data that neither the network nor the annotations
#' contain. A module's score is the mean absolute Pearson correlation over the
#' pairs of its genes. `coexpressionBackground()` gives the same score for
#' random walks from every protein, and `overlapScore()` compares the two.
#'
#' Counts and other abundances are first scaled by depth and taken as
#' logarithms, by the rule of [ExpressionData()]. `overlapScore()` refuses two
#' tables that had different transforms.
#'
#' Rows of one gene are averaged first. A correlation uses the samples that both
#' genes have, and a pair without one is left out. Constant genes are left out
#' and reported. No gene-by-gene matrix is made, so the memory is one copy of
#' the rows in use. The background's time grows with walks times samples: with
#' thousands of samples, 100 walks from each protein are plenty.
#'
#' @inheritParams commWalker
#' @param modules A [ModuleSet], or what that function takes.
#' @inheritParams ExpressionData
#' @param size One whole number from 2 to 1,000: the proteins in a walk.
#' @param walks One whole number: the walks from each protein. The limit is 500
#'   million in all.
#' @param scores,background The tables of `coexpression()` and
#'   `coexpressionBackground()`, or numeric vectors of their scores.
#' @param by A vector with a group for each score, such as the modules'
#'   verdicts.
#' @param quantile One number: the quantile of the modules' scores to beat.
#'
#' @return `coexpression()` gives a `DataFrame` with a row for each `module`:
#'   its `score`, `NA` if no pair has a correlation, the number of members that
#'   are `measured` and not constant, and its `members`.
#'
#'   `coexpressionBackground()` gives a `DataFrame` with the `score` of each
#'   walk that has one.
#'
#'   `overlapScore()` gives the share of walks that score above the lowest
#'   quarter of the modules, for each group of `by`. It is near 0 if the modules
#'   are much more co-expressed than walks, and 0.75 if they are no different.
#'
#' @examples
#' net <- ProteinNetwork(data.frame(from = letters[1:9], to = letters[2:10]))
#' values <- matrix(rnorm(200), 10, dimnames = list(letters[1:10], NULL))
#' values[2:3, ] <- values[2:3, ] + rep(3 * values[1, ], each = 2)
#' scores <- coexpression(list(letters[1:3], letters[6:8]), values)
#' scores
#' overlapScore(scores, coexpressionBackground(net, values, size = 3))
#' @export
coexpression <- function(modules, expression, assay = NULL,
                         num.threads = getOption("modwalk.threads", 2L),
                         transform = "auto") {
  modules <- as_modules(modules)
  control <- new_control(num.threads)
  ids <- sort_ids(members_of(modules))
  data <- as_expression_data(expression, assay, transform, ids)
  genes <- expression_genes(data, ids, "modules")
  module <- member_modules(modules)
  gene <- genes$gene[match(members_of(modules), ids)]
  # Ascending, so that the order of the members cannot change a sum.
  known <- order(gene, na.last = NA)
  found <- run_core(C_coexpression, c(genes$core, list(
    modules = core_pairs(module[known], gene[known], length(modules))
  )), control)
  varies <- found$kind[gene[known]] > 0L
  result <- DataFrame(
    module = module_labels(modules), score = found$score,
    measured = tabulate(module[known][varies], length(modules)),
    members = members_text(modules)
  )
  metadata(result) <- list(
    format = table_format, modules = modules, samples = ncol(genes$core$values),
    symbols = symbols_of(modules), report = expression_report(genes, found)
  )
  result_frame(result, "module", names(result))
}

#' @rdname coexpression
#' @export
coexpressionBackground <- function(network, expression, assay = NULL,
                                   size = 6L, walks = 1000L, restart = 0,
                                   num.threads =
                                     getOption("modwalk.threads", 2L),
                                   BPPARAM = NULL, seed = NULL,
                                   transform = "auto") {
  network <- as_network(network)
  plan <- plan_background_walks(network, size, walks, restart)
  check_limit(
    as.double(plan$walks) * length(plan$starts), 5e8, "walks to score",
    "Lower walks."
  )
  control <- new_control(num.threads, seed)
  data <- as_expression_data(expression, assay, transform, network@nodes)
  genes <- expression_genes(data, network@nodes, "network")
  gene <- replace(genes$gene, is.na(genes$gene), 0L) - 1L
  shares <- spread(
    length(plan$starts), background_share,
    c(plan, genes$core, list(gene = gene)),
    control = control, BPPARAM = BPPARAM
  )
  # Sorted, which also makes the result the same for any workers.
  scores <- sort(unlist(lapply(shares, `[[`, "score")), method = "radix")
  result <- DataFrame(score = scores)
  genes$report <- c(genes$report, background_report(plan, network))
  metadata(result) <- list(
    parameters = background_parameters(plan, control), seed = control$seed,
    report = expression_report(genes, shares[[1L]])
  )
  result
}

background_share <- function(share, args, control) {
  args$starts <- args$starts[share]
  run_core(C_coexpression, args, control)
}

#' @rdname coexpression
#' @export
overlapScore <- function(scores, background, by = NULL, quantile = 0.25) {
  check_same_transform(scores, background)
  scores <- score_column(scores, "scores")
  background <- score_column(background, "background")
  quantile <- check_number(quantile, 0, 1)
  overlap <- function(x) {
    threshold <- stats::quantile(x, quantile, na.rm = TRUE, names = FALSE)
    share <- mean(background > threshold, na.rm = TRUE)
    if (is.na(share)) NA_real_ else share
  }
  if (is.null(by)) {
    return(overlap(scores))
  }
  if (!is.atomic(by) || length(by) != length(scores)) {
    fail_argument(by, "a vector with a group for each score", "by")
  }
  vapply(split(scores, by), overlap, 1)
}

check_same_transform <- function(scores, background) {
  used <- union(transform_of(scores), transform_of(background))
  if (length(used) > 1L) {
    fail("input", c(
      "The scores and the background had different transforms: {.val {used}}.",
      i = "Compute both from the same {.fn ExpressionData}."
    ))
  }
}

score_column <- function(x, arg) {
  scores <- if (is.data.frame(x) || is(x, "DataFrame")) x[["score"]] else x
  if (!is.numeric(scores)) {
    fail_argument(x, "numbers, or a table with a column of scores", arg)
  }
  scores
}
