#' @include utils-table-roles.R
NULL

# From a table of children and parents, in R or in a file, to an ontology.

link_headings <- list(
  child = c("child(id|term)?", "subject", "(go|term)?id|term"),
  parent = c("parents?(ids?|terms?)?", "object", "isa")
)

relation_columns <- function(cells) {
  named <- match_headings(names(cells), list(
    relation = "relation(ship)?(type)?|predicate"
  ))
  words <- "^(is.?a|part.?of|has.?part|(\\w+ly.)?regulates)$"
  list(relation = named$relation %||% columns_matching(cells, words))
}

ontology_kind <- list(
  roles = c("child", "parent", "relation"), needed = c("child", "parent"),
  layouts = list(declare_layout("table", link_headings)),
  by_position = function(cells) {
    ends <- setdiff(seq_along(cells), relation_columns(cells)$relation)
    if (length(ends) == 3L && are_numbers(cells[[ends[3L]]]) &&
          !are_numbers(cells[[ends[1L]]])) {
      ends <- ends[1:2]
    }
    names <- plain_name(names(cells)[ends])
    turned <- startsWith(names[1L], "parent") || startsWith(names[2L], "child")
    if (length(ends) == 2L) {
      setNames(if (turned) rev(ends) else ends, c("child", "parent"))
    }
  }
)

table_ontology <- function(table, relations, columns, header = NA) {
  found <- find_roles(table, ontology_kind, columns, header)
  found <- check_roles(add_roles(found, relation_columns), table, ontology_kind)
  rows <- take_roles(table, found)
  parents <- listed_terms(rows$parent)
  whole <- lengths(parents) == 1L | rows$parent %in% rows$child
  parents[whole] <- dash_as_na(rows$parent[whole])
  row <- owners(lengths(parents))
  links <- data.frame(
    child = rows$child[row], parent = as.character(unlist(parents)),
    relation = as.character(rows$relation)[row]
  )
  build_ontology(links, relations, report = rows$report)
}
