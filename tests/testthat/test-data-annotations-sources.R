test_that("every kind of named sets is the same source", {
  sets <- list(exosome = c("a", "b"), proteasome = c("b", "c", "d"))
  kinds <- list(sets, ModuleSet(sets), ComplexNetwork(sets))
  if (requireNamespace("GSEABase", quietly = TRUE)) {
    kinds <- c(kinds, list(asGeneSets(sets)))
  }
  for (kind in kinds) {
    sources <- as_sources(kind)
    expect_named(sources, "sets")
    expect_identical(as.list(sources$sets)$b, names(sets))
    expect_identical(as_sources(sources), sources)
  }
  ann <- FunctionAnnotations(list(a = "x"))
  expect_named(
    as_sources(list(ann, mine = sets, sets, sets)),
    c("annotations", "mine", "sets", "sets 1")
  )
})

test_that("a catalogue's complexes go by their names", {
  file <- withr::local_tempfile(fileext = ".txt", lines = c(
    "ComplexID\tComplexName\tOrganism\tsubunits(UniProt IDs)",
    "7\tLate complex\tHuman\tP11111;P22222",
    "12\tEarly complex\tHuman\tP33333;P44444"
  ))
  complexes <- quietly(readComplexes(file))
  ids <- nodeNames(complexes)
  translated <- translateIds(complexes, data.frame(from = ids, to = ids))
  for (x in list(complexes, translated, quietly(readModules(file)))) {
    labels <- labelModules(list(ids[1:2], ids[3:4]), complexes, x, max.fdr = 1)
    expect_identical(labels$term, c("7", "12"))
    expect_identical(labels$name, c("Late complex", "Early complex"))
  }
})

test_that("what is no source is refused", {
  ann <- FunctionAnnotations(list(a = "x"))
  wrong <- list(
    NULL, "a", list(), data.frame(a = "x"), list(c("a", "b")),
    list(a = "x", "y"), list(ann, "a"), list(list(ann))
  )
  for (x in wrong) {
    expect_error(as_sources(x), class = "modwalk_error_argument")
  }
})
