written_table <- function(x, format, ...) {
  file <- withr::local_tempfile(fileext = paste0(".", format))
  writeModules(x, file, ...)
  if (format == "xlsx") {
    return(as.data.frame(readxl::read_xlsx(file)))
  }
  sep <- c(csv = ",", tsv = "\t")[[format]]
  utils::read.delim(file, sep = sep, encoding = "UTF-8")
}

read_back <- function(x, format, ...) {
  file <- withr::local_tempfile(fileext = paste0(".", format))
  quietly(readModules(writeModules(x, file, ...)))
}

skip_if_not_installed("openxlsx")
skip_if_not_installed("readxl")
skip_if_not_installed("xml2")

test_that("a table about proteins keeps each protein with its scores", {
  withr::local_seed(1)
  net <- random_network(60)
  ann <- random_annotations(net, 12)
  ids <- nodeNames(net)
  labels <- setNames(paste0("gene", ids), ids)
  results <- quietly(list(
    predictFunctions(net, ann, NeighborParam(), proteins = ids[1:9]),
    predictFunctions(net, ann, proteins = ids[1:9], seed = 1),
    rankProteins(net, ids[1:8]), annotationBias(net, ann, seed = 1)
  ))
  for (result in results) {
    plain <- as.data.frame(result)
    expect_gt(nrow(plain), 0)
    kept <- intersect(c("protein", "term", "score", "focus"), names(plain))
    for (format in c("csv", "tsv", "xlsx")) {
      for (x in list(result, plain)) {
        table <- written_table(x, format, labels = labels)
        expect_setequal(names(table), c(names(plain), "symbol"))
        expect_equal(table[kept], plain[kept])
        expect_identical(table$symbol, unname(labels[plain$protein]))
      }
    }
    expect_identical(nrow(written_table(result[0, ], "csv")), 0L)
    for (format in c("gmt", "graphml")) {
      expect_error(read_back(result, format, net), "about proteins")
    }
  }
})

test_that("an empty list of proteins is an empty cell", {
  x <- clique_inputs()
  ranked <- rankProteins(x$net, nodeNames(x$net)[1:5])
  expect_true("" %in% ranked$neighbors)
  mods <- x$mods[1:2]
  mcols(mods)$partners <- c("", "p09")
  for (format in c("csv", "tsv")) {
    expect_identical(written_table(ranked, format)$neighbors, ranked$neighbors)
    for (rows in c("modules", "members")) {
      table <- written_table(mods, format, rows = rows)
      expect_identical(unique(table$partners), c("", "p09"))
    }
  }
  # Earlier releases wrote it as an apostrophe.
  expect_identical(unescape_cells(c("'", "'a")), c("", "'a"))
})

test_that("escaped labels come back from a table with a row for each module", {
  mods <- clique_inputs()$mods[1:2]
  mcols(mods)$label <- c("+ end binding", "NA")
  for (format in c("csv", "tsv")) {
    back <- read_back(mods, format, rows = "modules")
    expect_identical(mcols(back)$label, mcols(mods)$label)
  }
  old <- withr::local_tempfile(
    lines = c("module\tlabel\tmembers", "a\t'\tp1|p2", "b\tL\tp3|p4"),
    fileext = ".tsv"
  )
  expect_identical(mcols(quietly(readModules(old)))$label, c("", "L"))
})

test_that("a user's members and protein stand beside the real ones", {
  x <- clique_inputs()
  mods <- x$mods
  mine <- paste0("x|y", seq_along(mods))
  hubs <- paste0("hub", seq_along(mods))
  mcols(mods)$members <- mine
  mcols(mods)$protein <- hubs
  judged <- quietly(commWalker(mods, x$net, x$ann, walks = 20, seed = 1))
  for (given in list(mods, judged)) {
    for (format in c("csv", "xlsx")) {
      for (rows in c("modules", "members")) {
        back <- read_back(given, format, rows = rows)[names(mods)]
        expect_identical(as.list(back), as.list(mods))
        expect_identical(mcols(back)$module_members, mine)
        expect_identical(mcols(back)$module_protein, hubs)
      }
    }
    expect_identical(mcols(read_back(given, "gmt")[names(mods)])$protein, hubs)
  }
})

test_that("infinities and codes survive a spreadsheet and GraphML", {
  ids <- c("_x0041_", "_x005F_x0041_", "b", "c")
  mods <- ModuleSet(setNames(as.list(ids), ids))
  mcols(mods)$odds <- c(Inf, -Inf, 2, Inf)
  for (rows in c("modules", "members")) {
    back <- read_back(mods, "xlsx", rows = rows)
    expect_identical(as.list(back), as.list(mods))
    expect_identical(mcols(back)$odds, mcols(mods)$odds)
  }
  file <- withr::local_tempfile(fileext = ".graphml")
  text <- readLines(writeModules(mods, file, ring_network(ids)))
  expect_match(text, ">-Infinity<", all = FALSE)
  expect_false(any(grepl(">-?Inf<", text)))
})

test_that("scores are not igraph's drawing attributes", {
  skip_if_not_installed("igraph")
  mods <- ModuleSet(list(m = c("a", "b")))
  mcols(mods) <- DataFrame(size = 2L, label = "kinases", color = "?")
  nodes <- igraph::vertex_attr(asIgraph(ring_network(letters[1:3]), mods))
  expect_false(any(c("size", "label", "color") %in% names(nodes)))
  expect_identical(nodes$module_size, c(2L, 2L, NA))
})

test_that("ids stay whole outside UTF-8 locales, marked or not", {
  withr::local_locale(c(LC_CTYPE = Sys.getenv("MODWALK_LOCALE", "C")))
  id <- "NF\u03baB1"
  for (given in c(id, `Encoding<-`(id, "unknown"))) {
    net <- ring_network(c(given, "b", "c"))
    mods <- ModuleSet(setNames(list(c(given, "b")), given))
    mcols(mods)$hub <- given
    expect_identical(members_text(mods), paste0(id, "|b"))
    for (format in module_formats) {
      back <- read_back(mods, format, net)
      expect_identical(as.list(back), setNames(list(c(id, "b")), id))
      expect_identical(mcols(back)$hub, id)
    }
    table <- written_table(mods, "csv", labels = setNames(given, "b"))
    expect_identical(table$symbol, c(id, id))
    expect_false(any(grepl("<ce>|316", utils::capture.output(mods))))
  }
})

test_that("a file that is protected from writing stays", {
  file <- withr::local_tempfile(fileext = ".gmt", lines = "old")
  Sys.chmod(file, "444")
  skip_if(file.access(file, 2L) == 0L)
  expect_error(writeModules(list("a"), file), class = "modwalk_error_file")
  expect_identical(readLines(file), "old")
})
