# Files that hold several organisms. None is merged with another unasked.

as_taxa <- function(organism) {
  taxa <- if (is.numeric(organism) || is.character(organism)) as_ids(organism)
  if (!is.null(organism) && !(length(taxa) && all(is_whole(taxa)))) {
    fail_argument(
      organism, "NCBI taxonomy ids, such as 9606 for human", "organism"
    )
  }
  taxa
}

# A file is of one organism if that takes part in three quarters of the rows,
# and is on both sides in most. A virus's file, full of host proteins, is not.
choose_organisms <- function(rows, organism) {
  a <- rows$taxon.a
  b <- rows$taxon.b
  taxa <- unique(c(a, b))
  taxa <- taxa[!is.na(taxa)]
  count <- function(x) tabulate(match(x, taxa), length(taxa))
  within <- count(a[which(a == b)])
  involved <- count(a) + count(b) - within
  found <- paste0(taxa, " (", count_of(involved, "row"), ")")[order(-involved)]
  if (!is.null(organism)) {
    return(check_organisms(as.character(organism), taxa, found))
  }
  stated <- sum(!is.na(a) & !is.na(b))
  main <- taxa[involved >= 0.75 * stated & within > stated / 2]
  if (length(taxa) > 1L && length(main) != 1L) {
    fail_mixed_organisms(found, taxa[which.max(involved)])
  }
  main
}

fail_mixed_organisms <- function(found, commonest) {
  if (!is_whole(commonest)) {
    commonest <- dQuote(commonest, FALSE)
  }
  fail("input", c(
    "The file mixes organisms: {preview(found, 12L)}.",
    i = "Choose among them, as in {.code organism = {commonest}}."
  ))
}

check_organisms <- function(organism, taxa, found) {
  absent <- setdiff(organism, taxa)
  if (length(absent)) {
    fail("argument", c(
      "No row of the file is marked as {.arg organism} {absent[1L]}.",
      i = "Its taxonomy ids are: {preview(found, 12L)}."
    ))
  }
  unique(organism)
}

check_distinct_organisms <- function(rows, keep) {
  ids <- c(rows$from[keep], rows$to[keep])
  taxa <- c(rows$taxon.a[keep], rows$taxon.b[keep])
  shared <- unique(ids[!is.na(ids) & taxa != taxa[match(ids, ids)]])
  if (length(shared)) {
    fail("ids", c(
      "Proteins of different organisms have the same id: {preview(shared)}.",
      i = "Choose one {.arg organism}, or another {.arg id}."
    ))
  }
}
