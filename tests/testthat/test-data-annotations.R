tree <- data.frame(
  child = c("X", "Y", "X1", "X2"), parent = c("R", "R", "X", "X")
)

test_that("closure equals the slow version", {
  set.seed(1)
  links <- random_links(80)
  terms <- random_terms(protein_ids(30), links)
  closed <- as.list(FunctionAnnotations(terms, links))
  expect_identical(
    lapply(closed, sort), lapply(lapply(terms, slow_closure, links), sort)
  )
})

test_that("evidence, NOT and a lone root leave a protein unannotated", {
  table <- data.frame(
    protein = letters[1:7], term = c(rep("X1", 6), "R"),
    evidence = c("IPI", "nd", rep("IDA", 5)),
    qualifier = c(
      "", NA, "NOT", "NOT|involved_in", "involved_in|NOT", "involved_in", ""
    )
  )
  ann <- quietly(FunctionAnnotations(table, tree))
  expect_identical(as.list(ann), list(f = c("R", "X", "X1")))
  all_rows <- quietly(FunctionAnnotations(table, tree,
    drop.evidence = NULL, drop.negated = FALSE
  ))
  expect_identical(names(all_rows), letters[1:6])
})

test_that("GO ids use GO.db, and secondary ids become current", {
  terms <- list(a = "GO:0006917", b = "GO:0005634", c = "GO:9999999")
  ann <- quietly(FunctionAnnotations(terms))
  expect_identical(names(ann), "a")
  expect_true(all(c("GO:0006915", "GO:0008150") %in% as.list(ann)$a))
  expect_identical(
    inputReport(ann)[["obsolete or unknown terms dropped"]], "GO:9999999"
  )
  components <- quietly(FunctionAnnotations(terms, namespace = "CC"))
  expect_identical(names(components), "b")
})

test_that("other terms are flat, even if there is only one", {
  ann <- FunctionAnnotations(list(a = factor("10.10"), b = "10.10"))
  expect_identical(as.list(ann), list(a = "10.10", b = "10.10"))
})

test_that("subsets take ids, positions and logicals", {
  ann <- FunctionAnnotations(list(a = "X1", b = "X2", c = "Y"), tree)
  expect_identical(as.list(ann[c("c", "z", "a")]), as.list(ann)[c("c", "a")])
  expect_identical(names(ann[-1]), c("b", "c"))
  expect_identical(names(ann[c(TRUE, FALSE, TRUE)]), c("a", "c"))
  expect_error(ann[7157], class = "modwalk_error_argument")
  numbered <- FunctionAnnotations(list("2" = "x", "10" = "y"))
  expect_error(numbered[2], "ids or", class = "modwalk_error_argument")
  expect_output(show(ann["z"]), "0 proteins")
})

test_that("an OrgDb gives the same terms by any keytype", {
  skip_if_not_installed("org.Hs.eg.db")
  by <- function(keytype) {
    quietly(FunctionAnnotations(org.Hs.eg.db::org.Hs.eg.db, keytype = keytype))
  }
  entrez <- by(NULL)
  expect_identical(as.list(by("ALIAS")["AR"])[[1]], as.list(entrez["367"])[[1]])
  expect_error(by("nonsense"), class = "modwalk_error_argument")
})

test_that("wrong inputs are classed errors", {
  expect_length(FunctionAnnotations(list()), 0)
  expect_error(FunctionAnnotations(list("X")), class = "modwalk_error")
  expect_error(FunctionAnnotations(1:3), class = "modwalk_error")
  expect_error(
    FunctionAnnotations(list(a = "Q"), tree), class = "modwalk_error"
  )
  expect_error(
    FunctionAnnotations(list(a = "X"), "GO"), class = "modwalk_error"
  )
})

test_that("positions may keep or leave out, but not both", {
  ann <- FunctionAnnotations(list(a = "x", b = "y", c = "z"))
  expect_identical(names(ann[-1]), c("b", "c"))
  expect_error(ann[c(-1, 2)], "positions", class = "modwalk_error_argument")
})
