# p's only partner in the network has no term. Its partners in `more` have X.
sourced_case <- function() {
  ids <- c("p", letters[1:11])
  list(
    net = ProteinNetwork(data.frame(ids[-12], ids[-1])),
    ann = FunctionAnnotations(list(
      p = "Y", b = "Z", c = "Z", h = c("X", "Y"), i = c("X", "Y"), j = "X",
      k = "Y"
    )),
    evidence = list(
      less = ProteinNetwork(data.frame(c("p", "b"), c("j", "c"))),
      more = ProteinNetwork(data.frame("p", c("h", "i", "k")))
    )
  )
}

predict_case <- function(case) {
  suppressMessages(predictFunctions(case$net, case$ann,
    terms = c("X", "Z"), evidence = case$evidence, seed = 1
  ))
}

plot_labels <- function(plot) {
  unlist(lapply(ggplot2::ggplot_build(plot)$data, `[[`, "label"))
}

test_that("each source's supporters are counted, named and translated", {
  case <- sourced_case()
  found <- predict_case(case)
  row <- found[found$protein == "p" & found$term == "X", ]
  expect_identical(row$support, 0L)
  expect_identical(c(row$support.less, row$support.more), 1:2)
  expect_identical(c(row$source, row$source.neighbors), c("more", "h, i"))
  expect_output(show(row), "1 in less, 2 in more")
  none <- found[found$protein == "p" & found$term == "Z", ]
  expect_identical(c(none$source, none$source.neighbors), c(NA, ""))

  ids <- nodeNames(case$net)
  upper <- data.frame(from = ids, to = paste0(toupper(ids), "1"))
  row <- suppressMessages(translateIds(row, upper))
  expect_identical(row$source.neighbors, "H1, I1")
  expect_true("H1" %in% metadata(row)$partner.terms$proteins)
})

test_that("the own term is the one whose carriers most often have the term", {
  set.seed(1)
  has <- matrix(runif(40 * 8) < 0.35, 40, dimnames = list(101:140, 1:8))
  has <- has[rowSums(has) > 0, ]
  at <- which(has, arr.ind = TRUE)
  ann <- FunctionAnnotations(data.frame(rownames(has)[at[, 1]], at[, 2]))
  net <- ProteinNetwork(data.frame(from = "hub", to = rownames(has)))
  task <- suppressMessages(prediction_task(net, ann, NULL, "Test"))
  pairs <- expand.grid(term = 1:8, protein = seq_len(nrow(has)))
  found <- explain_by_own_terms(pairs, task$labels, new_control())
  expected <- mapply(function(p, t) {
    others <- colSums(has[-p, ])
    both <- colSums(has[-p, ] & has[-p, t])
    fit <- has[p, ] & both * (nrow(has) - 1) > others[t] * others & !has[p, t]
    best <- which.max(ifelse(fit, both / (others + 5), NA))[1]
    unname(c(best, (both / others)[best]))
  }, pairs$protein, pairs$term)
  expect_identical(found$own.term, as.character(expected[1, ]))
  expect_equal(found$own.share, expected[2, ])
})

test_that("plotEvidence() shows partners, sources and counts", {
  case <- sourced_case()
  found <- predict_case(case)
  shown <- c("p", "a", "h", "i", "more", "In more", "0 of 1", "X")
  expect_true(all(shown %in% plot_labels(plotEvidence(found, "p", case$net))))
  file <- withr::local_tempfile(fileext = ".csv")
  writeModules(found, file)
  saved <- plotEvidence(utils::read.csv(file), "p", case$net)
  expect_true(all(shown %in% plot_labels(saved)))
  one <- plotEvidence(found[found$term == "Z", ], "tp53", case$net,
    labels = c(p = "TP53")
  )
  expect_equal(c("TP53", "X", "Z") %in% plot_labels(one), c(TRUE, FALSE, TRUE))
  expect_match(plot_labels(plotEvidence(found[0, ], "p", case$net)), "no pred")
})

test_that("plotEvidence() marks every partner with the term", {
  net <- ComplexNetwork(list(big = c("p", letters[1:6]), far = c("f", "g")))
  ann <- FunctionAnnotations(data.frame(letters[c(1:5, 7)], rep(1:2, c(5, 1))))
  found <- suppressMessages(
    predictFunctions(net, ann, NeighborParam(), "1", proteins = "p")
  )
  marks <- partner_marks(found, partners_in(net, "p")$id)
  expect_setequal(marks$id, letters[1:5])
  labels <- plot_labels(plotEvidence(found, "p", net))
  expect_true(all(c("big", "f", "5 of 6") %in% labels))
})

test_that("plotEvidence() refuses what does not belong together", {
  case <- sourced_case()
  found <- predict_case(case)
  refused <- function(pattern, ...) {
    expect_error(plotEvidence(...), pattern, class = "modwalk_error")
  }
  refused("no protein", found, "nobody", case$net)
  refused("several", found, "A2M", case$net, labels = c(b = "A2M", c = "A2M"))
  refused("one id", found, c("a", "b"), case$net)
  refused("predictFunctions", found[1:2], "p", case$net)
  refused("lacks partners", found, "a", case$evidence$more)
})

test_that("own terms are named only if the method uses them", {
  case <- sourced_case()
  found <- predict_case(case)
  row <- found[found$protein == "p" & found$term == "X", ]
  expect_identical(row$own.term, "Y")
  expect_equal(row$own.share, 2 / 3)
  expect_true("67%: Y" %in% plot_labels(plotEvidence(row, "p", case$net)))
  without <- suppressMessages(
    predictFunctions(case$net, case$ann, EnsembleParam(own.terms = FALSE))
  )
  expect_false("own.term" %in% names(without))
})

test_that("supporters' names are plain text when subset, changed or saved", {
  ids <- c("a", "b\u00e9", "c", "d", "e")
  net <- ProteinNetwork(data.frame(from = ids[c(1, 1, 4)], to = ids[c(2:3, 5)]))
  ann <- FunctionAnnotations(data.frame(ids[2:4], c("x", "x", "y")))
  named <- function() {
    quietly(predictFunctions(net, ann, NeighborParam(), c("x", "y")))$neighbors
  }
  text <- c("b\u00e9, c", "d")
  expect_identical(named(), text)
  expect_identical(named()[c(2, NA, 1, 3)], text[c(2, NA, 1, 3)])
  expect_identical(replace(named(), 1, "z"), c("z", "d"))
  expect_identical(serialize(named(), NULL), serialize(text, NULL))
})

test_that("writing supporters' names leaves no garbage for each cell", {
  named <- function(names, n) {
    run_core(C_supporters, list(
      first = 1L, second = 2L, third = 0L, keys = rep(1, n), names = names
    ))
  }
  long <- strrep(c("a", "b"), 300)
  expect_identical(named(long, 1), toString(long))
  text <- named(c("a", "b"), 2e5)
  before <- gc(reset = TRUE)["Ncells", "max used"]
  expect_identical(text[[1L]], "a, b")
  expect_lt(gc()["Ncells", "max used"] - before, 1e5)
})
