# A package that knows only modwalk's exports, as a script of its own does.
extension_code <- quote({
  DealParam <- setClass(
    "DealParam",
    contains = "DetectionParam", slots = c(spoil = "function"),
    prototype = list(spoil = identity)
  )
  setMethod("detectModules", "DealParam", function(param, network, resolution,
                                                   ...) {
    ids <- sample(modwalk::nodeNames(network))
    n <- if (is.na(resolution)) 6 else resolution
    param@spoil(structure(split(ids, seq_along(ids) %% n), quality = n / 10))
  })
  GuessParam <- setClass(
    "GuessParam",
    contains = "PredictionParam", slots = c(spoil = "function"),
    prototype = list(spoil = function(pairs, ...) pairs)
  )
  setMethod("scoreFunctions", "GuessParam", function(param, network,
                                                     annotations, proteins,
                                                     terms, ...) {
    pairs <- expand.grid(protein = proteins, term = terms)
    pairs$score <- stats::runif(nrow(pairs))
    param@spoil(pairs, annotations, proteins)
  })
})

local_extension <- function(frame = parent.frame()) {
  where <- globalenv()
  eval(extension_code, where)
  withr::defer(envir = frame, {
    removeMethod("detectModules", "DealParam", where)
    removeMethod("scoreFunctions", "GuessParam", where)
    lapply(c("DealParam", "GuessParam"), removeClass, where)
    rm("DealParam", "GuessParam", envir = where)
  })
}

test_that("a package and a script can add methods, on any workers", {
  skip_on_cran()
  skip_if_not_installed("callr")
  folder <- withr::local_tempdir()
  source <- file.path(folder, "source")
  dir.create(file.path(source, "R"), recursive = TRUE)
  writeLines(
    c("Package: outside", "Version: 1.0", "Imports: methods, modwalk"),
    file.path(source, "DESCRIPTION")
  )
  writeLines(
    c("import(methods, modwalk)", "export(DealParam, GuessParam)"),
    file.path(source, "NAMESPACE")
  )
  writeLines(deparse(extension_code), file.path(source, "R", "outside.R"))
  callr::rcmd(
    "INSTALL", c("--no-test-load", "--no-byte-compile", "-l", folder, source),
    fail_on_status = TRUE
  )
  use <- function(code, x) {
    library(modwalk)
    workers <- BiocParallel::bpstart(BiocParallel::SnowParam(2))
    on.exit(BiocParallel::bpstop(workers))
    run <- function(where, ...) {
      guess <- ScreenParam(where$GuessParam(), where$DealParam(), 0.9)
      sweep <- where$DealParam(resolution = c(3, 6, 6))
      list(
        as.list(findModules(x$net, sweep, seed = 1, ...)),
        crossValidate(x$net, x$ann, guess, folds = 3, seed = 1, ...)$score
      )
    }
    eval(code, globalenv())
    script <- list(run(globalenv()), run(globalenv(), BPPARAM = workers))
    c(script, list(run(asNamespace("outside"), BPPARAM = workers)))
  }
  found <- callr::r(
    use, list(extension_code, clique_inputs()),
    libpath = c(folder, .libPaths())
  )
  expect_length(found[[1]][[1]], 15)
  expect_gt(max(found[[1]][[2]]), 0)
  expect_identical(found[[2]], found[[1]])
  expect_identical(found[[3]], found[[1]])
})

test_that("an added detection method is sized, seeded and reported", {
  local_extension()
  x <- clique_inputs()
  withr::local_seed(1)
  stream <- .Random.seed
  sweep <- DealParam(resolution = c(2, 6, 6))
  mods <- findModules(x$net, sweep, size = c(6, 10), seed = 3)
  expect_identical(.Random.seed, stream)
  runs <- runSummary(mods)
  expect_identical(runs$method, rep("deal", 3))
  expect_identical(runs$quality, c(0.2, 0.6, 0.6))
  expect_identical(runs$modules, c(2L, 6L, 6L))
  expect_identical(runs$kept, c(0L, 6L, 6L))
  expect_length(unique(mods), 12)
  alone <- function(seed) {
    as.list(findModules(x$net, DealParam(resolution = 6), seed = seed))
  }
  expect_identical(alone(3), as.list(mods[1:6]))
  expect_false(identical(alone(4), alone(3)))
  expect_identical(
    capture.output(DealParam()), c("DealParam", "spoil: function")
  )
  report <- quietly(moduleReport(
    x$net, x$ann, withr::local_tempfile(fileext = ".html"),
    modules = DealParam(), walks = 20, seed = 1
  ))
  expect_match(report$methods, "deal in 1 run (seed 1)", fixed = TRUE)
})

test_that("an added predictor sees all annotations but those it scores", {
  local_extension()
  x <- clique_inputs()
  all <- as.list(x$ann)
  calls <- 0
  spy <- GuessParam(spoil = function(pairs, annotations, proteins) {
    calls <<- calls + 1
    expect_true(validObject(annotations))
    expect_identical(as.list(annotations), all[!names(all) %in% proteins])
    expect_length(annotations@report, 0)
    transform(pairs, score = 0.25)
  })
  cv <- crossValidate(x$net, x$ann, spy, "task 1", folds = 3, seed = 1)
  expect_identical(cv$score, rep(0.25, 48))
  expect_identical(calls, 3)
  found <- predictFunctions(x$net, x$ann, spy, "task 1", known = TRUE)
  expect_identical(found$score, rep(0.25, 48))
  expect_identical(calls, 13)
})

test_that("what an added method returns is checked", {
  local_extension()
  x <- clique_inputs()
  modules <- list(
    "no list of modules" = function(x) 1:3,
    "network lacks: zz" = function(x) list("zz"),
    "missing ids" = function(x) list(c("p01", NA)),
    "quality" = function(x) structure(x, quality = "high")
  )
  for (fault in names(modules)) {
    expect_error(
      findModules(x$net, DealParam(spoil = modules[[fault]])),
      gsub(" ", "\\s+", fault, fixed = TRUE),
      class = "modwalk_error_input"
    )
  }
  expect_length(findModules(x$net, DealParam(spoil = function(x) list())), 0)
  scores <- list(
    "no table" = function(x, ...) x[1:2],
    "network lacks" = function(x, ...) transform(x, protein = "zz"),
    "ontology lacks" = function(x, ...) transform(x, term = "zz"),
    "from 0 to 1" = function(x, ...) transform(x, score = 2),
    "all numbers" = function(x, ...) transform(x, score = NaN),
    "several scores" = function(x, ...) rbind(x, x)
  )
  for (fault in names(scores)) {
    expect_error(
      crossValidate(x$net, x$ann, GuessParam(spoil = scores[[fault]])),
      gsub(" ", "\\s+", fault, fixed = TRUE),
      class = "modwalk_error_input"
    )
  }
  silent <- GuessParam(spoil = function(x, ...) x[0, ])
  expect_identical(nrow(predictFunctions(x$net, x$ann, silent)), 0L)
})

test_that("a class without a method of its own to run is refused", {
  where <- globalenv()
  net <- clique_inputs()$net
  bare <- setClass("BareParam", contains = "DetectionParam", where = where)
  heir <- setClass("HeirParam", contains = "PottsParam", where = where)
  setMethod(
    "detectModules", "HeirParam", function(param, network, resolution, ...) 1,
    where = where
  )
  withr::defer({
    removeMethod("detectModules", "HeirParam", where)
    lapply(c("BareParam", "HeirParam"), removeClass, where)
  })
  expect_error(findModules(net, bare()), "has no")
  expect_error(findModules(net, heir(PottsParam())), "cannot replace")
})
