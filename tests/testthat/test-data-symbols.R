bioplex <- data.frame(
  GeneA = c(7157, 7157, 672, 4735), GeneB = c(4193, 672, 675, 1),
  UniprotA = c("P04637", "P04637-2", "P38398", "Q15019"),
  UniprotB = c("Q00987", "P38398", "P51587", "P04217"),
  SymbolA = c("TP53", "TP53", "BRCA1", "2-Sep"),
  SymbolB = c("MDM2", "BRCA1", "BRCA2", "A1BG"), pInt = 0.9
)
named_network <- function(id = "entrez", rows = 1:4, ...) {
  suppressMessages(ProteinNetwork(bioplex[rows, ], id = id, ...))
}
entrez_symbols <- c(
  "1" = "A1BG", "4193" = "MDM2", "672" = "BRCA1", "675" = "BRCA2",
  "7157" = "TP53"
)
translated <- function(...) suppressMessages(translateIds(...))
written <- function(modules, ..., extension = ".tsv") {
  writeModules(modules, tempfile(fileext = extension), ...)
}
written_table <- function(...) {
  utils::read.delim(written(...), colClasses = "character", check.names = FALSE)
}

test_that("a network keeps its source's symbols, but not dates", {
  net <- named_network()
  expect_identical(symbols_of(net), entrez_symbols)
  expect_identical(symbols_of(named_network(rows = 4:1)), entrez_symbols)
  expect_identical(symbols_of(named_network("uniprot"))[["P04637"]], "TP53")
  expect_null(symbols_of(named_network("symbol")))
  expect_null(symbols_of(named_network(columns = c("GeneB", "GeneA"))))
  expect_output(show(net), "A1BG (1), MDM2 (4193), 4735, ", fixed = TRUE)
  expect_identical(
    symbols_of(suppressMessages(largestComponent(net))), entrez_symbols[-1L]
  )
  expect_identical(symbols_of(subNetwork(net, 672)), c("672" = "BRCA1"))
  complexes <- set_symbols(ComplexNetwork(list(c(1, 672))), entrez_symbols)
  expect_identical(symbols_of(projectNetwork(complexes)), entrez_symbols)
  expect_length(symbols_of(exampleNetwork()), 3825L)
})

test_that("an id with several symbols gets one, whatever the rows' order", {
  ids <- c("a", "a", "a", "b", NA)
  symbols <- c(NA, "Z", "Y|X", "-", "W")
  for (rows in list(1:5, 5:1)) {
    expect_identical(row_symbols(ids[rows], symbols[rows])[1L], c(a = "Y"))
  }
})

test_that("annotations keep symbols, also of proteins without a term", {
  uniprot <- data.frame(
    Entry = c("P04637", "Q00987"), "Gene Names" = c("TP53 P53", "MDM2"),
    "Gene Ontology IDs" = c("GO:0006915", NA), check.names = FALSE
  )
  ann <- suppressMessages(FunctionAnnotations(
    uniprot, data.frame(child = "GO:0006915", parent = "GO:0008150")
  ))
  expect_identical(symbols_of(ann[1]), c(P04637 = "TP53", Q00987 = "MDM2"))
  expect_output(show(ann), "TP53 (P04637)", fixed = TRUE)
  expect_identical(
    symbols_of(translated(ann, data.frame(uniprot$Entry, c(7157, 4193)))),
    c("7157" = "TP53", "4193" = "MDM2")
  )
})

test_that("translation moves symbols to the new ids", {
  net <- named_network(rows = 1:2)
  ids <- data.frame(old = c(7157, 4193), new = c("x", "y"))
  expect_identical(symbols_of(translated(net, ids)), c(x = "TP53", y = "MDM2"))
  expect_identical(
    symbols_of(translated(net, ids, unmapped = "keep"))[["672"]], "BRCA1"
  )
  expect_null(symbols_of(translated(net, setNames(ids, c("id", "symbol")))))
  from_symbols <- data.frame(symbol = c("TP53", "MDM2"), id = c("x", "y"))
  expect_identical(
    symbols_of(translated(named_network("symbol", 1L), from_symbols)),
    c(x = "TP53", y = "MDM2")
  )
  result <- set_symbols(S4Vectors::DataFrame(
    module = "m", symbols = "BRCA1, MDM2, TP53",
    members = members_text(ModuleSet(list(nodeNames(net))))
  ), entrez_symbols)
  result <- translated(result, ids)
  expect_mapequal(symbols_of(result), c(x = "TP53", y = "MDM2"))
  expect_identical(result$symbols, "MDM2, TP53")
})

test_that("an OrgDb gives symbols for any kind of id", {
  skip_if_not_installed("org.Hs.eg.db")
  db <- org.Hs.eg.db::org.Hs.eg.db
  expect_identical(orgdb_symbols(db, "ENTREZID")[["7157"]], "TP53")
  net <- translated(ProteinNetwork(cbind(7157, 4193)), db, to = "ENSEMBL")
  expect_identical(symbols_of(net)[["ENSG00000141510"]], "TP53")
})

test_that("labels match ids as values do", {
  ids <- c("4932.YAL001C", "ENSG00000141510.4", "ybr123c", "other")
  labels <- c(YAL001C = "TFC3", ENSG00000141510 = "TP53", YBR123C = "TFC1")
  expect_identical(as_labels(labels, ids), setNames(labels, ids[1:3]))
  expect_identical(as_labels(setNames(labels, ids[1:3]), names(labels)), labels)
  expect_identical(as_labels(labels[1L], c(1:999, "YAL001C")), labels[1L])
  many <- setNames(paste0("G", 1:999), 1:999)
  expect_identical(as_labels(many, c("7", "x")), many[7L])
  expect_error(as_labels(labels, letters), "Name `labels` by")
})

test_that("plots and graphs show symbols unasked", {
  net <- named_network()
  mods <- list(m = c("7157", "4193", "4735"))
  drawn <- function(...) plotModule(mods, "m", net, ...)$data$label
  expect_setequal(drawn(), c("TP53", "MDM2", "4735"))
  expect_setequal(drawn(labels = FALSE), mods$m)
  expect_setequal(drawn(labels = c("7157" = "p53")), c("p53", "MDM2", "4735"))
  graphml <- written(mods, net, extension = ".graphml")
  expect_match(readLines(graphml), ">BRCA2<", all = FALSE)
  skip_if_not_installed("igraph")
  expect_identical(igraph::V(asIgraph(net))["675"]$symbol, "BRCA2")
  expect_null(igraph::V(asIgraph(net, labels = FALSE))$symbol)
})

test_that("written tables have symbols once, and ids as keys", {
  mods <- ModuleSet(list(m = c("4193", "7157")))
  result <- set_symbols(S4Vectors::DataFrame(
    module = "m", symbols = "MDM2, TP53", hit.symbols = "TP53", hits = "7157",
    members = members_text(mods)
  ), entrez_symbols)
  expect_identical(
    written_table(mods, named_network())$symbol, c("MDM2", "TP53")
  )
  expect_named(
    written_table(result),
    c("module", "protein", "symbol", "hits", "hit.symbols")
  )
  table <- written_table(result, rows = "modules", labels = c("7157" = "p53"))
  expect_identical(
    as.list(table[grep("symbol", names(table))]),
    list(hit.symbols = "p53", symbols = "MDM2, p53")
  )
  for (rows in c("modules", "members")) {
    back <- suppressMessages(readModules(written(result, rows = rows)))
    expect_identical(as.list(back), as.list(mods))
    bare <- written_table(result, rows = rows, labels = FALSE)
    expect_false(any(grepl("symbol", names(bare))))
  }
  gmt <- function(...) readLines(written(result, ..., extension = ".gmt"))
  expect_match(gmt(), "\t4193\t7157$")
  expect_match(gmt(labels = c("7157" = "p53")), "\tMDM2\tp53$")
})

test_that("providers' files give their symbols", {
  read <- function(name, ...) {
    symbols_of(suppressMessages(readNetwork(shared_file("formats", name), ...)))
  }
  expect_identical(read("brca2.mitab25.txt")[["P51587"]], "BRCA2")
  expect_identical(read("biogrid.tab2.txt")[["1017"]], "CDK2")
  expect_identical(read("biogrid.tab3.txt", organism = 9606)[["11060"]], "WWP2")
  cyc2008 <- shared_file("formats", "cyc2008_complex_extract.tab")
  named <- suppressMessages(edgeTable(readComplexes(cyc2008, id = "symbol")))
  for (reader in c(readComplexes, readModules)) {
    symbols <- symbols_of(suppressMessages(reader(cyc2008)))
    expect_true(length(symbols) > 0L && all(symbols %in% named$from))
  }
  ann <- suppressMessages(readAnnotations(
    shared_file("formats", "goa_human_head.gaf22.gaf")
  ))
  expect_identical(symbols_of(ann)[["A0A024RBG1"]], "NUDT4B")
})
