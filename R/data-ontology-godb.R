# Reading GO.db.

# GO.db's ready-made ancestor tables follow every relation and add a false
# root, "all", so this starts from its tables of parents.
godb_ontology <- function(db, relations) {
  query <- function(...) DBI::dbGetQuery(AnnotationDbi::dbconn(db), paste(...))
  terms <- query(
    "SELECT _id AS key, go_id AS term, term AS name, ontology AS namespace",
    "FROM go_term WHERE go_id != 'all'"
  )
  links <- query(paste0(
    "SELECT _id AS child, _parent_id AS parent, relationship_type AS relation ",
    "FROM go_", c("bp", "mf", "cc"), "_parents",
    collapse = " UNION ALL "
  ))
  links$child <- terms$term[match(links$child, terms$key)]
  links$parent <- terms$term[match(links$parent, terms$key)]
  secondary <- query(
    "SELECT secondary, go_id FROM go_synonym JOIN go_term USING (_id)",
    "WHERE secondary IS NOT NULL"
  )
  obsolete <- query("SELECT go_id FROM go_obsolete")$go_id
  build_ontology(links, relations, terms,
    replaced = c(
      setNames(secondary$go_id, secondary$secondary),
      setNames(rep(NA, length(obsolete)), obsolete)
    ),
    release = godb_release(db)
  )
}

godb_release <- function(db) {
  paste("GO", database_fact(db, "GOSOURCEDATE"))
}

database_fact <- function(db, name) {
  facts <- metadata(db)
  facts$value[match(name, facts$name)]
}
