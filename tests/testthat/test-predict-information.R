test_that("information accretion follows its definition", {
  withr::local_seed(1)
  net <- random_network(60)
  links <- unique(rbind(random_links(40), random_links(40)))
  terms <- random_terms(nodeNames(net)[1:45], links, 2)
  for (given in list(links, NULL)) {
    ann <- quietly(FunctionAnnotations(terms, given))
    sets <- as.list(ann)
    having <- function(x) sum(vapply(sets, function(s) all(x %in% s), NA))
    expected <- vapply(ann@ontology@terms, function(term) {
      parents <- given$parent[given$child == term]
      if (having(term)) -log2(having(term) / having(parents)) else 0
    }, 1, USE.NAMES = FALSE)
    expect_equal(
      information_accretion(network_terms(net, ann), ann@ontology), expected
    )
  }
})
