# Reading a generated BioGRID TAB3 file of 2 million rows, and one a quarter of
# that size, and plain edge lists beside fread() and igraph.
# Needs 1 GB of temporary disk space. See common.R.
source("inst/benchmarks/common.R")

pair <- function(name) paste(name, "Interactor", c("A", "B"))
accessions <- paste(c("SWISS-PROT", "TREMBL", "REFSEQ"), "Accessions")
tab3_names <- c(
  "#BioGRID Interaction ID", pair("Entrez Gene"), pair("BioGRID ID"),
  pair("Systematic Name"), pair("Official Symbol"), pair("Synonyms"),
  "Experimental System", "Experimental System Type", "Author",
  "Publication Source", pair("Organism ID"), "Throughput", "Score",
  "Modification", "Qualifications", "Tags", "Source Database",
  paste(accessions, "Interactor", rep(c("A", "B"), each = 3)),
  paste("Ontology Term", c(
    "IDs", "Names", "Categories", "Qualifier IDs", "Qualifier Names", "Types"
  )),
  pair("Organism Name")
)

# About 550 bytes a line, with 20,000 genes and a tenth of the rows genetic.
write_tab3 <- function(n, file) {
  gene <- seq_len(20000)
  listed <- function(prefix) paste0(prefix, gene, "|", prefix, gene + 1e5 + 1)
  synonyms <- paste(listed("SYN"), listed("ALIAS"), sep = "|")
  refseq <- paste(listed("NP_001"), listed("XP_011"), sep = "|")
  a <- sample(gene, n, TRUE, prob = gene^-0.5)
  b <- sample(gene, n, TRUE)
  ends <- function(x) list(x[a], x[b])
  ids <- function(i) {
    list(sprintf("P%05d", gene)[i], listed("A0A0")[i], refseq[i])
  }
  system <- sample(3L, n, TRUE, prob = c(7, 2, 1))
  columns <- c(
    list(seq_len(n)), ends(gene), ends(gene + 100000L), "-", "-",
    ends(paste0("GENE", gene)), ends(synonyms),
    list(
      c("Affinity Capture-MS", "Two-hybrid", "Negative Genetic")[system],
      c("physical", "physical", "genetic")[system], "Author AB (2021)",
      "PUBMED:33961781", 9606L, sample(c(9606L, 10090L), n, TRUE, c(49, 1)),
      "High Throughput", runif(n), "-", strrep("A remark on the screen. ", 6)
    ),
    "-", "BIOGRID", ids(a), ids(b), rep("-", 6), rep("Homo sapiens", 2)
  )
  table <- data.table::as.data.table(setNames(columns, tab3_names))
  data.table::fwrite(table, file, sep = "\t", quote = FALSE)
}

read_generated <- function(n, time) {
  file <- tempfile()
  on.exit(unlink(file))
  set.seed(1)
  write_tab3(n, file)
  run <- time(function(file) length(nodeNames(readNetwork(file))), file)
  cat(sprintf(
    "%d rows, %.0f MB: %.1f s (%.1f s of CPU), %.2f GB\n",
    n, file.size(file) / 1e6, run$seconds, run$cpu, run$gb
  ))
  run
}

quarter <- read_generated(5e5, timed_alone)
full <- read_generated(2e6, timed_alone)
report_time("2 million rows of TAB3", full, at.most = 1.2)
report("  peak memory", full$gb, "GB", at.most = 2)
report("  CPU time over a quarter's", full$cpu / quarter$cpu, at.most = 5)
report("  memory over a quarter's", full$gb / quarter$gb, at.most = 4)

with_igraph <- function(file) {
  edges <- data.table::fread(file, nThread = 1L)
  graph <- igraph::graph_from_data_frame(edges, directed = FALSE)
  igraph::simplify(graph, edge.attr.comb = "max")
}

edge_list_ratio <- function(n, ids, weighted, time) {
  file <- tempfile()
  on.exit(unlink(file))
  pool <- if (ids == "text") paste0("GENE", 1:20000) else sample(1e6, 20000)
  edges <- data.frame(from = sample(pool, n, TRUE), to = sample(pool, n, TRUE))
  edges$weight <- if (weighted) round(runif(n, 0.01, 1), 4)
  data.table::fwrite(edges, file, sep = "\t")
  cpu <- function(read) min(replicate(3, time(read(file))$cpu))
  ours <- cpu(function(file) suppressMessages(readNetwork(file)))
  signif(ours / cpu(with_igraph), 3)
}

cases <- expand.grid(
  weighted = c(FALSE, TRUE), ids = c("text", "numeric"), n = c(15e4, 3e6)
)
for (case in split(cases, seq_len(nrow(cases)))) {
  what <- sprintf(
    "%d %s edges%s over igraph's", case$n, case$ids,
    if (case$weighted) ", weighted," else ""
  )
  ratio <- edge_list_ratio(case$n, case$ids, case$weighted, timed)
  report(what, ratio, at.most = 2)
}
