hit_table <- function() {
  data.frame(
    module = c("007", "=m", "none"), size = c(3L, 1L, 0L), term = "GO:1",
    name = c("repair", "+1", NA), FDR = c(1.23456e-30, 0.123456, NA),
    significant = c(TRUE, FALSE, FALSE), hits = c("2", "4", "|"),
    members = c("1|2|3", "4", "|"), test = "network:abc"
  )
}
symbols <- c("1" = "SEPT2", "2" = "MARCH1", "4" = "=X")
changes <- c("1" = 1, "2" = 2, "4" = -1 / 3)

test_that("a spreadsheet has a row for each module, and symbols as text", {
  skip_if_not_installed("openxlsx")
  skip_if_not_installed("readxl")
  file <- withr::local_tempfile(fileext = ".xlsx")
  writeModules(hit_table(), file, labels = symbols, values = changes)
  expect_equal(as.list(readxl::read_xlsx(file)), list(
    module = c("007", "=m", "none"), label = c("repair", "+1", NA),
    size = c(3, 1, 0), term = rep("GO:1", 3), FDR = c(1.23e-30, 0.123, NA),
    significant = c(TRUE, FALSE, FALSE), mean.value = c(1.5, -0.333, NA),
    hit.symbols = c("MARCH1", "=X", NA),
    symbols = c("3, MARCH1, SEPT2", "=X", NA), hits = c("2", "4", "|"),
    members = c("1|2|3", "4", "|")
  ))
  expect_length(readModules(writeModules(ModuleSet(), file)), 0L)
})

test_that("both tables come back from every format", {
  skip_if_not_installed("openxlsx")
  skip_if_not_installed("readxl")
  printable <- grep("[[:cntrl:]]", awkward_ids, value = TRUE, invert = TRUE)
  awkward <- ModuleSet(setNames(
    c(list(printable), as.list(printable[-1])), printable
  ))
  for (extension in c(".xlsx", ".csv", ".tsv")) {
    for (rows in c("modules", "members")) {
      back <- function(x, ...) {
        file <- withr::local_tempfile(fileext = extension)
        quietly(readModules(writeModules(x, file, rows = rows, ...)))
      }
      hit <- back(hit_table(), labels = symbols, values = changes)
      expect_identical(as.list(hit), as.list(ModuleSet(hit_table())))
      expect_identical(mcols(hit)$significant, c(TRUE, FALSE, FALSE))
      expect_identical(as.list(back(awkward)), as.list(awkward))
    }
  }
})

test_that("CSV keeps symbols from becoming dates and formulas", {
  file <- withr::local_tempfile(fileext = ".csv")
  cells <- function(...) {
    utils::read.csv(writeModules(hit_table(), file, labels = symbols, ...))
  }
  expect_identical(cells()$symbol, c("'SEPT2", "'MARCH1", "3", "'=X", ""))
  expect_identical(cells(rows = "modules")$hit.symbols, c("'MARCH1", "'=X", ""))
})

test_that("what a spreadsheet cannot hold is refused", {
  skip_if_not_installed("openxlsx")
  file <- withr::local_tempfile(fileext = ".xlsx")
  large <- list(protein_ids(9000))
  expect_error(writeModules(large, file), class = "modwalk_error_limit")
  expect_error(
    write_spreadsheet(list(module = seq_len(2^20)), file),
    class = "modwalk_error_limit"
  )
  expect_error(writeModules(list("a"), paste0(file, ".gz")), "gzipped")
  expect_false(file.exists(file))
})

test_that("annotations give the label", {
  x <- clique_inputs()
  file <- withr::local_tempfile(fileext = ".tsv")
  writeModules(x$mods[1:6], file, x$net, annotations = x$ann, rows = "modules")
  expect_identical(utils::read.delim(file)$label, paste("task", 1:6))
})

test_that("graphs and gene sets have symbols too", {
  skip_if_not_installed("igraph")
  skip_if_not_installed("GSEABase")
  net <- subNetwork(ring_network(as.character(1:9)), hit_table())
  file <- withr::local_tempfile(fileext = ".graphml")
  writeModules(hit_table(), file, net, labels = symbols, values = changes)
  read <- igraph::read_graph(file, "graphml")
  expect_identical(igraph::V(read)$id, as.character(1:4))
  for (graph in list(read, asIgraph(net, hit_table(), symbols, changes))) {
    expect_identical(igraph::V(graph)$name, as.character(1:4))
    expect_identical(igraph::V(graph)$symbol, c("SEPT2", "MARCH1", "3", "=X"))
    expect_equal(igraph::V(graph)$value[-3], unname(changes))
  }
  same <- c("1" = "A", "2" = "A")
  sets <- list(m = c("A", "3"))
  expect_identical(GSEABase::geneIds(asGeneSets(list(m = 1:3), same)), sets)
  writeModules(list(m = 1:3), file, format = "gmt", labels = same)
  expect_identical(as.list(readModules(file, "gmt")), sets)
})

test_that("the proteins of a term are not read back as the module", {
  x <- clique_inputs()
  terms <- quietly(enrichModules(x$mods, x$net, x$ann))
  file <- withr::local_tempfile(fileext = ".csv")
  for (rows in c("members", "modules")) {
    back <- quietly(readModules(writeModules(terms, file, rows = rows)))
    expect_identical(as.list(back), as.list(ModuleSet(terms)))
  }
})
