# Values of the slot's own type that no constructor makes.
spoil <- function(x) {
  i <- sample.int(length(x), 1L)
  c(
    list(x[0], x[-i], c(x, x[i]), replace(x, i, NA), list(x), NULL),
    if (is.numeric(x)) list(replace(x, i, -1L), replace(x, i, 2000000000L)),
    if (is.double(x)) list(replace(x, i, Inf), replace(x, i, NaN)),
    if (is.character(x)) list(replace(x, 2L, x[1L]))
  )
}

edited <- function(x, name, value) {
  attr(x, name) <- value
  x
}

expect_damaged <- function(code) {
  expect_error(quietly(code), "damaged", class = "modwalk_error_input")
}

# Each edit of each slot is refused, or makes no difference to `use`.
expect_guarded <- function(x, use, slots = slotNames(x)) {
  expected <- quietly(use(x))
  for (name in slots) {
    for (value in spoil(slot(x, name))) {
      result <- tryCatch(
        quietly(use(edited(x, name, value))),
        modwalk_error_input = function(error) expected
      )
      expect_identical(result, expected, info = paste(class(x), name))
    }
  }
}

test_that("a network with an edited slot is refused", {
  set.seed(1)
  for (net in list(random_network(12), random_complexes(12, 4))) {
    slots <- setdiff(slotNames(net), c("report", "weight"))
    expect_guarded(net, edgeTable, slots)
    for (value in list(1, -net@weight, net@weight * NA, net@weight * Inf)) {
      expect_damaged(edgeTable(edited(net, "weight", value)))
    }
    expect_damaged(nodeNames(edited(net, "from", rev(net@from))))
  }
})

test_that("annotations and ontologies with an edited slot are refused", {
  set.seed(2)
  net <- random_network(12)
  ann <- random_annotations(net)
  score <- function(x) {
    commWalker(list(nodeNames(net)), net, x, walks = 5, seed = 1)$homogeneity
  }
  expect_guarded(ann, score, c("proteins", "sizes", "terms"))
  expect_guarded(ann, as.list, c("proteins", "sizes", "terms"))
  expect_guarded(
    ann@ontology, function(x) score(edited(ann, "ontology", x)),
    c("terms", "labels", "namespace", "root", "child", "parent", "release")
  )
  circular <- edited(ann@ontology, "parent", ann@ontology@child)
  expect_damaged(FunctionAnnotations(list(a = "t2"), circular))
  orphan <- quietly(FunctionAnnotations(list(a = "t2"), ann@ontology))
  orphan@sizes <- 1L
  orphan@terms <- match("t2", ann@ontology@terms)
  expect_damaged(proteinSimilarity(orphan))
})

test_that("modules with an edited slot are refused", {
  set.seed(3)
  mods <- ModuleSet(list(a = c("p", "q"), b = c("r", "s", "t")))
  for (ids in list(NULL, 1:5, letters, "p", c(NA, "q", "r", "s", "t"))) {
    expect_damaged(compareModules(edited(mods, "unlistData", ids), mods))
  }
  for (ends in list(c(6L, 5L), c(-1L, 5L), c(NA, 5L), c(2L, 9L), 5L)) {
    parts <- edited(mods@partitioning, "end", ends)
    expect_damaged(compareModules(edited(mods, "partitioning", parts), mods))
  }
  columns <- S4Vectors::DataFrame(method = 1:3)
  expect_damaged(ModuleSet(edited(mods, "elementMetadata", columns)))
})

test_that("every Param with an edited slot is refused", {
  set.seed(4)
  net <- random_network(12)
  ann <- random_annotations(net)
  use <- function(x) {
    if (is(x, "DetectionParam")) {
      findModules(net, x)
    } else if (is(x, "TermFilter")) {
      predictFunctions(net, ann, NeighborParam(), terms = x)
    } else {
      predictFunctions(net, ann, x)
    }
  }
  makers <- grep("^\\w+(Param|Filter)$", getNamespaceExports("modwalk"),
    value = TRUE
  )
  for (param in lapply(makers, do.call, list())) {
    for (name in slotNames(param)) {
      value <- slot(param, name)
      wrong <- if (isS4(value)) {
        list(edited(CsaParam(), "bank", -1L), NULL)
      } else {
        list(c(value[0], -1L), c(value, NA, NA), list(1))
      }
      for (value in wrong) {
        expect_error(validObject(edited(param, name, value)), "invalid class")
        expect_damaged(use(edited(param, name, value)))
      }
    }
  }
})

test_that("validObject() refuses damaged data", {
  set.seed(5)
  net <- random_network(12)
  ann <- random_annotations(net)
  complexes <- random_complexes(12, 4)
  mods <- ModuleSet(list(c("p", "q")))
  for (x in list(net, complexes, ann, ann@ontology, mods)) {
    expect_true(validObject(x, complete = TRUE))
  }
  circular <- edited(ann@ontology, "parent", ann@ontology@child)
  damaged <- list(
    weight = edited(net, "weight", -net@weight),
    to = edited(complexes, "to", complexes@to + 4L),
    terms = edited(ann, "terms", rev(ann@terms)),
    parent = circular, ontology = edited(ann, "ontology", circular),
    unlistData = edited(mods, "unlistData", c("p", NA))
  )
  for (name in names(damaged)) {
    expect_error(validObject(damaged[[name]]), paste("its", name))
  }
})

test_that("annotations are closed once to check them, and again if edited", {
  set.seed(6)
  ann <- FunctionAnnotations(random_annotations(random_network(12)))
  # With no memory the core can close nothing.
  withr::local_options(modwalk.memory = 0)
  expect_identical(FunctionAnnotations(ann), ann)
  ann@ontology@child <- rev(ann@ontology@child)
  ann@ontology@parent <- rev(ann@ontology@parent)
  expect_error(FunctionAnnotations(ann), class = "modwalk_error_memory")
})
