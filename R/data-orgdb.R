# Reading Bioconductor's organism databases.

# The kind of id that the database is built around.
central_keytype <- function(db) {
  known <- c(database_fact(db, "CENTRALID"), "GID", "ENTREZID")
  intersect(known, AnnotationDbi::keytypes(db))[1L]
}

# Where the official symbols are, if anywhere. Elsewhere than in yeast, GENENAME
# is a description.
symbol_keytype <- function(db) {
  kinds <- c("SYMBOL", if (central_keytype(db) == "ORF") "GENENAME")
  utils::head(intersect(kinds, AnnotationDbi::keytypes(db)), 1L)
}

# "SYMBOL" and "ALIAS" serve for every database that has symbols.
orgdb_keytypes <- function(db) {
  symbols <- if (length(symbol_keytype(db))) c("SYMBOL", "ALIAS")
  union(AnnotationDbi::keytypes(db), symbols)
}

check_keytype <- function(db, keytype, arg = deparse(substitute(keytype))) {
  check_choice(check_string(keytype, arg), orgdb_keytypes(db), arg)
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
  ids <- if (keytype != central) orgdb_ids(db, keytype)
  symbols <- orgdb_symbols(db, keytype, ids)
  if (keytype != central) {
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
  c(as.list(rows), list(symbols = symbols), source = paste(
    database_fact(db, "ORGANISM"), "OrgDb by", keytype
  ))
}

# Every gene's symbol, named by its `ids` of `keytype`, which are orgdb_ids().
# Ids that are names already stand for themselves.
orgdb_symbols <- function(db, keytype, ids = orgdb_ids(db, keytype)) {
  if (!length(symbol_keytype(db))) {
    return(NULL)
  }
  if (keytype %in% c("SYMBOL", "ALIAS", "COMMON")) {
    return(setNames(nm = ids$id))
  }
  symbols <- orgdb_ids(db, "SYMBOL")
  if (keytype == central_keytype(db)) {
    return(setNames(symbols$id, symbols$gene))
  }
  setNames(symbols$id[match(ids$gene, symbols$gene)], ids$id)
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
  # AnnotationForge need not record a term's namespace. The ontology knows it.
  facts <- intersect(c("EVIDENCE", "ONTOLOGY"), AnnotationDbi::columns(db))
  rows <- quiet_select(db, c("GO", facts), central)
  other <- rows[["ONTOLOGY"]] %in% setdiff(names(go_roots), namespace)
  rows <- rows[setdiff(which(!is.na(rows$GO)), which(other)), ]
  data.frame(
    protein = as_ids(rows[[central]]), term = rows$GO,
    evidence = rows[["EVIDENCE"]] %||% rep(NA_character_, nrow(rows))
  )
}

# Each `gene`, by its central id, with each `id` that it has of `keytype`.
# Aliases include the official symbols, each of which means its own gene alone.
orgdb_ids <- function(db, keytype) {
  symbol <- symbol_keytype(db)
  if (keytype == "SYMBOL") {
    return(stored_ids(db, symbol))
  }
  if (!keytype %in% c("ALIAS", "COMMON") || !length(symbol)) {
    return(stored_ids(db, keytype))
  }
  official <- stored_ids(db, symbol)
  if (!keytype %in% AnnotationDbi::keytypes(db)) {
    return(official)
  }
  aliases <- stored_ids(db, keytype)
  rbind(official, aliases[!aliases$id %in% official$id, ])
}

stored_ids <- function(db, keytype) {
  central <- central_keytype(db)
  if (keytype == central) {
    genes <- as_ids(unique(AnnotationDbi::keys(db, central)))
    return(data.frame(gene = genes, id = genes))
  }
  connection <- AnnotationDbi::dbconn(db)
  if (central == "ENTREZID" && keytype == "SYMBOL" &&
        DBI::dbExistsTable(connection, "gene_info")) {
    return(DBI::dbGetQuery(connection, paste(
      "SELECT gene_id AS gene, symbol AS id FROM gene_info JOIN genes",
      "USING (_id) WHERE symbol IS NOT NULL"
    )))
  }
  rows <- quiet_select(db, c(central, keytype), central)
  ids <- data.frame(
    gene = as_ids(rows[[central]]), id = as_ids(rows[[keytype]])
  )
  ids <- ids[!is.na(ids$id), ]
  ids[!duplicated(paste(ids$gene, ids$id)), ]
}

# The `old` and `new` ids of translateIds().
orgdb_pairs <- function(db, from, to, ids) {
  to <- check_keytype(db, to %||% central_keytype(db), "to")
  if (identical(from, "PROBEID") || guess_keytype(ids) == "PROBEID") {
    fail("ids", c(
      "The ids ({preview(ids)}) are microarray probes, which no OrgDb knows.",
      i = "{probe_advice}"
    ))
  }
  old <- if (is.null(from)) {
    likely_ids(db, ids)
  } else {
    orgdb_ids(db, check_keytype(db, from))
  }
  pairs <- merge(old, orgdb_ids(db, to), "gene", sort = FALSE)
  data.frame(old = pairs$id.x, new = pairs$id.y)
}

# The orgdb_ids() of the kind that `ids` look like. Symbols are looked up among
# the aliases too, where old ones end up. Locus names stand in for the symbols
# that genes lack, so a list may mix the two.
likely_ids <- function(db, ids) {
  central <- central_keytype(db)
  guess <- sub("SYMBOL", "ALIAS", guess_keytype(ids), fixed = TRUE)
  guess <- c(intersect(guess, orgdb_keytypes(db)), central)[1L]
  if (central == "ENTREZID" || !guess %in% c(central, "ALIAS")) {
    return(orgdb_ids(db, guess))
  }
  loci <- orgdb_ids(db, central)
  names <- if ("ALIAS" %in% orgdb_keytypes(db)) orgdb_ids(db, "ALIAS")
  rbind(loci, names[!names$id %in% loci$id, ])
}
