# The kind of each link of an ontology, which Wang's measure weighs.

# The kinds, strongest first. Wang et al. (2007) give is_a and part_of, and the
# weight of the rest is GOSemSim's.
relation_weights <- c(isa = 0.8, other = 0.7, partof = 0.6)

plain_relation <- function(x) {
  gsub("[ _-]", "", tolower(x))
}

# Positions in `relation_weights`. A link without a relation is an is_a.
relation_kinds <- function(relation) {
  distinct <- unique(relation)
  plain <- replace(plain_relation(distinct), is.na(distinct), "isa")
  plain[!plain %in% names(relation_weights)] <- "other"
  match(plain, names(relation_weights))[match(relation, distinct)]
}

link_kinds <- function(ontology) {
  attr(update_object(ontology), "link_kinds") %||% fail("input", c(
    "Wang's measure needs the relation of each link, which this saved ontology
     does not hold.",
    i = "Make the ontology again with {.fn TermOntology} or {.fn readOntology},
         and the annotations with it. Every other measure works as it is."
  ))
}
