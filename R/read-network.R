#' Read a network from a file
#'
#' Reads an edge list, an adjacency matrix or the download of an interaction
#' database, plain or gzipped. Unpack a zip archive first. Ids are kept as
#' typed, so `007` and `NA` are names like any other.
#'
#' Rows that lack an id are left out, as are self-interactions, and repeated
#' edges are merged, as in [ProteinNetwork()]. One message counts all that was
#' left out, and [inputReport()] gives the lines. An argument that does not
#' apply to the format is an error.
#'
#' Columns may be separated by tabs, commas, semicolons or spaces. Titles above
#' the headings, lines that start with `#` or `!`, blank lines and R's row names
#' are passed over. In a file that quotes all its text, as [write.csv()] does,
#' an `NA` without quotes is a missing value. A line break in a quoted cell
#' becomes a space. A line may be up to 8 MB long.
#'
#' @section Edge lists:
#' The proteins are in the columns with a pair of headings such as `from` and
#' `to`, `source` and `target`, `bait` and `prey`, or `gene1` and `gene2`.
#' Without these, they are the first two columns if the others hold numbers, or
#' are headed like `method` or `pubmed`. Otherwise an error shows the columns
#' and a call with `columns`. The message says which columns were used.
#'
#' The weights are in the column headed `weight`, `weights`, `combined_score`,
#' `score`, `confidence` or `strength`, unless it is empty. Without headings,
#' they are a third column of numbers, or the `'weight'` that networkx writes.
#' A weight that is no number is an error. So is a table of all pairs, such as a
#' melted matrix, whose numbers would go unused: give `weight`.
#'
#' A table whose columns of numbers are named after its first column's ids is
#' an adjacency matrix, as is a symmetric square of numbers.
#'
#' @section Databases:
#' * `"biogrid"`: TAB2 and TAB3. `id` is `"entrez"` (the default), `"symbol"`,
#'   `"systematic"`, `"uniprot"` or `"biogrid"`. Genetic interactions and those
#'   with RNA are left out. Affinity capture, co-fractionation,
#'   co-purification, proximity labelling and cross-linking are co-complex
#'   evidence. Two-hybrid, PCA, FRET, far western, surface display, thermal
#'   shift, co-crystal structure, reconstituted complex, protein-peptide and
#'   biochemical activity are binary. Co-localization is of neither kind.
#' * `"mitab"`: PSI-MITAB 2.5 to 2.8, as from IntAct. `id` is `"uniprot"`,
#'   `"entrez"`, `"symbol"` or `"primary"` (whatever the first two columns
#'   hold), by default the kind that most rows start with. Isoforms count as
#'   their protein. Negative results, genetic interactions, colocalization and
#'   partners that are no proteins are left out. Association (MI:0914),
#'   proximity (MI:2364) and pairs expanded from a complex are co-complex
#'   evidence. Other physical associations (MI:0915) and direct interactions
#'   (MI:0407) are binary. `min.score` applies to the MIscore. Rows from BioGRID
#'   count as they do in its TAB files, but only those files tell RNA from
#'   protein.
#' * `"hint"`: `id` is `"uniprot"`, `"primary"` (the columns `Id_A` and `Id_B`
#'   of the oldest files), `"systematic"` or `"symbol"`, by default the first
#'   that the file has. Older files do not state the evidence, so download the
#'   binary or the co-complex file.
#' * `"bioplex"`: `id` is `"uniprot"` (the default), `"entrez"` or `"symbol"`.
#'   `min.score` applies to `pInt`, and `weight = "pInt"` makes it the weight.
#' * `"string"`: links files, also detailed and full, and the website's export,
#'   where `id` is `"symbol"` (the default) or `"string"`. The weight is the
#'   combined score, to which `min.score` applies: up to 1000 in links files,
#'   and up to 1 in an export. For physical interactions alone, download
#'   `protein.physical.links`.
#' * `"pathwaycommons"`: extended SIF, read like SIF. Participants that its
#'   second table does not list as proteins are left out.
#' * `"sif"`: every relation gives edges, except Cytoscape's genetic (`gl`) and
#'   chemical ones. Those that are not between proteins, such as `pd`, are
#'   reported. It is recognised by the extension `.sif`, or if all its relations
#'   are usual ones, such as `pp`.
#'
#' The gene symbols in files of BioGRID, MITAB, HINT, BioPlex and STRING's
#' website are kept whatever the `id`. Tables and plots show them, but inputs
#' are still matched by id.
#'
#' Networks like the CommWalker paper's come from HINT's binary file with the
#' defaults, and from BioGRID with `organism = 9606` and
#' `evidence = c("binary", "cocomplex")`. The paper keeps the
#' [largestComponent()].
#'
#' @section STRING's names:
#' A links file has only STRING's ids, such as `9606.ENSP00000269305`. Give the
#' organism's `protein.info` file as `info` for gene symbols, and its
#' `protein.aliases` file as `aliases` for other ids. `id` is then `"string"`,
#' `"symbol"`, `"entrez"`, `"uniprot"`, `"ensembl"` (genes) or `"systematic"`
#' (locus names). The default is that of [fetchNetwork()], or `"symbol"` if that
#' needs `aliases` and there are none.
#'
#' Aliases come from several sources, and the first that gives a protein just
#' one id counts: for Entrez ids HGNC, then UniProt, then KEGG. A protein with
#' no id, or only with several, is dropped and reported, as by [translateIds()].
#' STRING does not mark primary UniProt accessions, so `"uniprot"` loses more.
#'
#' @param file A string: the path of the file.
#' @param columns The columns for `from`, `to` and perhaps `weight`, in that
#'   order or named so, as in `c(from = "bait", to = "prey")`. Each is a
#'   heading, or a position that does not count row names.
#' @param weight The name or position of the column of weights, or `FALSE` for
#'   none.
#' @param header `TRUE` or `FALSE`: does the table start with column names?
#'   With `NA`, known headings are names, and a row whose ids recur or whose
#'   weight is a number is data. Anything else is an error.
#' @param sep One character that separates columns, or `NULL` to find it.
#'   `" "` stands for any run of spaces and tabs.
#' @param dec The decimal mark of the weights, `"."` or `","`, or `NULL` to
#'   find it.
#' @param encoding A string: the file's encoding, from [iconvlist()].
#' @param format `"auto"` to recognise the format, or one of `"edges"`,
#'   `"biogrid"`, `"mitab"`, `"hint"`, `"bioplex"`, `"string"`,
#'   `"pathwaycommons"` and `"sif"`.
#' @param id A string: the kind of id, from those that the format has: see the
#'   databases in [readNetwork()].
#' @param organism One or more NCBI taxonomy ids, such as 9606 for human. Both
#'   proteins of a row must be from these. With `NULL`, an organism is chosen
#'   if it is in three quarters of the rows, and on both sides of most; a more
#'   mixed file is an error that lists its organisms.
#' @param evidence `"binary"`, `"cocomplex"` or both, for BioGRID, PSI-MITAB and
#'   HINT. Without it, or with `"physical"`, all physical evidence counts.
#' @param min.score A number: rows with a lower score, or none, are left out.
#'   In an edge list, the score is the weight.
#' @param info,aliases Strings: the paths of STRING's `protein.info` and
#'   `protein.aliases` files, for [readNetwork()].
#' @seealso [fetchNetwork()] downloads a network.
#' @return A [ProteinNetwork].
#' @examples
#' file <- tempfile(fileext = ".csv")
#' writeLines(c("bait,prey,score", "TP53,MDM2,0.9", "TP53,EP300,0.7"), file)
#' edgeTable(readNetwork(file))
#'
#' writeLines(c(
#'   "protein1 protein2 combined_score",
#'   "4932.YAL001C 4932.YBR123C 999", "4932.YAL001C 4932.YDR362C 310"
#' ), file)
#' edgeTable(readNetwork(file, min.score = 700))
#' @export
readNetwork <- function(file, columns = NULL, weight = NULL, header = NA,
                        sep = NULL, dec = NULL, encoding = "UTF-8",
                        format = "auto", id = NULL, organism = NULL,
                        evidence = NULL, min.score = NULL, info = NULL,
                        aliases = NULL) {
  if (length(c(info, aliases))) {
    network <- readNetwork(
      file, columns, weight, header, sep, dec, encoding, format, "string",
      organism, evidence, min.score
    )
    return(read_string_names(network, id, info, aliases))
  }
  options <- edge_options(
    columns, weight, format, id, organism, evidence, min.score
  )
  table <- file_table(file, "readNetwork", sep, encoding)
  for (rule in line_rules) {
    if (any(grepl(rule$sign, utils::head(table$text, 60L), perl = TRUE))) {
      table <- file_table(file, "readNetwork", sep, encoding, edit = rule$edit)
    }
  }
  header <- known_header(table, header)
  open <- format == "auto" && is.null(columns)
  if (format == "sif" || open && is_sif(table)) {
    check_options(options, "sif")
    sift_interactions(sif_interactions(read_sif(table, header)), options)
  } else {
    table_network(table, options, header, dec)
  }
}

# Files whose lines need an edit to be the rows of a table.
line_rules <- list(
  # Each paper, as in "123,0018,HT", has a cell, but only the first a heading.
  oldest.hint = list(sign = "(?i)pubmedid,evidencecode,ht", edit = function(x) {
    gsub("([\t;]\"?|,\")\\d+,\\d+[^\t;\"\n]*\"?\\K.*", "", x, perl = TRUE)
  }),
  # An edge's attributes are a Python dictionary, of which the weight stays.
  networkx = list(sign = "[ \t,]\\{('.*)?\\}\\s*$", edit = function(x) {
    x <- gsub(paste0(
      "\\{(?:.*'weight'|.*'(?:weights|(?:combined_)?score|confidence)'): ",
      "(?:np[.]\\w+[(])?([^,)}\n]+).*\\}"
    ), "\\1", x, perl = TRUE)
    gsub("\\{.*\\}", "", x, perl = TRUE)
  })
)
