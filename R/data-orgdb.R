# Reading Bioconductor's organism databases.

# The kind of id that the database is built around.
central_keytype <- function(db) {
  central <- database_fact(db, "CENTRALID")
  if (central %in% c("EG", "ENTREZID", NA)) "ENTREZID" else central
}

check_keytype <- function(db, keytype, arg = deparse(substitute(keytype))) {
  check_choice(check_string(keytype, arg), AnnotationDbi::keytypes(db), arg)
}

quiet_select <- function(db, columns, keytype) {
  keys <- AnnotationDbi::keys(db, keytype)
  suppressMessages(AnnotationDbi::select(db, keys, columns, keytype))
}

# The rows of build_annotations().
orgdb_annotations <- function(db, keytype, namespace) {
  central <- central_keytype(db)
  keytype <- check_keytype(db, keytype %||% central, "keytype")
  rows <- orgdb_go_rows(db, central, namespace)
  if (keytype != central) {
    ids <- orgdb_ids(db, keytype)
    ids <- ids[ids$gene %in% rows$protein, ]
    rows <- merge(rows, ids, by.x = "protein", by.y = "gene", sort = FALSE)
    rows <- list(
      protein = rows$id, term = rows$term, evidence = rows$evidence,
      report = list(
        "ids given the terms of several genes" =
          unique(ids$id[duplicated(ids$id)])
      )
    )
  }
  c(as.list(rows), source = paste(
    database_fact(db, "ORGANISM"), "OrgDb by", keytype
  ))
}

orgdb_go_rows <- function(db, central, namespace) {
  connection <- AnnotationDbi::dbconn(db)
  if (central == "ENTREZID" && DBI::dbExistsTable(connection, "go_bp")) {
    # select() takes ten times as long on these, the large databases.
    return(DBI::dbGetQuery(connection, paste0(
      "SELECT gene_id AS protein, go_id AS term, evidence FROM go_",
      tolower(namespace), " JOIN genes USING (_id)",
      collapse = " UNION ALL "
    )))
  }
  if (!"GO" %in% AnnotationDbi::columns(db)) {
    fail("input", c(
      "This OrgDb has no GO annotations.",
      i = "Give a table of proteins and terms instead."
    ))
  }
  rows <- quiet_select(db, c("GO", "EVIDENCE", "ONTOLOGY"), central)
  rows <- rows[rows$ONTOLOGY %in% namespace, ]
  data.frame(
    protein = as_ids(rows[[central]]), term = rows$GO, evidence = rows$EVIDENCE
  )
}

# Each `gene`, by its central id, with each `id` that it has of `keytype`. An
# alias that is some gene's official symbol means that gene alone.
orgdb_ids <- function(db, keytype) {
  central <- central_keytype(db)
  if (keytype == central) {
    genes <- as_ids(AnnotationDbi::keys(db, central))
    return(data.frame(gene = genes, id = genes))
  }
  official <- if (keytype == "ALIAS") {
    intersect("SYMBOL", AnnotationDbi::columns(db))
  }
  rows <- quiet_select(db, unique(c(central, keytype, official)), central)
  ids <- data.frame(
    gene = as_ids(rows[[central]]), id = as_ids(rows[[keytype]])
  )
  if (length(official)) {
    ids <- ids[which(ids$id == rows$SYMBOL | !ids$id %in% rows$SYMBOL), ]
  }
  ids <- ids[!is.na(ids$id), ]
  ids[!duplicated(paste(ids$gene, ids$id)), ]
}

# The `old` and `new` ids of translateIds().
orgdb_pairs <- function(db, from, to, ids) {
  from <- check_keytype(db, from %||% likely_keytype(db, ids), "from")
  to <- check_keytype(db, to %||% central_keytype(db), "to")
  pairs <- merge(orgdb_ids(db, from), orgdb_ids(db, to), "gene", sort = FALSE)
  data.frame(old = pairs$id.x, new = pairs$id.y)
}

# Symbols are looked up among the aliases too, where old ones end up.
likely_keytype <- function(db, ids) {
  guess <- guess_keytype(ids)
  if (guess == "SYMBOL") {
    guess <- c("ALIAS", "SYMBOL", "GENENAME")
  }
  c(intersect(guess, AnnotationDbi::keytypes(db)), central_keytype(db))[1L]
}
