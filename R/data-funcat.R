# MIPS FunCat. Its ids spell out their ancestors: 01.01.03 is below 01.01.

funcat_id <- "\\d\\d(?:\\.\\d\\d)*+"

# These two categories say that the function is not known.
funcat_unclassified <- c("98", "99")

is_funcat_id <- function(x) {
  grepl(paste0("^", funcat_id, "$"), x, perl = TRUE)
}

is_funcat <- function(ontology) {
  isTRUE(startsWith(ontology@release, "FunCat"))
}

funcat_parent <- function(ids) {
  ifelse(nchar(ids) > 2L, substr(ids, 1L, nchar(ids) - 3L), NA_character_)
}

# The ontology of `ids` and their ancestors. No category is a root.
funcat_ontology <- function(ids, names = rep(NA, length(ids)),
                            release = "FunCat", report = list()) {
  terms <- data.frame(term = ids, name = names)
  above <- ids
  while (length(above)) {
    above <- setdiff(funcat_parent(above), c(ids, NA))
    ids <- c(ids, above)
  }
  links <- data.frame(
    child = ids, parent = as.character(funcat_parent(ids)),
    relation = rep(NA, length(ids))
  )
  ontology <- build_ontology(
    links, "is_a", terms, release = release, report = report
  )
  ontology@root[] <- FALSE
  ontology
}

# A scheme with those `terms` added that lie below one of its categories.
extend_funcat <- function(ontology, terms) {
  added <- setdiff(terms, ontology@terms)
  category <- substr(added, 1L, 2L)
  added <- added[is_funcat_id(added) & category %in% ontology@terms]
  if (!length(added)) {
    return(ontology)
  }
  extended <- funcat_ontology(
    c(ontology@terms, added), c(ontology@labels, rep(NA, length(added))),
    ontology@release
  )
  with_slots(extended, report = ontology@report)
}
