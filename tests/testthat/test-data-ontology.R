test_that("only the chosen relations are parents", {
  links <- data.frame(
    child = c("a", "b", "c", "d"), parent = c("r", "a", "b", "c"),
    relation = c("isa", "part of", "regulates", "is_a")
  )
  closed <- function(...) {
    as.list(FunctionAnnotations(list(p = "d"), TermOntology(links, ...)))$p
  }
  expect_identical(closed(), c("c", "d"))
  expect_identical(
    closed(c("is_a", "part_of", "regulates")), c("a", "b", "c", "d", "r")
  )
  expect_error(TermOntology(links, "part"), class = "modwalk_error_input")
})

test_that("a cycle is named, without the terms that hang from it", {
  links <- data.frame(c("a", "b", "c", "d"), c("b", "c", "d", "b"))
  error <- expect_error(TermOntology(links), class = "modwalk_error_input")
  expect_match(conditionMessage(error), "b -> c|c -> d")
  expect_no_match(conditionMessage(error), "a ->")
  expect_error(TermOntology(data.frame("a", "a")), "a -> a")
})

test_that("depth is the longest path to the top", {
  links <- data.frame(child = c("a", "b", "b"), parent = c("r", "a", "r"))
  expect_identical(as.data.frame(TermOntology(links))$depth, c(1L, 2L, 0L))
})

test_that("GO.db has three roots and no term 'all'", {
  go <- TermOntology(GO.db::GO.db)
  expect_setequal(go@terms[go@root], go_roots)
  expect_false("all" %in% go@terms)
})
