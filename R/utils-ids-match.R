# Matching the ids of one input to those of another.

# What two spellings of an id have in common. STRING puts the taxon before
# locus names too, as in 4932.YAL001C.
loose_ids <- function(x) {
  varied <- grep("[a-z.]", x, perl = TRUE)
  bare <- sub("^\\d{3,}\\.(?=[A-Za-z])", "", bare_ids(x[varied]), perl = TRUE)
  replace(x, varied, chartr(
    paste(letters, collapse = ""), paste(LETTERS, collapse = ""), bare
  ))
}

# The position of each of `x` in `table`, whose ids are distinct. An id without
# an exact match may differ in case, version or taxon prefix, unless that alone
# tells two ids apart on either side. `sides` names the two inputs for the error
# on a poor match, and `hint` may say how to mend that. Returns the
# `index` and a `report`.
match_ids <- function(x, table, sides, hint = NULL) {
  ids <- unique(x)
  index <- match(ids, table)
  loose <- which(is.na(index) & !is.na(ids))
  if (length(loose)) {
    keys <- loose_ids(ids)
    table_keys <- loose_ids(table)
    unclear <- c(keys[duplicated(keys)], table_keys[duplicated(table_keys)])
    index[loose] <- match(keys[loose], table_keys, incomparables = unclear)
    loose <- loose[!is.na(index[loose])]
  }
  check_overlap(ids, table, sum(!is.na(index)), sides, hint)
  list(index = index[match(x, ids)], report = list(
    "ids matched despite case, version or prefix" =
      data.frame(id = ids[loose], as = table[index[loose]])
  ))
}

# As match_ids(). A group of proteins or an isoform that has no match of its own
# takes that of its first member that has one.
match_proteins <- function(x, table, sides) {
  ids <- unique(x)
  matched <- match_ids(ids, table, NULL)
  open <- which(is.na(matched$index) & grepl("[-;|]|///", ids))
  if (length(open)) {
    members <- grouped_ids(ids[open])
    index <- match_ids(members$id, table, NULL)$index
    first <- match(seq_along(open), replace(members$cell, is.na(index), NA))
    matched$index[open] <- index[first]
    open <- open[!is.na(first)]
    matched$report[["isoforms and groups taken as their first protein"]] <-
      data.frame(id = ids[open], as = table[matched$index[open]])
  }
  check_overlap(setdiff(ids, NA), table, sum(!is.na(matched$index)), sides)
  list(index = matched$index[match(x, ids)], report = matched$report)
}

# Inputs that share under a tenth of the smaller one's ids are taken to use
# different kinds of id.
check_overlap <- function(x, table, shared, sides, hint = NULL) {
  if (is.null(sides) || shared >= min(length(x), length(table)) / 10) {
    return(invisible())
  }
  fail("ids", c(
    "The ids of the {sides[1]} and the {sides[2]} do not match:
     {big(shared)} {cli::qty(shared)}{?is/are} shared.",
    "*" = "{sides[1]} ({big(length(x))}): {preview(x)}",
    "*" = "{sides[2]} ({big(length(table))}): {preview(table)}",
    i = if (length(hint)) "{hint}",
    i = "{mending_call(x, table, sides)}"
  ))
}

mending_call <- function(x, table, sides) {
  from <- guess_keytype(x)
  to <- guess_keytype(table)
  if (xor(from == "PROBEID", to == "PROBEID")) {
    paste("One side has the ids of microarray probes.", probe_advice)
  } else if (sides[1L] == "labels") {
    "Name `labels` by the proteins' ids, or give the organism's OrgDb."
  } else if (sides[2L] == "mapping") {
    sprintf("Set `from` to the input's kind of id, which looks like %s.", from)
  } else if (sides[2L] == "ontology") {
    "Give the ontology that the terms come from."
  } else if (from == to) {
    paste(
      "Check that both are of one organism, or give translateIds() a table",
      "from one kind of id to the other."
    )
  } else {
    paste0(
      sprintf(
        'Translate with translateIds(%s, orgdb, from = "%s", to = "%s")',
        sub(".* ", "", sides[1L]), from, to
      ),
      if (sides[2L] == "annotations") {
        sprintf(', or use FunctionAnnotations(orgdb, keytype = "%s")', from)
      },
      ", where orgdb is the organism's OrgDb."
    )
  }
}

probe_advice <- paste(
  "Give translateIds() a table of probes and genes, from the array's",
  "annotation package or its GEO platform."
)

# The OrgDb keytype that most of `x` look like.
guess_keytype <- function(x) {
  patterns <- c(
    ENTREZID = "^\\d+$",
    ENSEMBL = "^ENS[A-Z]*G\\d{11}$",
    ENSEMBLPROT = "^ENS[A-Z]*P\\d{11}$",
    ENSEMBLTRANS = "^ENS[A-Z]*T\\d{11}$",
    REFSEQ = "^[NX][MPR]_\\d+",
    ORF = "^Y[A-P][LR]\\d{3}[CW]",
    TAIR = "^AT[1-5CM]G\\d{5}",
    SGD = "^S\\d{9}$",
    FLYBASE = "^FBGN\\d{7}$",
    FLYBASECG = "^CG\\d{4,5}$",
    FLYBASEPROT = "^FBPP\\d{7}$",
    WORMBASE = "^WBGENE\\d{8}$",
    ZFIN = "^ZDB-GENE-",
    MGI = "^MGI:\\d+$",
    PROBEID = "_[AS]T$|^AFFX-|^ILMN_\\d+$|^A_\\d+_P\\d+$|^TC\\w+\\.HG\\.\\d$",
    UNIPROT = "^[A-Z]\\d[A-Z0-9]{3}\\d([A-Z][A-Z0-9]{2}\\d)?$"
  )
  x <- loose_ids(x)
  share <- vapply(patterns, function(p) mean(grepl(p, x, perl = TRUE)), 1)
  if (isTRUE(max(share) > 0.5)) names(which.max(share)) else "SYMBOL"
}
