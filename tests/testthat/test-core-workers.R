# Every call that spreads its work, on a small network.
spread_calls <- function() {
  data <- withr::with_seed(1, planted_functions(5))
  net <- data$net
  ann <- FunctionAnnotations(data$labels)
  mods <- findModules(net, ModularityParam(), seed = 1)
  values <- withr::with_seed(1, matrix(rnorm(600), ncol = 10))
  rownames(values) <- protein_ids(60)
  list(
    sweep = list(findModules, net, ModularityParam(c(1, 4, 2))),
    csa = list(findModules, net, CsaParam(resolution = c(2, 2, 2), bank = 4)),
    walker = list(commWalker, mods, net, ann, walks = 200),
    bias = list(annotationBias, net, ann, walks = 20),
    background = list(coexpressionBackground, net, values, walks = 20),
    local = list(
      enrichModules, mods, net, ann,
      background = "local", walks = 200
    ),
    predict = list(predictFunctions, net, ann, NeighborParam()),
    folds = list(crossValidate, net, ann, EnsembleParam(), folds = 3)
  )
}

# The result, the messages and the random stream that a call leaves.
observe <- function(call, workers) {
  withr::local_seed(1)
  seen <- evaluate_promise(do.call(call[[1]], c(call[-1], BPPARAM = workers)))
  c(seen, stream = list(globalenv()$.Random.seed))
}

expect_as_serial <- function(calls, workers) {
  for (call in calls) {
    expect_identical(observe(call, workers), observe(call, NULL))
  }
}

# Logs each start. While `folder` holds the file "trouble", the second share
# waits for the first and then does as that file says.
troubled_share <- function(share, folder, control) {
  cat("start\n", file = file.path(folder, share[1]), append = TRUE)
  trouble <- file.path(folder, "trouble")
  if (share[1] == 2 && file.exists(trouble)) {
    switch(readLines(trouble),
      error = stop("disk {full}"),
      input = fail("input", "Bad input."),
      death = {
        while (!file.exists(file.path(folder, 1))) Sys.sleep(0.1)
        Sys.sleep(2)
        tools::pskill(Sys.getpid(), tools::SIGKILL)
        quit(runLast = FALSE)
      }
    )
  }
  as.list(share * control$seed)
}
environment(troubled_share) <- asNamespace("modwalk")

expect_resumes <- function(trouble, workers, pattern, kind = "worker",
                           next_workers = workers, kept = TRUE) {
  folder <- withr::local_tempdir()
  run <- function(workers) {
    spread_items(
      5, troubled_share, folder,
      control = new_control(1, 7), BPPARAM = workers
    )
  }
  writeLines(trouble, file.path(folder, "trouble"))
  expect_error(
    suppressWarnings(run(workers)), pattern,
    class = paste0("modwalk_error_", kind)
  )
  unlink(file.path(folder, "trouble"))
  expect_identical(run(next_workers), as.list(1:5 * 7L))
  expect_length(readLines(file.path(folder, 1)), if (kept) 1 else 2)
  expect_length(readLines(file.path(folder, 2)), 2)
  expect_length(finished, 0)
}

test_that("forked workers give the serial answers, and resume", {
  skip_on_os("windows")
  workers <- BiocParallel::MulticoreParam(2)
  expect_as_serial(spread_calls(), workers)
  expect_resumes("error", workers, "disk \\{full\\}.*1 of 2 .*seed = 7")
  expect_resumes("input", workers, "Bad input", "input")
  expect_resumes("death", workers, "died")
})

test_that("socket workers give the serial answers, and resume", {
  skip_on_cran()
  skip_on_os("windows")
  workers <- BiocParallel::bpstart(BiocParallel::SnowParam(2))
  # BiocParallel may fail to stop a cluster that has lost a process.
  withr::defer(try(BiocParallel::bpstop(workers), silent = TRUE))
  expect_as_serial(spread_calls(), workers)
  expect_resumes("error", workers, "disk")
  expect_resumes(
    "death", workers, "died.*1 of 2.*anew",
    next_workers = BiocParallel::MulticoreParam(2)
  )
})

test_that("batchtools workers give the serial answers, and resume", {
  skip_on_cran()
  skip_on_os("windows")
  skip_if_not_installed("batchtools")
  withr::local_options(BIOCPARALLEL_BATCHTOOLS_REMOVE_REGISTRY_WAIT = 0)
  withr::local_dir(withr::local_tempdir())
  # batchtools would wait five seconds between looks at its jobs.
  writeLines("sleep <- 0.2", "quick.R")
  workers <- BiocParallel::BatchtoolsParam(
    2, "multicore", BiocParallel::batchtoolsRegistryargs(conf.file = "quick.R")
  )
  expect_as_serial(spread_calls()[c("walker", "folds")], workers)
  expect_resumes("error", workers, "disk")
  expect_resumes("death", workers, "died.*0 of 2", kept = FALSE)
})

test_that("foreach workers give the serial answers, and resume", {
  skip_on_cran()
  skip_on_os("windows")
  skip_if_not_installed("doParallel")
  doParallel::registerDoParallel(cores = 2)
  withr::defer(foreach::registerDoSEQ())
  workers <- BiocParallel::DoparParam()
  expect_as_serial(spread_calls()[c("sweep", "walker", "predict")], workers)
  expect_resumes("error", workers, "disk.*1 of 2")
  expect_resumes("input", workers, "Bad input", "input")
})

test_that("kept results serve only the same inputs and seed", {
  skip_on_os("windows")
  workers <- BiocParallel::MulticoreParam(2)
  share_of <- function(share, x, control) {
    if (broken && share[1] == 2) stop("broken")
    as.list(share * x + control$seed)
  }
  run <- function(x, seed) {
    unlist(spread_items(
      2, share_of, x,
      control = list(seed = seed), BPPARAM = workers
    ))
  }
  broken <- TRUE
  expect_error(run(10, 1), class = "modwalk_error_worker")
  broken <- FALSE
  expect_equal(run(10, 2), c(12, 22))
  expect_equal(run(20, 1), c(21, 41))
  expect_equal(run(10, 1), c(11, 21))
})

test_that("a task is silent, even about progress", {
  withr::local_options(cli.progress_show_after = 0)
  noisy <- function(share) {
    inform("Hello.")
    cli::cli_progress_bar(total = 2)
    cli::cli_progress_update(force = TRUE)
    share
  }
  expect_silent(reply <- run_task(list(key = "a", share = 3), noisy, list()))
  expect_identical(reply, list(key = "a", value = 3))
})

test_that("BPPARAM is checked even where nothing is spread", {
  calls <- spread_calls()
  calls$link <- list(findModules, calls$sweep[[2]], LinkParam())
  calls$nobody <- c(calls$predict, list(proteins = character()))
  for (call in calls) {
    expect_error(observe(call, 2), "BPPARAM", class = "modwalk_error_argument")
  }
})
