small_ontology <- function() {
  TermOntology(data.frame(
    child = c("X", "Y", "X1", "X2", "X11"), parent = c("R", "R", "X", "X", "X1")
  ))
}

choose_terms <- function(terms) {
  ontology <- small_ontology()
  counts <- c(R = 9L, X = 6L, X1 = 4L, X11 = 1L, X2 = 0L, Y = 3L)
  chosen <- select_terms(terms, ontology, unname(counts[ontology@terms]))
  structure(ontology@terms[chosen], report = attr(chosen, "report"))
}

test_that("a filter takes minima and ranges, without roots or unused terms", {
  expect_setequal(choose_terms(NULL), c("X", "X1", "X11", "Y"))
  expect_setequal(choose_terms(TermFilter(depth = 2)), c("X1", "X11"))
  expect_setequal(choose_terms(TermFilter(proteins = c(3, 4))), c("X1", "Y"))
  expect_setequal(choose_terms(TermFilter(c(0, 1), 4)), "X")
  expect_error(choose_terms(TermFilter(7)), class = "modwalk_error_input")
  expect_output(show(TermFilter(3, c(10, 300))), "3 or more.*10 to 300")
})

test_that("ids that cannot be used are reported", {
  expect_message(chosen <- choose_terms(c("Y", "x1", "X2", "Z", "Y")), "Terms")
  expect_equal(as.vector(chosen), c("X1", "Y"))
  expect_equal(unname(attr(chosen, "report")[-1]), list("Z", "X2"))
  for (terms in list("X2", "Z", character(), NA_character_)) {
    expect_error(choose_terms(terms), class = "modwalk_error_input")
  }
  expect_error(choose_terms(3), class = "modwalk_error_argument")
})

test_that("bounds are checked", {
  for (bad in list(-1, 1.5, NA, "3", c(3, 2), 1:3, numeric())) {
    expect_error(TermFilter(bad), "depth", class = "modwalk_error_argument")
  }
})
