# Whether the first row of a table of ids is a header. `row` is its cells, and
# `body` the data frame of the rows below it.

id_words <- c(
  "from", "to", "source", "target", "src", "dst", "bait", "prey", "protein",
  "prot", "gene", "node", "vertex", "interactor", "partner", "id", "name",
  "symbol", "official", "orf", "entrez", "uniprot", "ensembl", "accession",
  "locus", "col", "column", "var", "item", "tf", "regulator", "ligand",
  "receptor", "start", "end", "left", "right", "first", "second", "head",
  "tail", "complex", "module", "cluster", "term", "hit", "query", "sym",
  "subject", "origin", "destination", "parent", "child", "go",
  "funcat", "function", "category"
)

# Names for columns that are also the symbols of genes.
gene_words <- c("SRC", "DST", "TF", "ID1", "ID2", "VAR1", "ORF1", "ORF2")

# TRUE, FALSE, or NA if it cannot be told. `repeated` says that the same row
# was also found further down.
guess_header <- function(row, body, repeated = FALSE) {
  if (is_plain_header(row, body)) {
    return(TRUE)
  }
  ids <- stats::na.omit(row[1:2])
  known <- body_ids(body)
  scored <- any(is_number(row[-(1:2)]))
  if (repeated || scored || !length(known) || recurs(ids, known)) {
    return(FALSE)
  }
  header_by_spelling(ids, known)
}

body_ids <- function(body) {
  ids <- unique(c(body[[1L]], body[[2L]]))
  ids[!is.na(ids)]
}

# Whether the ids, or others of their series (P1, P2, P3), are found below.
recurs <- function(ids, known) {
  series <- function(x) sub("[0-9]+$", "1", toupper(x))
  any(series(ids) %in% series(known))
}

# The strong signs: words above numbers, or the usual names for ids.
is_plain_header <- function(row, body) {
  body <- utils::head(body, 1000L)
  word <- !is.na(row) & !is_number(row) & !is_number_word(row)
  numbers <- vapply(body, function(x) {
    any(is_number(x)) && all(is.na(x) | is_number(x) | is_number_word(x))
  }, NA)
  known <- body_ids(body)
  if (names_ids_apart(row[1:2], known)) {
    return(TRUE)
  }
  if (any(toupper(row[1:2]) %in% toupper(known))) {
    return(any(tolower(row[-(1:2)]) %in% c("weight", "score")))
  }
  if (any((word & mapply(`%in%`, row, body))[-(1:2)])) {
    return(FALSE)
  }
  # pandas numbers the columns that have no names.
  counted <- is_row_count(row[!is.na(row)]) && "0" %in% row
  over.numbers <- word & numbers
  any(
    over.numbers[-(1:2)], all(over.numbers[1:2]),
    counted && !any(is_number(body[[2L]])) && length(known) > 0L,
    names_new_ids(row, known),
    is_row_count(body[[1L]]) && sum(word) >= 2L && anyNA(row)
  )
}

names_new_ids <- function(row, known) {
  names_ids(row) && !recurs(row[1:2], known[!is_whole(known)]) &&
    !all(row[1:2] %in% gene_words)
}

# "src dst" and "TF target" are headers even above the genes SRC and TF.
names_ids_apart <- function(names, known) {
  word <- grepl("^[[:alpha:]]+$", names) & grepl("[a-z]", names)
  names_ids(names) && any(word) && !any(names[word] %in% known) &&
    !is_name_pair(names[1L], names[2L])
}

# 1, 2, 3 and so on, or from 0, as R and pandas label rows.
is_row_count <- function(x) {
  counts_from <- function(start) identical(x, paste(seq_along(x) + start - 1L))
  length(x) > 0L && (counts_from(0L) || counts_from(1L))
}

# Whether two cells are names such as "from", "Gene A", "protein_2" or "V1".
names_ids <- function(row) {
  sum(is_id_word(row)) >= 2L
}

is_id_word <- function(x) {
  words <- paste(id_words, collapse = "|")
  pattern <- sprintf("^((%s)s?)+[abxy12]?$|^[vx][12]$", words)
  grepl(pattern, plain_name(x))
}

# Two names that differ only in a last 1 and 2, or A and B.
is_name_pair <- function(a, b) {
  a <- plain_name(a)
  grepl("[1a]$", a) & sub("a$", "b", sub("1$", "2", a)) == plain_name(b)
}

# The weak signs, for two cells that are found nowhere below.
header_by_spelling <- function(ids, known) {
  lower <- function(x) grepl("[a-z]", x)
  digit <- function(x) grepl("[0-9]", x)
  words <- length(ids) == 2L && !any(digit(ids))
  unlike <- c(
    all(lower(ids)) && !any(lower(known)),
    all(lower(ids)) && all(digit(known)) && length(known) >= 20L
  )
  if (words && any(unlike)) {
    return(TRUE)
  }
  if (spelled_alike(ids, known)) FALSE else NA
}

spelled_alike <- function(ids, known) {
  if (all(nchar(c(ids, known)) == 1L)) {
    return(!paste(ids, collapse = "") %in% c("uv", "ij"))
  }
  if (isTRUE(is_name_pair(ids[1L], ids[2L])) ||
        any(is_id_word(setdiff(ids, gene_words))) || names_ids(ids)) {
    return(FALSE)
  }
  shape <- function(x) {
    gsub("[0-9]+", "9", gsub("[A-Z]+", "A", gsub("[a-z]+", "a", x)))
  }
  symbols <- all(grepl("^[A-Z0-9][A-Z0-9.-]+$", c(ids, known)))
  coded <- grepl("[0-9]", ids)
  any(coded & shape(ids) %in% shape(known)) ||
    symbols && (any(coded) || length(known) < 20L)
}
