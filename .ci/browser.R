# Writes reports, and has Chromium run a scenario of browser.js in each.
suppressPackageStartupMessages(library(modwalk))

chromium <- function(file) {
  system2("chromium", stdout = TRUE, stderr = FALSE, timeout = 60, shQuote(c(
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update",
    "--disable-sync", paste0("--user-data-dir=", tempfile()),
    if (Sys.info()[["effective_user"]] == "root") "--no-sandbox",
    "--dump-dom", paste0("file://", file)
  )))
}

# The checks come before the page's own script, to see its errors.
drive <- function(scenario, ...) {
  file <- tempfile(fileext = ".html")
  suppressMessages(moduleReport(..., file = file, walks = 300, seed = 1))
  page <- readLines(file)
  writeLines(con = file, append(page, match("</head>", page) - 1L, values = c(
    "<script>", readLines(".ci/browser.js"),
    sprintf("drive(scenarios.%s);", scenario), "</script>"
  )))
  checks <- grep("^(ok|FAILED): ", chromium(file), value = TRUE)
  writeLines(paste0(scenario, ", ", checks))
  "ok: finished" %in% checks && all(startsWith(checks, "ok"))
}

# Thirty cliques of eight in a ring, each with its own term. One more module is
# too small to judge, and one more is a near-copy.
markup <- "</script><img src=x onerror=alert(1)>"
ids <- sprintf("p%03d", 1:240)
groups <- unname(split(ids, rep(1:30, each = 8)))
pairs <- do.call(rbind, lapply(groups, function(x) t(combn(x, 2))))
pairs <- rbind(pairs, cbind(ids, ids[c(9:240, 1:8)]))
net <- ProteinNetwork(data.frame(from = pairs[, 1], to = pairs[, 2]))
terms <- c(markup, sprintf("task %02d", 2:30))
ann <- FunctionAnnotations(
  data.frame(protein = ids, term = rep(terms, each = 8))
)
mods <- c(groups, list(ids[84:88], ids[c(17:23, 25)]))
names(mods) <- c(markup, seq_along(mods)[-1L])
change <- setNames(sin(1:240), ids)
change[c(1:8, 84:88)] <- c(9:16, -(4:8))

passed <- c(
  drive("hits", net, ann,
    modules = mods, genes = change, labels = c(p001 = markup), title = markup,
    size = c(6, 35)
  ),
  drive("noHits", net, ann, modules = mods, genes = ids[c(1, 100)]),
  drive("noModules", net, ann, size = c(200, 210))
)
quit(status = !all(passed))
