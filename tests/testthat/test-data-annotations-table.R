tabs <- function(...) gsub(" / ", "\t", c(...), fixed = TRUE)

# The pairs of a table, which must be the same from its file and in R.
read_pairs <- function(lines, header = TRUE) {
  file <- text_file(lines)
  frame <- utils::read.delim(
    text = lines[!grepl("^(##|!)", lines)], header = header, quote = ""
  )
  tables <- list(file_table(file, "f"), as_table(frame, "f"))
  pairs <- lapply(tables, function(x) {
    rows <- table_annotations(x, NULL, "object", NULL)
    paste(rows$protein, rows$term)[!is.na(rows$term)]
  })
  expect_identical(pairs[[1]], pairs[[2]])
  pairs[[1]]
}

three <- c("a GO:0000001", "a GO:0000002", "b GO:0006915")

test_that("providers' exports give their GO ids", {
  exports <- list(
    uniprot = tabs(
      "Entry / Gene Names / Length / Gene Ontology (biological process)",
      "a / A A1 / 12 / growth [GO:0000001]; repair, fast [GO:0000002]",
      "b / B / 40 / death [GO:0006915]", "c / C / 41 / "
    ),
    aspects = tabs(
      paste(
        "Entry / Gene ontology (molecular function) /",
        "Gene ontology (biological process)"
      ),
      "a / x [GO:0000002] / y [GO:0000001]", "b / z [GO:0006915] / ", "c /  / "
    ),
    quickgo = tabs(
      "GENE PRODUCT DB / GENE PRODUCT ID / SYMBOL / QUALIFIER / GO TERM",
      paste("DB /", c("a", "a", "b"), "/ S / enables /", substring(three, 3))
    ),
    eggnog = tabs(
      "## emapper-2.1", "#query / seed_ortholog / Preferred_name / GOs / EC",
      "a / 1.x / A / GO:0000001,GO:0000002 / -", "c / 1.z / - / - / -",
      "b / 1.y / B / GO:0006915 / 1.1.1.1", "## 3 queries scanned"
    ),
    blast2go = tabs(
      "SeqName / Description / #GO / GO IDs / InterPro GO IDs",
      "a / x / 2 / P:GO:0000001; P:GO:0000002 / P:GO:0000001",
      "b / y / 1 / P:GO:0006915 / no GO terms"
    ),
    turned = tabs("x / y", "GO:0000001;GO:0000002 / a", "GO:0006915 / b")
  )
  for (lines in exports) {
    expect_identical(read_pairs(lines), three)
  }
  sources <- c("-", "GO:0000001(InterPro)|GO:0000002(PANTHER)", "GO:0006915")
  scan <- "/ ff / 90 / Pfam / PF1 / a b / 5 / 9 / 0.1 / T / 01-02-2020 / I / x"
  bare <- list(
    tabs(paste(c("c", "a", "b"), "/", sources)),
    tabs(paste(c("c", "a", "b"), scan, "/", sources)),
    tabs(
      "a / GO:0000001 / kinase", "a / GO:0000002", "a / EC:1.1.1.1",
      "b / GO:0006915 / lyase"
    ),
    gaf_rows(c("a", "a", "b"), substring(three, 3), aspect = "F")
  )
  for (lines in bare) {
    expect_identical(read_pairs(lines, header = FALSE), three)
  }
})

test_that("only a qualifier negates, and evidence is found by any name", {
  mart <- data.frame(
    ensembl_gene_id = c("a", "b"), go_id = "GO:0000001",
    name_1006 = "acting on bonds, but not peptide bonds",
    go_linkage_type = c("IDA", "IPI")
  )
  obo <- quietly(readOntology(text_file(toy_obo())))
  web <- c(
    "Gene stable ID", "GO term accession", "GO term name",
    "GO term evidence code"
  )
  for (headings in list(names(mart), web, paste0("V", 1:4))) {
    ann <- quietly(FunctionAnnotations(setNames(mart, headings), obo))
    expect_identical(names(ann), "a")
  }
})

test_that("the report names the proteins' column, and `columns` turns it", {
  file <- text_file(tabs("k1 / a", "k1 / b", "k2 / c"))
  expect_message(readAnnotations(file), "protein\\s+=\\s+column\\s+1")
  ann <- quietly(readAnnotations(file, columns = c(2, 1)))
  expect_identical(as.list(ann), list(a = "k1", b = "k1", c = "k2"))
  lines <- tabs("pathway / gene", "k1,k2 / a", "x y|z / b", "1,2-diol 3 / c")
  expect_identical(
    read_pairs(lines), c("a k1", "a k2", "b x y", "b z", "c 1,2-diol 3")
  )
})

test_that("a term's row may list its proteins, which are never GO ids", {
  lines <- tabs("GO / genes", "GO:0000001 / a, ARG5,6")
  expect_identical(read_pairs(lines), paste(c("a", "ARG5,6"), "GO:0000001"))
  expect_error(readAnnotations(text_file(lines), columns = 1:2), "among")
})

test_that("a FunCat list in R has its ancestors", {
  ann <- quietly(FunctionAnnotations(data.frame("a", "01.01;10")))
  expect_identical(as.list(ann), list(a = c("01", "01.01", "10")))
})

test_that("doubt is a question, whose call works", {
  go <- c("GO:0000001", "GO:0000002")
  ids <- data.frame(size = 1:2, gene_id = c("a", "b"), symbol = "S", go = go)
  terms <- data.frame(gene = c("a", "b"), size = 1:2, go = go, slim = rev(go))
  gpad <- text_file(tabs("DB / a / enables / GO:0000001 / PMID:1 / ECO:01"))
  expect_snapshot(error = TRUE, cnd_class = TRUE, {
    FunctionAnnotations(ids)
    FunctionAnnotations(terms)
    FunctionAnnotations(data.frame(GO.0000001 = go, a = "b"))
    TermOntology(data.frame(a = "x", b = "y", c = "z"))
  })
  expect_error(readAnnotations(gpad), "is\\s+GPAD", class = "modwalk_error")
  expected <- paste(c("a", "b"), go)
  chosen <- function(x, columns) {
    rows <- table_annotations(as_table(x, "f"), columns, "object", NULL)
    paste(rows$protein, rows$term)
  }
  expect_identical(chosen(ids, c(protein = 2, term = 4)), expected)
  expect_identical(chosen(terms, c(term = "go")), expected)
})

test_that("a finished object refuses filters that it was not made with", {
  ann <- FunctionAnnotations(list(a = "x"))
  expect_identical(FunctionAnnotations(ann, NULL, namespace = "BP"), ann)
  expect_error(FunctionAnnotations(ann, namespace = "MF"), "finished")
  expect_error(FunctionAnnotations(ann, drop.evidence = NULL), "finished")
  expect_error(FunctionAnnotations(ann, ann@ontology), "finished")
  expect_error(TermOntology(ann@ontology, "regulates"), "finished")
})

test_that("a table gives the same from a file as in R", {
  withr::local_seed(1)
  obo <- quietly(readOntology(text_file(toy_obo())))
  pick <- function(...) sample(c(...), 30, replace = TRUE)
  for (write in rep(c(write.csv, write.csv2, write.table), 4)) {
    table <- data.frame(
      gene = pick("007", "NA", "T", "b", "c"), score = runif(30),
      go = pick("GO:0000001", "x [GO:0000002], y [GO:0006917]", "-"),
      code = pick("IDA", "IPI"), qualifier = pick("NOT", "enables", NA)
    )[sample(5)]
    links <- data.frame(
      child = 2:31, parent = vapply(1:30, sample, 1L, 1L),
      relation = pick("is_a", "regulates")
    )[sample(3)]
    saved <- function(x) text_file(utils::capture.output(write(x)))
    quietly({
      expect_identical(
        as.list(readAnnotations(saved(table), obo)),
        as.list(FunctionAnnotations(table, obo))
      )
      expect_same_ontology(readOntology(saved(links)), TermOntology(links))
    })
  }
})

test_that("lengths and names are no terms", {
  for (lines in list(
    tabs("Entry / Length", "P1 / 393", "P2 / 491"),
    tabs("gene / score", "P1 / 0.5", "P2 / 0.25"),
    tabs("Entry / Protein names / Length", "P1 / a b / 3", "P2 / c / 4")
  )) {
    file <- text_file(lines)
    expect_error(readAnnotations(file, header = TRUE), "no\\s+terms")
  }
})

test_that("slashes and spaces part proteins only under a heading for lists", {
  for (id in c("BCR/ABL1", "NF-kB p65", "actin, beta 2", "sp|P1|A_HUMAN")) {
    lines <- tabs("protein / term", paste(id, "/ x"), "b / y")
    expect_identical(read_pairs(lines), c(paste(id, "x"), "b y"))
  }
  for (list in c("a/b", "a b", "a|b")) {
    lines <- tabs("term / genes", paste("x /", list), "y / c")
    expect_identical(read_pairs(lines), c("a x", "b x", "c y"))
  }
})

test_that("the share of cells that match decides nothing", {
  for (n in c(1, 20)) {
    x <- data.frame(gene = c("a1,a2", paste0("b", 1:n)), term = "x")
    expect_length(quietly(FunctionAnnotations(x)), n + 2)
    x$how <- c("unknown", rep("IPI", n))
    expect_error(FunctionAnnotations(x), "evidence = 3")
    expect_length(quietly(FunctionAnnotations(x, columns = 1:2)), n + 2)
  }
})

test_that("whole numbers that proteins share are terms under any heading", {
  ann <- quietly(FunctionAnnotations(data.frame(letters[1:4], c(1, 1, 2, 2))))
  expect_identical(as.list(ann), list(a = "1", b = "1", c = "2", d = "2"))
})
