test_that("scores and their support follow from the features", {
  set.seed(1)
  net <- random_network(30)
  ann <- random_annotations(net, 12)
  closed <- as.list(ann)
  modules <- random_modules(net, 8, 6:12)
  terms <- paste0("t", 2:12)
  slow <- do.call(rbind, lapply(
    nodeNames(net), slow_features, net, closed, modules, terms
  ))
  run <- function(param) {
    found <- quietly(predictFunctions(net, ann, param, terms, known = TRUE))
    plain(found)[order(found$protein, found$term, method = "radix"), ]
  }
  neighbor <- run(NeighborParam())
  expect_equal(neighbor$score, 1 / slow$rank)
  expect_equal(neighbor$support, slow$count)
  expect_identical(
    neighbor$known, unname(mapply(`%in%`, slow$term, closed[slow$protein]))
  )
  expect_equal(
    run(MarkovParam())$score, plogis(qlogis(slow$background) + slow$margin)
  )
  screened <- run(ScreenParam(modules = modules, p.value = 0.31))
  kept <- slow[slow$module.p < 0.31, ]
  expect_equal(screened$score, 1 / kept$rank)
  expect_identical(is.na(screened$module), kept$module.p >= 0.05)
})

test_that("a prediction names its closest neighbours and its best module", {
  net <- toy_network(
    "q-a q-b q-c q-d q-e e-f f-g g-h h-i i-j", c(1, 2, 4, 3, rep(1, 6))
  )
  labels <- setNames(as.list(rep(c("x", "y"), c(4, 6))), letters[1:10])
  modules <- list(wide = c("q", letters[1:5]), tight = c("q", letters[1:4]))
  found <- quietly(predictFunctions(
    net, FunctionAnnotations(labels), ScreenParam(modules = modules),
    proteins = "q"
  ))
  expect_identical(plain(found), data.frame(
    protein = "q", term = "x", name = "x", score = 1, support = 4L,
    distant = 0L, neighbors = "c, d, b", module = "tight",
    members = "q|a|b|c|d"
  ))
})

test_that("the full table lists what is new and specific", {
  net <- toy_network("q-a q-b q-c a-b b-c")
  links <- data.frame(
    child = c("X", "Y", "X1", "X2"), parent = c("R", "R", "X", "X")
  )
  ann <- FunctionAnnotations(list(a = "X1", b = c("X1", "X2"), c = "Y"), links)
  run <- function(...) {
    quietly(predictFunctions(net, ann, NeighborParam(), ..., distinct = FALSE))
  }
  found <- run()
  expect_identical(
    paste(found$protein, found$term),
    c("a X2", "b Y", "c X2", "c X1", "q X1", "q X2", "q Y")
  )
  expect_identical(metadata(found)$general, "X")
  expect_identical(run(top = 1)$term, c("X2", "Y", "X2", "X1"))
  expect_identical(run(terms = "X")$protein, c("c", "q"))
  expect_identical(metadata(run(terms = "X"))$unpredicted, c("a", "b"))
  report <- inputReport(run(proteins = c("q", "z")))
  expect_identical(report[["proteins not in the network dropped"]], "z")
  expect_identical(nrow(run(proteins = character())), 0L)
  expect_error(run(proteins = "z"), class = "modwalk_error_ids")
  expect_error(run(top = 0), class = "modwalk_error_argument")
})

test_that("direct and distant support are counted apart", {
  set.seed(4)
  for (net in list(random_network(40), random_complexes(40, 10))) {
    ann <- random_annotations(net, 12)
    closed <- as.list(ann)
    found <- quietly(predictFunctions(net, ann, known = TRUE, seed = 1))
    direct <- adjacency(projectNetwork(net)) > 0
    near <- closeness_matrices(net)$diffusion > 0
    carries <- vapply(found$term, function(term) {
      vapply(closed[nodeNames(net)], is.element, NA, el = term)
    }, logical(40))
    row <- match(found$protein, nodeNames(net))
    partners <- unname(carries & direct[, row])
    expect_equal(found$support, colSums(partners))
    expect_equal(
      found$distant, colSums(unname(carries & t(near & !direct)[, row]))
    )
    named <- strsplit(found$neighbors, ", ")
    expect_equal(lengths(named), pmin(found$support, 3))
    expect_true(all(partners[cbind(
      match(unlist(named), nodeNames(net)), owners(lengths(named))
    )]))
  }
})

test_that("a hub's support counts partners beyond its nearest proteins", {
  ids <- protein_ids(200)
  net <- ProteinNetwork(data.frame("hub", ids))
  ann <- FunctionAnnotations(data.frame(ids, rep(c("x", "y"), c(190, 10))))
  found <- quietly(predictFunctions(net, ann, terms = c("x", "y"), seed = 1))
  expect_setequal(found$support[found$protein == "hub"], c(190, 10))
  expect_true(all(found$support[found$protein != "hub"] == 0))
})

# The terms that are listed for a protein without any, given its scores. Of 200
# annotated proteins, "wide" has 60, "middle" 18, "narrow" 4 and "twin" 5.
listed_terms <- function(..., distinct = TRUE) {
  ids <- protein_ids(201)
  carriers <- list(
    rest = 1:200, wide = 1:60, middle = 1:18, narrow = 1:4, twin = 1:5,
    apart = 101:119
  )
  ann <- quietly(FunctionAnnotations(
    data.frame(ids[unlist(carriers)], rep(names(carriers), lengths(carriers))),
    data.frame(
      child = c("narrow", "middle", "wide", "twin", "apart", "rest"),
      parent = c("middle", "wide", rep("root", 4))
    )
  ))
  net <- quietly(ProteinNetwork(data.frame(ids[-1], ids[-201])))
  task <- quietly(prediction_task(net, ann, NULL, "Prediction"))
  terms <- term_ids(task$labels)
  score <- c(...)
  scored <- list(
    protein = rep(201L, length(score)), term = match(names(score), terms),
    score = unname(score)
  )
  terms[best_pairs(
    scored, task, is_general(task), FALSE, distinct, Inf, new_control()
  )$term]
}

test_that("ancestors, near-synonyms and vague terms give way", {
  expect_identical(listed_terms(middle = 0.9, narrow = 0.8), "narrow")
  expect_identical(listed_terms(twin = 0.8, narrow = 0.8), "narrow")
  expect_identical(listed_terms(twin = 0.8, narrow = 0.3), "twin")
  expect_identical(listed_terms(apart = 0.15, narrow = 0.1), "narrow")
  expect_identical(
    listed_terms(apart = 0.15, narrow = 0.1, twin = 0.1, distinct = FALSE),
    c("apart", "narrow", "twin")
  )
})

test_that("a confident answer stays, however general", {
  both <- c("middle", "narrow")
  expect_identical(listed_terms(middle = 0.9, narrow = 0.4), both)
  expect_identical(listed_terms(middle = 0.4, narrow = 0.03), both)
  expect_identical(
    listed_terms(apart = 0.6, narrow = 0.5), c("apart", "narrow")
  )
  expect_identical(
    listed_terms(rest = 1, wide = 0.9, middle = 0.1), c("wide", "middle")
  )
  expect_identical(listed_terms(wide = 0.9, middle = 0.5), "middle")
  expect_identical(listed_terms(wide = 0.45, middle = 0.1), "middle")
  expect_identical(
    listed_terms(wide = 0.9, middle = 0.1, distinct = FALSE), "middle"
  )
})

test_that("the distinct terms are some of the full list, and unlike", {
  set.seed(5)
  net <- random_network(80)
  ann <- random_annotations(net, 60)
  run <- function(...) plain(quietly(predictFunctions(net, ann, ..., seed = 1)))
  found <- run(top = Inf)
  full <- run(terms = unique(found$term))
  expect_identical(nrow(merge(found, full)), nrow(found))
  expect_lt(nrow(found), nrow(full))
  expect_false(is.unsorted(order(found$protein, -found$score)))
  expect_equal(
    run(top = 1), found[!duplicated(found$protein), ],
    ignore_attr = "row.names"
  )
  shared <- crossprod(table(stack(as.list(ann))[2:1]))
  jaccard <- shared / (outer(diag(shared), diag(shared), "+") - shared)
  diag(jaccard) <- 0
  most <- function(table) {
    max(tapply(table$term, table$protein, function(t) max(jaccard[t, t])))
  }
  expect_lt(most(found), 0.6)
  expect_gt(most(run(top = Inf, distinct = FALSE)), 0.6)
  expect_error(run(distinct = NA), class = "modwalk_error_argument")
})

test_that("no annotated neighbour, or one class, gives a valid result", {
  net <- toy_network("a-b b-c c-a c-q u-v v-w")
  inputs <- list(
    list(a = "x", b = "x", c = "x"), list(a = "x", b = "y", c = "z"),
    list(a = "x", u = "y")
  )
  for (param in predictors()) {
    for (labels in inputs) {
      ann <- FunctionAnnotations(labels)
      terms <- unique(unlist(labels))
      found <- quietly(predictFunctions(net, ann, param, terms))
      expect_true(all(found$score > 0 & found$score <= 1))
      expect_setequal(
        c(found$protein, metadata(found)$unpredicted), nodeNames(net)
      )
      cv <- quietly(crossValidate(net, ann, param))
      expect_identical(sum(cv$truth), length(labels))
      expect_true(all(cv$score >= 0 & cv$score <= 1))
    }
  }
})

test_that("a term that nobody has is reported, or an error if it is alone", {
  net <- toy_network("a-b b-c")
  ann <- FunctionAnnotations(list(a = "x", b = "y", c = "y", other = "z"))
  run <- function(terms) predictFunctions(net, ann, MarkovParam(), terms)
  expect_message(found <- run(c("x", "z")), "no protein of the network")
  expect_identical(unname(inputReport(found)), list("z"))
  expect_error(run("z"), class = "modwalk_error_input")
})

test_that("modules from another network are refused", {
  set.seed(2)
  net <- random_network(20)
  ann <- random_annotations(net, share = 1)
  for (modules in list(list(letters), list(c(letters, protein_ids(5))))) {
    for (method in list(ScreenParam, ForestParam)) {
      expect_error(
        predictFunctions(net, ann, method(modules = modules)),
        class = "modwalk_error_ids"
      )
    }
  }
})

test_that("modules that are left out are found by CSA", {
  set.seed(3)
  data <- planted_functions(3)
  ann <- FunctionAnnotations(data$labels)
  found <- predictFunctions(data$net, ann, ScreenParam(), seed = 1)
  expect_identical(
    metadata(found)$modules, findModules(data$net, CsaParam(), seed = 1)
  )
})
