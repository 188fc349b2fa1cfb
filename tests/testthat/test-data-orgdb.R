# An OrgDb of these tables, whose names and columns are those of the real one.
small_orgdb <- function(schema, species, central, ...) {
  file <- tempfile(fileext = ".sqlite")
  connection <- DBI::dbConnect(RSQLite::SQLite(), file)
  tables <- list(..., metadata = data.frame(
    name = c(
      "Db type", "Supporting package", "DBSCHEMA", "ORGANISM", "CENTRALID"
    ),
    value = c("OrgDb", "AnnotationDbi", schema, species, central)
  ))
  for (name in names(tables)) {
    DBI::dbWriteTable(connection, name, tables[[name]])
  }
  DBI::dbDisconnect(connection)
  AnnotationDbi::loadDb(file)
}
by_gene <- function(..., gene = seq_along(..1)) {
  data.frame(`_id` = gene, ..., check.names = FALSE)
}
translated <- function(...) c(quietly(translateIds(...)))
repair <- "GO:0006281"
binding <- "GO:0003677"
go_rows <- by_gene(
  go_id = c(repair, binding), evidence = "IDA", ontology = c("BP", "MF")
)

test_that("in yeast, a standard name beats another gene's alias", {
  skip_if_not_installed("RSQLite")
  orfs <- c("YHR030C", "YAL014C", "YAL037W")
  names <- c("SLT2", "SYN8", NA)
  db <- small_orgdb(
    "YEAST_DB", "Saccharomyces cerevisiae", "ORF", go = go_rows,
    sgd = by_gene(systematic_name = orfs, gene_name = names, sgd_id = 1:3),
    gene2systematic = by_gene(
      gene_name = c(names, "SLT2"), systematic_name = orfs[c(1:3, 2L)],
      gene = c(1:3, 2L)
    ),
    gene2alias = by_gene(alias = c("MPK1", "SLT2"))
  )
  for (from in list(NULL, "ALIAS", "SYMBOL", "GENENAME", "COMMON")) {
    expect_identical(translated("SLT2", db, from), c(SLT2 = "YHR030C"))
    ann <- quietly(FunctionAnnotations(db, keytype = from))
    id <- if (is.null(from)) orfs[1L] else "SLT2"
    expect_true(repair %in% as.list(ann)[[id]])
  }
  expect_identical(unname(translated(c("MPK1", "SYN8", orfs[3L]), db)), orfs)
  expect_identical(unname(translated(orfs, db, to = "SYMBOL")), names[1:2])
  for (probes in list(c("1769308_at", "10_s_at"), "ILMN_1343291", "A_23_P1")) {
    expect_error(translateIds(probes, db), "microarray")
  }
})

test_that("an AnnotationForge database needs no ONTOLOGY column", {
  skip_if_not_installed("RSQLite")
  db <- small_orgdb(
    "NOSCHEMA_DB", "Genus species", "GID",
    genes = by_gene(GID = c("g1", "g2", "g3")),
    gene_info = by_gene(SYMBOL = c("a", "b", "c")),
    go = by_gene(GO = c(repair, binding), EVIDENCE = "IEA")
  )
  expect_identical(names(quietly(FunctionAnnotations(db))), "g1")
  mf <- quietly(FunctionAnnotations(db, keytype = "SYMBOL", namespace = "MF"))
  expect_identical(names(mf), "b")
  expect_identical(translated("g2", db, to = "SYMBOL"), c(g2 = "b"))
  expect_identical(translated("c", db), c(c = "g3"))
})

test_that("the ids of Arabidopsis, fly and worm are known by their look", {
  skip_if_not_installed("RSQLite")
  plant <- small_orgdb(
    "ARABIDOPSIS_DB", "Arabidopsis thaliana", "TAIR", go = go_rows,
    genes = by_gene(gene_id = c("AT1G01010", "AT1G01020")),
    gene_info = by_gene(symbol = c("NAC1", "ANAC1", "ARV1"), gene = c(1, 1, 2))
  )
  expect_identical(translated("ANAC1", plant), c(ANAC1 = "AT1G01010"))
  expect_identical(names(quietly(FunctionAnnotations(plant))), "AT1G01010")
  genes <- by_gene(gene_id = c("11", "12"))
  fly <- small_orgdb(
    "FLY_DB", "Drosophila melanogaster", "EG", genes = genes,
    flybase = by_gene(flybase_id = "FBgn0000001"),
    gene_info = by_gene(symbol = c("Dl", "dl")),
    alias = by_gene(alias_symbol = c("dl", "dorsal"))
  )
  expect_identical(translated("FBgn0000001", fly), c(FBgn0000001 = "11"))
  expect_identical(translated(c("dl", "Dl"), fly), c(dl = "12", Dl = "11"))
  worm <- small_orgdb(
    "WORM_DB", "Caenorhabditis elegans", "EG", genes = genes,
    wormbase = by_gene(wormbase_id = "WBGene00000001")
  )
  expect_identical(unname(translated("WBGene00000001", worm)), "11")
})

test_that("a mapping's row numbers are no ids", {
  saved <- data.frame(X = 1:2, old = c(2, 1), new = c("a", "b"))
  expect_identical(translated(1, saved), c("1" = "b"))
})
