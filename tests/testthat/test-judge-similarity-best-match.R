relations <- c("is_a", "part_of", "regulates")

related_links <- function(n) {
  links <- random_links(n)
  links$relation <- sample(relations, nrow(links), TRUE)
  links
}

annotate <- function(terms, links) {
  quietly(FunctionAnnotations(terms, TermOntology(links, relations)))
}

# As 0.99.0 saved them.
without_kinds <- function(ann) {
  attr(ann@ontology, "link_kinds") <- NULL
  ann
}

expect_best_matches <- function(ann, links, proteins = names(ann)) {
  for (measure in best_match_measures) {
    testthat::expect_equal(
      proteinSimilarity(ann, proteins, measure),
      slow_best_match(as.list(ann), links, measure, proteins),
      tolerance = 1e-12
    )
  }
}

test_that("best-match averages equal the slow version on random ontologies", {
  set.seed(1)
  # Terms, proteins, and terms a protein: up to several blocks of them.
  for (shape in list(c(3, 5, 1), c(30, 40, 4), c(120, 60, 50))) {
    links <- related_links(shape[1])
    links <- links[sample(nrow(links)), ]
    terms <- random_terms(protein_ids(shape[2]), links, shape[3])
    ann <- annotate(terms, links)
    expect_best_matches(ann, links, sample(names(ann), min(shape[2], 15)))
  }
})

test_that("flat sets, FunCat and terms without information are scored", {
  none <- data.frame(child = character(), parent = character())
  flat <- FunctionAnnotations(list(a = c("x", "y"), b = "x", c = c("x", "z")))
  expect_best_matches(flat, none)
  expect_identical(proteinSimilarity(flat, "b", "lin")[[1]], 0)
  expect_best_matches(flat["a"], none)

  terms <- list(a = "01.01", b = c("01", "10.10"), c = "10")
  funcat <- quietly(FunctionAnnotations(terms, text_file(toy_scheme())))
  links <- data.frame(child = c("01.01", "10.10"), parent = c("01", "10"))
  expect_best_matches(funcat, links)
  expect_best_matches(without_kinds(funcat), links)
  expect_best_matches(without_kinds(flat), none)
})

test_that("of two links between the same terms, the stronger counts", {
  links <- data.frame(
    child = c("a", "a", "b", "c"), parent = c("r", "r", "r", "a"),
    relation = c("part_of", "is_a", "part_of", "regulates")
  )
  for (rows in list(1:4, 4:1)) {
    ann <- annotate(list(p = "c", q = "b"), links[rows, ])
    expect_best_matches(ann, links)
  }
})

test_that("every path gives the same bits", {
  set.seed(2)
  net <- random_network(400)
  ann <- skewed_annotations(nodeNames(net), 800, 60)
  mods <- random_modules(net, 30, 6:9)
  for (measure in best_match_measures) {
    all <- proteinSimilarity(ann, measure = measure, num.threads = 3)
    expect_identical(all, t(all))
    for (some in list(sample(names(ann), 5), rev(names(ann)))) {
      expect_identical(proteinSimilarity(ann, some, measure), all[some, some])
    }
    # Many walks make a table, and few do not.
    judged <- lapply(c(2000, 5), function(walks) {
      quietly(commWalker(mods, net, ann, measure, walks = walks, seed = 1))
    })
    expect_identical(judged[[1]]$homogeneity, judged[[2]]$homogeneity)
    expect_equal(
      judged[[1]]$homogeneity, vapply(mods, slow_homogeneity, 1, all)
    )
  }
})

test_that("Wang's term similarities are GOSemSim's", {
  skip_if_not(nzchar(system.file(package = "GOSemSim")))
  set.seed(3)
  # A tree, because GOSemSim takes the first path and not the strongest.
  links <- related_links(40)
  links <- links[!duplicated(links$child), ]
  ann <- annotate(as.list(setNames(nm = links$child)), links)
  table <- data.frame(
    go_id = links$child, Ontology = "BP", relationship = links$relation,
    parent = links$parent
  )
  theirs <- callr::r(args = list(table, names(ann)), function(table, terms) {
    peer <- asNamespace("GOSemSim")
    # GOSemSim remembers each term's ancestors, and so uses these and not GO's.
    for (term in terms) peer$getSV(term, "BP", table)
    outer(terms, terms, Vectorize(peer$wangMethod_internal, USE.NAMES = FALSE))
  })
  expect_equal(unname(proteinSimilarity(ann, measure = "wang")), theirs)
})

test_that("annotations saved by 0.99.0 work, and no relation is guessed", {
  old <- readRDS(test_path("stored", "objects-0.99.0.rds"))$objects$annotations
  links <- data.frame(child = c("x", "y", "z"), parent = c("top", "top", "x"))
  for (measure in c("resnik", "lin")) {
    expect_equal(
      proteinSimilarity(old, measure = measure),
      slow_best_match(as.list(old), links, measure)
    )
  }
  expect_error(
    proteinSimilarity(old, measure = "wang"), "Make the ontology again",
    class = "modwalk_error_input"
  )
  expect_best_matches(FunctionAnnotations(as.list(old), links), links)

  go <- quietly(FunctionAnnotations(list(a = "GO:0006281", b = "GO:0000070")))
  wang <- function(ann) proteinSimilarity(ann, measure = "wang")
  expect_identical(wang(without_kinds(go)), wang(go))
  go@ontology@release <- "GO 2001-01-01"
  expect_error(wang(without_kinds(go)), class = "modwalk_error_input")
  attr(go@ontology, "link_kinds") <- 1L
  expect_error(wang(go), "damaged", class = "modwalk_error_input")
})

test_that("fingerprints tell apart what a measure reads, and no more", {
  set.seed(4)
  net <- random_network(20)
  links <- related_links(15)
  terms <- random_terms(nodeNames(net), links)
  prints <- function(measure, links) {
    similarity <- network_similarity(net, annotate(terms, links), measure)
    input_fingerprints(net, similarity)
  }
  plain <- transform(links, relation = "is_a")
  for (measure in measures) {
    own <- prints(measure, links)
    expect_identical(own[1:2], prints("pandey", links))
    expect_identical(prints(measure, links[rev(seq_len(nrow(links))), ]), own)
    expect_identical(identical(prints(measure, plain), own), measure != "wang")
  }
  judge <- function(links) {
    ann <- annotate(terms, links)
    commWalker(list(nodeNames(net)[1:6]), net, ann, "wang", walks = 20)
  }
  expect_error(distinctModules(rbind(judge(links), judge(plain))), "ontology")
})
