test_that("objects saved by each release open and give the same results", {
  files <- dir(test_path("stored"), "^objects-", full.names = TRUE)
  expect_gt(length(files), 0)
  for (file in files) {
    stored <- readRDS(file)
    for (object in unlist(stored$objects)) {
      expect_true(validObject(object, complete = TRUE))
      expect_output(show(object), class(object))
    }
    expect_equal(quietly(stored_results(stored$objects)), stored$results)
  }
})

test_that("a stored object that has lost a part does not pass as valid", {
  objects <- readRDS(test_path("stored", "objects-0.99.0.rds"))$objects
  parts <- c(
    network = "weight", complexes = "to", ontology = "labels",
    annotations = "sizes", modules = "unlistData", filter = "depth"
  )
  for (name in names(parts)) {
    object <- objects[[name]]
    attr(object, parts[[name]]) <- slot(object, parts[[name]])[-1]
    expect_error(validObject(object, complete = TRUE), "invalid", info = name)
  }
})

test_that("tables of format 1 give their modules, and go on to every call", {
  old <- readRDS(test_path("stored", "tables-0.99.0.rds"))
  x <- clique_inputs()
  for (name in c("judged", "distinct", "enriched", "labels", "coexpression")) {
    table <- old[[name]][rev(seq_len(nrow(old[[name]]))), ]
    expect_identical(
      as.list(ModuleSet(table)),
      setNames(as.list(old$modules)[table$module], table$module)
    )
  }
  supporting <- stats::na.omit(old$predicted$module)
  expect_identical(
    unname(as.list(quietly(ModuleSet(old$predicted)))),
    as.list(metadata(old$predicted)$modules)[supporting]
  )
  short <- distinctModules(old$judged)
  # No walk reaches these, and 0.99.0 ranked them by their numbers of walks.
  rows <- match(old$distinct$module, short$module)
  same <- setdiff(names(old$distinct), "copies")
  expect_identical(as.list(short[rows, same]), as.list(old$distinct)[same])
  expect_identical(sum(short$copies), sum(old$distinct$copies))
  expect_identical(resolutionProfile(old$judged)$resolution, c(0.3, 1))
  expect_s3_class(plotWalks(old$distinct, short$module[1], x$net, x$ann), "gg")
  expect_s3_class(plotCoexpression(old$coexpression, old$judged), "gg")
  expect_error(ModuleSet(old$bound), "joined", class = "modwalk_error_input")

  again <- commWalker(old$modules, x$net, x$ann, walks = 300, seed = 1)
  expect_identical(as.list(again)[names(old$judged)], as.list(old$judged))
  found <- findModules(x$net, ModularityParam(c(0.3, 1)), seed = 1)
  expect_identical(tail(given_sets(found), 6), tail(as.list(old$modules), 6))
  gain <- runSummary(found)$quality - runSummary(old$modules)$quality
  expect_gt(min(gain), -1e-12)
})

test_that("modules of format 1 keep their numbers in a subset", {
  old <- readRDS(test_path("stored", "tables-0.99.0.rds"))
  x <- clique_inputs()
  labels <- labelModules(old$modules[old$distinct$module], x$net, x$ann)
  expect_identical(labels$module, as.character(old$distinct$module))
  expect_identical(labels$term, old$labels$term[old$distinct$module])
})

test_that("files written in format 1 open whole", {
  skip_if_not_installed("xml2")
  old <- readRDS(test_path("stored", "tables-0.99.0.rds"))
  for (extension in c("tsv", "csv", "gmt", "graphml.gz")) {
    file <- test_path("stored", paste0("tables-0.99.0.", extension))
    modules <- quietly(readModules(file))
    expect_identical(as.list(modules), as.list(ModuleSet(old$distinct)))
    expect_identical(mcols(modules)$tvalue, old$distinct$tvalue)
  }
})
