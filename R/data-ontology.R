#' Ontologies of function terms
#'
#' The terms that annotations use, and which of them imply which.
#'
#' A term that is the only one without a parent in its namespace is a root. It
#' says nothing about a protein. Where several terms have no parent, as in
#' FunCat, each is a category in its own right.
#'
#' @param x `GO.db::GO.db`, or a data frame with the columns `child`, `parent`
#'   and, optionally, `relation`. Without such headings, two columns of ids are
#'   the child and then the parent, and relations are known by their content.
#'   A link without a relation is an `is_a`.
#' @param relations Character vector: the relations that make a parent. Others,
#'   such as `"regulates"`, are ignored. Case, spaces and underscores do not
#'   matter.
#' @param columns For a table, the names or positions of the columns `child`,
#'   `parent` and `relation`, in that order or named by role. `NULL` finds them,
#'   or gives an error if they are unclear.
#'
#' @return A `TermOntology`. `as.data.frame()` gives a row for each term, with
#'   its `term` id, `name`, `namespace` and `depth`, the number of steps on its
#'   longest path to the top. A cycle is an error.
#'
#' @examples
#' ontology <- TermOntology(data.frame(
#'   child = c("X", "Y", "X1", "X2"), parent = c("R", "R", "X", "X")
#' ))
#' ontology
#' as.data.frame(ontology)
#' @aliases TermOntology-class show,TermOntology-method
#' @export
TermOntology <- function(x, relations = c("is_a", "part_of"), columns = NULL) {
  chosen <- !missing(relations)
  relations <- check_strings(relations)
  if (is_table(x)) {
    table_ontology(as_table(x, "TermOntology"), relations, columns)
  } else if (!is.null(columns)) {
    fail("argument", "{.arg columns} is only for a table; leave it out.")
  } else if (is(x, "TermOntology")) {
    same <- setequal(relations, check_valid(x)@relations)
    check_finished(x, if (chosen && !same) "relations")
  } else if (is(x, "GODb")) {
    godb_ontology(x, relations)
  } else {
    fail_argument(x, "GO.db or a data frame of children and parents", "x")
  }
}

# A finished object no longer holds what other `arguments` would choose from.
check_finished <- function(x, arguments) {
  if (length(arguments)) {
    fail("argument", c(
      "{.arg {arguments}} cannot be applied to a finished {.cls {class(x)}}.",
      i = "Make it again from its source, with {.arg {arguments}}."
    ))
  }
  x
}

# What an `ontology` argument stands for. The readers add a method for paths.
setGeneric("as_ontology", function(ontology) {
  if (!is_table(ontology) && !is(ontology, "GODb")) {
    check_class(ontology, "TermOntology", "a TermOntology, a path or NULL")
  }
  TermOntology(ontology)
})

go_roots <- c(BP = "GO:0008150", MF = "GO:0003674", CC = "GO:0005575")

# `links` has `child`, `parent` and `relation`; a missing relation is taken as
# chosen, and a missing parent makes a top term. `terms` may give the `name` and
# `namespace` of each `term`.
build_ontology <- function(links, relations, terms = NULL,
                           replaced = character(), release = NA_character_,
                           report = list()) {
  ids <- sort_ids(c(terms$term, links$child, links$parent))
  known <- match(ids, terms$term)
  report <- c(report, list("rows without a child dropped" = which(
    is.na(links$child)
  )))
  links <- links[!is.na(links$child) & !is.na(links$parent), , drop = FALSE]
  chosen <- is_chosen_relation(links$relation, relations)
  child <- match(links$child[chosen], ids)
  parent <- match(links$parent[chosen], ids)
  kind <- relation_kinds(links$relation[chosen])
  # Of several links between two terms, the strongest stands.
  key <- pair_key(child, parent, length(ids))
  distinct <- !duplicated(key)
  kind <- sort(kind)[match(key[distinct], key[order(kind)])]
  namespace <- as.character(terms$namespace)[known]
  ontology <- with_slots(new("TermOntology"),
    terms = ids, labels = as.character(terms$name)[known],
    namespace = namespace,
    root = find_roots(ids, namespace, links),
    child = child[distinct], parent = parent[distinct],
    replaced = replaced, relations = relations, release = release,
    report = announce(report, "Ontology")
  )
  attr(ontology, "link_kinds") <- kind
  check_acyclic(ontology)
  ontology
}

is_chosen_relation <- function(relation, relations) {
  kinds <- unique(relation)
  chosen <- is.na(kinds) | plain_relation(kinds) %in% plain_relation(relations)
  if (length(kinds) && length(relations) && !any(chosen)) {
    fail("input", c(
      "No row has one of the relations {.val {relations}}.",
      i = "Set {.arg relations} to those that make a parent, among:
           {preview(kinds, 8L)}."
    ))
  }
  chosen[match(relation, kinds)]
}

# Relations that were not chosen still show which terms are at the top.
find_roots <- function(ids, namespace, links) {
  upward <- !grepl("^has.?part$", links$relation, ignore.case = TRUE)
  top <- !ids %in% links$child[upward]
  shared <- namespace[top][duplicated(namespace[top])]
  (top & !namespace %in% shared & ids %in% links$parent) | ids %in% go_roots
}

# Flat gene sets go by their ids, unless they have names.
term_names <- function(ontology) {
  unnamed <- is.na(ontology@labels) & !length(ontology@child)
  replace(ontology@labels, unnamed, ontology@terms[unnamed])
}

# Each term's longest path to the top; NA on or below a cycle.
term_depths <- function(ontology) {
  n <- length(ontology@terms)
  children <- ontology@child[order(ontology@parent)]
  n_children <- tabulate(ontology@parent, n)
  first <- cumsum(n_children) - n_children + 1L
  waiting <- tabulate(ontology@child, n)
  depth <- rep(NA_integer_, n)
  ready <- which(waiting == 0L)
  level <- 0L
  while (length(ready)) {
    depth[ready] <- level
    freed <- rle(sort(children[sequence(n_children[ready], first[ready])]))
    waiting[freed$values] <- waiting[freed$values] - freed$lengths
    ready <- freed$values[waiting[freed$values] == 0L]
    level <- level + 1L
  }
  depth
}

check_acyclic <- function(ontology) {
  stuck <- is.na(term_depths(ontology))
  if (!any(stuck)) {
    return(invisible())
  }
  # Every stuck term has a stuck parent, so climbing long enough ends on a
  # cycle.
  links <- stuck[ontology@parent]
  above <- integer(length(stuck))
  above[ontology@child[links]] <- ontology@parent[links]
  climb <- function(term, step) above[term]
  path <- Reduce(climb, seq_len(2L * sum(stuck)), which(stuck)[1L],
    accumulate = TRUE
  )
  cycle <- ontology@terms[unique(utils::tail(path, sum(stuck)))]
  fail("input", c(
    "The ontology has a cycle: {paste(c(cycle, cycle[1]), collapse = ' -> ')}.",
    i = "Remove one of these links, or leave its relation out of
         {.arg relations}."
  ), cycle = cycle)
}

# The ontology of terms that have no parents.
flat_ontology <- function(terms) {
  none <- character()
  build_ontology(
    data.frame(child = none, parent = none, relation = none), none,
    data.frame(term = terms)
  )
}

# The given sets of terms with all their ancestors, as list(size, item).
close_terms <- function(sets, ontology) {
  parents <- core_pairs(ontology@child, ontology@parent, length(ontology@terms))
  run_core(C_close_terms, list(sets = sets, parents = parents))
}

#' @rdname TermOntology
#' @param row.names,optional,... Ignored.
#' @export
as.data.frame.TermOntology <- function(x, row.names = NULL, optional = FALSE,
                                       ...) {
  check_valid(x)
  data.frame(
    term = x@terms, name = x@labels, namespace = x@namespace,
    depth = term_depths(x)
  )
}

setMethod("show", "TermOntology", function(object) {
  cat(
    "TermOntology of ", count_of(length(object@terms), "term"), " and ",
    count_of(length(object@child), "link"),
    if (!is.na(object@release)) c(" (", object@release, ")"), "\n",
    "relations: ", preview(object@relations), "\n",
    "roots: ", preview(object@terms[object@root]), "\n",
    sep = ""
  )
  show_report(object@report)
})
