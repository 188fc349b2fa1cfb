# The tables of the programs that test genes. Besides its roles, a layout may
# have `independent`: TRUE if its genes are measured apart, as in a screen.

gene_layouts <- function() {
  declare <- function(name, needs, ..., independent = FALSE) {
    declare_layout(name, list(...), needs, independent = independent)
  }
  list(
    declare("Seurat", c("p", "adjusted"),
      p = "pval", adjusted = "pvaladj", effect = "avglog2?fc|avgdiff",
      gene = "gene", contrast = "cluster"
    ),
    declare("scanpy", c("p", "gene"),
      p = "pvals", gene = "names", adjusted = "pvalsadj",
      effect = "logfoldchanges", statistic = "scores", contrast = "group"
    ),
    declare("MSstats", c("adjusted", "gene", "contrast"),
      adjusted = "adjpvalue", gene = "protein", contrast = "label",
      p = "pvalue", effect = "log(2|10)?fc", statistic = "tvalue"
    ),
    # mageck test: a one-sided test for each direction.
    declare("MAGeCK", c("p.down", "p.up"),
      p.down = "negpvalue", p.up = "pospvalue", adjusted.down = "negfdr",
      adjusted.up = "posfdr", effect = "neglfc", gene = "id",
      independent = TRUE
    ),
    # mageck mle: each heading starts with the condition.
    declare("MAGeCK", c("wald", "effect"),
      wald = ".+waldpvalue", wald.adjusted = ".+waldfdr", p = ".+pvalue",
      adjusted = ".+fdr", effect = ".+beta", gene = "gene", independent = TRUE
    ),
    declare("sleuth", c("id", "p", "adjusted"),
      id = "targetid", p = "pval", adjusted = "qval", effect = "b"
    ),
    # ZSTAT is the strength of an association, which has no direction.
    declare("MAGMA", c("snps", "p"), snps = "nsnps", p = "p|pmulti"),
    usual_tests("p"), usual_tests("adjusted"), usual_tests("effect"),
    usual_tests("statistic")
  )
}

# limma, DESeq2 and edgeR, and the headings that people give such columns.
usual_tests <- function(needs) {
  declare_layout("tests", needs = needs, list(
    p = "p(?:val(?:ue)?s?)?",
    adjusted = c(
      "adj(?:usted)?p(?:val(?:ue)?)?|p(?:val(?:ue)?)?adj(?:ust(?:ed)?)?",
      "fdr", "qval(?:ue)?", "svalue|fwer"
    ),
    effect = "(?:avg)?log2?(?:fc|foldchange|ratio)|l2?fc",
    statistic = "t|z|stat(?:istic)?|[tz](?:score|stat|value)"
  ))
}

number_roles <- c("p", "adjusted", "effect", "statistic", "ratio")

# Fold changes that may be ratios or logarithms.
fold_headings <- "fc|foldchange|fold|ratio"

# Columns that name a contrast, and those that do if genes recur across them.
contrast_headings <- "contrasts?|comparisons?|coef(?:ficient)?"
group_headings <- "cluster|group|condition|treatment|celltype|time(?:point)?"

# MAGeCK's two tests as one, in the direction of the lower p-value.
both_directions <- function(rows) {
  if (is.null(rows$p.up)) {
    return(rows)
  }
  up <- rows$p.up < rows$p.down
  rows$p <- rows[["p"]] %||% pmin(2 * pmin(rows$p.up, rows$p.down), 1)
  if (length(rows$adjusted.up) && length(rows$adjusted.down)) {
    rows$adjusted <- ifelse(up, rows$adjusted.up, rows$adjusted.down)
  }
  c(rows, list(sign = ifelse(up, 1, -1)))
}
