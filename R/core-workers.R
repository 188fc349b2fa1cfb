# Spreading a job over BiocParallel workers.

# The results of shares, by key, until their job is complete.
finished <- new.env(parent = emptyenv())

check_workers <- function(BPPARAM) {
  if (!is.null(BPPARAM)) {
    check_class(
      BPPARAM, "BiocParallelParam", "NULL or a BiocParallel back end"
    )
  }
}

# Splits the items 1..n into one share for each worker, and returns the list of
# `fun(share, ..., control = control)`. `fun` must be a function of this
# package, so that it brings no frame full of other data.
spread <- function(n, fun, ..., control, BPPARAM) {
  check_workers(BPPARAM)
  if (is.null(BPPARAM) || is(BPPARAM, "SerialParam") || n < 2L) {
    return(list(fun(seq_len(n), ..., control = control)))
  }
  # Of the control, only the seed can change the answer.
  job <- rlang::hash(list(deparse(fun), list(...), control$seed))
  tasks <- deal_tasks(n, BiocParallel::bpnworkers(BPPARAM), job)
  keys <- names(tasks)
  missing <- tasks[!keys %in% names(finished)]
  inputs <- list(..., control = control)
  problem <- run_tasks(unname(missing), fun, inputs, BPPARAM)
  if (!all(keys %in% names(finished))) {
    rm(list = setdiff(names(finished), keys), envir = finished)
    fail_workers(problem, length(finished), length(keys), control$seed)
  }
  on.exit(rm(list = keys, envir = finished))
  unname(mget(keys, finished))
}

# As spread(), for a `fun` that returns a list with an element for each item.
spread_items <- function(n, fun, ...) {
  results <- spread(n, fun, ...)
  dealt <- order((seq_len(n) - 1L) %% length(results))
  do.call(c, results)[order(dealt)]
}

# Dealt in turn, because neighbouring items tend to cost the same. A reply
# repeats its task's key, so a late one from an interrupted job is not mistaken.
deal_tasks <- function(n, n_workers, job) {
  shares <- split(seq_len(n), (seq_len(n) - 1L) %% min(n, max(n_workers, 1L)))
  keys <- paste(job, n, length(shares), seq_along(shares))
  Map(function(key, share) list(key = key, share = share), keys, shares)
}

# Runs on a worker. An error comes back as a value, which keeps its class and
# lets the other tasks finish.
run_task <- function(task, share_fun, inputs) {
  call_with <- function(...) share_fun(task$share, ...)
  tryCatch(
    {
      loadNamespace("modwalk")
      value <- suppressMessages(do.call(call_with, inputs, quote = TRUE))
      list(key = task$key, value = value)
    },
    error = function(error) {
      error[c("call", "trace")] <- NULL
      list(error = error)
    }
  )
}

# Files the results in `finished`, and returns the first error or NULL.
run_tasks <- function(tasks, fun, inputs, BPPARAM) {
  # Back ends draw ports and job names from R's generator.
  stream <- globalenv()$.Random.seed
  on.exit(restore_stream(stream))
  problem <- NULL
  receive <- function(reply) {
    if (is.null(reply$key)) {
      problem <<- problem %||% reply$error
    } else {
      finished[[reply$key]] <- reply$value
    }
  }
  tryCatch(
    if (length(tasks)) send_tasks(tasks, fun, inputs, receive, BPPARAM),
    error = function(error) {
      problem <<- problem %||% list(lost = TRUE, message = paste0(
        "a process died, timed out or could not start (",
        trimws(conditionMessage(error)), ")"
      ))
    }
  )
  problem
}

# bplapply() loses every reply if one process dies. So forks and sockets, which
# can hand over each reply as it comes, are served by bpiterate().
send_tasks <- function(tasks, fun, inputs, receive, BPPARAM) {
  if (!is(BPPARAM, "SnowParam")) {
    replies <- BiocParallel::bplapply(
      tasks, run_task,
      share_fun = fun, inputs = inputs, BPPARAM = BPPARAM
    )
    return(lapply(replies, receive))
  }
  sent <- 0L
  next_task <- function() {
    sent <<- sent + 1L
    if (sent <= length(tasks)) tasks[[sent]]
  }
  BiocParallel::bpiterate(
    next_task, run_task,
    share_fun = fun, inputs = inputs, BPPARAM = BPPARAM,
    REDUCE = function(count, reply) {
      receive(reply)
      count + 1L
    },
    init = 0L, reduce.in.order = FALSE
  )
}

restore_stream <- function(stream) {
  if (is.null(stream)) {
    rlang::env_unbind(globalenv(), ".Random.seed")
  } else {
    rlang::env_poke(globalenv(), ".Random.seed", stream)
  }
}

fail_workers <- function(problem, done, total, seed) {
  if (inherits(problem, "modwalk_error")) {
    problem$call <- user_call()
    stop(problem)
  }
  fail("worker", c(
    "A worker failed: {problem$message %||% 'it gave no result'}.",
    i = "{done} of {total} tasks finished, and their results are kept.",
    i = paste0(
      "To do the rest, repeat the call in this session with as many workers",
      if (seed != 0L) " and {.code seed = {seed}}", "."
    ),
    i = if (isTRUE(problem$lost)) {
      "Make {.arg BPPARAM} anew first: it may not recover from the loss."
    }
  ))
}
