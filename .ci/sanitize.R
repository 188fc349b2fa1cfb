# Runs the workload of the tests for sanitize.sh, with the checks named.
#
#   budgets   raise each kernel's memory budget from 0
#   torture   collect garbage at every allocation of each entry point
#   full      not a check: use every call and finer steps, which takes minutes
checks <- commandArgs(trailingOnly = TRUE)
full <- "full" %in% checks
suppressPackageStartupMessages(library(modwalk))
options(cli.progress_show_after = Inf)

# As under testthat, the helpers see the package's inner functions.
helpers <- new.env(parent = asNamespace("modwalk"))
for (helper in c("random", "ensemble", "workload")) {
  source(sprintf("tests/testthat/helper-%s.R", helper), local = helpers)
}
attach(helpers)

# The first run records the calls, and the others only replay them.
set.seed(1)
record <- Sys.getenv("MODWALK_CALLS")
if (file.exists(record)) {
  calls <- lapply(readRDS(record), function(call) {
    call$routine <- asNamespace("modwalk")[[paste0("C_", call$routine$name)]]
    call
  })
} else {
  calls <- record_workload(workload_networks(if (full) 150 else 70))
  saveRDS(calls, record)
}
stopifnot(setequal(routines_of(calls), kernel_names()))
if (!"torture" %in% checks) {
  for (call in calls) {
    stopifnot(identical(replay(call), replay(call, threads = 1L)))
  }
}

file <- tempfile()
writeLines(c("a\tb", "b\tc"), file)
stopifnot(length(nodeNames(quietly(readNetwork(file)))) == 3L)

# Vectors that are made as they are read: by element, in part, whole, as a copy
# that is changed, and after saving.
read_lazily <- function(make) {
  changed <- make()
  changed[2L] <- changed[1L]
  list(
    make()[[3L]], make()[c(4L, NA, 1L, 99L)], rev(make()), sort(make()),
    changed, unserialize(serialize(make(), NULL))
  )
}
hashes <- list(hashes = c(0, 1e-320, 1e-310, 1e-307))
make <- function() .Call(modwalk:::C_module_ids, hashes, NULL)
plain <- c(make())
# Compiling under torture would take minutes.
invisible(compiler::enableJIT(0L))
gctorture2(if ("torture" %in% checks) if (full) 1L else 7L else 0L)
value <- read_lazily(make)
gctorture(FALSE)
stopifnot(identical(value, read_lazily(function() plain)))

last <- calls[!duplicated(routines_of(calls), fromLast = TRUE)]
if ("budgets" %in% checks) {
  # The wording of each refusal would take most of the time.
  assignInNamespace("core_failure", ns = "modwalk", function(status, argument) {
    stopifnot(status == 2L)
    stop(errorCondition("over budget", class = "modwalk_error_memory"))
  })
  threads <- count_threads()
  for (call in if (full) calls else utils::tail(calls, length(calls) %/% 3L)) {
    stopifnot(!length(wrong_budgets(call, if (full) 1.05 else 1.4)))
  }
  stopifnot(count_threads() == threads)
}

tortured <- function(...) {
  call <- as.call(list(.Call, ...))
  on.exit(gctorture(FALSE))
  gctorture(TRUE)
  eval(call)
}

if ("torture" %in% checks) {
  for (call in last) {
    control <- c(call$control, progress = function(...) NULL)
    value <- tortured(call$routine, call$args, control)
    stopifnot(identical(value, replay(call)))
  }
  stopifnot(tortured(modwalk:::C_count_lines, charToRaw("a\r\n\n")) == 1)
  stopifnot(tortured(modwalk:::C_write_lines, c("a", ""), tempfile(), TRUE))
  stopifnot(!tortured(modwalk:::C_is_special_file, file))
  consume <- function(bytes, survey) is.raw(bytes)
  stopifnot(tortured(modwalk:::C_read_blocks, file, 64L, consume) == "done")
}
cat(length(calls), "calls are clean", checks, "\n")
