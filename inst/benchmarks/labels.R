# Do labels name well-known human complexes? Each complex is matched with the
# default module of BioGRID that shares most with it, by Jaccard's index.
#
# The members and the verdicts are model-labelled: a language model listed the
# subunits and, before it saw any label, the words that name each complex.
source("inst/benchmarks/common.R")

known <- function(words, ...) list(words = words, symbols = c(...))
complexes <- list(
  "Mediator" = known("mediator complex", paste0("MED", c(1, 4, 6:31))),
  "Integrator" = known("integrator", paste0("INTS", 1:12)),
  "NuRD" = known(
    "NuRD", "CHD3", "CHD4", "HDAC1", "HDAC2", paste0("MTA", 1:3), "MBD2",
    "MBD3", "RBBP4", "RBBP7", "GATAD2A", "GATAD2B"
  ),
  "TRAPP" = known("TRAPP", paste0("TRAPPC", c(1:5, "6A", "6B", "2L", 8:13))),
  "CCT chaperonin" = known(
    "chaperonin", "TCP1", paste0("CCT", c(2:5, "6A", 7, 8))
  ),
  "NF-kB" = known(
    "NF-kappaB (\\S+ )?complex", "NFKB1", "NFKB2", "REL", "RELA", "RELB"
  ),
  "20S proteasome" = known(
    "proteasome (core )?complex", paste0("PSMA", 1:7), paste0("PSMB", 1:7)
  ),
  "RNA exosome" = known("RNase complex", paste0("EXOSC", 1:10), "DIS3"),
  "COP9 signalosome" = known(
    "COP9", "GPS1", paste0("COPS", c(2:6, "7A", "7B", 8))
  ),
  "Arp2/3" = known(
    "Arp2/3 protein complex", "ACTR2", "ACTR3",
    paste0("ARPC", c("1A", "1B", 2:5))
  ),
  "APC/C" = known(
    "anaphase-promoting complex$", "CDC16", "CDC23", "CDC26", "CDC27",
    paste0("ANAPC", c(1, 2, 4, 5, 7, 10, 11, 13, 16))
  ),
  "Cohesin" = known(
    "cohesin complex", "SMC1A", "SMC3", "RAD21", "STAG1", "STAG2"
  ),
  "Condensin" = known(
    "condensin", "SMC2", "SMC4", paste0("NCAP", c("D2", "G", "H", "D3", "G2"))
  ),
  "MCM helicase" = known("MCM complex", paste0("MCM", 2:7)),
  "ORC" = known("origin.* recognition complex", paste0("ORC", 1:6)),
  "eIF3" = known("factor 3 complex", paste0("EIF3", LETTERS[1:13])),
  "TFIID" = known("TFIID", "TBP", paste0("TAF", 1:13)),
  "TFIIH" = known(
    "TFIIH", "ERCC2", "ERCC3", paste0("GTF2H", 1:5), "CDK7", "CCNH", "MNAT1"
  ),
  "RNA polymerase II" = known(
    "polymerase II, (core|holo)", paste0("POLR2", LETTERS[1:12])
  ),
  "SWI/SNF" = known(
    "SWI/SNF complex|BAF complex", "ARID1A", "ARID1B", "ACTL6A",
    paste0("SMARC", c("A2", "A4", "B1", "C1", "C2", "D1", "E1"))
  ),
  "PRC2" = known("ESC/E\\(Z\\)", "EZH1", "EZH2", "EED", "SUZ12", "AEBP2"),
  "Exocyst" = known("^exocyst", paste0("EXOC", 1:8)),
  "COG" = known("Golgi transport complex", paste0("COG", 1:8)),
  "COPI coatomer" = known(
    "COPI vesicle coat$", "ARCN1",
    paste0("COP", c("A", "B1", "B2", "E", "G1", "Z1"))
  ),
  "BBSome" = known("BBSome", paste0("BBS", c(1, 2, 4, 5, 7, 9)), "TTC8"),
  "CCR4-NOT" = known("CCR4-NOT", paste0("CNOT", c(1:3, 6, "6L", 7:11))),
  "Shelterin" = known(
    "shelterin|telomere cap complex", "TERF1", "TERF2", "TINF2", "POT1", "ACD",
    "TERF2IP"
  ),
  "Augmin" = known("HAUS", paste0("HAUS", 1:8)),
  "Prefoldin" = known("prefoldin", paste0("PFDN", c(1, 2, 4:6)), "VBP1"),
  "Complex I" = known(
    "chain complex I$|NADH dehydrogenase complex$", paste0("NDUFS", 1:8),
    paste0("NDUFV", 1:3), paste0("NDUFA", c(1:3, 5:13)), paste0("NDUFB", 1:11)
  )
)

human <- org.Hs.eg.db::org.Hs.eg.db
net <- human_network()
processes <- human_annotations()
components <- suppressMessages(FunctionAnnotations(human, namespace = "CC"))
sources <- list(components = components, processes = processes)
modules <- suppressMessages(findModules(net, seed = 1))

symbols <- suppressMessages(
  AnnotationDbi::mapIds(human, nodeNames(net), "SYMBOL", "ENTREZID")
)
jaccard <- vapply(complexes, function(complex) {
  ids <- names(symbols)[symbols %in% complex$symbols]
  shared <- vapply(as.list(modules), function(x) sum(x %in% ids), 1L)
  shared / (lengths(modules) + length(ids) - shared)
}, numeric(length(modules)))
matched <- unname(as.list(modules)[apply(jaccard, 2L, which.max)])

label <- function(sets, annotations) {
  suppressMessages(labelModules(sets, net, annotations))$name
}

# The rival rule: of the significant terms that two members have, the one with
# the lowest p-value.
most_enriched <- function(sets, annotations) {
  tests <- suppressMessages(
    enrichModules(sets, net, annotations,
      fdr = 0.05, adjust = "module", full = TRUE
    )
  )
  tests <- tests[tests$count > 1L, ]
  tests$name[match(seq_along(sets), tests$module)]
}

labels <- list(
  "most enriched process" = most_enriched(matched, processes),
  "most enriched component" = most_enriched(matched, components),
  "labelModules(), processes" = label(matched, processes),
  "labelModules(), both" = label(matched, sources),
  "labelModules(), components" = label(matched, components)
)
words <- vapply(complexes, `[[`, "", "words")
named <- lapply(labels, function(x) mapply(grepl, words, x, ignore.case = TRUE))
cat(sprintf(
  "| %s | %d | %.2f | %s | %s | %s |\n", names(complexes), lengths(matched),
  apply(jaccard, 2L, max), labels[[1L]], labels[[4L]],
  ifelse(named[[4L]], "yes", "no")
), sep = "")
cat(sprintf("%-28s names %d\n", names(named), vapply(named, sum, 1L)), sep = "")

set.seed(1)
random <- lapply(rep(lengths(modules), 4L), sample, x = nodeNames(net))
report(
  "Random sets with a label", 100 * mean(!is.na(label(random, sources))), "%",
  at.most = 5
)
