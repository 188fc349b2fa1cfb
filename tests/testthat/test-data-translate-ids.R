mapping <- data.frame(
  old = c("a", "A2", "b", "c", "c", "d"), new = c(1, 1, 2, 4, 3, 1e5)
)
translate <- function(x, ...) quietly(translateIds(x, mapping, ...))

test_that("each policy for several matches, and for none, is followed", {
  ids <- c("a", "c", "z", "D", "a")
  expect_identical(c(translate(ids)), c(a = "1", D = "100000", a = "1"))
  expect_identical(translate(ids, ambiguous = "first")[["c"]], "3")
  expect_identical(
    unname(c(translate(ids, ambiguous = "all", unmapped = "keep"))),
    c("1", "3", "4", "z", "100000", "1")
  )
  report <- inputReport(translate(ids))
  expect_identical(report[["ids without a match dropped"]], "z")
  expect_identical(report[["matches of ambiguous ids dropped"]]$as, c("3", "4"))
})

test_that("merged proteins keep their edges, at the largest weight", {
  net <- toy_network("a-b A2-b A2-a b-c d-z", c(1, 5, 1, 2, 1))
  one <- translate(net)
  expect_identical(edgeTable(one), edgeTable(toy_network("1-2", 5)))
  expect_identical(nodeNames(one), c("1", "100000", "2"))
  expect_identical(
    inputReport(one)[["ids merged by translation"]]$id, c("A2", "a")
  )
  expect_identical(
    edgeTable(translate(net, ambiguous = "all")),
    edgeTable(toy_network("1-2 2-3 2-4", c(5, 2, 2)))
  )
  complexes <- translate(ComplexNetwork(list(X = c("a", "A2", "b"), Y = "b")))
  expect_setequal(
    do.call(paste, edgeTable(complexes)[1:2]), c("1 X", "2 X", "2 Y")
  )
})

test_that("modules, annotations and expression are translated alike", {
  mods <- findModules(toy_network("a-A2 A2-b a-b d-z"), ModularityParam())
  translated <- translate(mods)
  expect_identical(given_sets(translated), list(c("1", "2"), "100000"))
  expect_identical(names(translated), names(mods))
  expect_identical(runSummary(translated), runSummary(mods))

  ann <- FunctionAnnotations(list(a = c("x", "y"), A2 = c("y", "z"), b = "x"))
  expect_identical(
    as.list(translate(ann)), list("1" = c("x", "y", "z"), "2" = "x")
  )

  values <- matrix(1:8, 4, dimnames = list(c("a", "z", "A2", "b"), NULL))
  expect_equal(translate(values)[, 1], c("1" = 1, "1" = 3, "2" = 4))
})

test_that("an official symbol wins over an alias", {
  skip_if_not_installed("org.Hs.eg.db")
  found <- quietly(translateIds(c("AR", "p53"), org.Hs.eg.db::org.Hs.eg.db))
  expect_identical(c(found), c(AR = "367", p53 = "7157"))
})

test_that("columns can be named, and a wrong mapping is an error", {
  back <- quietly(translateIds(2, mapping, from = "new"))
  expect_identical(c(back), c("2" = "b"))
  expect_error(translate(1:3), "from", class = "modwalk_error_ids")
  expect_error(translate("a", to = "x"), class = "modwalk_error_argument")
  expect_error(translateIds("a", "db"), class = "modwalk_error_argument")
})
