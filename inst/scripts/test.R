# Called by test.sh with the tests' folder and a pattern for file names. Ends
# with a count of tests, and with status 1 if any failed.
# A third argument, 1 or 2, picks every other file.
args <- commandArgs(trailingOnly = TRUE)

files <- sub("^test-(.*)[.]R$", "\\1", dir(args[1], "^test-.*[.]R$"))
files <- grep(args[2], files, value = TRUE)
if (length(args) > 2L) {
  files <- files[seq_along(files) %% 2L == as.integer(args[3]) %% 2L]
}

# The tests run in their own folder, where a relative path would lead nowhere.
if (nzchar(Sys.getenv("MODWALK_DATA"))) {
  folder <- normalizePath(Sys.getenv("MODWALK_DATA"), mustWork = TRUE)
  Sys.setenv(MODWALK_DATA = folder)
}

suppressPackageStartupMessages(library(modwalk))

# Messages that no test catches would bury the results.
results <- if (length(files)) {
  suppressMessages(classes = "modwalk_message", testthat::test_dir(
    args[1],
    filter = paste0("^", files, "$", collapse = "|"), package = "modwalk",
    load_package = "installed", reporter = "summary", stop_on_failure = FALSE
  ))
}

any_outcome <- function(classes) {
  vapply(results, function(test) {
    any(vapply(test$results, inherits, logical(1), classes))
  }, logical(1))
}
failed <- any_outcome(c("expectation_failure", "expectation_error"))
skipped <- any_outcome("expectation_skip") & !failed
passed <- !failed & !skipped

cat(sprintf(
  "%d passed, %d failed, %d skipped\n", sum(passed), sum(failed), sum(skipped)
))
quit(status = as.integer(any(failed)))
