# Ids as the databases write them.

uniprot_entry <- "[A-Z]\\d[A-Z0-9]{3}\\d(?:[A-Z][A-Z0-9]{2}\\d)?"

# Annotations belong to a UniProt entry, not to its isoforms or chains.
whole_proteins <- function(ids) {
  whole <- capture(ids, sprintf("^(%s)-(?:\\d+|PRO_\\d+)$", uniprot_entry))
  part <- !is.na(whole)
  list(ids = replace(ids, part, whole[part]), report = list(
    "isoforms and chains taken as their protein" = unique(ids[part])
  ))
}

# A cell may list ids, as in "P62805|P62806".
first_ids <- function(cells) {
  list(ids = capture(cells, "^([^|]+)"), report = list(
    "lists of ids cut to their first" =
      grep("|", unique(cells), fixed = TRUE, value = TRUE)
  ))
}

dash_as_na <- function(x) {
  dashes <- which(x == "-")
  if (length(dashes)) replace(x, dashes, NA) else x
}

# Proteomics and arrays name a group by a list with the leading member first, as
# in "sp|P04637-2|P53_HUMAN;Q00987". PIP1;2 is one gene. Gives each member's
# whole protein as `id`, and its `cell`.
grouped_ids <- function(cells) {
  parts <- strsplit(cells, " *(;|///) *(?=\\w\\w|[A-Za-z])", perl = TRUE)
  ids <- sub("^(?:sp|tr)[|]([^|]+).*", "\\1", unlist(parts), perl = TRUE)
  list(id = whole_proteins(ids)$ids, cell = owners(lengths(parts)))
}

leading_ids <- function(cells) {
  members <- grouped_ids(as.character(cells))
  members$id[!duplicated(members$cell)]
}
