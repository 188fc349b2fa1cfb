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
    given <- if (format == "named") format else "auto"
    for (file in c(clean, resavings(set_files[[format]]))) {
      expect_identical(sets_in(file, given), expected, info = format)
    }
    expect_identical(
      edgeTable(suppressMessages(readComplexes(clean, given))),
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
  expect_identical(
    sets_in(file, "lines", header = TRUE), list(c("a", "b", "NA"), c("c", "d"))
  )
})

test_that("lines are members only where their first ids show it", {
  expected <- list(c("A1", "B1", "C1"), c("C1", "E1"))
  lines <- c("A1 B1 C1", "C1 E1")
  expect_identical(sets_in(text_file("# mine", lines)), expected)
  commas <- chartr(" ", ",", lines)
  expect_identical(sets_in(text_file("Yeast complexes", commas)), expected)
  doubtful <- list(
    c("Yeast complexes", lines), c(commas, "The end"), c("a b c", "d e"),
    c("1 7157 2 672", "2 675 1"), c("a a b c", "d d e"),
    c("a pp b", "b pp c", "c pp a"), c("a b 0.5", "b c 0.1", "c a 0.2"),
    tabbed("complex~members", "C1~a~b~c", "C2~c~d", "C3~e")
  )
  for (lines in doubtful) {
    expect_error(sets_in(text_file(lines)), "format = ")
  }
  file <- text_file("a,b,c", "d", "e", "f", "g")
  expect_identical(lengths(sets_in(file, "lines")), c(3L, 1L, 1L, 1L, 1L))
})

test_that("cells that version 0.99.0 escaped come back", {
  expected <- list(Total = "7157", "```" = "Total: 3", "'tis" = "a")
  files <- list(
    c("module,protein", "'Total,7157", "'```,'Total: 3", "''tis,a"),
    tabbed("'Total~modwalk~7157", "'```~modwalk~'Total: 3", "''tis~modwalk~a")
  )
  for (lines in files) expect_identical(sets_in(text_file(lines)), expected)
})

test_that("repeats tell a table's sides, and doubt is a question", {
  expected <- list(K1 = c("P1", "P2", "P3"), K2 = c("P4", "P5"))
  set <- rep(names(expected), 3:2)
  protein <- unlist(expected)
  expect_identical(sets_in(text_file(paste(set, protein))), expected)
  expect_identical(sets_in(text_file(paste(protein, set))), expected)
  for (lines in list(c("a b", "c d"), c("a b", "a c", "b c"))) {
    file <- text_file(lines)
    expect_error(sets_in(file), "(?s)columns = .*format = ", perl = TRUE)
    expect_identical(sets_in(file, format = "lines"), strsplit(lines, " "))
  }
  file <- text_file("a b", "c d")
  expect_identical(
    sets_in(file, columns = 2:1, header = FALSE), list(b = "a", d = "c")
  )
})

test_that("the questions show the input and the calls", {
  withr::local_dir(withr::local_tempdir())
  writeLines(c("C1 a b c", "C2 d e"), "named.txt")
  writeLines(c("K1,a", "K1,b", "K2,b"), "pairs.csv")
  wide <- data.frame(id = c("a", "b"), symbol = "A", k = 1:2)
  expect_snapshot(error = TRUE, cnd_class = TRUE, {
    readModules("named.txt")
    readComplexes("pairs.csv")
    ModuleSet(wide)
  })
  expect_identical(
    sets_in("pairs.csv", columns = c(set = 1, protein = 2)),
    list(K1 = c("a", "b"), K2 = "b")
  )
  expect_named(quietly(ModuleSet(wide, c(module = "k", gene = 1))), c("1", "2"))
})

test_that("other programs' clusters are read, from a file and from R", {
  programs <- list(
    mcode = tabbed(
      "Cluster~Score (Density*#Nodes)~Nodes~Edges~Node IDs",
      "1~3~3~3~A, B, C", "2~2~2~1~D, E"
    ),
    clusterone = tabbed(
      "Cluster~Size~Density~P-value~Members", "1~3~1~0.01~A B C", "2~2~1~1~D E"
    ),
    renamed = tabbed("cluster~size~members", "1~3~A B C", "2~2~D E"),
    python = tabbed("community~nodes", "1~['A', 'B', 'C']", "2~['D', 'E']"),
    string = c(
      tabbed("#clustering method~cluster number~cluster color~protein name"),
      paste("MCL", rep(1:2, 3:2), "Red", LETTERS[1:5], sep = "\t")
    ),
    wgcna = c(
      tabbed("probe~geneSymbol~moduleLabel"),
      paste(11:16, LETTERS[1:6], c(1, 1, 1, 2, 2, 0), sep = "\t")
    ),
    plural = tabbed("genes~modules", paste0(LETTERS[1:5], "~", rep(1:2, 3:2)))
  )
  expected <- list("1" = c("A", "B", "C"), "2" = c("D", "E"))
  for (lines in programs) {
    titled <- text_file("Results", "   Loops: false  Cutoff: 2", "", lines)
    for (file in c(titled, resavings(lines))) {
      expect_identical(sets_in(file), expected, info = lines[1])
    }
    frame <- utils::read.delim(text = lines)
    expect_identical(as.list(quietly(ModuleSet(frame))), expected)
  }
})

test_that("a note below a table is no set", {
  modules <- modules_in(text_file("cluster,gene", "1,a", "1,b", "The end"))
  expect_identical(as.list(modules), list("1" = c("a", "b")))
  expect_identical(inputReport(modules)$`rows without a protein left out`, 4L)
})

test_that("counts and degrees are no ids, and lists are taken apart", {
  unclear <- list(
    data.frame(cluster = 1:2, nodes = 3:4, edges = c(3, 6)),
    data.frame(gene = c("a", "b"), membership = c(0.2, 0.9))
  )
  for (x in unclear) expect_error(ModuleSet(x), "columns = ")
  sets <- list(x = c("a", "b"), y = c("c", "d"))
  nested <- data.frame(module = names(sets), protein = I(sets))
  expect_identical(as.list(quietly(ModuleSet(nested))), sets)
})

test_that("WGCNA's grey is no module, unless we wrote it", {
  labels <- c(a = "red", b = "grey", c = "red")
  file <- text_file("gene,module", paste(names(labels), labels, sep = ","))
  for (modules in list(modules_in(file), quietly(ModuleSet(labels)))) {
    expect_identical(as.list(modules), list(red = c("a", "c")))
    expect_identical(inputReport(modules)$`unassigned proteins left out`, "b")
  }
  sets <- list(grey = "b", "0" = "a")
  expect_identical(sets_in(writeModules(sets[1], file)), sets[1])
  expect_identical(sets_in(text_file("node,community", "a,0")), sets[2])
})

test_that("a table gives the same from a file and as a data frame", {
  withr::local_seed(1)
  file <- withr::local_tempfile()
  writers <- list(utils::write.csv, utils::write.csv2, utils::write.table)
  for (trial in 1:12) {
    x <- data.frame(sample(4, 12, TRUE), paste0("p", sample(8, 12, TRUE)))
    names(x) <- c(
      sample(c("module", "Complex", "cluster_id"), 1),
      sample(c("protein", "Genes", "ORF"), 1)
    )
    x$weight <- round(runif(12), 2) + 0.01
    x$label <- letters[x[[1]]]
    x <- x[sample(4)]
    sample(writers, 1)[[1]](x, file, row.names = trial %% 2 == 0)
    expect_identical(sets_in(file), given_sets(quietly(ModuleSet(x))))
    expect_identical(mcols(modules_in(file)), mcols(quietly(ModuleSet(x))))
    expect_equal(
      edgeTable(quietly(readComplexes(file))),
      edgeTable(quietly(ComplexNetwork(x)))
    )
  }
  for (lines in set_files[c("cyc2008", "complexportal", "corum")]) {
    frame <- utils::read.delim(text = lines)
    expect_identical(
      as.list(quietly(ModuleSet(frame))), sets_in(text_file(lines))
    )
  }
})

test_that("a saved table of results is read, or refused without members", {
  x <- clique_inputs()
  res <- quietly(commWalker(x$mods, x$net, x$ann, walks = 50, seed = 1))
  res <- as.data.frame(res)
  res$resolution <- 0.5
  file <- withr::local_tempfile()
  plain <- function(x, file) {
    utils::write.table(x, file, FALSE, FALSE, "\t", row.names = FALSE)
  }
  for (write in list(utils::write.csv, utils::write.csv2, write.table, plain)) {
    write(res, file)
    back <- expect_silent(readModules(file))
    expect_identical(as.list(back), as.list(ModuleSet(res)))
    expect_equal(mcols(back)$tvalue, res$tvalue)
    expect_identical(mcols(back)$resolution, res$resolution)
    for (kept in list(setdiff(names(res), "members"), c("module", "size"))) {
      write(res[kept], file)
      expect_error(readModules(file), "no column members")
    }
  }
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
  expect_identical(unname(inputReport(modules))[-1], list("weight", 5L))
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
  report <- inputReport(modules_in(corum))
  expect_identical(report[[grep("organisms", names(report))]]$organism, "Mouse")
  expect_identical(mcols(modules_in(corum))$description, c("Pair", "Trio"))
  expect_error(sets_in(corum, organism = "Rat"), "Human, Mouse")
  expect_error(sets_in(corum, id = "entrez"), "id")
  expect_error(sets_in(corum, format = "cyc2008"), "cyc2008")
  cyc <- sets_in(text_file(set_files$cyc2008), id = "symbol")
  expect_identical(cyc[[1L]], c("AAA1", "YAA002W"))
  report <- inputReport(modules_in(text_file(set_files$complexportal)))
  expect_setequal(report[[2L]]$id, c("CHEBI:1", "URS00000001_9606"))
  expect_identical(report[[3L]]$id, "CPX-9")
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

test_that("a catalogue's quoted cell may hold a line break, but no tab", {
  file <- text_file(set_files$cyc2008, tabbed("YAA003W~~\"two", "lines\""))
  expect_identical(sets_in(file)[["two lines"]], "YAA003W")
  file <- text_file(set_files$cyc2008, tabbed("YAA003W~~\"two~cells\""))
  expect_error(sets_in(file), "line\\s5", class = "modwalk_error_file")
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
  expect_length(sets_in(shared_file("complexes", "reference-sgd.txt")), 323L)
  for (name in c("biogrid", "collins", "gavin", "krogan-extended")) {
    file <- shared_file("complexes", sprintf("clusterone-%s.txt", name))
    expect_length(sets_in(file), length(readLines(file)))
  }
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
