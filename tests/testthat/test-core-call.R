test_that("an interrupt stops a call and leaves no thread behind", {
  skip_without_interrupts()
  set.seed(1)
  net <- random_network(2000)
  args <- list(
    graph = core_graph(net), size = check_range(NULL), replicate = c(0L, 0L),
    resolution = c(1, 2), potts = FALSE, iterations = 1000000000L
  )
  # The signal is sent from inside the call, which could not end without it.
  control <- c(new_control(2L), progress = function(...) {
    tools::pskill(Sys.getpid(), tools::SIGINT)
  })
  threads <- count_threads()
  expect_true(tryCatch(
    is.null(.Call(C_leiden, args, control)),
    interrupt = function(condition) TRUE
  ))
  # A joined thread stays listed until the system has reaped it.
  Sys.sleep(0.1)
  expect_lte(count_threads(), threads)
})

test_that("with any budget, a kernel gives its result or a memory error", {
  without_job <- c(
    "uniform", "fingerprint", "module_hashes", "module_ids", "supporters"
  )
  set.seed(1)
  calls <- record_workload(list(random_network(30, weighted = TRUE)))
  expect_setequal(routines_of(calls), kernel_names())
  for (call in calls[!duplicated(routines_of(calls), fromLast = TRUE)]) {
    allocates <- !call$routine$name %in% without_job
    expect_identical(is.null(replay(call, memory = 0)), allocates)
    expect_identical(wrong_budgets(call, 4), numeric(), call$routine$name)
  }
})

test_that("too little memory is a classed error", {
  net <- toy_network("a-b b-c")
  withr::local_options(modwalk.memory = 100)
  expect_error(findModules(net), class = "modwalk_error_memory")
})

test_that("edited slots are an error, not a crash", {
  net <- toy_network("a-b b-c")
  edits <- list(
    from = c(1L, 9L), to = c(NA, 3L), to = 2L, weight = c(1, NaN), nodes = "a"
  )
  for (i in seq_along(edits)) {
    damaged <- net
    slot(damaged, names(edits)[i]) <- edits[[i]]
    expect_error(findModules(damaged), "damaged", class = "modwalk_error_input")
  }
})

test_that("options(modwalk.threads) is the default of every call", {
  exports <- as.list(as.environment("package:modwalk"))
  defaults <- lapply(Filter(is.function, exports), function(fun) {
    formals(fun)$num.threads
  })
  defaults <- Filter(Negate(is.null), defaults)
  expect_gt(length(defaults), 10L)
  withr::local_options(modwalk.threads = 5)
  expect_setequal(vapply(defaults, eval, 0), 5)

  withr::local_options(modwalk.threads = "all")
  net <- random_network(20)
  expect_error(
    findModules(net), "options(modwalk.threads)",
    fixed = TRUE, class = "modwalk_error_argument"
  )
  expect_s4_class(
    findModules(net, ModularityParam(), num.threads = 1), "ModuleSet"
  )
})
