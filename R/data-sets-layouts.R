#' @include utils-table-roles.R
NULL

# The layouts of tables of sets. Besides the roles, a layout may have:
#
# - ids: the headings of each kind of id that a catalogue offers.
# - members(cells, labels, rows): takes apart a catalogue's lists of members.
# - unassigned: the labels of proteins that are in no set.

set_headings <- c(
  paste0(
    c("module", "complex", "cluster", "community", "membership", "(gene)?set",
      "group", "pathway", "term", "gs"),
    "(e?s|ids?|number|no|labels?)?"
  ),
  "(module|complex|cluster|community|(gene)?set|pathway|term|gs)names?",
  "communities", ".+(cluster|module|community)"
)

protein_headings <- c(
  paste0(
    rep(c("protein", "gene", "member", "subunit", "node", "orf"), each = 3L),
    c("s?", "ids?", "(name|symbol|list)s?")
  ),
  "(hgnc)?symbols?", "uniprot(id|ac)?", "entrez(gene)?(id)?",
  "ensembl(gene)?(id)?", "vertex", "probe(set)?(id)?"
)

declare_catalogue <- function(name, format, set, ids, ..., members = NULL,
                              needs = c("set", "protein")) {
  declare_layout(
    name, list(set = set, protein = unlist(ids, use.names = FALSE), ...),
    needs,
    format = format, ids = ids, members = members
  )
}

set_layouts <- function() {
  list(
    declare_layout(
      "writeModules()", list(set = "module", protein = "protein"), sure = TRUE
    ),
    declare_catalogue(
      "CYC2008", "cyc2008", "complex", list(orf = "orf", symbol = "name"),
      symbol = "name", needs = c("set", "protein", "symbol")
    ),
    declare_catalogue(
      "Complex Portal", "complexportal", "complexac",
      list(uniprot = c(
        "expandedparticipantlist",
        "identifiersandstoichiometryofmoleculesincomplex"
      )),
      description = "recommendedname", organism = "taxonomyidentifier",
      members = portal_members
    ),
    declare_catalogue(
      "CORUM", "corum", "complexid",
      list(
        uniprot = "subunitsuniprotids?", symbol = "subunitsgenename",
        entrez = "subunitsentrezids?"
      ),
      description = "complexname", organism = "organism",
      members = corum_members
    ),
    declare_layout("hu.MAP", list(
      set = "humap\\d*id", protein = "uniprotaccs"
    )),
    declare_layout("MCODE", list(set = "cluster", protein = "nodeids")),
    declare_layout("ClusterONE", list(set = "cluster", protein = "members")),
    declare_layout("STRING clusters", list(
      set = "clusternumber", protein = "proteinname"
    )),
    declare_layout(
      "WGCNA",
      list(
        set = paste0("(module|merged|dynamic)", c("colou?rs?", "labels?")),
        protein = protein_headings
      ),
      unassigned = c("grey", "0")
    ),
    declare_layout("Cytoscape nodes", list(
      set = ".+cluster", protein = "sharedname"
    )),
    declare_layout("as.data.frame()", list(
      set = "groupname", protein = "value", position = "group"
    )),
    declare_layout("stack()", list(set = "ind", protein = "values")),
    declare_layout(
      "stack() of modules",
      list(set = "name", protein = "value", method = "method"),
      c("set", "protein", "method")
    ),
    declare_layout("table", list(
      set = set_headings, protein = protein_headings
    ))
  )
}

# `usual` is the place of the sets among two columns, where the help gives one.
set_kind <- function(weighted, usual = NULL, advice = NULL) {
  layouts <- set_layouts()
  if (weighted) {
    edges <- list(set = "to", protein = "from")
    layouts <- c(layouts, list(declare_layout("edgeTable()", edges)))
    layouts <- lapply(layouts, function(layout) {
      layout$headings$weight <- "weights?"
      layout
    })
  }
  list(
    roles = c("set", "protein", if (weighted) "weight"),
    needed = c("set", "protein"), layouts = layouts, advice = advice,
    synonyms = c(module = "set", complex = "set", gene = "protein"),
    is_header = function(row, cells) if (length(headed_side(row[1:2]))) TRUE,
    by_position = function(cells) set_positions(cells, weighted, usual),
    candidates = likely_sets
  )
}

# For the question's example.
likely_sets <- function(cells) {
  named <- function(words) grep(words, names(cells), ignore.case = TRUE)
  lists <- vapply(cells, function(x) any(grepl("[ ,;|]", x)), NA)
  protein <- named("gene|protein|uniprot|member|subunit|symbol")
  protein <- c(protein, if (!length(protein)) unname(which(lists)))
  repeats <- vapply(cells, function(x) anyDuplicated(x[!is.na(x)]) > 0L, NA)
  set <- c(
    named("modul|cluster|complex|communit"),
    if (!any(lists[protein])) unname(which(repeats))
  )
  list(set = setdiff(set, protein), protein = protein)
}

# Two columns of ids, perhaps with a weight.
set_positions <- function(cells, weighted, usual) {
  numbers <- vapply(cells, has_fractions, NA) |
    plain_name(names(cells)) == "weight"
  weight <- length(cells) == 3L && numbers[3L]
  if (length(cells) != 2L + weight || any(numbers[1:2])) {
    return(NULL)
  }
  set <- headed_side(names(cells)[1:2]) %||% repeating_side(cells[1:2], usual)
  if (length(set)) {
    c(set = set, protein = 3L - set, if (weight && weighted) c(weight = 3L))
  }
}

has_fractions <- function(x) {
  are_numbers(x) && !all(is_whole(x[is_number(x)]))
}

# Which of two columns has the sets, if the heading of either tells.
headed_side <- function(headings) {
  sets <- is_headed(headings, set_headings)
  proteins <- is_headed(headings, protein_headings)
  side <- which((sets | rev(proteins)) & !proteins & !rev(sets))
  if (length(side) == 1L) side
}

# Labels repeat beside proteins that do not. Where sets overlap both repeat, and
# either may be the fewer.
repeating_side <- function(cells, usual) {
  pairs <- unique(stats::na.omit(list2DF(setNames(cells, c("a", "b")))))
  counts <- lengths(lapply(pairs, unique), use.names = FALSE)
  repeats <- counts < nrow(pairs)
  side <- which(repeats & !rev(repeats))
  if (length(side) && !share_ids(pairs$a, pairs$b)) {
    side
  } else if (length(usual) && counts[usual] == min(counts)) {
    usual
  }
}
