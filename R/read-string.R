# STRING's names for its proteins: the files protein.info and protein.aliases.

# For each kind of id, the sources of its aliases, the most trusted first.
alias_sources <- list(
  entrez = c(
    "Ensembl_HGNC_entrez_id", "UniProt_DR_GeneID", "KEGG_GENEID",
    "Ensembl_UniProt_DR_GeneID", "BLAST_UniProt_DR_GeneID", "BLAST_KEGG_GENEID"
  ),
  uniprot = c("Ensembl_HGNC_uniprot_ids", "Ensembl_UniProt", "UniProt_AC"),
  ensembl = c("Ensembl_gene", "Ensembl_HGNC_ensembl_gene_id"),
  systematic = c("SGD_PRIMARY", "UniProt_GN_OrderedLocusNames")
)

string_ids <- c("string", "symbol", names(alias_sources))

# STRING's own ids for yeast are its locus names.
needs_aliases <- function(id, taxon) {
  id %in% names(alias_sources) && !(id == "systematic" && taxon == "4932")
}

# The headings that follow the first, as far as they are read.
string_headings <- list(
  protein.info = "preferred_name", protein.aliases = c("alias", "source"),
  species = c("STRING_type", "STRING_name_compact", "official_name_NCBI")
)

# Those rows of a file of this `kind` that keep(rows) flags. STRING quotes
# nothing, so a quote in a description is text.
read_string_table <- function(file, kind, keep = function(rows) TRUE) {
  headings <- string_headings[[kind]]
  source <- text_source(file)
  refuse <- function(...) {
    fail("file", c(
      "{.file {file}} is not STRING's {kind} file.",
      i = "Use the file as it was downloaded."
    ))
  }
  sign <- paste(c("^[^\t]+", headings), collapse = "\t")
  top <- head_lines(source, 2L)
  if (length(top) < 2L || !grepl(sign, top[1L])) {
    refuse()
  }
  data.table::rbindlist(map_text(source, function(text, lines) {
    rows <- tryCatch(
      data.table::fread(
        text = text, sep = "\t", quote = "", header = FALSE, fill = TRUE,
        select = seq_len(length(headings) + 1L), colClasses = "character",
        na.strings = "", data.table = FALSE, showProgress = FALSE, nThread = 1L
      ),
      warning = refuse, error = refuse
    )
    rows[which(keep(rows) & !is.na(rows[[1L]])), ]
  }))
}

# Symbols, named by STRING's id.
read_string_info <- function(file) {
  rows <- read_string_table(file, "protein.info")
  symbols <- setNames(rows[[2L]], rows[[1L]])[-1L]
  symbols[!looks_like_date(symbols)]
}

# A protein's `new` id is from the first source that gives it just one. If none
# does, all its candidates stay, for translateIds() to report.
read_string_aliases <- function(file, id) {
  sources <- alias_sources[[id]]
  rows <- read_string_table(file, "protein.aliases", function(x) {
    x[[3L]] %in% sources
  })
  new <- rows[[2L]]
  pairs <- unique(data.table::data.table(
    old = rows[[1L]], rank = match(rows[[3L]], sources),
    new = if (id == "uniprot") sub("-[0-9]+$", "", new) else new
  ))
  key <- paste(pairs$old, pairs$rank)
  single <- which(!key %in% key[duplicated(key)])
  single <- single[order(pairs$rank[single])]
  single <- single[!duplicated(pairs$old[single])]
  kept <- c(single, which(!pairs$old %in% pairs$old[single]))
  # UniProt writes At1g01010 for TAIR's AT1G01010.
  new <- sub("^At([1-5CM])g([0-9]{5})$", "AT\\1G\\2", pairs$new[kept])
  data.frame(old = pairs$old[kept], new = new)
}

# A network of STRING's ids, with its `symbols` and with ids of the kind `id`.
name_string_proteins <- function(network, id, symbols, aliases) {
  nodes <- network@nodes
  named <- list(
    "protein.info" = if (!is.null(symbols)) as.character(names(symbols)),
    "protein.aliases" = aliases$old
  )
  for (file in names(Filter(Negate(is.null), named))) {
    if (length(nodes) && !any(nodes %in% named[[file]])) {
      fail("ids", c(
        "STRING's {file} names none of the proteins as {.code id = \"{id}\"}
         needs: {preview(nodes)}.",
        i = "Use files of one organism and release, or another {.arg id}."
      ))
    }
  }
  if (!is.null(symbols)) {
    network <- set_node_symbols(network, symbols)
  }
  if (id == "string" || !length(nodes)) {
    return(network)
  }
  new <- if (id == "symbol") symbols[nodes] else sub("^4932[.]", "", nodes)
  translateIds(network, aliases %||% data.frame(old = nodes, new = unname(new)))
}

# The same from files that were downloaded by hand.
read_string_names <- function(network, id, info, aliases) {
  taxon <- capture(network@nodes[1L], "^(\\d+)\\.")
  if (is.na(taxon)) {
    fail("ids", c(
      "The network has no ids of STRING, such as 9606.ENSP00000269305.",
      i = "Leave out {.arg info} and {.arg aliases}."
    ))
  }
  usual <- as_organism(taxon)$id %||% "string"
  if (is.null(aliases) && needs_aliases(usual, taxon)) {
    usual <- "symbol"
  }
  id <- check_choice(id %||% usual, string_ids, "id")
  aliased <- needs_aliases(id, taxon)
  if (aliased && is.null(aliases) || id == "symbol" && is.null(info)) {
    fail("argument", c(
      "{.code id = \"{id}\"} needs another of STRING's files.",
      i = "Give protein.{if (aliased) 'aliases' else 'info'} as
           {.arg {if (aliased) 'aliases' else 'info'}}."
    ))
  }
  name_string_proteins(
    network, id, if (!is.null(info)) read_string_info(check_string(info)),
    if (aliased) read_string_aliases(check_string(aliases), id)
  )
}
