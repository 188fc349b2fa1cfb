test_that("case, versions and prefixes are matched and reported", {
  x <- c("yal001c", "ENSG00000141510.17", "9606.ENSP00000000233", "AT1G01010.1")
  table <- c("AT1G01010", "ENSP00000000233", "ENSG00000141510", "YAL001C")
  matched <- match_ids(x, table, c("network", "annotations"))
  expect_identical(matched$index, c(4L, 3L, 2L, NA))
  expect_identical(matched$report[[1]]$id, x[1:3])
})

test_that("case is not ignored where it tells ids apart", {
  expect_identical(match_ids(c("b", "B"), "B", NULL)$index, c(NA, 1L))
  expect_identical(match_ids("Ab", c("AB", "ab"), NULL)$index, NA_integer_)
})

test_that("two spellings of an Ensembl id in one input are one protein", {
  net <- toy_network("ENSG00000141510.17-a ENSG00000141510-b")
  expect_identical(nodeNames(net), c("ENSG00000141510", "a", "b"))
})

test_that("dates among symbols are reported, not guessed", {
  net <- quietly(ProteinNetwork(data.frame(c("1-Mar", "2-Sep"), "MARCH1")))
  dates <- "ids that a spreadsheet seems to have made into dates"
  expect_identical(inputReport(net)[[dates]], c("1-Mar", "2-Sep"))
  expect_true("1-Mar" %in% nodeNames(net))
})

test_that("ids of different kinds are an error that shows both sides", {
  net <- toy_network("TP53-BRCA1 BRCA1-BRCA2")
  ann <- FunctionAnnotations(list("7157" = "x", "672" = "x"))
  error <- expect_error(
    commWalker(list(nodeNames(net)), net, ann),
    class = "modwalk_error_ids"
  )
  expect_match(conditionMessage(error), "BRCA1.*7157.*SYMBOL")
})
