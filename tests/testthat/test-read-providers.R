samples <- provider_samples()

pairs_of <- function(lines, ...) {
  sub(" .*", "", edge_text(read_quietly(text_file(lines), ...)))
}

expect_refused <- function(lines, regexp, ...) {
  testthat::expect_error(pairs_of(lines, ...), regexp, class = "modwalk_error")
}

test_that("BioGRID gives physical interactions between proteins", {
  lines <- biogrid_lines(1, c(2:6, "-"), c(
    "Two-hybrid", "Affinity Capture-MS", "Co-localization", "Protein-RNA",
    "Synthetic Lethality", "PCA"
  ), rep(c("physical", "genetic", "physical"), c(4, 1, 1)))
  expect_identical(pairs_of(lines), c("1-2", "1-3", "1-4"))
  expect_identical(pairs_of(lines[-1]), pairs_of(lines))
  expect_length(nodeNames(read_quietly(text_file(lines[1]))), 0)
  expect_identical(pairs_of(lines, evidence = "cocomplex"), "1-3")
  expect_identical(
    pairs_of(lines, evidence = c("binary", "cocomplex")), c("1-2", "1-3")
  )
  expect_identical(pairs_of(lines[1:2], id = "symbol"), "G1-G2")
  report <- inputReport(read_quietly(text_file(lines)))
  expect_identical(report[["genetic interactions dropped"]]$line, 6L)
  expect_refused(c(lines, substr(lines[2], 1, 30)), "cut\\sshort")
})

test_that("organisms are never merged unseen", {
  lines <- biogrid_lines(1:4, 2:5, taxon.b = c(9606, 9606, 9606, 11676))
  expect_identical(pairs_of(lines), c("1-2", "2-3", "3-4"))
  expect_message(readNetwork(text_file(lines)), "organisms")
  expect_length(pairs_of(lines, organism = c(9606, 11676)), 4)
  mixed <- biogrid_lines(1:2, 2:3, taxon.a = c(9606, 10090))
  expect_refused(mixed, "9606.*10090.*organism")
  expect_identical(pairs_of(mixed, organism = 10090), "2-3")
  expect_refused(mixed, "same\\sid", organism = c(9606, 10090))
  expect_refused(mixed, "10090", organism = 4932)
})

test_that("PSI-MITAB is read in each version", {
  b <- c(uniprot(c(2, "3-2", 4)), "chebi:\"CHEBI:1\"", "-")
  for (width in c(15, 36, 42, 46)) {
    lines <- mitab_lines(
      uniprot(1), b, c(407, 914, 794, 407, 407), width,
      molecule = c(326, 326, 326, 328, 326), score = 5:1 / 10
    )
    expect_identical(pairs_of(lines), c("P00001-P00002", "P00001-P00003"))
    expect_identical(pairs_of(lines, min.score = 0.45), "P00001-P00002")
    expect_identical(pairs_of(lines, evidence = "binary", id = "symbol"),
                     "G1-G2")
  }
})

test_that("negative results are no edges, nor spokes binary", {
  lines <- mitab_lines(
    uniprot(1), uniprot(2:5), expansion = c("-", mi_term(1060), "-", "-"),
    negative = c("false", "-", "true", "-"), molecule = c(326, 326, 326, 320)
  )
  expect_identical(pairs_of(lines, id = "symbol"), c("G1-G2", "G1-G3"))
  expect_identical(pairs_of(lines, evidence = "binary"), "P00001-P00002")
  expect_identical(pairs_of(lines, evidence = "cocomplex"), "P00001-P00003")
})

test_that("HINT is read in its old and new layouts", {
  expect_identical(pairs_of(samples$hint), c("1-2", "2-3", "3-4"))
  expect_identical(pairs_of(samples$hint[1:2], id = "symbol"), "G1-G2")
  lines <- c(
    "Uniprot_A\tUniprot_B\tGene_A\tGene_B\tpmid:method:quality:type\ttaxid",
    "P00001\tP00002-2\tG1\t\t1:0018:HT:binary\t9606\t",
    "P00001\tP00003\tG1\tG3\t1:0004:HT:co-complex\t9606\t"
  )
  expect_identical(pairs_of(lines, evidence = "binary"), "P00001-P00002")
  expect_identical(pairs_of(lines, id = "symbol", organism = 9606), "G1-G3")
})

test_that("the oldest HINT files have a cell for each paper", {
  rows <- c(
    "1\t2\tG1\tG2\t7,0018,HT\t8,0492\t",
    "2\t3\tG2\tG3|G4\t7,0018,HT\t9,0019,LC",
    "3\t4\tG3\t\t7,0018,HT\t8,0492\t9,0493\t10,0096\t"
  )
  for (file in resavings(c(samples$hint[1], rows))) {
    expect_edges(file, 1:3, 2:4)
  }
  lines <- c(samples$hint[1], rows[1:2])
  expect_identical(pairs_of(lines), c("1-2", "2-3"))
  expect_identical(pairs_of(lines, id = "symbol"), c("G1-G2", "G2-G3"))
  yeast <- gsub("Id_", "ORF_", lines)
  expect_identical(pairs_of(yeast, format = "hint"), c("1-2", "2-3"))
})

test_that("reactions and cleavages are direct, and colocalization is not", {
  types <- c(200, 971, 1355, 2263, 403, 208, 2286)
  lines <- mitab_lines(uniprot(1), uniprot(2:8), types)
  expect_identical(
    pairs_of(lines, evidence = "binary"), paste0("P00001-P0000", 2:5)
  )
  expect_length(pairs_of(lines), 4)
})

test_that("BioGRID's systems are of one kind in TAB and in PSI-MITAB", {
  systems <- utils::read.csv(text = c(
    "system,method,type,kind",
    "Two-hybrid,18,407,binary", "Co-crystal Structure,114,914,binary",
    "Thermal Shift Assay,686,914,binary", "Affinity Capture-MS,4,915,cocomplex",
    "Proximity Label-MS,1313,915,cocomplex",
    "Cross-Linking-MS (XL-MS),30,915,cocomplex",
    "Co-fractionation,401,403,cocomplex", "Co-localization,428,403,neither"
  ))
  b <- seq_len(nrow(systems)) + 1L
  tab <- biogrid_lines(1, b, systems$system)
  mitab <- mitab_lines(
    uniprot(1), uniprot(b), systems$type,
    width = 15, method = systems$method, database = 463
  )
  for (kind in c("binary", "cocomplex", "physical")) {
    expected <- paste0("G1-G", b[systems$kind == kind | kind == "physical"])
    expect_identical(pairs_of(tab, id = "symbol", evidence = kind), expected)
    expect_identical(pairs_of(mitab, id = "symbol", evidence = kind), expected)
  }
})

test_that("STRING's two directions are one edge with the combined score", {
  file <- text_file(samples$string, open = gzfile)
  expect_edges(file, c("9606.P1", "9606.P3"), "9606.P2", c(900, 300))
  expect_edges(file, "9606.P1", "9606.P2", 900, min.score = 900)
  expect_edges(file, "9606.P1", "9606.P2", 80, weight = "experimental")
  expect_refused(samples$string, "700", min.score = 0.7)
})

test_that("SIF has several targets on a line, and lone nodes", {
  expect_identical(pairs_of(samples$sif), c("A-B", "A-C", "B-D"))
  lone <- "E" %in% nodeNames(read_quietly(text_file(samples$sif)))
  expect_true(lone)
  expect_edges(text_file("a 1\tbinds\tb 2"), "a 1", "b 2", format = "sif")
  expect_identical(pairs_of(c("A pp B", "A gl C", "A pm D")), "A-B")
  expect_refused(c("My own network", samples$sif), "title")
})

test_that("a header of SIF is no edge, and a relation no protein", {
  lines <- c("ID_interactor_A ppi ID_interactor_B", "A ppi B C")
  expect_identical(pairs_of(lines), c("A-B", "A-C"))
  x <- data.frame(source = "A", relation = c("pp", "pd"), target = c("B", "C"))
  for (x in list(x, unname(x), setNames(x, c("a", "b", "c")))) {
    expect_identical(edge_text(quietly(ProteinNetwork(x))), c("A-B 1", "A-C 1"))
  }
})

test_that("extended SIF gives the edges between its proteins", {
  lines <- c(
    "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tINTERACTION_PUBMED_ID",
    tabbed("A", "in-complex-with", c("B", "C", "heme"), "1;2"), "",
    "PARTICIPANT\tPARTICIPANT_TYPE\tPARTICIPANT_NAME",
    "A\tProteinReference\ta", "heme\tSmallMoleculeReference\th"
  )
  expect_identical(pairs_of(lines), c("A-B", "A-C"))
})

test_that("BioPlex gives each kind of id, and its probability", {
  ids <- "GeneA\tGeneB\tUniprotA\tUniprotB\tSymbolA\tSymbolB"
  for (scores in c("pW\tpNI\tpInt", "p(Wrong)\tp(None)\tp(Interaction)")) {
    file <- text_file(
      tabbed(ids, scores), "1\t2\tP00001\tP00002-3\tG1\tG2\t0\t0.1\t0.9",
      "1\t3\tP00001\tUNKNOWN\tG1\tG3\t0\t0.2\t0.8"
    )
    expect_edges(file, "P00001", "P00002")
    expect_edges(file, "G1", c("G2", "G3"), id = "symbol")
    expect_edges(file, 1, 2, id = "entrez", min.score = 0.85)
    expect_edges(file, 1, 2:3, c(0.9, 0.8), id = "entrez", weight = 9)
  }
})

test_that("STRING's web export has scores up to 1", {
  lines <- c(
    "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcombined_score",
    tabbed("A", c("B", "C"), "9606.P1", c("9606.P2", "9606.P3"), c(0.9, 0.4))
  )
  file <- text_file(lines)
  expect_edges(file, "A", c("B", "C"), c(0.9, 0.4), organism = 9606)
  expect_edges(file, "9606.P1", "9606.P2", 0.9, id = "string", min.score = 0.7)
  expect_refused(lines, "0.7", min.score = 700)
})

test_that("an argument that a format cannot honour is an error", {
  expect_refused(samples$biogrid, "min.score", min.score = 1)
  expect_refused(samples$biogrid, "entrez", id = "uniprot")
  expect_refused(samples$biogrid, "columns", columns = 2:3)
  expect_refused(samples$hint, "evidence", evidence = "binary")
  expect_refused(samples$hint, "organism", organism = 9606)
  expect_refused(samples$string, "evidence", evidence = "physical")
  expect_refused(samples$sif, "`id`", id = "symbol")
  expect_refused(samples$sif, "mitab", format = "mitab")
  expect_refused(c("A B", "B C"), "min.score", min.score = 1)
  expect_identical(pairs_of(c("A B 2", "B C -1"), min.score = 0), "A-B")
})

test_that("a download saved again from R or Windows gives the same network", {
  for (name in c("biogrid", "mitab", "hint", "string")) {
    lines <- samples[[name]]
    table <- read.delim(
      text = sub("\t$", "", lines), header = name != "mitab", quote = "",
      sep = if (name == "string") " " else "\t"
    )
    by_tabs <- function(x, file) write.table(x, file, sep = "\t")
    for (write in list(write.csv, write.csv2, by_tabs)) {
      file <- tempfile()
      write(table, file)
      expect_identical(pairs_of(readLines(file)), pairs_of(lines))
    }
    expect_identical(
      edgeTable(quietly(ProteinNetwork(table))),
      edgeTable(read_quietly(text_file(lines)))
    )
    windows <- paste0(c("\ufeffMy download", "", lines, ""), "\r")
    expect_identical(pairs_of(windows), pairs_of(lines))
  }
})

test_that("a damaged download gives a network or a classed error", {
  withr::local_seed(1)
  marks <- charToRaw("\t\n\r\" ,;#A1.|:-(")
  for (lines in rep(samples, 30)) {
    bytes <- charToRaw(paste(lines, collapse = "\n"))
    hit <- sample(length(bytes), sample(8L, 1L))
    bytes[hit] <- sample(marks, length(hit), replace = TRUE)
    kept <- length(bytes) * min(1, runif(1, 0, 2))
    file <- text_file(rawToChar(bytes[seq_len(kept)]))
    expect_silent(
      result <- tryCatch(read_quietly(file), modwalk_error = identity)
    )
    expect_true(is(result, "ProteinNetwork") || is(result, "modwalk_error"))
  }
})

test_that("an unfamiliar header is no edge, and no first edge is lost", {
  body <- c("TP53 BRCA1", "SRC TF", "BRCA1 MDM2")
  headers <- c(
    "bait prey", "GeneA GeneB", "symbol1 symbol2", "x y", "src dst",
    "TF target", "BAIT HIT", "GENE_X GENE_Y"
  )
  for (header in headers) {
    expect_identical(pairs_of(c(header, body)), pairs_of(body))
  }
  expect_refused(c("BAIT OTHER", body), "header")
  expect_refused(c("ID1 ID2", body), "header")
  expect_refused(c("KRAS EGFR", paste0("CDK", 1:20, " TP53")), "header")
  expect_refused(c("C1orf43 KRAS", "C2orf7 TP53", body), "header")
})

test_that("the providers' own samples are read", {
  edges <- function(name, ...) {
    nrow(edgeTable(read_quietly(shared_file("formats", name), ...)))
  }
  expect_identical(edges("19696444.mitab27.txt"), 3L)
  expect_identical(edges("biogrid.tab2.txt"), 49L)
  expect_identical(edges("biogrid.tab3.txt", organism = 9606), 16L)
  expect_error(edges("biogrid.tab3.txt"), "559292")
})
