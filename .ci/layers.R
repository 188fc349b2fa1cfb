# Checks the names that the files of R/ take from each other. A file may use its
# own prefix and those of a lower rank. Only utils- and core- use each other.
rank <- c(
  utils = 1, core = 1, data = 2, detect = 3, judge = 3, predict = 4,
  read = 5, write = 5, plot = 5, report = 6, modwalk = 6
)

files <- list.files("R", "[.]R$", full.names = TRUE)
layers <- setNames(sub("-.*", "", basename(files)), files)
code <- lapply(setNames(nm = files), parse, keep.source = FALSE)

is_definition <- function(x) {
  is.call(x) && identical(x[[1L]], quote(`<-`)) && is.name(x[[2L]])
}
defined <- lapply(code, function(x) {
  vapply(Filter(is_definition, x), function(x) as.character(x[[2L]]), "")
})
home <- setNames(rep(files, lengths(defined)), unlist(defined))

faults <- sprintf("%s: is in no layer", files[!layers %in% names(rank)])
for (file in files) {
  used <- unlist(lapply(code[[file]], function(x) {
    codetools::findGlobals(as.function(list(x)))
  }))
  from <- home[intersect(used, names(home))]
  from <- from[layers[from] != layers[file]]
  from <- from[which(rank[layers[from]] >= max(rank[layers[file]], 2))]
  faults <- c(
    faults, sprintf("%s: may not use %s of %s", file, names(from), from)
  )
}
writeLines(faults)
quit(status = length(faults) > 0L)
