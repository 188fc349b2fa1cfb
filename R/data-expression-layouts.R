# The headings of expression tables, as patterns for a plain_name().

gene_words <- paste0(
  "gene|protein|probe(?:set)?|transcript|feature|y?orf|locus|tag|entrez|ncbi|",
  "ensembl|uniprot|hugo|hgnc|mgi|refseq|symbol|name|id(?:ref|entifier)?|",
  "accession|external|stable|tracking|target|systematic|group"
)
id_heading <- sprintf("(?!(?:group|target)$)(?:(?:%s)s?)+", gene_words)

# Columns that describe a gene or sum up its samples.
gene_fact <- paste0(
  "(?:(?:", gene_words, "|description|chr|chrom|chromosome|seq|sequence|",
  "strand|start|end|stop|position|pos|tss|tx|cds|exon|exonic|bp|kb|length|len|",
  "width|size|eff|effective|biotype|type|version|tax|taxon|gc|content|percent|",
  "percentage|mol|molecular|weight|mw|kda|unique|peptide|coverage|score|rank|",
  "index|row|number|num|cluster|module|mean|average|avg|median|sum|total|sd|",
  "stdev|var|variance|min|max|gweight|gorder)s?)+|no|[ft]pkm|rpkm|tpm|",
  "numreads|(?:est|expected)counts?"
)

# Those of them that name samples as well. Beside a chromosome, the coordinates
# leave no doubt.
coordinate <- "start|end|stop|pos"
short_fact <- "no|min|max|total|sum|tx|bp|kb|sd|mw|var|tss|tag|target|group"

# DESeq2, limma, edgeR, sleuth, Cuffdiff and Seurat.
test_statistic <- paste0(
  "basemean|(?:avg)?log2?(?:fc|foldchange)|foldchange|lfcse|aveexpr|logcpm|",
  "(?:adj)?[pq]val(?:ue)?(?:adj)?|padj|fdr"
)

# The rows that HTSeq, STAR and Cluster's PCL files add to those of genes.
tally_rows <-
  "^(__[a-z_]+|N_(unmapped|multimapping|noFeature|ambiguous)|EWEIGHT)$"

# Words that tell kinds of measurement apart within one table.
quantities <- paste0(
  "count|tpm|[fr]pkm|cpm|intensity|ibaq|abundance|ratio(?!n)|detection|p.?val|",
  "length|position|entrez|peptides|sequences|coverage|score|stde[rv]|",
  "(?<![a-z])(?:mean|avg|sd|log2?.?fc)(?![a-z])"
)

# `samples` are patterns for whole headings, of which the first that any column
# has is used. Rows with a "+" under a `flags` heading are no real proteins.
expression_layouts <- function() {
  list(
    declare_layout(
      "MaxQuant",
      list(
        gene = c("proteinids", "majorityproteinids", "genenames"),
        sign = c("peptidecountsall", "lfqintensity.+", "razoruniquepeptides")
      ),
      samples = c(
        "^LFQ.intensity.", "^Reporter.intensity.corrected.[0-9]+[ ._].",
        "^Reporter.intensity.corrected.", "^Intensity.(?![LMH]\\b)."
      ),
      flags = "reverse|decoy|(?:potential)?contaminant|onlyidentifiedbysite"
    ),
    # With featureCounts' Geneid, GEO's ID_REF and the Name of GCT files.
    declare_layout("table", list(
      corner = c(id_heading, "samples?(?:id|name)?|time(?:point)?|hours?|days?")
    ), needs = "corner")
  )
}
