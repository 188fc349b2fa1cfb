growth <- c("GO:0000001", "GO:0008150")

test_that("NOT gives neither the term nor its ancestors", {
  qualifiers <- c("NOT", "NOT|involved_in", "involved_in|NOT", "involved_in")
  gaf <- gaf_rows(LETTERS[1:4], "GO:0000001", qualifiers)
  expect_identical(as.list(read_terms(gaf)), list(D = growth))
  expect_length(read_terms(gaf, drop.negated = FALSE), 4)
})

test_that("GAF reads the same however it starts or was saved", {
  gaf <- gaf_rows(c("A", "NA", "C"), "GO:0000001", "", c("IDA", "IEA", "IPI"))
  expected <- list(A = growth, "NA" = growth)
  tops <- list(NULL, "!gaf-version: 2.2", c("!x", "", "!gaf-version: 2.0"))
  for (top in tops) {
    expect_identical(as.list(read_terms(c(top, gaf))), expected)
  }
  cells <- do.call(rbind, strsplit(gaf, "\t"))
  for (write in list(utils::write.csv, utils::write.csv2)) {
    saved <- utils::capture.output(write(cells))
    expect_identical(as.list(read_terms(saved)), expected)
  }
  expect_error(read_terms(c(gaf, substr(gaf[1], 1, 20))), "Line 4")
  expect_error(read_terms(c(substr(gaf[1], 1, 20), gaf)), "Line 1")
  expect_error(read_terms("!gaf-version: 2.1"), class = "modwalk_error_file")
})

test_that("the user chooses the id column of a GAF", {
  gaf <- gaf_rows(paste0("S", 1:6), "GO:0000001", synonym = c(
    "YAL001C|YAL002W", "X_YEAST|YBR001W-A", "", "twin|b", "twin", "own|b"
  ))
  expect_identical(names(read_terms(gaf)), paste0("S", 1:6))
  expect_identical(names(read_terms(gaf, id = "symbol")), paste0("s", 1:6))
  expect_setequal(
    names(read_terms(gaf, id = "synonym")),
    c("YAL001C", "YBR001W-A", "s3", "s4", "s5", "own")
  )
  expect_match(read_terms(gaf)@filters$hint, "id = \"synonym\"")
})

test_that("ids that miss the network's name the call that mends them", {
  orfs <- c("YAL001C", "YAL002W")
  ann <- read_terms(gaf_rows(c("S1", "S2"), "GO:0000001", synonym = orfs))
  net <- ProteinNetwork(data.frame(orfs[1], orfs[2]))
  expect_error(network_terms(net, ann), "synonym", class = "modwalk_error_ids")
})

test_that("BP, then MF, then BP do not affect each other", {
  gaf <- gaf_rows("A", c("GO:0000001", "GO:0000004"), aspect = c("P", "F"))
  ontology <- quietly(readOntology(text_file(toy_obo())))
  terms <- lapply(c("BP", "MF", "BP"), function(namespace) {
    as.list(read_terms(gaf, ontology, namespace = namespace))$A
  })
  expect_identical(terms, list(growth, c("GO:0000004", "GO:0003674"), growth))
})

test_that("GO.db serves as the ontology, and follows a secondary id", {
  gaf <- gaf_rows("A", "GO:0006917")
  ann <- read_terms(gaf, GO.db::GO.db)
  expect_true("GO:0006915" %in% as.list(ann)$A)
  expect_identical(read_terms(gaf, NULL), ann)
})

test_that("an unannotated protein has NA similarities", {
  ann <- read_terms(gaf_rows(c("A", "B"), c("GO:0000001", "GO:0000002")))
  similarity <- quietly(proteinSimilarity(ann, c("A", "B", "C")))
  expect_identical(unname(is.na(similarity[1, ])), c(FALSE, FALSE, TRUE))
})

test_that("one taxon is read, and several need a choice", {
  rows <- gene2go_rows(
    c(9606, 10090, 9606), 1:3, "GO:0000001", c("-", "-", "NOT involved_in")
  )
  for (top in list(NULL, "#tax_id\tGeneID\tGO_ID", "#Format: tax_id GeneID")) {
    ann <- read_terms(c(top, rows), organism = 9606)
    expect_identical(as.list(ann), list("1" = growth))
  }
  expect_error(read_terms(rows), "9606,\\s+10090", class = "modwalk_error_file")
  expect_error(read_terms(rows, organism = 7227), "9606,\\s+10090")
  expect_error(
    read_terms(rows, id = "symbol"), class = "modwalk_error_argument"
  )
  gaf <- gaf_rows(1:2, "GO:0000001", taxon = c("taxon:1|taxon:2", "taxon:2"))
  expect_identical(names(read_terms(gaf, organism = 2)), "2")

  table <- file_table(text_file(rep(rows, 50)), "f", block = 256)
  kept <- table_annotations(table, NULL, "object", 10090)
  expect_identical(kept$protein, rep("2", 50))
})

test_that("FunCat lists keep their ancestors, with or without the scheme", {
  lines <- c("a 01.01.07.03;10.10", "b 99", "c 10;98")
  expected <- list(
    a = c("01", "01.01", "01.01.07", "01.01.07.03", "10", "10.10"), c = "10"
  )
  expect_identical(as.list(read_terms(lines, NULL)), expected)
  ann <- read_terms(lines, text_file(toy_scheme()))
  expect_identical(as.list(ann), expected)
  expect_length(inputReport(ann)[["terms added to the scheme"]], 2)
  expect_error(read_terms(c(lines, "d 1.01"), NULL), "Line 4")
})

test_that("tables are flat, and their columns are found", {
  ann <- read_terms(c("protein,term", "007,01.01", "NA,10.10"), NULL)
  expect_identical(as.list(ann), list("007" = "01.01", "NA" = "10.10"))
  tables <- list(
    "A\tGO:0000001", "GO:0000001,A",
    c("Category,GO_ID,GeneID", "Process,GO:0000001,A"),
    "A\tGO:0000001, GO:0008150",
    c("A,GO:0000001,IDA", "B,GO:0000001,IPI"),
    c("Gene ID;GO ID;Note", "A;GO:0000001;", "B;GO:0000001;NOT")
  )
  for (lines in tables) {
    expect_identical(as.list(read_terms(lines)), list(A = growth))
  }
})

test_that("gene sets map terms to proteins", {
  expected <- list(a = "S", b = c("S", "T"))
  gmt <- read_terms(c("S\tabout\ta\tb", "T\t\tb"), NULL, format = "gmt")
  expect_identical(as.list(gmt), expected)
  skip_if_not_installed("GSEABase")
  sets <- GSEABase::GeneSetCollection(
    GSEABase::GeneSet(c("a", "b"), setName = "S"),
    GSEABase::GeneSet("b", setName = "T")
  )
  expect_identical(as.list(FunctionAnnotations(sets)), expected)
})

test_that("damaged annotations give a result or a classed error", {
  withr::local_seed(1)
  go <- quietly(readOntology(text_file(toy_obo())))
  terms <- c("GO:0000001", "GO:0000013", "GO:0006917")
  read_go <- function(file, ...) readAnnotations(file, go, ...)
  expect_survives_damage(gaf_rows(1:3, terms, synonym = "a|b"), read_go)
  expect_survives_damage(gene2go_rows(9606, 1:3, terms), read_go)
  expect_survives_damage(c("gene,term", paste0(1:3, ",", terms)), read_go)
  expect_survives_damage(c("a 01.01;10.10", "b 99", "c 10"), readAnnotations)
  expect_survives_damage(c("S\tx\ta\tb", "T\tx\tb"), function(file) {
    readAnnotations(file, format = "gmt")
  })
})

test_that("yeast goes from files to verdicts in six lines", {
  yeast <- function(name) shared_file("yeast", name)
  withr::local_seed(1)
  quietly({
    net <- readNetwork(yeast("biogrid.tsv.gz"))
    go <- readOntology(yeast("go-2012.obo.gz"))
    ann <- readAnnotations(yeast("sgd-2011.gaf.gz"), go, id = "synonym")
    mods <- findModules(net, ModularityParam(20), size = c(6, 35))
    res <- commWalker(mods, net, ann, walks = 200)
  })
  expect_gt(mean(nodeNames(net) %in% names(ann)), 0.75)
  expect_gt(mean(res$verdict == "both", na.rm = TRUE), 0.2)
})

test_that("Gavin and FunCat give the published counts", {
  data <- gavin_funcat()
  terms <- as.list(data$ann[nodeNames(data$net)])
  deep <- grep("([.].*){3}", unlist(terms), value = TRUE)
  expect_identical(
    c(length(terms), length(unique(deep)), length(deep)), c(1386L, 157L, 1783L)
  )
})
