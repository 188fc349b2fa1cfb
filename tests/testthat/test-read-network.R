from <- c("TP53", "MDM2", "EGFR")
to <- c("MDM2", "EP300", "TP53")
weight <- c(0.5, 2, 1.25)
rows <- paste(from, to, weight, sep = "\t")
clean <- c("from\tto\tweight", rows)

test_that("ordinary ways to save a table give the same network", {
  for (lines in list(clean, rows)) {
    for (sep in c("\t", ",", ";", " ")) {
      x <- gsub("\t", sep, lines)
      forms <- list(
        x, paste0(x, "\r"), paste(x, collapse = "\r"),
        c(paste0("\ufeff", x[1L]), x[-1L]), c("My screen of May", "", x),
        c("# by \"me", x, "# end"), c("", x[1:2], "", strrep(sep, 2), x[-2:-1]),
        paste0(x, sep), paste0(x, strrep(sep, 3)), paste0(sep, x),
        paste0(" ", gsub(sep, paste0(" ", sep, " "), x), " "),
        paste0("\"", gsub(sep, paste0("\"", sep, "\""), x), "\""),
        if (sep == ",") x else chartr(".", ",", x)
      )
      for (form in forms) {
        expect_edges(text_file(form), from, to, weight)
      }
      expect_edges(text_file(x, open = gzfile), from, to, weight)
    }
  }
})

test_that("titles, commented headers and repeated headers are no edges", {
  expect_edges(text_file("Date\t2020", "By\tme", clean), from, to, weight)
  expect_edges(text_file("#node1\tnode2\tWeight", rows), from, to, weight)
  expect_edges(text_file(clean, clean), from, to, weight)
  net <- read_quietly(text_file("My title", clean))
  expect_identical(inputReport(net)[["title lines skipped"]], "My title")
})

test_that("tabs and spaces may be mixed, and ids may hold spaces", {
  expect_edges(text_file("A B", "B\tC", "C\tA"), LETTERS[1:3], c("B", "C", "A"))
  expect_edges(text_file("a 1,b 2", "b 2,c"), c("a 1", "b 2"), c("b 2", "c"))
})

test_that("R's row names are no ids", {
  tables <- list(
    data.frame(from, to, weight), data.frame(V1 = from, V2 = to),
    data.frame(a = c(7157, 672, 1), b = c(672, 675, 2)),
    data.frame(from, to, row.names = c("x", "y", "z"))
  )
  for (x in tables) {
    for (write in list(write.csv, write.csv2, write.table)) {
      file <- tempfile()
      write(x, file)
      expect_edges(file, x[[1L]], x[[2L]], if (ncol(x) == 3L) weight else 1)
    }
  }
})

test_that("ids are kept as typed", {
  ids <- c("NA", "NaN", "T", "007", "7", "01.10", "1e5", "5'", "a\"b", "\u03b2")
  file <- text_file(paste("hub", ids, sep = "\t"))
  expect_setequal(nodeNames(read_quietly(file)), c("hub", ids))
  file <- text_file("from,to", "\"a,b\",\"c\"\"d\"")
  expect_edges(file, "a,b", "c\"d")
})

test_that("rows without an id are left out and reported", {
  file <- text_file("from,to", "A,B", ",C", "D,", "B,C")
  expect_message(net <- readNetwork(file), class = "modwalk_message")
  expect_identical(edge_text(net), c("A-B 1", "B-C 1"))
  write.csv(data.frame(from = c("A", NA, "NA"), to = "B"), file)
  expect_edges(file, c("A", "NA"), "B")
})

test_that("a header is told from a first edge", {
  edges <- function(...) nrow(edgeTable(read_quietly(text_file(...))))
  expect_identical(edges("A B", "B C", "C A"), 3L)
  expect_identical(edges("A B"), 1L)
  expect_identical(edges("A B 1", "C D 2"), 2L)
  expect_identical(edges("gene1 gene2", "gene2 gene3"), 2L)
  expect_identical(edges("v3 v1", "v1 v2", "v3 v4"), 3L)
  expect_identical(edges("A B", "B C", "A B"), 2L)
  expect_identical(edges("gene1 gene2", "TP53 MDM2"), 1L)
  expect_identical(edges("this that", "7157 672"), 1L)
  expect_identical(edges("from,to"), 0L)
})

test_that("a first line that could be either asks for `header`", {
  file <- text_file("alpha beta", "gamma delta")
  expect_file_error(file, "header = TRUE")
  expect_file_error(text_file("P1 P2", "P04637 Q00987"), "header = TRUE")
  expect_edges(file, "gamma", "delta", header = TRUE)
  expect_edges(file, c("alpha", "gamma"), c("beta", "delta"), header = FALSE)
})

test_that("columns and weights can be chosen", {
  file <- text_file("id,source,target,score", "1,A,B,0.5", "2,B,C,3")
  expect_message(readNetwork(file), "not used")
  expect_edges(file, c("A", "B"), c("B", "C"), c(0.5, 3))
  expect_edges(file, c("A", "B"), c("B", "C"), 1:2, columns = c(2, 3, 1))
  expect_edges(file, c("A", "B"), c("B", "C"), c(0.5, 3), weight = "score")
  expect_edges(file, c("1", "2"), c("B", "C"), c(0.5, 3), columns = c(1, 3))
  net <- read_quietly(text_file(clean), weight = FALSE)
  expect_identical(edgeTable(net)$weight, c(1, 1, 1))
  expect_file_error(text_file("A binds B", "B binds C"), "columns")
  expect_file_error(text_file("A 0.5", "A 2"), "columns")
  expect_file_error(text_file("A B C", "B C", "C A D E"), "sets")
})

test_that("a bad weight is an error that names its line", {
  expect_file_error(text_file("", rows, "A\tB\thigh"), "line\\s5")
  expect_error(
    readNetwork(text_file("", rows, "A\tB\t-1")), "5",
    class = "modwalk_error"
  )
  expect_file_error(text_file("A B 1", "C D high", "E F 2", "G H 3"), "high")
  file <- text_file("A\tB\t1,250", "B\tC\t3")
  expect_file_error(file, "thousands")
  expect_file_error(text_file("A\tB\t0.5", "B\tC\t1,200.5"), "1,200.5")
  expect_edges(file, c("A", "B"), c("B", "C"), c(1.25, 3), dec = ",")
  expect_file_error(text_file("from,to,weight", "A,B,0,5", "A,C,1"), "Line 2")
})

test_that("wrong arguments are named", {
  file <- text_file(clean)
  wrong <- list(
    columns = 1:4, columns = c("from", "x"), weight = TRUE, weight = 1,
    header = "yes", sep = "ab", dec = ";", encoding = "no such"
  )
  for (i in seq_along(wrong)) {
    expect_error(
      do.call(readNetwork, c(file, wrong[i])), names(wrong)[i],
      class = "modwalk_error_argument"
    )
  }
})

test_that("a damaged file gives a network or a classed error", {
  withr::local_seed(1)
  marks <- charToRaw("\t\n\r\" ,;#A1.")
  for (i in 1:150) {
    lines <- gsub("\t", sample(c("\t", ",", " "), 1L), clean[sample(2L, 1L):4])
    bytes <- charToRaw(paste(lines, collapse = "\n"))
    hit <- sample(length(bytes), sample(12L, 1L))
    bytes[hit] <- sample(marks, length(hit), replace = TRUE)
    file <- text_file(rawToChar(utils::head(bytes, sample(60L, 1L))))
    expect_silent(
      result <- tryCatch(read_quietly(file), modwalk_error = identity)
    )
    expect_true(is(result, "ProteinNetwork") || is(result, "modwalk_error"))
  }
})

test_that("public edge lists are read with defaults", {
  net <- read_quietly(shared_file("yeast", "biogrid.tsv.gz"))
  expect_identical(nrow(edgeTable(net)), 59748L)
  net <- read_quietly(shared_file("graphs", "karate.tsv"))
  expect_setequal(nodeNames(net), as.character(1:34))
})

test_that("the error on a negative weight names a cure that works on files", {
  file <- tempfile()
  writeLines(c("A\tB\t-1", "B\tC\t2", "C\tD\tNA"), file)
  expect_error(readNetwork(file), "min.score")
  net <- suppressMessages(readNetwork(file, min.score = 0))
  expect_identical(edgeTable(net)$weight, 2)
})

test_that("the ends are found by their headings, wherever they are", {
  file <- text_file(
    "# run\tmethod\tday\tbait\tprey\tscore",
    paste("r1", "MS", "", from, to, "", sep = "\t")
  )
  expect_edges(file, from, to)
  report <- inputReport(read_quietly(file))
  expect_identical(report[["columns used"]]$column, c("bait", "prey"))
  file <- text_file("source,gene1,gene2", paste("db", from, to, sep = ","))
  expect_edges(file, from, to)
})

test_that("a protein is never joined to its own second id", {
  tables <- list(
    paste(from, 11:13, paste0("NP_", 1:3), to, 14:16, "vivo", sep = "\t"),
    c("DB id,DB orf,AD id,AD orf", "71,1,41,2", "71,1,47,3", "47,3,6,4"),
    c("gene_a,symbol_a,gene_b,symbol_b", paste(1:3, from, 2:4, to, sep = ","))
  )
  for (lines in tables) {
    x <- utils::read.table(
      text = lines, sep = if (grepl(",", lines[1L])) "," else "\t",
      header = grepl(",", lines[1L])
    )
    expect_snapshot(ProteinNetwork(x), error = TRUE, cnd_class = TRUE)
    expect_file_error(text_file(lines), "columns\\s=\\sc")
  }
  expect_edges(text_file(tables[[1L]]), from, to, columns = c(1, 4))
})

test_that("weights never vanish unseen", {
  for (name in c("Weights", "score", "combined_score", "confidence")) {
    x <- setNames(data.frame(from, to, weight), c("gene1", "gene2", name))
    expect_identical(sort(edgeTable(quietly(ProteinNetwork(x)))$weight),
                     sort(weight))
  }
  file <- text_file("from to pvalue", paste(from, to, weight))
  expect_message(readNetwork(file), "not used: pvalue")
  expect_file_error(text_file("A B 0.1", "A C n.d.", "B C n.d."), "n.d.")
  expect_file_error(text_file("from to score confidence", "A B 1 2"), "weight")
  expect_file_error(text_file("from to", "A B 0.5", "C D 2"), "heading")
  expect_file_error(text_file("A B 0.5 0.01", "B C 0.7 0.02"), "columns")
})

test_that("networkx's attributes give the weights", {
  for (form in c("{'weight': %s}", "{'a': 'b c', 'weight': np.float64(%s)}")) {
    file <- text_file(paste(from, to, sprintf(form, weight)))
    expect_edges(file, from, to, weight)
  }
  expect_edges(text_file(paste(from, to, "{}")), from, to)
  expect_edges(text_file(paste(from, to, "{'color': 'red'}")), from, to)
})

test_that("an adjacency matrix is read from a file", {
  square <- adjacency(quietly(ProteinNetwork(data.frame(from, to, weight))))
  file <- tempfile()
  for (write in list(write.csv, write.csv2, write.table)) {
    write(square, file)
    expect_edges(file, from, to, weight)
  }
  write.csv(square, file, row.names = FALSE)
  expect_edges(file, from, to, weight)
  expect_edges(text_file("0 1 1", "1 0 0", "1 0 0"), 1, 2:3)
})

test_that("graphs in other formats are no edge lists", {
  files <- list(
    c("4 4 0", "2 3", "1 3", "1 2 4", "3"), c("3 3", "2 3", "1 3", "1 2"),
    c("*Vertices 2", "1 a", "2 b", "*Edges", "1 2")
  )
  for (lines in files) {
    expect_file_error(text_file(lines), "no\\sedge\\slist")
  }
})

test_that("a table gives the same from a file and as a data frame", {
  withr::local_seed(1)
  ends <- list(c("from", "to"), c("bait", "prey"), c("Gene_A", "Gene_B"))
  file <- tempfile()
  for (i in 1:20) {
    ids <- sample(list(100:110, paste0("YAL0", 10:20)), 1L)[[1L]]
    x <- data.frame(
      sample(ids, 12L, TRUE), sample(ids, 12L, TRUE), sample(12L) / 8, "MS"
    )
    names(x) <- c(sample(ends, 1L)[[1L]], sample(c("score", "p"), 1L), "method")
    x <- x[sample(4L)]
    write.csv(x, file, row.names = i %% 2L == 0L)
    expected <- quietly(ProteinNetwork(x))
    for (net in list(read_quietly(file), quietly(as_network(read.csv(file))))) {
      expect_identical(edgeTable(net), edgeTable(expected))
    }
  }
})

test_that("rows far into a file are read as those at its top", {
  filler <- paste0("p", 1:1200, ",hub,1")
  odd <- c(
    " A , B ,2", "\"A\",\"B\",2", "A,B,2,,,", "A,\tB,2", "A,B,2\r",
    "A,B,2\n # x,y,1", "A,B,2\n ,z,1", "A,B,2\nfrom,to,1"
  )
  for (line in odd) {
    file <- text_file("from,to,weight", filler, line)
    expect_edges(
      file, c("A", paste0("p", 1:1200)), c("B", rep("hub", 1200L)),
      c(2, rep(1, 1200L))
    )
  }
})
