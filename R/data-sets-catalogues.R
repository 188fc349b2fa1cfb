# The providers' catalogues of complexes.

catalogue_sets <- function(table, found, id, organism) {
  layout <- found$layout
  offered <- unlist(lapply(match_headings(found$headings, layout$ids), only))
  id <- check_choice(id %||% names(offered), names(offered), "id")
  if (!is.null(layout$members)) {
    found$at[["protein"]] <- offered[[id]]
  }
  taken <- take_roles(table, found, numbers = "weight")
  labels <- taken$set
  check_quotes(table, taken, c("set", "protein"))
  kept <- choose_complexes(labels, taken$organism, organism)
  if (is.null(layout$members)) {
    # A yeast gene that has no symbol goes by its ORF name.
    named <- which(!is.na(taken$symbol) & id == "symbol")
    taken$protein[named] <- taken$symbol[named]
    symbols <- row_symbols(taken$protein, taken$symbol)
    return(c(row_sets(taken), list(symbols = symbols)))
  }
  rows <- kept$rows
  members <- layout$members(taken$protein, labels, rows)
  new_sets(
    members$ids, taken$lines[rows], labels[rows],
    Filter(length, list(description = taken$description[rows])),
    c(taken$report, kept$report, members$report, list(
      "rows without a complex left out" = taken$lines[is.na(labels)],
      "complexes without proteins" = labels[rows][!lengths(members$ids)]
    ))
  )
}

# Releases up to 2012 list by commas, with alternatives in brackets.
corum_members <- function(cells, labels, rows) {
  cells <- cells[rows]
  labels <- labels[rows]
  ids <- lapply(strsplit(gsub("[()]", "", cells), "[;,]"), trimws)
  set <- factor(owners(lengths(ids)), seq_along(ids))
  whole <- whole_proteins(as.character(unlist(ids)))
  absent <- whole$ids %in% c(NA, "", "None", "-")
  list(
    ids = split(whole$ids[!absent], set[!absent]),
    report = c(whole$report, list(
      "subunits without such an id left out" = labels[set[absent]],
      "complexes given all their alternative subunits" =
        labels[grepl("(", cells, fixed = TRUE)]
    ))
  )
}

# A cell reads P12345(2)|[Q11111,Q22222](1)|CHEBI:29105(0)|CPX-12(1).
portal_members <- function(cells, labels, rows) {
  bare <- gsub("\\([^()]*\\)|[][ ]", "", cells)
  parts <- lapply(strsplit(bare, "[|,]"), setdiff, c(NA, "", "-"))
  parts <- lapply(rows, unnest_complex, parts, labels)
  ids <- as.character(unlist(parts))
  set <- rep(seq_along(rows), lengths(parts))
  whole <- whole_proteins(ids)$ids
  protein <- grepl(sprintf("^%s$", uniprot_entry), whole, perl = TRUE)
  nested <- startsWith(ids, "CPX-")
  listed <- function(i) data.frame(complex = labels[rows][set[i]], id = ids[i])
  members <- split(whole[protein], factor(set[protein], seq_along(rows)))
  list(ids = lapply(members, unique), report = list(
    "chemicals, RNAs and other non-proteins left out" =
      listed(!protein & !nested),
    "nested complexes that are not in the file" = listed(nested),
    "isoforms and chains read as their protein" =
      listed(protein & whole != ids),
    "complexes given all their alternative subunits" =
      labels[rows][grepl("[", cells[rows], fixed = TRUE)]
  ))
}

# Each complex is opened once, so a cycle ends.
unnest_complex <- function(row, parts, labels) {
  ids <- parts[[row]]
  opened <- row
  while (any(startsWith(ids, "CPX-"))) {
    inner <- setdiff(match(ids, labels), c(opened, NA))
    opened <- c(opened, inner)
    ids <- setdiff(c(ids, unlist(parts[inner])), labels[opened])
    if (!length(inner)) {
      break
    }
  }
  ids
}

# CORUM names its organisms, where the Complex Portal gives taxon ids.
corum_taxa <- c(
  human = "9606", mouse = "10090", rat = "10116", bovine = "9913",
  pig = "9823", dog = "9615", rabbit = "9986"
)

choose_complexes <- function(labels, organisms, organism) {
  named <- !is.na(labels)
  if (is.null(organisms)) {
    check_unused(organism, "organism", "files with a column of organisms")
    return(list(rows = which(named)))
  }
  taxon <- function(x) {
    x <- tolower(x)
    ifelse(x %in% names(corum_taxa), corum_taxa[x], x)
  }
  taxa <- taxon(organisms)
  present <- sort_ids(taxa[named])
  counts <- tabulate(match(taxa[named], present), length(present))
  chosen <- present[which.max(counts)]
  if (is.null(organism) && length(present) && max(counts) <= sum(counts) / 2) {
    fail_mixed_organisms(sort_ids(organisms[named]), chosen)
  }
  if (!is.null(organism)) {
    chosen <- if (is.atomic(organism)) taxon(as_ids(organism))
    if (length(chosen) != 1L || !chosen %in% present) {
      fail_argument(organism, paste0(
        "one of the file's organisms (", preview(sort_ids(organisms), 12L), ")"
      ), "organism")
    }
  }
  other <- named & !taxa %in% chosen & length(present) > 0L
  list(rows = which(named & !other), report = list(
    "complexes of other organisms left out (see `organism`)" =
      data.frame(complex = labels[other], organism = organisms[other])
  ))
}
