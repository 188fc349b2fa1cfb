# What the providers call an organism.

# The Latin `name`, the taxonomy ids that `string` and `biogrid` use, and the
# kind of `id` that the organism's OrgDb is built around.
model_organism <- function(name, string, biogrid = string, id = "entrez") {
  list(name = name, string = string, biogrid = biogrid, id = id)
}

model_organisms <- list(
  human = model_organism("Homo sapiens", "9606"),
  mouse = model_organism("Mus musculus", "10090"),
  rat = model_organism("Rattus norvegicus", "10116"),
  zebrafish = model_organism("Danio rerio", "7955"),
  fly = model_organism("Drosophila melanogaster", "7227"),
  worm = model_organism("Caenorhabditis elegans", "6239"),
  yeast = model_organism(
    "Saccharomyces cerevisiae", "4932", "559292", "systematic"
  ),
  arabidopsis = model_organism(
    "Arabidopsis thaliana", "3702", id = "systematic"
  ),
  chicken = model_organism("Gallus gallus", "9031"),
  cow = model_organism("Bos taurus", "9913"),
  pig = model_organism("Sus scrofa", "9823"),
  ecoli = model_organism("Escherichia coli K12 MG1655", "511145")
)

# As model_organism(). Of any other, only what the user gave is known.
as_organism <- function(organism) {
  given <- if (is.numeric(organism) || is.character(organism)) as_ids(organism)
  if (!rlang::is_string(given) || !nzchar(plain_name(given))) {
    fail_argument(organism, "one name or NCBI taxonomy id", "organism")
  }
  for (common in names(model_organisms)) {
    known <- model_organisms[[common]]
    short <- sub("^(.)\\S+", "\\1", known$name)
    spellings <- c(common, short, known$name, known$string, known$biogrid)
    if (plain_name(given) %in% plain_name(spellings)) {
      return(known)
    }
  }
  if (is_whole(given)) list(string = given) else list(name = given)
}

organism_phrase <- function(name, taxon) {
  paste(c(name, sprintf("taxon %s", taxon)), collapse = ", ")
}

# The position of the provider's name that is `name`, or else of the only one
# that adds a strain to it. One entry may have a name in each of `...`.
find_organism <- function(name, provider, shown, ...) {
  words <- function(x) paste0(gsub("[^a-z0-9]+", " ", tolower(x)), " ")
  hits <- function(test) {
    which(Reduce(`|`, lapply(list(...), \(x) test(words(x), words(name)))))
  }
  found <- hits(`==`)
  if (!length(found)) {
    found <- hits(startsWith)
  }
  if (length(found) > 1L) {
    fail("argument", c(
      "{provider} has several organisms called {.val {name}}.",
      i = "Give one of: {preview(shown[found], 12L, width = 80L)}."
    ))
  }
  if (!length(found)) {
    fail("argument", c(
      "{provider} has no {.arg organism} called {.val {name}}.",
      i = "Give its Latin name, as in {.val Homo sapiens}."
    ))
  }
  found
}

string_taxon <- function(file, name) {
  species <- read_string_table(file, "species")
  shown <- sprintf("%s (%s)", species[[1L]], species[[4L]])
  at <- find_organism(name, "STRING", shown, species[[3L]], species[[4L]])
  species[[1L]][at]
}

# The organism's file, among those of BioGRID's archive.
biogrid_member <- function(members, organism) {
  pattern <- "BIOGRID-ORGANISM-(.+)-[0-9.]+[.]tab3[.]txt$"
  members <- grep(pattern, members, value = TRUE)
  if (!length(members)) {
    fail("file", "The archive holds none of BioGRID's files.")
  }
  latin <- chartr("_", " ", capture(members, pattern))
  name <- organism$name %||% organism$string
  members[find_organism(name, "BioGRID's archive", latin, latin)]
}
