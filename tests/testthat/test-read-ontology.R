ancestors <- function(term, ontology, ...) {
  as.list(quietly(FunctionAnnotations(list(p = term), ontology, ...)))$p
}

test_that("OBO gives terms, names, namespaces and the release", {
  ontology <- quietly(readOntology(text_file(toy_obo())))
  terms <- as.data.frame(ontology)
  expect_identical(terms$name[1:2], c("growth", "N-{x} repair!"))
  expect_identical(terms$namespace, c("BP", "BP", "MF", "MF", "BP", "BP"))
  expect_identical(ontology@release, "releases/2020-01-01")
  expect_identical(
    inputReport(ontology)[["links to undefined terms dropped"]]$parent,
    "GO:0999999"
  )
  windows <- text_file(toy_obo(), eol = " \r\n", open = gzfile)
  expect_identical(quietly(readOntology(windows)), ontology)
})

test_that("only the chosen relations, within a namespace, are parents", {
  file <- text_file(toy_obo())
  expect_setequal(
    ancestors("GO:0006915", file), c("GO:0006915", "GO:0000001", "GO:0008150")
  )
  expect_identical(
    ancestors("GO:0006915", quietly(readOntology(file, "is_a"))), "GO:0006915"
  )
  expect_setequal(
    ancestors("GO:0000004", file, namespace = "MF"),
    c("GO:0000004", "GO:0003674")
  )
})

test_that("former ids follow alt_id and replaced_by, but not consider", {
  file <- text_file(toy_obo())
  for (old in c("GO:0006917", "GO:0000010", "GO:0000011")) {
    expect_identical(ancestors(old, file), ancestors("GO:0006915", file))
  }
  expect_setequal(
    ancestors("GO:0000013", file), c("GO:0000001", "GO:0000002", "GO:0008150")
  )
  lost <- c("GO:0000012", "GO:0000014")
  ann <- quietly(FunctionAnnotations(list(p = lost, q = "GO:0000001"), file))
  expect_identical(names(ann), "q")
  expect_identical(
    inputReport(ann)[["obsolete or unknown terms dropped"]], lost
  )
})

test_that("a cycle, a term without an id and an empty file are errors", {
  read <- function(...) readOntology(text_file(...))
  expect_error(
    read("[Term]", "id: A", "is_a: B", "[Term]", "id: B", "is_a: A"),
    "A -> B|B -> A",
    class = "modwalk_error_input"
  )
  expect_error(read("[Term]", "id: A", "[Term]", "name: b"), "Line 3")
  expect_error(read("format-version: 1.2"), class = "modwalk_error_file")
  expect_error(read(""), class = "modwalk_error_file")
})

test_that("the FunCat scheme keeps its ids as typed, and has no root", {
  ontology <- readOntology(text_file(toy_scheme()))
  terms <- as.data.frame(ontology)
  expect_identical(terms$term, c("01", "01.01", "10", "10.10", "99"))
  expect_identical(terms$name[2], "amino acids, all")
  expect_identical(ontology@release, "FunCat 2.1")
  one <- readOntology(text_file(toy_scheme()[1:3]))
  expect_identical(ancestors("01", one), "01")
  expect_error(readOntology(text_file(toy_scheme(), "1.2 x")), "Line 7")
})

test_that("a table of parents reads as the data frame does", {
  links <- data.frame(
    child = c("01.01", "01.02", "01.02"), parent = c("01", "01", "01.01"),
    relation = c("is_a", "part_of", "regulates")
  )
  file <- tempfile()
  utils::write.csv(links[c(2, 1, 3)], file)
  expect_same_ontology(readOntology(file), TermOntology(links))
  bare <- text_file(do.call(paste, c(links, sep = "\t")))
  expect_same_ontology(readOntology(bare), TermOntology(links))
})

test_that("a damaged ontology gives a result or a classed error", {
  withr::local_seed(1)
  expect_survives_damage(toy_obo(), readOntology)
  expect_survives_damage(toy_scheme(), readOntology)
  expect_survives_damage(c("child,parent", "a,r", "b,r", "c,a"), readOntology)
})
