stretch_inputs <- function() {
  ids <- protein_ids(600)
  stretch <- function(size) ids[sample(600 - size, 1) + seq_len(size)]
  sets <- lapply(sample(5:40, 300, TRUE), stretch)
  list(
    net = ring_network(ids), sets = setNames(sets, sprintf("t%03d", 1:300)),
    mods = lapply(sample(10:90, 12), stretch)
  )
}

test_that("terms fold into the best that has much the same members", {
  withr::local_seed(1)
  x <- stretch_inputs()
  run <- function(...) {
    as.data.frame(quietly(enrichModules(x$mods, x$net, x$sets, ...)))
  }
  full <- run(full = TRUE, fdr = 0.05)
  slow <- NULL
  while (nrow(full)) {
    members <- strsplit(full$proteins, "|", fixed = TRUE)
    same <- full$module == full$module[1] & vapply(members, function(ids) {
      2 * sum(ids %in% members[[1]]) >= length(union(ids, members[[1]]))
    }, NA)
    slow <- rbind(slow, data.frame(
      full[1, ],
      folded = sum(same) - 1L,
      folded.terms = paste(full$term[same][-1], collapse = "|")
    ))
    full <- full[!same, ]
  }
  all <- run(top = Inf)
  all$folded.terms[all$folded == 0] <- ""
  expect_equal(all, slow, ignore_attr = TRUE)
  place <- data.table::rowid(slow$module)
  expect_gt(max(place), 2)
  expect_identical(run(top = 2)$term, slow$term[place <= 2])
  expect_identical(nrow(run(fdr = 0)), 0L)
  expect_error(run(top = 0), "top", class = "modwalk_error_argument")
})

test_that("several sources are one family of tests", {
  withr::local_seed(2)
  x <- stretch_inputs()
  pairs <- setNames(stack(x$sets[1:20]), c("protein", "term"))
  sources <- list(few = FunctionAnnotations(pairs), many = x$sets[-(1:20)])
  run <- function(...) quietly(enrichModules(x$mods, x$net, ..., full = TRUE))
  both <- run(sources)
  expect_equal(both$FDR, p.adjust(both$p.value, "BH", 12 * 300))
  for (name in names(sources)) {
    columns <- c("module", "term", "annotated", "p.value", "proteins")
    expect_equal(
      as.list(both[both$source == name, columns]),
      as.list(run(sources[[name]])[columns])
    )
  }
})
