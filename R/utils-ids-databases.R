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
