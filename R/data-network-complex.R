#' Networks of proteins and complexes
#'
#' A network that joins each protein to the complexes that hold it, with or
#' without weights. It is *bipartite*: no edge joins two proteins. A complex may
#' have a protein's name, and is still a node of its own.
#'
#' [findModules()] groups proteins and complexes together, by Barber's
#' modularity. The walks of [commWalker()] pass through complexes and count
#' proteins.
#'
#' Ids and weights are read as in [ProteinNetwork()]. A membership that is
#' listed twice becomes one with the larger weight, and entries with the same
#' name become one complex. [inputReport()] lists these changes.
#'
#' A numeric matrix of two columns may be a table or an incidence matrix. It is
#' refused if its names and values do not tell which.
#'
#' @param x One of:
#'   * a list of vectors of protein ids, named by complex. A complex without a
#'     name gets its position as one;
#'   * any table that [readComplexes()] takes, as a data frame, `DataFrame` or
#'     matrix. Without known headings, the complexes are in the column with
#'     fewer values, and an error asks if that is unclear;
#'   * an incidence matrix, dense or from the Matrix package, with proteins in
#'     rows, complexes in columns and weights as values;
#'   * a bipartite igraph, whose vertex attribute `type` is `FALSE` for proteins
#'     and `TRUE` for complexes.
#' @inheritParams readComplexes
#' @param network A `ComplexNetwork` or a [ProteinNetwork].
#'
#' @return `ComplexNetwork()` gives a `ComplexNetwork`.
#'
#'   `projectNetwork()` gives the [ProteinNetwork] that joins the proteins of
#'   each complex. An edge's weight is the number of complexes that its proteins
#'   share, whatever the weights of their memberships. The limit is 100 million
#'   pairs, summed over the complexes. A `ProteinNetwork` is returned as it is.
#'
#' @seealso [nodeNames()] for accessors.
#'
#' @examples
#' net <- ComplexNetwork(list(
#'   A = c("a", "b", "c"), B = c("b", "c", "d"), C = c("d", "e", "f")
#' ))
#' net
#' edgeTable(projectNetwork(net))
#' mcols(findModules(net, ModularityParam()))$complexes
#' @aliases ComplexNetwork-class show,ComplexNetwork-method
#' @export
ComplexNetwork <- function(x, columns = NULL, id = NULL, organism = NULL) {
  need_class_package(x)
  if (is.null(columns) && has_modules(x) && length(member_columns(x))) {
    x <- as_modules(x)
  }
  if (is_set_table(x, columns)) {
    if (is.null(columns)) {
      check_not_grid(x)
    }
    return(sets_as_complexes(table_sets(
      as_table(x, "ComplexNetwork"), set_kind(TRUE, 2L), columns, NA, id,
      organism
    )))
  }
  check_no_table_arguments(columns, id, organism)
  if (is(x, "ComplexNetwork")) {
    return(check_valid(x))
  }
  memberships <- if (inherits(x, "igraph")) {
    igraph_memberships(x)
  } else if (is_incidence(x)) {
    incidence_memberships(x)
  } else if (is_plain_list(x)) {
    list_memberships(x)
  } else {
    fail_argument(
      x, "a list of complexes, a table, an incidence matrix or an igraph", "x"
    )
  }
  do.call(build_complexes, memberships)
}

# As build_network(), for edges from proteins to complexes. `nodes` and
# `complexes` add those without edges, and their repeats are reported.
build_complexes <- function(from, to, weight = NULL, nodes = NULL,
                            complexes = NULL, report = list(), rows = NULL) {
  edges <- usable_edges(from, to, weight, rows)
  report <- c(report, edges$report, list(
    "proteins with one name merged" = repeated_ids(nodes),
    "complexes with one name merged" = repeated_ids(complexes)
  ))
  spelled <- merge_spellings(c(edges$from, nodes[!is.na(nodes)]))
  nodes <- sort_ids(spelled$ids)
  complexes <- sort_ids(c(edges$to, complexes))
  simple <- simple_edges(
    match(spelled$ids[seq_along(edges$from)], nodes),
    match(edges$to, complexes), edges$weight, nodes, complexes
  )
  sort_complexes(with_slots(new("ComplexNetwork"),
    nodes = nodes, complexes = complexes, from = simple$from, to = simple$to,
    weight = simple$weight,
    report = announce(c(report, spelled$report, simple$report), "Network")
  ))
}

# By their members, because names may be no more than positions in the input,
# whose order must not change a result.
sort_complexes <- function(network) {
  members <- split(
    sprintf("%010d %a", network@from, network@weight),
    factor(network@to, seq_along(network@complexes))
  )
  sorted <- order(vapply(members, paste, "", collapse = " "), method = "radix")
  to <- match(network@to, sorted)
  edges <- order(network@from, to, method = "radix")
  with_slots(network,
    complexes = network@complexes[sorted], from = network@from[edges],
    to = to[edges], weight = network@weight[edges]
  )
}

#' @rdname ComplexNetwork
#' @export
projectNetwork <- function(network) {
  network <- as_network(network)
  if (!is_bipartite(network)) {
    return(network)
  }
  sizes <- tabulate(network@to, length(network@complexes))
  check_complex_pairs(network)
  members <- network@from[order(network@to, method = "radix")]
  later <- rep.int(sizes, sizes) - sequence(sizes)
  n <- length(network@nodes)
  shared <- rle(sort(method = "radix", pair_key(
    members[sequence(later, from = seq_along(members) + 1L)],
    rep.int(members, later), n
  )))
  with_slots(set_symbols(new("ProteinNetwork"), symbols_of(network)),
    nodes = network@nodes, from = as.integer((shared$values - 1) %/% n) + 1L,
    to = as.integer((shared$values - 1) %% n) + 1L,
    weight = as.double(shared$lengths), report = network@report
  )
}

check_complex_pairs <- function(network) {
  sizes <- if (is_bipartite(network)) tabulate(network@to) else 0L
  check_limit(
    sum(choose(sizes, 2)), max_edges, "pairs of proteins within complexes",
    "Leave out the largest complexes."
  )
}

setMethod("show", "ComplexNetwork", function(object) {
  cat(
    "ComplexNetwork of ", count_of(length(object@nodes), "protein"), ", ",
    count_of(length(object@complexes), "complex", "complexes"), " and ",
    count_of(length(object@from), "edge"),
    if (is_weighted(object)) ", weighted", "\n",
    "proteins: ", preview_proteins(object@nodes, object), "\n",
    "complexes: ", preview(object@complexes), "\n",
    sep = ""
  )
  show_report(object@report)
})
