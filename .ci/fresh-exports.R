# Sourced by fresh.R, which has hidden the optional packages. Every export must
# work, or fail with modwalk's own error that names the package to install.
suppressPackageStartupMessages(library(modwalk))
pdf(NULL)

# Runs code, and says what was wrong with the outcome, if anything.
fault <- function(code, env = globalenv()) {
  tryCatch(
    {
      capture.output(suppressMessages(
        source(exprs = code, local = env, print.eval = TRUE)
      ))
      NULL
    },
    error = function(error) {
      text <- conditionMessage(error)
      names_cure <- inherits(error, "modwalk_error_dependency") &&
        grepl("BiocManager::install(", text, fixed = TRUE)
      if (!names_cure) text
    }
  )
}

# The examples find these stand-ins before the package's own functions.
exports <- grep("^[A-Za-z]+$", getNamespaceExports("modwalk"), value = TRUE)
exports <- intersect(exports, ls(asNamespace("modwalk")))
reached <- new.env()
watched <- new.env()
for (name in exports) {
  local({
    export <- name
    makeActiveBinding(export, env = watched, function() {
      reached[[export]] <- TRUE
      getExportedValue("modwalk", export)
    })
  })
}

pages <- tools::Rd_db(dir = root)
faults <- lapply(pages, function(page) {
  file <- tempfile()
  tools::Rd2ex(page, file)
  if (file.exists(file)) fault(parse(file), new.env(parent = watched))
})

saved <- readRDS("inputs.rds")
net <- ProteinNetwork(data.frame(from = letters[1:3], to = letters[2:4]))
mods <- ModuleSet(list(m = letters[1:4]))
optional <- expression(
  asIgraph(net),
  asGeneSets(mods),
  fetchNetwork("bioplex", url = paste0("file://", getwd()), cache = tempfile()),
  writeModules(mods, "written.xlsx"),
  writeModules(mods, "written.graphml", net),
  readModules("saved.xlsx"),
  readModules("written.graphml"),
  ProteinNetwork(saved$igraph),
  ProteinNetwork(saved$graph),
  ProteinNetwork(saved$sparse),
  ComplexNetwork(saved$igraph),
  ComplexNetwork(saved$sparse),
  findModules(saved$igraph),
  findModules(saved$graph),
  findModules(saved$sparse),
  ModuleSet(saved$communities),
  ModuleSet(saved$sets),
  compareModules(mods, saved$sets),
  FunctionAnnotations(saved$sets),
  enrichModules(mods, net, saved$sets),
  coexpression(mods, saved$dense),
  coexpression(mods, saved$eset),
  coexpression(mods, saved$experiment)
)
for (call in optional) faults[[deparse(call)]] <- fault(list(call))

# Users write methods for these two, and other exports call them.
generics <- c("detectModules", "scoreFunctions")
called <- c(names(reached), all.names(optional), generics)
for (name in setdiff(exports, called)) {
  faults[[name]] <- "no example calls it"
}

faults <- unlist(faults)
writeLines(sprintf("%s: %s", names(faults), faults))
cat(length(exports), "exports,", length(faults), "faults\n")
quit(status = as.integer(length(faults) > 0L))
