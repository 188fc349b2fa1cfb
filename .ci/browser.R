# Writes reports, and has browser.js run a scenario on each in Chromium.
suppressPackageStartupMessages(library(modwalk))

drive <- function(scenario, ...) {
  file <- tempfile(fileext = ".html")
  suppressMessages(moduleReport(..., file = file, walks = 300, seed = 1))
  system2("node", shQuote(c(".ci/browser.js", scenario, file))) == 0L
}

# Thirty cliques of eight in a ring, each with its own term. One more module is
# too small to judge, and one more is a near-copy. One protein is in no
# module, and links the hits of a list.
markup <- "</script><img src=x onerror=alert(1)>"
ids <- sprintf("p%03d", 1:240)
groups <- unname(split(ids, rep(1:30, each = 8)))
pairs <- do.call(rbind, lapply(groups, function(x) t(combn(x, 2))))
pairs <- rbind(pairs, cbind(ids, ids[c(9:240, 1:8)]))
pairs <- rbind(pairs, cbind("LONE1", ids[1:12 * 16]))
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
    modules = mods, genes = change, title = markup, size = c(6, 35),
    labels = c(p001 = markup, p002 = "=1+1", p003 = "SEPT2", p009 = "TP53",
      p017 = "TP53BP1", p025 = "task"
    )
  ),
  drive("contrasts", net, ann,
    modules = mods, genes = list(early = ids[9:16], late = ids[1:12 * 16])
  ),
  drive("noHits", net, ann, modules = mods, genes = ids[c(1, 100)]),
  drive("significantOnly", net, ann, modules = mods, threshold = 0),
  drive("noModules", net, ann, size = c(200, 210))
)
quit(status = !all(passed))
