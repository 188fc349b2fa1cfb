# testModules() on real studies, and beside its peers. nulls.R has its error
# rates. See common.R.
source("inst/benchmarks/common.R")
options(width = 120)
set.seed(1)
human <- org.Hs.eg.db::org.Hs.eg.db
net <- human_network()
found <- suppressMessages(findModules(net))
test <- function(...) suppressMessages(testModules(..., network = net))

# A module is found again if its genes move the same way in the paired study,
# and are in its top fifth.
pairs <- c(
  GSE14762 = "GSE781", GSE5281_EC = "GSE5281_HIP", GSE14924_CD4 = "GSE14924_CD8"
)
pairs <- c(pairs, setNames(names(pairs), pairs))
studies <- lapply(setNames(nm = names(pairs)), study_data)
tables <- lapply(studies, function(x) limma_table(x$values, x$group))
module_z <- lapply(tables, function(table) {
  z <- scale(sign(table$t) * -qnorm(table$P.Value / 2))[, 1]
  names(z) <- rownames(table)
  vapply(as.list(found), function(ids) {
    own <- stats::na.omit(z[ids])
    sum(own) / sqrt(max(length(own), 1))
  }, 1)
})
replication <- function(call) {
  rowSums(vapply(names(pairs), function(name) {
    called <- call(name)
    other <- module_z[[pairs[[name]]]]
    again <- sign(other[called]) == sign(module_z[[name]][called]) &
      abs(other[called]) >= stats::quantile(abs(other), 0.8)
    c(called = length(called), again = sum(again))
  }, c(1, 1)))
}
with_limma <- function(fun, ...) {
  function(name) {
    x <- studies[[name]]
    index <- limma::ids2indices(as.list(found), rownames(x$values))
    result <- fun(x$values, index, cbind(1, x$group), contrast = 2, ...)
    rownames(result)[result$FDR <= 0.05]
  }
}
counts <- vapply(list(
  "testModules()" = function(name) {
    result <- test(found, tables[[name]])
    result$module[result$significant]
  },
  camera = with_limma(limma::camera),
  "camera, estimated correlation" =
    with_limma(limma::camera, inter.gene.cor = NA),
  fry = with_limma(limma::fry)
), replication, c(1, 1))
print(t(counts))
report("Called modules found again", counts[2, 1], at.least = 80)
report("Their share", 100 * counts[2, 1] / counts[1, 1], "%", at.least = 50)

tnf <- utils::read.delim(data_file("human", "tnfa-scores.tsv.gz"))
labelled <- suppressMessages(labelModules(found, net, human_annotations()))
distinctModules(test(labelled, suppressMessages(translateIds(tnf, human))))

sweep <- findModules(net, ModularityParam(sweep_resolutions), c(6, 35))
sweep <- head(unique(sweep), 13000)
sets <- as.list(sweep)
x <- studies[[1]]
ours <- timed(test(sweep, tables[[1]]))
report_time("13,000 modules", ours, at.most = 0.1)
index <- timed(limma::ids2indices(sets, rownames(x$values)))
camera <- timed(limma::camera(x$values, index$value, cbind(1, x$group)))
both <- index$seconds + camera$seconds
report("camera, from the ids, takes", both / ours$seconds, "x", at.least = 2)
report("camera alone takes", camera$seconds / ours$seconds, "x", at.least = 2)
if (nzchar(system.file(package = "fgsea"))) {
  ranks <- setNames(tables[[1]]$t, rownames(tables[[1]]))
  fgsea <- timed(getExportedValue("fgsea", "fgsea")(sets, ranks, nproc = 2))
  report("fgsea takes", fgsea$seconds / ours$seconds, "x", at.least = 2)
}
