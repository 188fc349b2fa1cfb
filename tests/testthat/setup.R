# A progress bar is a message that only a slow machine would send.
withr::local_options(
  cli.progress_show_after = Inf,
  .local_envir = teardown_env()
)
