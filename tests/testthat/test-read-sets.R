modules_in <- function(file, ...) suppressMessages(readModules(file, ...))
sets_in <- function(file, ...) given_sets(modules_in(file, ...))
tabbed <- function(...) gsub("~", "\t", c(...), fixed = TRUE)

set_files <- list(
  lines = tabbed("NA~007~T", "T~1-Mar", "NaN"),
  named = tabbed("C1~a~b~c", "C2~c~d"),
  gmt = tabbed("one~a 5\" set, large~a~b~c", "two~~c~d"),
  table = tabbed("gene~module", "a~one", "b~one", "b~two", "c~two"),
  cyc2008 = tabbed(
    "ORF~Name~Complex~PubMed_id~Method", "YAA001C~AAA1~big one~1~\"x,y\"",
    "YAA002W~~big one", "YAA002W~~small one"
  ),
  complexportal = tabbed(
    paste0(
      "#Complex ac~Recommended name~Taxonomy identifier~",
      "Identifiers (and stoichiometry) of molecules in complex"
    ),
    "CPX-1~First~9606~P00001(2)|P00002-2(1)|CHEBI:1(0)|URS00000001_9606(1)",
    "CPX-2~Second~9606~CPX-1(1)|[P00003,P00004-PRO_0000001](1)|CPX-2(1)|CPX-9"
  ),
  corum = tabbed(
    "complex_id~complex_name~organism~subunits_uniprot_id~subunits_gene_name",
    "1~Pair~Human~P00001;P00002~AA;BB", "2~Pair~Mouse~Q00001;Q00002~Aa;Bb",
    "7~Trio~Human~P00001;P00003;P00004~AA;None;NA"
  )
)

set_members <- list(
  lines = list(c("NA", "007", "T"), c("T", "1-Mar"), "NaN"),
  named = list(C1 = c("a", "b", "c"), C2 = c("c", "d")),
  gmt = list(one = c("a", "b", "c"), two = c("c", "d")),
  table = list(one = c("a", "b"), two = c("b", "c")),
  cyc2008 = list("big one" = c("YAA001C", "YAA002W"), "small one" = "YAA002W"),
  complexportal = list(
    "CPX-1" = c("P00001", "P00002"),
    "CPX-2" = c("P00003", "P00004", "P00001", "P00002")
  ),
  corum = list("1" = c("P00001", "P00002"), "7" = paste0("P0000", c(1, 3, 4)))
)

test_that("each format is recognised, however it was saved", {
  for (format in names(set_files)) {
    clean <- text_file(set_files[[format]])
    expected <- set_members[[format]]
    expect_identical(sets_in(clean, format = format), expected, info = format)
    for (file in c(clean, resavings(set_files[[format]]))) {
      expect_identical(sets_in(file), expected, info = format)
    }
    expect_identical(
      edgeTable(suppressMessages(readComplexes(clean))),
      edgeTable(suppressMessages(ComplexNetwork(expected)))
    )
  }
})

test_that("write.csv() and write.table() change nothing", {
  file <- withr::local_tempfile()
  for (format in c("table", "cyc2008", "complexportal", "corum")) {
    table <- utils::read.delim(text = set_files[[format]])
    for (write in list(utils::write.csv, utils::write.csv2, write.table)) {
      write(table, file)
      expect_identical(sets_in(file), set_members[[format]], info = format)
    }
  }
  utils::write.csv(rbind(c("a", "b", "NA"), c("c", "d", NA)), file)
  expect_identical(sets_in(file), list(c("a", "b", "NA"), c("c", "d")))
})

test_that("titles and notes are never sets", {
  expected <- list(c("A1", "B1", "C1"), c("D1", "E1"))
  lines <- c("A1 B1 C1", "D1 E1")
  expect_identical(sets_in(text_file("# mine", lines)), expected)
  commas <- chartr(" ", ",", lines)
  expect_identical(sets_in(text_file("Yeast complexes", commas)), expected)
  expect_error(sets_in(text_file("Yeast complexes", lines)), "Line 1")
  expect_error(sets_in(text_file(commas, "The end")), "Line 3")
})

test_that("a code fence and a row of totals are no sets", {
  for (format in names(set_files)) {
    lines <- set_files[[format]]
    expected <- set_members[[format]]
    fenced <- text_file("```tsv", lines, "```")
    expect_identical(sets_in(fenced), expected, info = format)
    totals <- c("Total", if (format != "lines") c("TOTAL:~3", "Total~~1.5"))
    for (total in tabbed(totals)) {
      for (file in resavings(c(lines, total))) {
        expect_identical(sets_in(file), expected, info = format)
      }
    }
  }
  report <- inputReport(modules_in(text_file(set_files$named, "Total\t5")))
  expect_identical(unname(report), list("Total\t5"))
})

test_that("a set may be named Total, and doubt is an error", {
  top <- c("module,gene", "a,X1")
  expect_named(sets_in(text_file(top, "Total,X2")), c("a", "Total"))
  expect_named(sets_in(text_file(top, "Total1,7")), c("a", "Total1"))
  expect_error(sets_in(text_file(top, "a,672", "Total,7157")), "totals")
  mods <- ModuleSet(list(Total = "7157", "```" = character(), a = "Total"))
  for (extension in c(".tsv", ".csv", ".gmt")) {
    file <- writeModules(mods, withr::local_tempfile(fileext = extension))
    expect_identical(sets_in(file), as.list(mods))
  }
})

test_that("repeats tell a table's sides, and doubt is an error", {
  expected <- list(K1 = c("P1", "P2", "P3"), K2 = c("P4", "P1"))
  set <- rep(names(expected), 3:2)
  protein <- unlist(expected)
  expect_identical(sets_in(text_file(paste(set, protein))), expected)
  expect_identical(sets_in(text_file(paste(protein, set))), expected)
  for (lines in list(c("a b", "c d"), c("a b", "a c", "b c"))) {
    file <- text_file(lines)
    expect_error(sets_in(file), "columns = .*format = ")
    expect_identical(sets_in(file, format = "lines"), strsplit(lines, " "))
  }
  file <- text_file("a b", "c d")
  expect_identical(sets_in(file, columns = 2:1), list(b = "a", d = "c"))
})

test_that("a long table keeps its modules' columns and its weights", {
  file <- text_file(
    "module,protein,method,resolution,tvalue,weight",
    "m2,a,leiden,1,0.25,2", "m1,c,NA,2,NA,3", "m2,b,leiden,1,0.25,4", ",d,,,,1"
  )
  modules <- modules_in(file)
  expect_identical(as.list(modules), list(m2 = c("a", "b"), m1 = "c"))
  expect_identical(as.list(mcols(modules)), list(
    method = c("leiden", NA), resolution = c(1, 2), tvalue = c(0.25, NA)
  ))
  expect_identical(unname(inputReport(modules)), list(5L, "weight"))
  net <- suppressMessages(readComplexes(file))
  expect_identical(edgeTable(net)$weight, c(2, 4, 3))
})

test_that("catalogues offer ids and organisms, and report what is left out", {
  corum <- text_file(set_files$corum)
  expect_identical(
    sets_in(corum, id = "symbol", organism = 10090),
    list("2" = c("Aa", "Bb"))
  )
  expect_identical(sets_in(corum, id = "symbol")[["7"]], c("AA", "NA"))
  expect_identical(inputReport(modules_in(corum))[[1L]]$organism, "Mouse")
  expect_identical(mcols(modules_in(corum))$description, c("Pair", "Trio"))
  expect_error(sets_in(corum, organism = "Rat"), "Human, Mouse")
  expect_error(sets_in(corum, id = "entrez"), "id")
  expect_error(sets_in(corum, format = "cyc2008"), "CYC2008")
  cyc <- sets_in(text_file(set_files$cyc2008), id = "symbol")
  expect_identical(cyc[[1L]], c("AAA1", "YAA002W"))
  report <- inputReport(modules_in(text_file(set_files$complexportal)))
  expect_setequal(report[[1L]]$id, c("CHEBI:1", "URS00000001_9606"))
  expect_identical(report[[2L]]$id, "CPX-9")
})

test_that("CORUM's older layouts and its line breaks are read", {
  oldest <- text_file(
    "Complex id;Complex name;organism;subunits (UniProt IDs)",
    "1;Pair;Human;P00001,(P00002,P00003)"
  )
  expect_identical(sets_in(oldest), list("1" = paste0("P0000", 1:3)))
  broken <- text_file(tabbed(
    "ComplexID~Comment~subunits(UniProt IDs)~subunits(Entrez IDs)",
    "1~\"two", "lines\"~P00001;P00002~11;12", "The end"
  ))
  expect_identical(sets_in(broken, id = "entrez")[["1"]], c("11", "12"))
})

test_that("CORUM's isoforms count as their protein", {
  file <- text_file(set_files$corum, tabbed("8~Iso~Human~P00001-2;P00005~A;B"))
  expect_identical(sets_in(file)[["8"]], c("P00001", "P00005"))
})

test_that("another catalogue's line break is an error", {
  file <- text_file(set_files$cyc2008, tabbed("YAA003W~~\"two", "lines\""))
  expect_error(sets_in(file), "Line 5", class = "modwalk_error_file")
})

test_that("a damaged file of sets gives a result or a classed error", {
  withr::local_seed(1)
  for (lines in set_files) {
    expect_null(damage_faults(lines, readModules, 20L))
    expect_null(damage_faults(chartr("\t", ",", lines), readComplexes, 10L))
  }
})

test_that("the providers' samples are read with defaults", {
  gavin <- sets_in(shared_file("yeast", "gavin-complexes.txt"))
  expect_length(gavin, 491L)
  expect_length(sets_in(shared_file("formats", "h.all.v7.0.symbols.gmt")), 50L)
  cyc <- sets_in(shared_file("formats", "cyc2008_complex_extract.tab"))
  expect_identical(unname(lengths(cyc)), c(10L, 3L, 5L))
  portal <- shared_file("formats", "complexportal9606_complex_extract.tsv")
  expect_identical(unname(lengths(sets_in(portal))), c(3L, 2L, 2L))
})

test_that("a catalogue without a main organism asks for one", {
  file <- tempfile()
  writeLines(c(
    "complex_id\torganism\tsubunits_uniprot_id", "1\tHuman\tP04637;Q00987",
    "2\tMouse\tP02340;P23804"
  ), file)
  expect_error(readComplexes(file), "mixes organisms: Human, Mouse")
  mods <- suppressMessages(readModules(file, organism = 10090))
  expect_identical(as.list(mods), list("2" = c("P02340", "P23804")))
})
