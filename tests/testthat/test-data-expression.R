values_in <- function(file, ...) {
  structure(suppressMessages(readExpression(file, ...)), report = NULL)
}

genes <- matrix(
  c(1.5, NA, 3, 4, -2, 0.25, NA, 1e-5), 4L,
  dimnames = list(c("NA", "007", "1-Mar", "007"), c("s1", "s2"))
)
gene_rows <- c(
  "NA\tone, big\t1.5\t-2", "007\ttwo\tNA\t0.25", "1-Mar\t\t3\t",
  "007\tfour\t4\t1e-5"
)
expression_files <- list(
  table = c("gene\tDescription\ts1\ts2", gene_rows),
  summed = c("```", "gene\tx\ts1\ts2", gene_rows, "Total\t\t8.5\t-1.75", "```"),
  titled = c("My data", "# note", "gene\tnote\ts1\ts2", gene_rows),
  gct2 = c("#1.2", "4\t2", "Name\tDescription\ts1\ts2", gene_rows),
  gct3 = c("#1.3", "4\t2\t1\t1", "id\tx\ts1\ts2", "dose\tna\t1\t2", gene_rows)
)

test_that("each layout is read, however it was saved", {
  for (lines in expression_files) {
    for (file in c(text_file(lines), resavings(lines))) {
      expect_identical(values_in(file), genes)
    }
  }
  x <- suppressMessages(readExpression(text_file(expression_files$table)))
  expect_identical(unname(inputReport(x)), list("1-Mar", "Description", "007"))
})

test_that("GCT 1.3 needs no descriptions, and Python's words are missing", {
  file <- text_file(
    "#1.3", "2\t2\t0\t0", "id\ta\tb", "A\t1\t-nan", "B\tNone\t2"
  )
  expect_identical(values_in(file), rbind(A = c(a = 1, b = NA), B = c(NA, 2)))
})

test_that("R's writers change nothing", {
  file <- withr::local_tempfile()
  entrez <- `rownames<-`(genes, c(7157, 672, 675, 1))
  for (write in list(utils::write.csv, utils::write.csv2, write.table)) {
    for (x in list(genes, entrez, genes[, 1L, drop = FALSE])) {
      write(x, file)
      expect_identical(values_in(file), x)
      write(data.frame(gene = rownames(x), x, row.names = NULL), file)
      expect_identical(values_in(file), x)
    }
  }
})

test_that("no header becomes a gene, and no gene a header", {
  rows <- c("TP53 1 2", "MDM2 3 4")
  expect_identical(rownames(values_in(text_file(rows))), c("TP53", "MDM2"))
  timed <- values_in(text_file("gene 0 10", rows))
  expect_identical(colnames(timed), c("0", "10"))
  unclear <- text_file("time 0 10", rows)
  expect_error(values_in(unclear), "header = TRUE")
  expect_identical(values_in(unclear, header = TRUE), timed)
})

test_that("numbers that describe genes are no samples", {
  file <- text_file("Geneid,Symbol,Length,a,b", "1,AA,900,1,2", ",BB,800,3,4")
  x <- suppressMessages(readExpression(file))
  expect_identical(dimnames(x), list("1", c("a", "b")))
  expect_identical(inputReport(x)[["rows without an id left out"]], 3L)
  expect_identical(rownames(values_in(file, "Symbol")), c("AA", "BB"))
})

test_that("a sample is never taken for the ids", {
  x <- values_in(text_file("a,gene,b", "1,AA,2", "3,BB,4"))
  expect_identical(x, rbind(AA = c(a = 1, b = 2), BB = c(3, 4)))
  expect_error(values_in(text_file("a,b", "0.5,1", "2,3")), "id.column")
})

test_that("cut rows, words and unclear marks are errors that name the line", {
  top <- c("gene\ta\tb", "A\t1\t2", "B\t3\t4")
  expect_error(values_in(text_file(top, "C\t5")), "Line 4")
  expect_error(values_in(text_file(top, "C\t5\tlow")), "line 4")
  expect_error(values_in(text_file(top, "C\t5\t1,234")), "thousands")
  expect_error(values_in(text_file(expression_files$gct2[-7L])), "4 rows")
})

test_that("a file of several blocks is read whole", {
  withr::local_seed(1)
  x <- matrix(round(rnorm(600), 2), 200L)
  dimnames(x) <- list(paste0("G", 1:200), c("a", "b", "c"))
  file <- withr::local_tempfile()
  utils::write.csv(x, file)
  source <- text_source(file, block = 512)
  plan <- plan_expression(source, NULL, NA, NULL, NULL)
  parts <- map_text(source, function(text, lines) {
    expression_block(split_lines(text), lines, plan, source)$values
  })
  expect_gt(length(parts), 5L)
  expect_equal(do.call(rbind, parts), unname(x))
})

test_that("a damaged expression file gives a result or a classed error", {
  withr::local_seed(1)
  for (lines in expression_files) {
    expect_null(damage_faults(lines, readExpression))
  }
})

test_that("the shared expression files are read with defaults", {
  size <- function(...) dim(values_in(shared_file(...)))
  expect_equal(size("formats", "Leukemia_hgu95av2.gct.gz"), c(12564, 48))
  expect_equal(size("yeast", "gasch-expression.tsv.gz"), c(2993, 173))
  expect_equal(size("human", "gtex-tissue-means.tsv.gz"), c(21293, 53))
})

test_that("objects of every kind give the same matrix", {
  x <- genes[1:3, ]
  table <- data.frame(label = factor(rownames(x)), x, row.names = NULL)
  for (object in list(x, as.data.frame(x), table, DataFrame(x))) {
    expect_identical(as_expression(object), x)
  }
  expect_identical(as_expression(table[c(1L, 3L), ]), x[c(1L, 3L), ])
  numbered <- as_expression(data.frame(GeneID = 1e5, a = 1))
  expect_identical(dimnames(numbered), list("100000", "a"))
  skip_if_not_installed("SummarizedExperiment")
  expect_identical(as_expression(Matrix::Matrix(x, sparse = TRUE)), x)
  expect_identical(as_expression(Biobase::ExpressionSet(x)), x)
  both <- SummarizedExperiment::SummarizedExperiment(list(a = x, b = 2 * x))
  expect_identical(as_expression(both), x)
  expect_identical(as_expression(both, "b"), 2 * x)
  expect_error(as_expression(both, "c"), "a, b")
})

test_that("unusable objects are refused", {
  refused <- function(x, regexp) {
    expect_error(as_expression(x), regexp, class = "modwalk_error")
  }
  refused(unname(genes), "no gene ids")
  refused(data.frame(a = 1:3, b = 1:3), "no gene ids")
  refused(data.frame(a = 1:3, b = 1:3)[3:1, ], "no gene ids")
  refused(data.frame(gene = "A", note = "x", a = 1), "note")
  refused(genes > 0, "no numbers")
  refused(replace(genes, 2L, -Inf), "infinite.*007")
  refused(1:3, "must be a matrix")
})
