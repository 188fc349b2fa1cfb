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

test_that("a matrix in long form is no complete graph", {
  square <- diag(4L)
  square[cbind(1:4, c(2L, 1L, 4L, 3L))] <- c(0.9, 0.9, 0.8, 0.8)
  dimnames(square) <- list(letters[1:4], letters[1:4])
  long <- as.data.frame(as.table(square))
  file <- withr::local_tempfile()
  parts <- list(
    TRUE, upper.tri(square), upper.tri(square, TRUE), diag(4L) == 0
  )
  for (part in parts) {
    for (ends in list(c("Var1", "Var2"), c("gene1", "gene2"))) {
      x <- setNames(long[c(part), ], c(ends, "value"))
      utils::write.csv(x, file)
      expect_identical(ends_of(answered(readNetwork(file))), c("a b", "c d"))
      expect_identical(ends_of(answered(ProteinNetwork(x))), c("a b", "c d"))
    }
  }
  expect_length(ends_of(read_quietly(file, weight = FALSE)), 6L)
})

test_that("a line break in a quoted cell starts no row", {
  file <- text_file("from\tto", "A\t\"B", "or C\"", "A\tD")
  expect_edges(file, "A", c("B or C", "D"))
  for (sep in c("\t", ",", ";")) {
    for (n in c(0L, 1200L)) {
      lines <- gsub("~", sep, c(
        "from~note~to~weight", rep("A~\"x\"~B~1", n), "A~\"one \"\"", "",
        "two\"~B~1", "B~5\" long~C~2"[sep == "\t"], "B~y~C~2"
      ))
      expect_edges(text_file(lines), c("A", "B"), c("B", "C"), 1:2)
      file <- text_file(lines, gsub("~", sep, "C~z~D~high"))
      expect_file_error(file, paste0("line\\s", length(lines) + 1L))
    }
  }
})

test_that("row numbers in front of a SIF are no proteins", {
  sif <- function(...) {
    file <- tempfile(fileext = ".sif")
    writeLines(c(...), file)
    file
  }
  for (first in 0:1) {
    lines <- paste(first + 0:2, c("A pp B", "B pp C", "C pp D"))
    expected <- c("A B", "B C", "C D")
    expect_identical(ends_of(read_quietly(sif(lines))), expected)
    expect_identical(ends_of(answered(readNetwork(tabbed(lines)))), expected)
    expect_file_error(sif(sub("pp", "binds", lines)), "row\\snumbers")
  }
  expect_identical(ends_of(read_quietly(sif("1 pp 2 3"))), c("1 2", "1 3"))
})

test_that("a table of sets with unknown headings gets a call that works", {
  expected <- list(h0 = c("P1", "P2", "P3"), h1 = c("P1", "P4"))
  rows <- c("h0,3,P1 P2 P3,A B C", "h1,3,P1 P4,A D")
  file <- text_file("HuMAP2_ID,Confidence,Uniprot_ACCs,genenames", rows)
  expect_identical(as.list(quietly(readModules(file))), expected)
  for (top in c("key,level,Uniprot_ACCs,genenames", "key,level,parts,names")) {
    file <- text_file(top, rows)
    expect_identical(as.list(answered(readModules(file))), expected)
  }
  for (last in c("2,k2,1,x", "2,k2,1,")) {
    file <- text_file(",bin,item,tag", "0,k1,2,x", "1,k1,0,y", last)
    expect_error(readModules(file), "which of its columns")
  }
})

test_that("how many rows look one way decides nothing", {
  for (n in c(2L, 40L)) {
    members <- paste0("G", seq_len(n), " H", seq_len(n))
    names <- paste0("set", LETTERS[seq_len(n) %% 26L + 1L], seq_len(n) + 5L)
    file <- tabbed(paste(names, members), "TP53 MDM2", "G1 TP53 H1 H2")
    expect_error(readModules(file), "format = ")
    file <- tabbed("bait prey", members, "A B;C")
    expect_error(readNetwork(file), "several proteins")
    x <- data.frame(cluster = 1, gene = c(rep("A;B", n), "PIP1;2", rep("C", 9)))
    expect_setequal(quietly(ModuleSet(x))[[1L]], c("A", "B", "C", "PIP1;2"))
  }
  expect_error(readModules(tabbed("C1 C2 C3 C4", "C2 C5")), "format = ")
  expect_length(ends_of(read_quietly(tabbed("bait prey", "A PIP1;2"))), 1L)
})

test_that("positions count alike in `columns` and `weight`", {
  file <- text_file(",p,q,w", "1,A,B,2", "2,A,C,3")
  for (w in list(3, "3", "w")) {
    columns <- list(target = 2, source = "p", weight = w)
    expect_edges(file, "A", c("B", "C"), 2:3, columns = columns)
    expect_edges(file, "A", c("B", "C"), 2:3, columns = 1:2, weight = w)
    columns <- list(complex = "p", gene = 2, weight = w)
    network <- quietly(readComplexes(file, columns = columns))
    expect_identical(edge_text(network), c("A-B 2", "A-C 3"))
  }
})
