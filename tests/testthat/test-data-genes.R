# 400 genes in a ring, of which module m1 is up and m2 is down.
planted_genes <- function() {
  ids <- as.character(sample(400))
  z <- rnorm(400) + rep(c(6, -6, 0), c(10, 10, 380))
  p <- 2 * pnorm(-abs(z))
  list(
    net = ring_network(ids),
    mods = split(ids, paste0("m", rep(1:40, each = 10))),
    fold = setNames(z / 3, ids),
    mapping = data.frame(symbol = paste0("SYM", ids, "A"), id = ids),
    table = data.frame(
      gene = ids, log2FoldChange = z / 3, pvalue = p, padj = p.adjust(p, "BH")
    )
  )
}

tested <- function(x, genes, ...) {
  result <- quietly(testModules(x$mods, genes, x$net, ...))
  result[order(result$module), ]
}

called <- function(...) {
  result <- tested(...)
  sort(paste0(result$contrast, result$module)[result$significant])
}

roles_of <- function(...) {
  used <- inputReport(quietly(GeneScores(...)))[["columns used"]]
  setNames(used$column, used$role)[order(used$role)]
}

expect_question <- function(code, ...) {
  expect_error(quietly(code), ..., class = "modwalk_error")
}

test_that("each program's headings give their roles", {
  layouts <- list(
    "row,baseMean,log2FoldChange,lfcSE,stat,pvalue,padj" = c(7, 3, 1, 6, 5),
    "ID,logFC,AveExpr,t,P.Value,adj.P.Val,B" = c(6, 2, 1, 5, 4),
    "genes,logFC,logCPM,F,PValue,FDR" = c(6, 2, 1, 5),
    "gene,baseMean,log2FoldChange,lfcSE,svalue" = c(5, 3, 1),
    "gene,p_val,avg_log2FC,pct.1,pct.2,p_val_adj" = c(6, 3, 1, 2),
    "names,scores,logfoldchanges,pvals,pvals_adj" = c(5, 3, 1, 4, 2),
    "Protein,Label,log2FC,SE,Tvalue,DF,pvalue,adj.pvalue" = c(8, 2, 3, 1, 7, 5),
    "target_id,pval,qval,b,se_b,mean_obs" = c(3, 4, 1, 2),
    "GENE,CHR,START,STOP,NSNPS,NPARAM,N,ZSTAT,P" = c(1, 9),
    "Gene,sgRNA,d|beta,d|z,d|p-value,d|fdr,d|wald-p-value,d|wald-fdr" =
      c(6, 3, 1, 5)
  )
  for (line in names(layouts)) {
    headings <- strsplit(line, ",")[[1]]
    numbers <- strrep(",0.7", length(headings) - 1)
    file <- withr::local_tempfile(
      lines = c(line, paste0(c("TP53", "MDM2"), numbers)), fileext = ".csv"
    )
    expect_identical(unname(roles_of(file)), headings[layouts[[line]]])
    table <- read.csv(file, check.names = FALSE)
    expect_identical(roles_of(table), roles_of(file))
  }
})

test_that("two columns without headings are genes and a statistic", {
  withr::local_seed(10)
  x <- planted_genes()
  file <- withr::local_tempfile(
    lines = c("# ranks", paste(names(x$fold), x$fold, sep = "\t")),
    fileext = ".rnk"
  )
  for (genes in list(file, read.table(file))) {
    expect_identical(called(x, genes), c("m1", "m2"))
  }
  flagged <- data.frame(gene = x$table$gene, significant = x$table$padj < 0.05)
  expect_question(tested(x, flagged), "every row is a hit")
  expect_identical(called(x, flagged[1:10, 1, drop = FALSE]), "m1")
})

test_that("MAGeCK's two tests become one with a direction", {
  withr::local_seed(1)
  x <- planted_genes()
  down <- pnorm(3 * x$fold)
  screen <- data.frame(
    id = x$mapping$symbol, num = 4, neg.p.value = down,
    neg.fdr = p.adjust(down, "BH"), neg.lfc = 0.5, pos.p.value = 1 - down,
    pos.fdr = p.adjust(1 - down, "BH")
  )
  screen <- quietly(translateIds(screen, x$mapping))
  expect_identical(called(x, screen), c("m1", "m2"))
  expect_identical(called(x, screen, alternative = "less"), "m2")
})

test_that("limma's calls are hits, and their columns are contrasts", {
  skip_if_not_installed("limma")
  withr::local_seed(2)
  x <- planted_genes()
  design <- cbind(base = 1, treated = rep(0:1, 4))
  values <- outer(round(x$fold / 4 + 0.1 * sign(x$fold)), design[, 2]) * 4 +
    rnorm(3200, sd = 0.3)
  fit <- limma::eBayes(limma::lmFit(values, design))
  calls <- limma::decideTests(fit)
  expect_identical(
    metadata(tested(x, calls[, 2]))$hits,
    sort_ids(names(which(calls@.Data[, 2] != 0)))
  )
  expect_identical(called(x, calls), c("treatedm1", "treatedm2"))
  expect_question(GeneScores(fit), "topTable")
})

test_that("a table cut to its hits keeps its directions", {
  withr::local_seed(3)
  x <- planted_genes()
  cut <- x$table[x$table$padj < 0.05, ]
  expect_question(tested(x, cut), "cut to its hits")
  up <- tested(x, cut, universe = x$table$gene, alternative = "greater")
  expect_identical(up$module[up$significant], "m1")
  expect_identical(up$FDR[up$module == "m2"], 1)
  expect_question(tested(x, x$fold[1:20]), "cut to its hits")
  expect_setequal(
    metadata(tested(x, x$fold[1:20], universe = x$table$gene))$hits,
    x$table$gene[1:20]
  )
})

test_that("row numbers and made-up row names are never taken for genes", {
  withr::local_seed(4)
  x <- planted_genes()
  named <- transform(x$table, gene = x$mapping$symbol)[-(30:39), ]
  for (heading in c("gene", "row", "Symbol")) {
    names(named)[1] <- heading
    expect_question(tested(x, named), "do not match")
    expect_identical(roles_of(named)[["gene"]], heading)
  }
  names(named)[1] <- "what"
  expect_question(tested(x, named))
  expect_question(tested(x, named[-1]), "row.names")
  markers <- data.frame(
    p_val = 0.6, p_val_adj = 1, cluster = 1:2, gene = "RPL3",
    row.names = c("RPL3", "RPL31")
  )
  scores <- quietly(GeneScores(markers))
  expect_identical(as.data.frame(scores)$gene, c("RPL3", "RPL3"))
  expect_identical(names(scores), c("1", "2"))
})

test_that("contrasts are never averaged or mixed", {
  withr::local_seed(5)
  x <- planted_genes()
  other <- transform(x$table, log2FoldChange = -log2FoldChange)
  stacked <- rbind(cbind(x$table, group = "A"), cbind(other, group = "B"))
  expect_identical(called(x, stacked, alternative = "greater"), c("Am1", "Bm2"))
  both <- tested(x, list(A = x$table, B = other))
  expect_identical(both$FDR, tested(x, stacked)$FDR)
  expect_equal(
    both$FDR, pmin(pmax(p.adjust(both$p.change, "BH"), 5 * both$p.standout), 1)
  )
  expect_identical(nrow(distinctModules(both)), 4L)
  names(stacked)[5] <- "batch"
  expect_question(tested(x, stacked), "by = \"batch\"")
  expect_named(quietly(GeneScores(stacked, by = "batch")), c("A", "B"))
  expect_question(rankProteins(x$net, list(A = x$table, B = other)), "Take one")

  wide <- data.frame(x$table, x$table[400:1, -1])
  expect_question(tested(x, wide))
  second <- tested(x, wide, columns = c(p = "pvalue.1"))
  expect_identical(second$module[second$significant], c("m39", "m40"))
  expect_identical(second$count[second$module == "m1"], 0L)
})

test_that("ties, codes, probes and missing folds leave the modules found", {
  withr::local_seed(6)
  x <- planted_genes()
  tied <- x$table
  tied[c(1:20, sample(21:400, 90)), c("pvalue", "padj")] <- 0
  dead <- transform(x$table, log2FoldChange = 0, pvalue = 0.99, padj = 1)
  inputs <- list(
    tied, 2 * (abs(x$fold) > 1.2), rbind(x$table, dead),
    transform(x$table, log2FoldChange = replace(log2FoldChange, 1:10, NA)),
    transform(x$table, pvalue = replace(as.character(pvalue), 50, "NA"))
  )
  for (genes in inputs) {
    expect_identical(called(x, genes), c("m1", "m2"))
  }
  # Thirty probes of noise do not lift a gene to the top.
  noisy <- x$table[rep(391:400, 30), ]
  noisy$pvalue <- runif(300)
  expect_identical(called(x, rbind(x$table, noisy)), c("m1", "m2"))
})

test_that("ratios are not taken for logarithms", {
  withr::local_seed(7)
  x <- planted_genes()
  linear <- data.frame(x$table[c(1, 3)], FoldChange = 2^x$fold)
  expect_question(tested(x, linear), "ratio")
  expect_question(tested(x, linear, columns = c(effect = 3)), "ratio")
  expect_question(tested(x, 2^x$fold), "log2")
  expect_identical(
    called(x, linear, columns = c(ratio = 3), alternative = "less"), "m2"
  )
})

test_that("endless values are at the ends of the colour scale", {
  x <- clique_inputs()
  ids <- x$mods[[1]]
  values <- setNames(c(.Machine$double.xmax, -Inf, 2, -2, 0, 1, 1, 1), ids)
  plot <- plotModule(x$mods, 1, x$net, values = values)
  scale <- ggplot2::ggplot_build(plot)$plot$scales$get_scales("fill")
  colours <- scale$map(plot$data$value[match(ids, plot$data$id)])
  expect_identical(colours[1:2], colours[3:4])
  expect_identical(finite_values(c(Inf, -Inf, 3, NA)), c(3, -3, 3, NA))
})

test_that("isoforms and groups find their proteins", {
  ids <- c("P04637-2", "A0A0A8KB75;Q00987", "sp|P38398|BRCA1_HUMAN", "PIP1;2")
  mapping <- data.frame(
    old = c("P04637", "Q00987", "P38398", "PIP1"), new = c("a", "b", "c", "d")
  )
  expect_identical(
    as.vector(quietly(translateIds(ids, mapping))), c("a", "b", "c")
  )
  file <- withr::local_tempfile(lines = c("Protein", rev(ids)))
  ranked <- quietly(rankProteins(ring_network(mapping$old), file))
  expect_identical(ranked$protein, "PIP1")
})

test_that("translateIds() gives back what it got", {
  withr::local_seed(8)
  x <- planted_genes()
  table <- `rownames<-`(x$table[-1], x$mapping$symbol)
  fold <- setNames(x$fold, x$mapping$symbol)
  inputs <- list(
    table, DataFrame(table), as.matrix(table), fold, abs(fold) > 1,
    cbind(treated = sign(round(fold / 2.4))), list(table = table),
    quietly(GeneScores(table)), list(a = table, b = fold)
  )
  for (genes in inputs) {
    again <- quietly(translateIds(genes, x$mapping))
    expect_identical(class(again), class(genes))
    expect_identical(dim(again), dim(genes))
    expect_setequal(sub("^[ab]", "", called(x, again)), c("m1", "m2"))
  }
  expect_identical(rownames(translateIds(table, x$mapping)), x$table$gene)
  merged <- transform(x$mapping, id = replace(id, 400, id[1]))
  expect_identical(quietly(translateIds(table, merged))$gene.id, merged$id)
})

test_that("a disguised table gives the clean answer, or a question", {
  skip_if_not_installed("dplyr")
  withr::local_seed(9)
  x <- planted_genes()
  file <- withr::local_tempfile(fileext = ".csv")
  saved <- function(write, read) {
    function(t) {
      write(t, file)
      read(file)
    }
  }
  disguises <- list(
    function(t) t[sample(nrow(t)), ], function(t) t[sample(ncol(t))],
    function(t) t[t$pvalue < 0.97, ], dplyr::as_tibble, DataFrame,
    function(t) data.frame(id = seq_len(nrow(t)), t),
    function(t) {
      label <- sample(c("contrast", "group", "which"), 1)
      other <- t
      other$log2FoldChange <- -t$log2FoldChange
      rbind(`[<-`(t, label, value = "A"), `[<-`(other, label, value = "B"))
    },
    saved(write.csv, read.csv), saved(write.csv2, read.csv2),
    saved(write.csv, function(file) read.csv(file, row.names = 1))
  )
  answers <- replicate(60, {
    genes <- x$table
    symbols <- runif(1) < 0.5
    genes$gene <- x$mapping[[2 - symbols]]
    for (disguise in sample(disguises, 3)) {
      genes <- disguise(as.data.frame(genes))
    }
    if (runif(1) < 0.3) {
      genes <- saved(write.csv, identity)(as.data.frame(genes))
    }
    tryCatch(
      {
        if (symbols) genes <- quietly(translateIds(genes, x$mapping))
        toString(called(x, genes, alternative = "greater"))
      },
      modwalk_error = function(e) "question"
    )
  })
  expect_true(all(answers %in% c("m1", "Am1, Bm2", "question")))
  expect_lt(mean(answers == "question"), 0.25)
})

test_that("the files of real layouts give their modules", {
  inputs <- file.path(shared_file(), "..", "inputs", "genes")
  skip_if_not(dir.exists(inputs))
  path <- function(name) file.path(inputs, name)
  x <- quietly(list(
    net = readNetwork(path("network.csv")),
    mods = readModules(path("modules.csv"))
  ))
  for (name in c("whole", "calls", "tied", "no-fold", "extreme")) {
    expect_identical(called(x, path(paste0(name, ".csv"))), c("m1", "m2"))
  }
  for (name in c("row-numbers.csv", "scanpy.csv")) {
    genes <- quietly(translateIds(path(name), read.csv(path("mapping.csv"))))
    expect_identical(called(x, genes), c("m1", "m2"))
  }
  skip_if_not_installed("readxl")
  expect_identical(called(x, path("na-text.xlsx")), c("m1", "m2"))
})
