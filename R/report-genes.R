# The report's contrasts: their hits, their values and their linkers.

# For each contrast, the ids of its `hits` and of its `universe`.
contrast_hits <- function(genes, tests, nodes) {
  lapply(genes@contrasts, function(contrast) {
    side <- metadata(tests)$parameters$alternative
    scored <- score_genes(contrast, nodes, side)
    list(hits = nodes[scored$genes$hit], universe = nodes[!is.na(scored$score)])
  })
}

contrast_data <- function(found, inputs, ids) {
  nodes <- inputs$network@nodes
  node <- match_ids(ids, nodes, NULL)$index
  lapply(seq_along(inputs$hits), function(i) {
    genes <- inputs$genes[i]
    of_contrast <- function(x) {
      if (is.null(x[["contrast"]])) x else x[x$contrast == names(genes), ]
    }
    tests <- of_contrast(found$tests)
    tests <- tests[match(found$result$module, tests$module), ]
    Filter(Negate(is.null), list(
      name = if (length(inputs$genes) > 1L) jsonlite::unbox(names(genes)),
      hit = as.integer(nodes[node] %in% inputs$hits[[i]]$hits),
      value = if (has_values(genes)) {
        signif(finite_values(id_values(genes, nodes, "network"))[node], 3L)
      },
      modules = c(list(
        hitRank = match(tests$module, of_contrast(found$hits)$module),
        hitFdr = tests$FDR, hit = tests$significant, hits = tests$count,
        measured = tests$measured, expected = round(tests$expected, 2L)
      ), with_values(list(
        direction = replace(tests$direction, !tests$significant, NA)
      ))),
      linkers = linker_data(found$linkers[[i]], inputs$network, ids)
    ))
  })
}

has_values <- function(scores) {
  genes <- scores@contrasts[[1L]]
  length(genes$effect %||% genes$statistic) > 0L || has_signs(genes$call)
}

# connectHits() for each contrast, on the hits that the page marks.
report_linkers <- function(hits, genes, network) {
  Map(hits, genes@contrasts, f = function(own, contrast) {
    if (length(own$hits)) {
      quietly(connectHits(network, GeneScores(
        own$hits, universe = own$universe, covariate = contrast$covariate
      )))
    }
  })
}

# The picture has the proteins, places and edges of plotHits().
linker_data <- function(connected, network, ids) {
  lead <- list(lead = jsonlite::unbox(linkers_lead(connected)))
  if (is.null(connected)) {
    return(lead)
  }
  node <- match(connected$protein, network@nodes)
  linker <- which(connected$role == "linker")
  edges <- protein_edges(network, sort(node))
  from <- match(sort(node), node)[c(edges$from, edges$to)]
  to <- match(sort(node), node)[c(edges$to, edges$from)]
  joins <- which(from %in% linker & !to %in% linker)
  position <- protein_positions(ids, network)
  plot <- plotHits(connected, network, labels = FALSE)
  drawn <- match(plot$data$id, network@nodes)
  edges <- protein_edges(network, drawn)
  linking <- drawn %in% node[linker]
  edges <- edges[!(linking[edges$from] & linking[edges$to]), ]
  c(lead, list(
    protein = position[node[linker]] - 1L, count = connected$count[linker],
    expected = connected$expected[linker], fdr = connected$FDR[linker],
    partners = join_positions(
      position[node[to[joins][order(from[joins])]]],
      tabulate(from[joins], length(node))[linker]
    ),
    drawing = drawing(position[drawn], plot$data, edges),
    caption = jsonlite::unbox(gsub("\n", " ", toString(plot$labels$caption)))
  ))
}

linkers_lead <- function(connected) {
  if (is.null(connected)) {
    return("There are no hits to connect.")
  }
  paste(
    metadata(connected)$view$summary,
    "A linker is not a hit, but has more hits among its partners than genes of",
    "about the same degree would give."
  )
}

describe_linkers <- function(linkers) {
  linkers <- Filter(length, linkers)
  if (length(linkers)) {
    sprintf(
      paste(
        "Linkers were the other proteins with more hits among their partners",
        "than genes of similar degree, at a false discovery rate of at most",
        "%s%s. The edges among the hits were compared with those of up to 999",
        "lists of genes of similar degree."
      ),
      metadata(linkers[[1L]])$parameters$fdr,
      if (length(linkers) > 1L) " within each contrast" else ""
    )
  }
}
