# Uses modwalk as on a machine that has only what `setup.sh demo` installs.
#
#   fresh.R demo      run the demo
#   fresh.R readme    run the README's R code
#   fresh.R exports   run every export, see fresh-exports.R
root <- getwd()
use <- match.arg(commandArgs(TRUE), c("demo", "readme", "exports"))
setwd(tempdir())

# These are made while every package is still in sight.
if (use == "exports") {
  script <- shQuote(file.path(root, ".ci/fresh-inputs.R"))
  stopifnot(system2("Rscript", script) == 0L)
}

installed <- installed.packages(fields = "Config/Needs/demo")
installed <- installed[!duplicated(rownames(installed)), ]
extra <- strsplit(installed["modwalk", "Config/Needs/demo"], "\\s*,\\s*")[[1]]
asked <- c("modwalk", extra)
kept <- unique(c(
  asked, rownames(installed)[installed[, "Priority"] %in% "base"],
  unlist(tools::package_dependencies(asked, installed, recursive = TRUE))
))
fresh <- file.path(tempdir(), "library")
dir.create(fresh)
stopifnot(file.symlink(file.path(installed[kept, "LibPath"], kept), fresh))

# R always searches .Library, which also holds the recommended packages.
unlockBinding(".Library", baseenv())
assign(".Library", fresh, baseenv())
.libPaths(fresh, include.site = FALSE)
stopifnot(setequal(.packages(all.available = TRUE), kept))
Sys.unsetenv("DISPLAY")

readme_code <- function() {
  lines <- readLines(file.path(root, "README.md"))
  fence <- startsWith(lines, "```")
  opened_by <- c("", lines[fence])[cumsum(fence) + 1L]
  code <- parse(text = lines[opened_by == "```r" & !fence])
  stopifnot(length(code) > 0L)
  code
}

invisible(switch(use,
  demo = source(system.file("scripts/demo.R", package = "modwalk")),
  readme = source(exprs = readme_code(), local = new.env(), echo = TRUE),
  exports = source(file.path(root, ".ci/fresh-exports.R"))
))
if (use != "exports") stopifnot(length(Sys.glob("*.html")) > 0L)
