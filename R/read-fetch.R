#' Download a network
#'
#' Gets the network of STRING, BioGRID or BioPlex, with gene symbols and with
#' the ids of the organism's annotations. The files are kept, so later calls
#' need no internet. It needs the package BiocFileCache.
#'
#' @section Sources:
#' * `"string"`: STRING's physical network, or with `type = "full"` all its
#'   functional associations. The weight is the combined score, and the default
#'   cut of 700 is what STRING calls high confidence; 400 is medium. The scores
#'   draw on papers and curated databases, as GO does, so the two are not
#'   independent.
#' * `"biogrid"`: the physical interactions within one organism. One archive
#'   holds all organisms.
#' * `"bioplex"`: BioPlex 3.0, from affinity purification in human cells.
#'
#' [readNetwork()] says how each file is read, and how STRING's ids are
#' translated. Please cite the provider. `inputReport(network)$source` has its
#' version and your choices in one line.
#'
#' @section When a download fails:
#' The error has the class `modwalk_error_download`, and the file is not kept.
#' A download may take any time, but ends after a minute without data. Behind a
#' proxy, set the environment variable `https_proxy`.
#'
#' The addresses are those that other public clients use. This function has been
#' tested against local servers only, never against the providers' own. Of their
#' real files, it has read STRING's for yeast, STRING's human symbols and an
#' extract of BioGRID. STRING's other aliases and its list of species, BioGRID's
#' archive and BioPlex were imitated. If a provider has moved its files, give
#' `url`, or download them by hand for [readNetwork()].
#'
#' @param source A string: `"string"`, `"biogrid"` or `"bioplex"`.
#' @param organism One name or NCBI taxonomy id. `"human"`, `"mouse"`, `"rat"`,
#'   `"zebrafish"`, `"fly"`, `"worm"`, `"yeast"`, `"arabidopsis"`, `"chicken"`,
#'   `"cow"`, `"pig"` and `"E. coli"` (K-12 MG1655) are known, also by Latin
#'   name and id. For any other, give the Latin name or, for STRING, its id.
#' @param ... Must be empty: the arguments that follow need their names.
#' @param id A string: `"entrez"`, `"symbol"` or `"uniprot"`; for STRING and
#'   BioGRID also `"systematic"` (locus names) or the provider's own, `"string"`
#'   or `"biogrid"`; for STRING also `"ensembl"` (genes). The default is what
#'   [FunctionAnnotations()] takes from the organism's OrgDb: locus names for
#'   yeast and Arabidopsis, and otherwise Entrez ids. Organisms that are not
#'   listed above keep STRING's own ids.
#' @param type For STRING, `"physical"` (the default) or `"full"`.
#' @param min.score A number: the lowest score to keep. For STRING it is up to
#'   1000, and 700 by default. For BioPlex it is `pInt`, up to 1.
#' @param evidence For BioGRID, `"binary"`, `"cocomplex"` or both. By default,
#'   all physical evidence counts.
#' @param cell.line For BioPlex, `"293T"` (the default) or `"HCT116"`.
#' @param version A string: the release of STRING, by default `"12.0"`, or of
#'   BioGRID, such as `"4.4.240"`. BioGRID's default is the latest at the time
#'   of the first download.
#' @param url A string that replaces the provider's base address, for a mirror.
#'   It may start with `file://`. Under it are paths such as
#'   `protein.info.v12.0/4932.protein.info.v12.0.txt.gz`,
#'   `Latest-Release/BIOGRID-ORGANISM-LATEST.tab3.zip` and
#'   `BioPlex_293T_Network_10K_Dec_2019.tsv`.
#' @param cache A string: the folder that keeps the files. By default it is the
#'   option `modwalk.cache`, or else `tools::R_user_dir("modwalk", "cache")`.
#'   Delete it to free the space.
#' @param refresh `TRUE` to download the files again.
#' @return A [ProteinNetwork].
#' @examples
#' \dontrun{
#' net <- fetchNetwork("string", "human")
#' }
#'
#' # A mirror on this computer, with one made-up row
#' mirror <- tempfile()
#' dir.create(mirror)
#' writeLines(c(
#'   "GeneA\tGeneB\tSymbolA\tSymbolB\tpInt", "7157\t4193\tTP53\tMDM2\t0.99"
#' ), file.path(mirror, "BioPlex_293T_Network_10K_Dec_2019.tsv"))
#' if (requireNamespace("BiocFileCache", quietly = TRUE)) {
#'   net <- fetchNetwork(
#'     "bioplex", url = paste0("file://", mirror), cache = tempfile()
#'   )
#'   inputReport(net)$source
#' }
#' @export
fetchNetwork <- function(source = c("string", "biogrid", "bioplex"),
                         organism = "human", ..., id = NULL, type = NULL,
                         min.score = NULL, evidence = NULL, cell.line = NULL,
                         version = NULL, url = NULL,
                         cache = getOption("modwalk.cache"), refresh = FALSE) {
  source <- check_choice(source, names(providers()))
  provider <- providers()[[source]]
  choices <- Filter(Negate(is.null), list(
    id = id, type = type, min.score = min.score, evidence = evidence,
    cell.line = cell.line, version = version
  ))
  takes <- names(formals(provider$fetch))[-(1:2)]
  if (...length() || !all(names(choices) %in% takes)) {
    fail("argument", c(
      "An argument has no name, or does not apply to {.val {source}}.",
      i = "Choose among {.arg {takes}}, by name."
    ))
  }
  organism <- as_organism(organism)
  site <- download_site(url %||% provider$url, cache, refresh)
  found <- quietly(do.call(provider$fetch, c(list(site, organism), choices)))
  network <- found$network
  line <- paste(found$source, collapse = ", ")
  inform("{line}: {count_of(length(network@nodes), 'protein')} and
          {count_of(length(network@from), 'edge')}.")
  # These are most of STRING's rows, and would outweigh the network.
  network@report[["rows below `min.score` dropped"]] <- NULL
  network@report[c("columns used", "columns not used")] <- NULL
  announce(network@report, "Network")
  with_slots(network, report = c(list(source = line), network@report))
}

# fetch(site, organism, ...) gives the `network`, and its `source` in phrases.
providers <- function() {
  list(
    string = list(
      url = "https://stringdb-downloads.org/download", fetch = fetch_string
    ),
    biogrid = list(
      url = "https://downloads.thebiogrid.org/Download/BioGRID",
      fetch = fetch_biogrid
    ),
    bioplex = list(
      url = "https://bioplex.hms.harvard.edu/data", fetch = fetch_bioplex
    )
  )
}

check_version <- function(version) {
  if (!grepl("^[0-9]+([.][0-9]+)+$", check_string(version))) {
    fail_argument(version, "a release, such as \"12.0\"", "version")
  }
}

fetch_string <- function(site, organism, id = NULL, type = "physical",
                         min.score = 700, version = "12.0") {
  type <- check_choice(type, c("physical", "full"))
  check_version(version)
  check_number(min.score, 0, 1000)
  if (!is.null(id)) {
    check_choice(id, string_ids)
  }
  taxon <- organism$string %||% fetch_file(
    site, sprintf("species.v%s.txt", version),
    function(file) string_taxon(file, organism$name)
  )
  id <- id %||% as_organism(taxon)$id %||% "string"
  fetch <- function(kind, read) {
    path <- sprintf("protein.%s.v%s", kind, version)
    fetch_file(
      site, sprintf("%s/%s.%s.txt.gz", path, taxon, path), read,
      absent = sprintf("STRING %s may lack the organism %s.", version, taxon)
    )
  }
  symbols <- fetch("info", read_string_info)
  links <- if (type == "physical") "physical.links" else "links"
  network <- fetch(links, function(file) {
    readNetwork(file, format = "string", min.score = min.score)
  })
  aliases <- if (needs_aliases(id, taxon)) {
    fetch("aliases", function(file) read_string_aliases(file, id))
  }
  network <- name_string_proteins(network, id, symbols, aliases)
  list(network = network, source = c(
    paste("STRING", version), paste(type, "network"),
    organism_phrase(organism$name, taxon),
    paste("combined score at least", min.score)
  ))
}

fetch_biogrid <- function(site, organism, id = organism$id %||% "entrez",
                          evidence = NULL, version = NULL) {
  check_choice(id, names(databases()$biogrid$ids))
  path <- "Latest-Release/BIOGRID-ORGANISM-LATEST.tab3.zip"
  if (!is.null(version)) {
    check_version(version)
    path <- sprintf(
      "Release-Archive/BIOGRID-%1$s/BIOGRID-ORGANISM-%1$s.tab3.zip", version
    )
  }
  fetch_file(site, path, function(archive) {
    members <- unzip_download(archive, list = TRUE)$Name
    member <- biogrid_member(members, organism)
    file <- unzip_download(
      archive, member, junkpaths = TRUE, exdir = withr::local_tempdir()
    )
    network <- readNetwork(
      file, format = "biogrid", id = id, organism = organism$biogrid,
      evidence = evidence
    )
    list(network = network, source = c(
      paste("BioGRID", capture(member, "-([0-9.]+)[.]tab3")),
      paste(paste(evidence %||% "physical", collapse = " and "), "evidence"),
      organism_phrase(organism$name, organism$biogrid)
    ))
  })
}

unzip_download <- function(archive, ...) {
  damaged <- function(e) fail("file", "It is not a whole zip archive.")
  tryCatch(utils::unzip(archive, ...), error = damaged, warning = damaged)
}

fetch_bioplex <- function(site, organism, id = "entrez", min.score = NULL,
                          cell.line = "293T") {
  check_choice(id, names(databases()$bioplex$ids))
  baits <- c("293T" = "10K", HCT116 = "5.5K")
  cell.line <- check_choice(cell.line, names(baits))
  if (!is.null(min.score)) {
    check_number(min.score, 0, 1)
  }
  if (!identical(organism$string, "9606")) {
    fail("argument", c(
      "BioPlex has only human networks.",
      i = "For another {.arg organism}, use {.val string} or {.val biogrid}."
    ))
  }
  path <- sprintf(
    "BioPlex_%s_Network_%s_Dec_2019.tsv", cell.line, baits[[cell.line]]
  )
  network <- fetch_file(site, path, function(file) {
    readNetwork(file, format = "bioplex", id = id, min.score = min.score)
  })
  list(network = network, source = c(
    "BioPlex 3.0 (December 2019)", paste(cell.line, "cells"),
    if (!is.null(min.score)) paste("pInt at least", min.score)
  ))
}
