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
