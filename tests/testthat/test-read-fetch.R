# Every call has a `url` on this computer, and a cache of its own.
skip_if_not_installed("BiocFileCache")

put <- function(root, path, lines) {
  file <- file.path(root, path)
  dir.create(dirname(file), showWarnings = FALSE, recursive = TRUE)
  open <- if (endsWith(path, ".gz")) gzfile else base::file
  writeLines(lines, withr::local_connection(open(file, "wb")))
  file
}

string_mirror <- function(taxon = 9606) {
  root <- tempfile("a mirror")
  p <- paste0(taxon, ".P", 1:5)
  contents <- list(
    physical.links = c(
      "protein1 protein2 combined_score",
      paste(p[1:4], p[2:5], c(900, 700, 800, 699))
    ),
    info = c(
      "#string_protein_id\tpreferred_name\tprotein_size\tannotation",
      paste0(p, "\t", LETTERS[1:5], "\t10\t\"An open quote")
    ),
    aliases = c("#string_protein_id\talias\tsource", paste(
      p[c(1, 1, 2, 2, 2, 3, 4, 4)], c(91, 11, 12, 92, 12, 13, 14, 94),
      alias_sources$entrez[c(3, 1, 2, 2, 3, 2, 2, 2)], sep = "\t"
    ))
  )
  files <- Map(function(kind, lines) {
    path <- sprintf("protein.%1$s.v12.0/%2$s.protein.%1$s.v12.0", kind, taxon)
    put(root, paste0(path, ".txt.gz"), lines)
  }, names(contents), contents)
  c(files, root = root, url = paste0("file://", root))
}

fetch <- function(..., url, cache = tempfile()) {
  quietly(fetchNetwork(..., url = url, cache = cache))
}

cached_files <- function(cache) list.files(cache, "[.](gz|tsv|zip)$")

test_that("STRING comes with Entrez ids, symbols and its source", {
  mirror <- string_mirror()
  net <- fetch("string", "human", url = mirror$url)
  expect_identical(symbols_of(net), c("11" = "A", "12" = "B", "13" = "C"))
  expect_identical(edgeTable(net)$weight, c(900, 700))
  expect_match(inputReport(net)$source, "^STRING 12.0, physical.*9606.* 700$")
  expect_setequal(
    inputReport(net)[["matches of ambiguous ids dropped"]]$as, c("14", "94")
  )
  read <- function(...) {
    quietly(readNetwork(mirror$physical.links, min.score = 700, ...))
  }
  by_hand <- read(info = mirror$info, aliases = mirror$aliases)
  expect_identical(edgeTable(by_hand), edgeTable(net))
  expect_identical(read(info = mirror$info)@nodes, LETTERS[1:4])
  expect_error(read(info = mirror$info, id = "entrez"), "protein.aliases")
  expect_error(read(info = mirror$aliases), class = "modwalk_error_file")
  shifted <- put(mirror$root, "info", sub("\t", "\t\t", readLines(mirror$info)))
  expect_error(read(info = shifted), class = "modwalk_error_file")
  expect_error(read(info = string_mirror(7)$info), class = "modwalk_error_ids")
})

test_that("the cache works offline, mends itself and tells mirrors apart", {
  mirror <- string_mirror(4932)
  unlink(mirror$aliases)
  cache <- tempfile()
  yeast <- function(url = mirror$url, ...) {
    fetch("string", "yeast", ..., url = url, cache = cache)
  }
  net <- yeast()
  expect_identical(net@nodes, paste0("P", 1:4))
  writeLines("damaged", file.path(cache, cached_files(cache)[1L]))
  expect_identical(yeast(), net)
  unlink(mirror$root, recursive = TRUE)
  expect_error(yeast(refresh = TRUE), class = "modwalk_error_download")
  expect_error(yeast(paste0(mirror$url, 2)), class = "modwalk_error_download")
  expect_identical(yeast(), net)
  expect_length(cached_files(cache), 2L)
})

test_that("other organisms are looked up, and never guessed", {
  mirror <- string_mirror(77)
  put(mirror$root, "species.v12.0.txt", c(
    "#taxon_id\tSTRING_type\tSTRING_name_compact\tofficial_name_NCBI\tdomain",
    "77\tcore\tAus bus\tAus bus K1\tBacteria", "78\tcore\tAus cus\tAus cus\tx"
  ))
  get <- function(...) fetch("string", ..., url = mirror$url)
  expect_identical(get("aus bus")@nodes, paste0("77.P", 1:4))
  expect_error(get("Aus"), "several", class = "modwalk_error_argument")
  expect_error(get("hmuan"), "Latin", class = "modwalk_error_argument")
  expect_error(get(77, evidence = "binary"), class = "modwalk_error_argument")
})

test_that("BioGRID's archive gives one organism and its release", {
  skip_if_not_installed("zip")
  root <- tempfile()
  headings <- c(
    paste(
      rep(c("Entrez Gene", "Official Symbol", "Organism ID"), each = 2L),
      "Interactor", c("A", "B")
    ),
    "Experimental System", "Experimental System Type"
  )
  member <- put(
    root, "Latest-Release/BIOGRID-ORGANISM-Homo_sapiens-4.4.240.tab3.txt", c(
      paste(headings, collapse = "\t"),
      "1\t2\tA\tB\t9606\t9606\tTwo-hybrid\tphysical",
      "1\t3\tA\tC\t9606\t10090\tTwo-hybrid\tphysical"
    )
  )
  archive <- file.path(dirname(member), "BIOGRID-ORGANISM-LATEST.tab3.zip")
  zip::zipr(archive, member)
  get <- function(...) fetch("biogrid", ..., url = paste0("file://", root))
  net <- get(9606)
  expect_identical(symbols_of(net), c("1" = "A", "2" = "B"))
  expect_match(inputReport(net)$source, "^BioGRID 4.4.240, physical")
  expect_error(get("mouse"), class = "modwalk_error_argument")
  writeBin(readBin(archive, "raw", 150L), archive)
  expect_error(get(), class = "modwalk_error_download")
})

# Answers as the first part of the path says, with the files under `root`.
serve <- function(root, ready) {
  port <- httpuv::randomPort(host = "127.0.0.1")
  httpuv::startServer("127.0.0.1", port, list(call = function(request) {
    parts <- strsplit(request$PATH_INFO, "/")[[1L]]
    path <- paste(parts[-(1:2)], collapse = "/")
    file <- file.path(root, path)
    answer <- function(status, body = "", ...) {
      list(status = status, headers = list(Server = "test", ...), body = body)
    }
    if (!file.exists(file)) {
      return(answer(404L))
    }
    bytes <- readBin(file, "raw", 1e5)
    switch(parts[2L],
      good = answer(200L, bytes),
      moved = answer(302L, Location = paste0("/good/", path)),
      short = answer(200L, utils::head(bytes, -12L)),
      page = answer(200L, "<html>\n<p>Back soon</p>\n</html>\n"),
      empty = answer(200L),
      busy = answer(503L)
    )
  }))
  saveRDS(port, paste0(ready, ".part"))
  file.rename(paste0(ready, ".part"), ready)
  httpuv::service(0)
}

test_that("a failed download names its cause, and leaves nothing behind", {
  skip_if_not_installed("callr")
  skip_if_not_installed("httpuv")
  withr::local_envvar(no_proxy = "127.0.0.1")
  mirror <- string_mirror()
  put(mirror$root, "BioPlex_293T_Network_10K_Dec_2019.tsv", c(
    "GeneA\tGeneB\tSymbolA\tSymbolB\tpInt", "1\t2\tA\tB\t0.9",
    "1\t3\tA\tCCCCCCCCCCCC\t0.8"
  ))
  ready <- tempfile()
  server <- callr::r_bg(serve, list(mirror$root, ready))
  withr::defer(server$kill())
  while (!file.exists(ready) && server$is_alive()) Sys.sleep(0.05)
  cache <- tempfile()
  get <- function(how, ...) {
    url <- sprintf("http://127.0.0.1:%d/%s", readRDS(ready), how)
    fetch(..., url = url, cache = cache)
  }
  fails <- function(cause, ...) {
    expect_error(get(...), cause, class = "modwalk_error_download")
    expect_length(cached_files(cache), 0L)
  }
  fails("organism\\s+10090", "good", "string", "mouse")
  fails("503", "busy", "string")
  for (source in c("string", "bioplex")) {
    for (how in c("short", "page", "empty")) fails("What arrived", how, source)
  }
  expect_identical(get("moved", "bioplex")@nodes, c("1", "2", "3"))
  server$kill()
  expect_identical(get("moved", "bioplex")@nodes, c("1", "2", "3"))
  cache <- tempfile()
  fails("no connection", "good", "string")
})

test_that("a connection that breaks off between rows gives no network", {
  skip_if_not_installed("callr")
  skip_if_not_installed("httpuv")
  withr::local_envvar(no_proxy = "127.0.0.1")
  port <- httpuv::randomPort(host = "127.0.0.1")
  ready <- tempfile()
  server <- callr::r_bg(function(port, ready) {
    socket <- serverSocket(port)
    file.create(ready)
    client <- socketAccept(socket, blocking = TRUE, open = "r+b")
    while (nzchar(trimws(readLines(client, 1L)))) next
    cat(
      "HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n",
      "GeneA\tGeneB\tpInt\n1\t2\t0.9\n", file = client, sep = ""
    )
    close(client)
  }, list(port, ready))
  withr::defer(server$kill())
  while (!file.exists(ready) && server$is_alive()) Sys.sleep(0.05)
  cache <- tempfile()
  error <- expect_error(
    fetch("bioplex", url = paste0("http://127.0.0.1:", port), cache = cache),
    class = "modwalk_error_download"
  )
  expect_match(conditionMessage(error$parent), "bytes")
  expect_length(cached_files(cache), 0L)
})
