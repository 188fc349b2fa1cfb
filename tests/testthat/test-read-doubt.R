tabbed <- function(...) text_file(gsub(" ", "\t", c(...), fixed = TRUE))

# The result of the first call that a question suggests, pasted as it stands.
answered <- function(code, env = parent.frame()) {
  question <- conditionMessage(expect_error(code, class = "modwalk_error"))
  call <- regmatches(question, regexpr("`\\w+[(][^`]+`", question))
  suppressMessages(eval(str2lang(gsub("`", "", call)), env))
}

ends_of <- function(network) {
  edges <- edgeTable(network)
  paste(edges$from, edges$to)
}

test_that("a question's call keeps the path, the table and the arguments", {
  file <- tempfile("my long  list of pairs")
  writeLines(c("A:1:B:2:0.5", "B:2:C:3:0.5"), file)
  read <- function(...) readNetwork(..., weight = 5)
  network <- answered(read(file, sep = ":", header = FALSE), globalenv())
  expect_identical(ends_of(network), c("A B", "B C"))
  expect_identical(edgeTable(network)$weight, c(0.5, 0.5))

  screen <- data.frame(p = c("A", "B"), n = 1:2, q = c("B", "C"), m = 2:3)
  expect_identical(ends_of(answered(ProteinNetwork(screen))), c("A B", "B C"))
})

test_that("a short header means row names only if they show", {
  file <- tabbed("from to", "A B y2h", "C D ms", "E F pca")
  expect_identical(ends_of(answered(readNetwork(file))), c("A B", "C D", "E F"))
  file <- tabbed("gene term", "A t1 x", "B t2 y")
  expect_identical(
    as.list(answered(readAnnotations(file))), list(A = "t1", B = "t2")
  )
  file <- tabbed("gene a b", "G1 1.5 2 3", "G2 2.5 1 0")
  expect_error(readExpression(file), "one heading fewer")
  file <- tabbed("A B ", "A C 0.5", "C D 0.5")
  expect_identical(
    ends_of(read_quietly(file, weight = FALSE)), c("A B", "A C", "C D")
  )

  pairs <- data.frame(from = c("A", "B"), to = c("B", "C"))
  utils::write.table(pairs, file, quote = FALSE)
  expect_identical(ends_of(read_quietly(file)), c("A B", "B C"))
  utils::write.table(pairs[2:1, ], file)
  expect_identical(ends_of(read_quietly(file)), c("A B", "B C"))
})

test_that("numbers that name samples or columns are not data", {
  for (top in c("Cond 48 24 12", "h 0 0.5 1.5", "T 0 10 0")) {
    file <- tabbed(top, "YAL1 5.1 3.2 8.1", "YAL2 7.1 1.2 2.2")
    values <- answered(readExpression(file))
    expect_identical(rownames(values), c("YAL1", "YAL2"))
  }
  network <- read_quietly(tabbed("0 1 2", "A B 0.5", "B C 0.25"))
  expect_identical(edgeTable(network)$weight, c(0.5, 0.25))
})

test_that("expression has only genes as rows, and samples as columns", {
  read <- function(...) suppressMessages(readExpression(tabbed(...)))
  values <- read("gene a b", "G1 1 2", "__no_feature 900 800")
  expect_identical(rownames(values), "G1")
  values <- read("Hybridization s1 s2", "gene_id count count", "G1 1 2")
  expect_identical(colnames(values), c("s1", "s2"))
  expect_error(
    read("gene time value", "G1 0 1.5", "G1 10 2.5"), "each gene in each sample"
  )
})

test_that("columns that say where a row came from raise no doubt", {
  x <- data.frame(p = c("A", "C"), q = c("B", "D"), method = c("y2h", "ms"))
  expect_identical(
    ends_of(suppressMessages(ProteinNetwork(x))), c("A B", "C D")
  )
  expect_identical(
    as.list(suppressMessages(FunctionAnnotations(x))), list(A = "B", C = "D")
  )
})

test_that("a list in a cell, or a count, is not taken for an id", {
  file <- tabbed("bait prey", "A B;C", "B C;D")
  expect_error(readNetwork(file), "several proteins")
  file <- tabbed("gene degree", "A 3", "B 2")
  expect_error(readNetwork(file), "which of its columns")
  for (mark in c("/", "|", " ")) {
    genes <- c(paste("A", "B", sep = mark), "A")
    x <- data.frame(term = c("t1", "t2"), genes = genes)
    expect_identical(
      as.list(suppressMessages(FunctionAnnotations(x))),
      list(A = c("t1", "t2"), B = "t1")
    )
  }
  ids <- c("GO:0000001", "GO:0000002")
  file <- tabbed("g1 GO:0000001", "g2 GO:0000001 GO:0000002")
  ontology <- suppressMessages(
    TermOntology(data.frame(child = ids, parent = "GO:0000003"))
  )
  terms <- as.list(suppressMessages(readAnnotations(file, ontology)))
  expect_identical(lapply(terms, intersect, ids), list(g1 = ids[1L], g2 = ids))
})

test_that("a set's name may start with !, but a fence and noise are no sets", {
  read <- function(file, ...) as.list(suppressMessages(readModules(file, ...)))
  sets <- list("!a" = c("A", "B"), b = "C")
  expect_identical(read(tabbed("module protein", "!a A", "!a B", "b C")), sets)
  expect_identical(
    read(tabbed("```", "!a na A B", "b na C", "```"), "gmt"), sets
  )
  expect_identical(
    read(tabbed("gene cluster", "A -1", "B 0", "C 0")), list("0" = c("B", "C"))
  )
})
