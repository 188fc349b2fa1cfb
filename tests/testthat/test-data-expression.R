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
  expect_identical(inputReport(x)[["columns not used"]], "Description")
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
    for (x in list(genes, entrez)) {
      write(x, file)
      expect_identical(values_in(file), x)
      write(data.frame(gene = rownames(x), x, row.names = NULL), file)
      expect_identical(values_in(file), x)
    }
  }
})

test_that("no header becomes a gene, and no gene a header", {
  rows <- c("TP53 1 2", "MDM2 3 4")
  expect_error(values_in(text_file(rows)), "header = FALSE")
  bare <- values_in(text_file(rows), header = FALSE)
  expect_identical(rownames(bare), c("TP53", "MDM2"))
  timed <- values_in(text_file("gene 0 10", rows))
  expect_identical(colnames(timed), c("0", "10"))
  unclear <- text_file("strain 0 10", "TP53 1.5 2")
  expect_error(values_in(unclear), "header = TRUE")
  expect_identical(colnames(values_in(unclear, header = TRUE)), c("0", "10"))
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
  expect_error(values_in(text_file("a,b", "0.5,1", "2,3")), "columns = ")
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
  read <- table_expression(file_table(file, "readExpression", block = 512))
  expect_equal(structure(read, report = NULL), x)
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
  plain <- function(x) structure(as_expression(x), report = NULL)
  table <- data.frame(label = factor(rownames(x)), x, row.names = NULL)
  for (object in list(x, as.data.frame(x), table, DataFrame(x))) {
    expect_identical(plain(object), x)
  }
  expect_identical(plain(table[c(1L, 3L), ]), x[c(1L, 3L), ])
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
  refused(data.frame(gene = "A", note = "x"), "no columns of numbers")
  refused(genes > 0, "no numbers")
  refused(replace(genes, 2L, -Inf), "infinite.*007")
  refused(1:3, "must be a matrix")
})

# The values of a file, which must also be those of its data frame.
both_ways <- function(lines, ..., skip = 0L) {
  file <- text_file(lines)
  x <- values_in(file, ...)
  frame <- utils::read.delim(file, skip = skip, check.names = FALSE)
  expect_identical(values_in(frame, ...), x)
  x
}
tabbed <- function(...) gsub("|", "\t", c(...), fixed = TRUE)
two_genes <- rbind(A = c(a = 1, b = 2), B = c(3, 4))

test_that("GTEx's tissue files give Ensembl ids, not row numbers", {
  lines <- tabbed(
    "#1.3", "2|2|2|0", "id|Name|Description|a|b", "0|ENSG00000000003.1|A|1|2",
    "7|ENSG00000000005.2|B|3|4"
  )
  expect_identical(
    rownames(both_ways(lines, skip = 2L)),
    c("ENSG00000000003.1", "ENSG00000000005.2")
  )
  symbols <- both_ways(lines, columns = c(gene = "Description"), skip = 2L)
  expect_identical(symbols, two_genes)
})

test_that("featureCounts and GEO series matrices are read", {
  counts <- tabbed(
    "# Program:featureCounts v2.0.1", "Geneid|Chr|Start|End|Strand|Length|a|b",
    "A|1;1|5;90|20;99|+;+|26|1|2", "B|2|7|50|-|44|3|4"
  )
  expect_identical(both_ways(counts, skip = 1L), two_genes)
  series <- tabbed(
    rep(paste0("!Sample_protocol|", strrep("x", 4e4), "|y"), 30L),
    '!Sample_title|"gene"|"name"', "!series_matrix_table_begin",
    '"ID_REF"|"a"|"b"', '"A"|1|2', '"B"|3|null', "!series_matrix_table_end"
  )
  expect_identical(values_in(text_file(series)), replace(two_genes, 4L, NA))
})

test_that("MaxQuant gives the intensities of real proteins", {
  lines <- tabbed(
    paste0(
      "Protein IDs|Peptide counts (all)|Gene names|Q-value|Intensity|",
      "Intensity a|LFQ intensity a|LFQ intensity b|Reverse|id"
    ),
    "P1;P9|3;1|A;Z|0|9|8|1|2||0", "P2|2|B|0|9|8|3|0||1",
    "REV__P3|1||0|9|8|5|6|+|2"
  )
  x <- rbind(P1 = c(1, 2), P2 = c(3, NA))
  colnames(x) <- paste("LFQ intensity", c("a", "b"))
  expect_identical(both_ways(lines), x)
  expect_identical(rownames(both_ways(lines, "Gene names")), c("A", "B"))
  expect_identical(both_ways(sub("Reverse", "Decoy", lines)), x)
})

test_that("samples that are named like coordinates are never dropped", {
  for (names in list(
    c("Start", "Early", "Mid", "Late", "End"), c("Neg", "Pos", "Mock"),
    c("NO", "CO", "Air"), c("Total", "Nuclear", "Cytosol")
  )) {
    x <- matrix(1.5, 2L, length(names), dimnames = list(c("A", "B"), names))
    asked <- expect_error(readExpression(as.data.frame(x)), "no\\s+samples")
    text <- gsub("\\s+", " ", conditionMessage(asked))
    call <- str2lang(sub(".*`(readExpression.*)`.*", "\\1", text))
    expect_identical(quietly(eval(call))[, ], x)
  }
})

test_that("a word in a description is no header", {
  lines <- tabbed("label|kind|a|b", "A|other|1|2", "B|gene|3|4")
  expect_identical(both_ways(lines), two_genes)
})

test_that("columns that describe genes never change a score", {
  withr::local_seed(1)
  facts <- c("entrez", "gene_length", "start_position", "GC", "rowMeans")
  file <- withr::local_tempfile()
  for (fact in facts) {
    x <- matrix(round(rnorm(24), 2), 4L, dimnames = list(LETTERS[1:4], 1:6))
    colnames(x) <- paste0("s", 1:6)
    frame <- data.frame(gene = rownames(x), x, row.names = NULL)
    frame[[fact]] <- sample(1e4, 4L)
    frame <- frame[append(1:7, 8L, sample(c(1L, 7L), 1L))]
    for (table in list(frame, data.frame(frame, row.names = 1L))) {
      sample(c(utils::write.csv, utils::write.csv2), 1L)[[1L]](table, file)
      expect_identical(values_in(file), x)
      scores <- quietly(coexpression(list(LETTERS[1:4]), table))
      expect_equal(scores$score, mean(abs(cor(t(x))[upper.tri(diag(4))])))
      expect_identical(inputReport(scores)[["columns not used"]], fact)
    }
  }
})

test_that("doubtful columns get a question whose call works", {
  clean <- data.frame(gene = c("A", "B", "C"), a = 1:3 / 2, b = 0.7, c = 0.1)
  doubts <- list(
    cbind(clean, odd = c(900, 1500, 40)), cbind(clean, c_count = 1:3),
    cbind(clean[1L], odd = 1:3, note = "x", clean[-1L]),
    cbind(clean, odd = c("x", "7", "y")),
    cbind(clean, logFC = 1, t = 2, adj.P.Val = 0.1)
  )
  for (x in doubts) {
    asked <- expect_error(as_expression(x), class = "modwalk_error_input")
    text <- gsub("\\s+", " ", conditionMessage(asked))
    call <- str2lang(sub(".*`(readExpression.*)`.*", "\\1", text))
    expect_identical(quietly(eval(call))[, ], values_in(clean))
  }
  expect_snapshot(readExpression(doubts[[1L]]), error = TRUE, cnd_class = TRUE)
})

test_that("an unknown heading does not hide lengths or shares", {
  withr::local_seed(1)
  counts <- data.frame(gene = paste0("G", 1:50), s = replicate(4, rpois(50, 9)))
  expect_identical(dim(values_in(counts)), c(50L, 4L))
  expect_error(values_in(cbind(counts, odd = sample(1e4, 50))), "odd")
  expect_error(values_in(cbind(counts, odd = runif(50))), "odd")
  expect_error(values_in(text_file("Strain 0 5", "A 9 1")), "header = TRUE")
  dashes <- text_file("gene a b", "A - 1", "B - 2", "C 1 3")
  expect_error(values_in(dashes), "line 2")
})

test_that("test results are no expression", {
  results <- list(
    c("baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"),
    c("logFC", "AveExpr", "t", "P.Value", "adj.P.Val", "B"),
    c("logFC", "logCPM", "F", "PValue", "FDR")
  )
  for (headings in results) {
    x <- matrix(0.5, 1L, length(headings), dimnames = list("A", headings))
    expect_error(as_expression(as.data.frame(x)), "test\\s+results")
  }
})

test_that("samples are chosen by name or position", {
  x <- as.data.frame(two_genes)
  expect_identical(values_in(x, samples = 2:1), two_genes[, 2:1])
  expect_identical(values_in(x, samples = c("b", "a")), two_genes[, 2:1])
  for (bad in list("z", 3, c(1, 1), TRUE, character())) {
    expect_error(values_in(x, samples = bad), class = "modwalk_error_argument")
  }
})
