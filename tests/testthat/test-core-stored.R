test_that("objects saved by each release open and give the same results", {
  files <- dir(test_path("stored"), "^objects-", full.names = TRUE)
  expect_gt(length(files), 0)
  for (file in files) {
    stored <- readRDS(file)
    for (object in unlist(stored$objects)) {
      expect_true(validObject(update_object(object), complete = TRUE))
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

test_that("a parameter object gains the slots that were added since", {
  old <- ScreenParam(EnsembleParam(2), MultiscaleParam(min.score = 0.3))
  attr(old@base, "resolution") <- attr(old@modules, "overlap") <- NULL
  added <- list(
    EnsembleParam = list(resolution = 1),
    MultiscaleParam = list(overlap = 0.4, min.score = 0.9)
  )
  expect_identical(add_slots(old, added), ScreenParam(
    EnsembleParam(1), MultiscaleParam(min.score = 0.3, overlap = 0.4)
  ))
})

test_that("saved cross-validations open whole, with the same figures", {
  files <- dir(test_path("stored"), "^validations-", full.names = TRUE)
  expect_gt(length(files), 1)
  for (old in unlist(lapply(files, readRDS), recursive = FALSE)) {
    cv <- old$cv
    expect_equal(c(sum(cv$score), sum(cv$truth)), old$totals)
    expect_length(grepRaw("compact_", serialize(cv$truth, NULL)), 0L)
    expect_equal(as.data.frame(predictionMetrics(cv)), old$metrics)
    cv$mine <- cv$score
    ids <- metadata(cv)$targets
    renamed <- translateIds(cv, data.frame(ids, paste0("x", ids)))
    expect_equal(as.data.frame(predictionMetrics(renamed)), old$metrics)
    paired <- renamed$mine * renamed$score
    expect_equal(sum(paired, na.rm = TRUE), sum(cv$score^2))
  }
})

test_that("a large cross-validation of format 2 becomes compact again", {
  cv <- readRDS(test_path("stored", "validations-0.99.3.rds"))$large$cv
  expect_true(all(vapply(update_object(cv)@listData, is_compact, NA)))
  cv$score[2] <- NA
  cv$protein[3] <- "other"
  expect_identical(as.list(update_object(cv)), as.list(cv))
})

test_that("tables of format 2 open whole, and go on to later calls", {
  old <- readRDS(test_path("stored", "results-0.99.3.rds"))
  x <- clique_inputs()
  ids <- nodeNames(x$net)
  upper <- data.frame(ids, toupper(ids))
  about_modules <- c(
    "judged", "distinct", "enriched", "labels", "coexpression", "tested",
    "shifted", "matched", "stability"
  )
  for (table in old) {
    expect_identical(as.list(update_object(table)), as.list(table))
    expect_output(show(table))
  }
  for (table in old[about_modules]) {
    members <- as.list(old$modules)[table$module]
    expect_identical(as.list(ModuleSet(table)), members)
    expect_identical(translateIds(table, upper)$members, toupper(table$members))
    file <- withr::local_tempfile(fileext = ".gmt")
    quietly(writeModules(table, file))
    again <- as.list(quietly(readModules(file)))
    expect_setequal(unname(again), unname(members))
  }
  for (table in old[c("predicted", "ranked", "features", "bias")]) {
    expect_identical(translateIds(table, upper)$protein, toupper(table$protein))
  }
  expect_identical(distinctModules(old$judged)$module, old$distinct$module)
  expect_equal(plain(resolutionProfile(old$judged)), plain(old$profile))
  expect_equal(runSummary(old$modules), old$runs)
  again <- commWalker(old$multiscale, x$net, x$ann, walks = 50, seed = 1)
  expect_identical(again$module, names(old$multiscale))
  expect_s3_class(plotVerdicts(old$judged), "gg")
  expect_s3_class(plotWalks(old$judged, 1, x$net, x$ann), "gg")
  expect_s3_class(plotCoexpression(old$coexpression, old$judged), "gg")
  expect_s3_class(plotBias(old$bias, old$judged), "gg")
})

test_that("files written in format 2 open whole", {
  skip_if_not_installed("xml2")
  skip_if_not_installed("readxl")
  old <- readRDS(test_path("stored", "results-0.99.3.rds"))
  read <- function(name) quietly(readModules(test_path("stored", name)))
  for (extension in c("tsv", "csv", "gmt", "graphml.gz", "xlsx")) {
    modules <- read(paste0("judged-0.99.3.", extension))
    expect_identical(as.list(modules), as.list(ModuleSet(old$distinct)))
    # The workbook was written with three digits.
    digits <- if (extension == "xlsx") 3L else 15L
    expect_equal(mcols(modules)$tvalue, signif(old$distinct$tvalue, digits))
  }
  expect_equal(mcols(read("tested-0.99.3.tsv"))$FDR, old$tested$FDR)
  enriched <- as.list(read("enriched-0.99.3.csv"))
  expect_setequal(names(enriched), old$enriched$module)
  expect_identical(enriched, as.list(old$modules)[names(enriched)])
})
