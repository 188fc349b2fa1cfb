# Calling the C core.

# How a call is run. A call that uses no random numbers leaves `seed` at 0, and
# so leaves R's generator alone.
new_control <- function(num.threads = 1L, seed = 0L) {
  from_option <- identical(num.threads, getOption("modwalk.threads", 2L))
  list(
    threads = check_count(
      num.threads,
      max = 256L,
      arg = if (from_option) "options(modwalk.threads)" else "num.threads"
    ),
    seed = check_count(
      seed %||% sample.int(.Machine$integer.max, 1L),
      min = -.Machine$integer.max, arg = "seed"
    ),
    memory = check_number(
      getOption("modwalk.memory", 4e9), 0, 1e15,
      arg = "options(modwalk.memory)"
    )
  )
}

run_core <- function(routine, args, control = new_control()) {
  frame <- environment()
  bar <- NULL
  control$progress <- function(stage, done, total) {
    bar <<- bar %||% cli::cli_progress_bar(
      total = 1000L, auto_terminate = FALSE, current = FALSE, .envir = frame,
      format = "{cli::pb_status} {cli::pb_bar} {cli::pb_percent}"
    )
    share <- min(done / max(total, 1), 1)
    cli::cli_progress_update(
      id = bar, set = round(1000 * share), status = stage, .envir = frame
    )
  }
  do.call(.Call, alist(routine, args, control))
}

# Called from C, with a Status of src/base/job.h, or with 0 for a rejected
# argument.
core_failure <- function(status, argument) {
  switch(as.character(status),
    "0" = fail_damaged(not_valid(argument)),
    "2" = fail("memory", c(
      "This call needs more memory than its budget.",
      i = "Raise {.code options(modwalk.memory = 4e9)} (bytes), or use fewer
           threads."
    )),
    "3" = fail("memory", c(
      "The system has no more memory to give.",
      i = "Lower {.code options(modwalk.memory = 4e9)} (bytes) to what is free."
    )),
    "4" = fail("memory", c(
      "The system would not start a thread.",
      i = "Close other programs, or raise the limit on processes."
    )),
    "5" = fail("input", c(
      "A walk's chance of reaching a new protein is too small to compute.",
      i = "Drop edges of negligible weight, or bring the weights closer
           together. If you set {.arg restart} above 0, lower it."
    ))
  )
}

fail_damaged <- function(fault) {
  fail("input", c(
    "An input object is damaged: {fault}.",
    i = "Make the object again with its constructor, and leave its slots alone."
  ))
}

# Sets for the core, from their sizes and their items counted from 1.
core_sets <- function(sizes, items) {
  list(start = c(0L, cumsum(as.integer(sizes))), item = as.integer(items) - 1L)
}

# The same from pairs, in any order, of a set's number and an item.
core_pairs <- function(set, item, n) {
  core_sets(tabulate(set, n), item[order(set, method = "radix")])
}

# The set that each item belongs to.
owners <- function(sizes) {
  rep.int(seq_along(sizes), sizes)
}

# The positions of the items of sets `i`.
items_of <- function(sizes, i) {
  sequence(sizes[i], from = (cumsum(sizes) - sizes + 1L)[i])
}

# One number for a pair of indices, the first of them at most `n`.
pair_key <- function(i, j, n) {
  i + (j - 1) * as.double(n)
}
