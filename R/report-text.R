# The report's prose, as plain text.

report_summary <- function(found, network) {
  result <- found$result
  judged <- !is.na(result$tvalue)
  covered <- locate_members(
    row_modules(result)[result$accepted], network@nodes, NULL
  )
  c(
    if (!is.null(found$hits)) {
      c(
        "hit genes in the network" = length(metadata(found$tests)$hits),
        "distinct hit modules" = length(unique(found$hits$module))
      )
    },
    "modules judged" = sum(judged),
    "accepted by CommWalker" = sum(result$accepted),
    "distinct among those" = nrow(found$distinct),
    "proteins in accepted modules" = length(unique(covered$items)),
    if (has_chance_test(result)) {
      c("modules significant only" = sum(is_significant_only(result)))
    }
  )
}

report_lead <- function(found, network) {
  result <- found$result
  unjudged <- sum(is.na(result$tvalue))
  repeats <- sum(duplicated(row_modules(result)[!is.na(result$tvalue)]))
  paste(c(
    sprintf("The network has %s.", describe_network(network)),
    if (unjudged == nrow(result)) {
      sprintf(
        "No module could be judged. The size range is %s.",
        describe_sizes(metadata(result)$parameters$size)
      )
    } else {
      describe_outcomes(result)
    },
    if (repeats) {
      sprintf("The counts include %s.", count_of(
        repeats, "exact repeat of a module", "exact repeats of modules"
      ))
    },
    if (unjudged) {
      sprintf(
        "The table says why %s could not be judged.",
        count_of(unjudged, "module")
      )
    }
  ), collapse = " ")
}

hits_lead <- function(found) {
  about <- metadata(found$tests)
  significant <- sum(found$tests$significant)
  paste(c(
    if (significant && !is.null(found$tests[["contrast"]])) {
      sprintf(
        paste(
          "The genes hit %s of %s in at least one of %s, at an FDR of %s over",
          "them all. Each contrast's list leaves out near-copies."
        ),
        big(length(unique(found$tests$module[found$tests$significant]))),
        count_of(nrow(found$result), "module"),
        count_of(length(unique(found$tests$contrast)), "contrast"),
        about$parameters$fdr
      )
    } else if (significant) {
      sprintf(
        "The genes hit %s of %s at an FDR of %s, or %s without near-copies.",
        big(significant), count_of(nrow(found$tests), "module"),
        about$parameters$fdr, big(nrow(found$hits))
      )
    } else {
      sprintf(
        "No module is hit more than by chance, at an FDR of %s.",
        about$parameters$fdr
      )
    },
    sprintf(
      "The universe is %s of the network, with %s.",
      count_of(length(about$universe), "gene"),
      count_of(length(about$hits), "hit")
    ),
    if (any(about$parameters$genes != "ids")) {
      c(
        "Hits are the genes with an adjusted p-value of at most 0.05, or else",
        "the top twentieth, and the genes that drove a significant module."
      )
    },
    if (significant) {
      "CommWalker's verdict is on a module's annotations, and not on the genes."
    }
  ), collapse = " ")
}

distinct_lead <- function(distinct) {
  if (!nrow(distinct)) {
    return("CommWalker accepts no module.")
  }
  paste(c(
    "Ranked by T-value: the share of random walks near the module whose",
    "proteins are as alike in function as its own. Copies counts the accepted",
    "modules that overlap it by more than half, itself included.",
    if (!is.null(distinct[["stability"]])) {
      c(
        "Stability is 1 if the same module is found after a tenth of the edges",
        "is removed. It does not tell real modules from noise."
      )
    }
  ), collapse = " ")
}

significant_only_lead <- function(found) {
  if (is.null(found$significant.only)) {
    return("No module was tested against chance.")
  }
  n <- sum(found$significant.only$copies)
  paste(
    sprintf("In these modules, the proteins are %s.", significant_only_meaning),
    if (n) {
      sprintf(
        paste(
          "They are not accepted, but are worth a look: one may be part of a",
          "larger module, or hold poorly studied proteins. The list has %s of",
          "the %s, without near-copies."
        ),
        big(nrow(found$significant.only)), big(n)
      )
    } else {
      "This analysis has none."
    }
  )
}

# Why each module got its decision, with any note.
decision_reasons <- function(result) {
  reasons <- if (has_chance_test(result)) {
    c(
      "beats chance and nearby walks", "beats chance, but not nearby walks",
      "beats neither chance nor nearby walks",
      "beats nearby walks, but not chance"
    )
  } else {
    c("beats nearby walks", NA, "does not beat nearby walks")
  }
  reason <- match(result$decision, setdiff(decisions, "not judged"))
  reason[outcomes(result) %in% "rejected as chance"] <- 4L
  reason <- reasons[reason]
  noted <- which(!is.na(reason) & !is.na(result$note))
  reason[noted] <- paste0(reason[noted], "; ", result$note[noted])
  data.table::fcoalesce(reason, result$note)
}

describe_outcomes <- function(result) {
  count <- function(rows) big(sum(rows, na.rm = TRUE))
  outcome <- outcomes(result)
  c(
    "A module is accepted if its proteins are more alike in function than",
    "those of most random walks in its neighbourhood,",
    if (has_chance_test(result)) {
      sprintf(
        paste(
          "and than random proteins with as many partners and terms (FDR at",
          "most %s). Modules that beat only the walks are rejected as chance",
          "(%s here). Those that beat only the random proteins are significant",
          "only (%s)."
        ),
        analysis_settings(result)$fdr, count(outcome == "rejected as chance"),
        count(is_significant_only(result))
      )
    } else {
      "as in the CommWalker paper. No module was tested against chance."
    },
    sprintf(
      paste(
        "A plain homogeneity threshold would miss %s of the accepted modules",
        "(CommWalker only), and would pass %s of the rejected ones",
        "(homogeneity only)."
      ),
      count(outcome == "commwalker"), count(outcome == "homogeneity")
    )
  )
}

describe_network <- function(network) {
  paste(count_of(length(network@nodes), "protein"), if (is_bipartite(network)) {
    paste("in", count_of(length(network@complexes), "complex", "complexes"))
  } else {
    paste("and", count_of(length(network@from), "interaction"))
  })
}

describe_sizes <- function(size) {
  if (size[2L] == .Machine$integer.max) {
    paste("at least", count_of(max(size[1L], 2L), "protein"))
  } else {
    paste(big(size[1L]), "to", big(size[2L]), "proteins")
  }
}

methods_paragraph <- function(found, inputs) {
  about <- metadata(found$result)
  paste(c(
    sprintf(
      "We analysed a network of %s with modwalk %s in R %s (seed %d).",
      describe_network(inputs$network), about$version, getRversion(), about$seed
    ),
    sprintf("Its source was %s.", sub(
      "[.]$", "", inputReport(inputs$network)[["source"]]
    )),
    describe_detection(about$modules),
    describe_rewiring(about$modules, inputs),
    if (!is.null(found$tests)) describe_tests(found$tests),
    describe_linkers(found$linkers),
    describe_walks(about),
    describe_acceptance(about$parameters),
    describe_annotations(about, inputs$annotations),
    paste(
      "Accepted modules were ranked by T-value, and by homogeneity where they",
      "tied or no walk reached them. One that shared more than half of the",
      "smaller one's proteins with a better distinct module was counted as its",
      "copy."
    ),
    if (!is.null(inputs$param)) {
      paste(
        "Stability is a module's mean Jaccard index with its best match, over",
        "five searches that each lacked a random tenth of the edges."
      )
    },
    describe_labels(inputs$sources),
    sprintf(
      "Annotation bias was measured on %s of size three per protein.",
      count_of(metadata(found$bias)$parameters$walks, "walk")
    ),
    if (!is.null(found$coexpression)) {
      sprintf(
        paste(
          "Co-expression is the mean absolute Pearson correlation over %s, and",
          "was compared with %s of six proteins from each protein."
        ),
        count_of(metadata(found$coexpression)$samples, "sample"),
        count_of(metadata(found$background)$parameters$walks, "walk")
      )
    },
    c(
      normalize = "Values were first scaled by depth and taken as logarithms.",
      log = "Values were first taken as logarithms.",
      none = "Values were used as they were given."
    )[transform_of(found$background)]
  ), collapse = " ")
}

describe_detection <- function(modules) {
  runs <- runSummary(modules)
  if (!nrow(runs)) {
    return(sprintf("The input held %s.", count_of(length(modules), "module")))
  }
  known <- c(
    modularity = "Leiden optimisation of modularity (Traag et al. 2019)",
    potts = "Leiden optimisation of the Potts model (Traag et al. 2019)",
    csa = "conformational space annealing", annealing = "simulated annealing",
    link = "link clustering", bigclam = "BigCLAM", mcl = "Markov clustering",
    multiscale = "modwalk's multiscale search for overlapping modules"
  )
  methods <- vapply(unique(runs$method), function(method) {
    own <- runs[runs$method == method, ]
    span <- round_setting(unique(range(own$resolution)))
    sprintf(
      "%s in %s (%sseed %s)",
      if (method %in% names(known)) known[[method]] else method,
      count_of(nrow(own), "run"),
      if (anyNA(span)) "" else sprintf(
        "%s %s; ", resolution_name(method), paste(span, collapse = " to ")
      ),
      toString(unique(own$seed))
    )
  }, "")
  sprintf(
    "Modules were found by %s, and %s went on to be evaluated.",
    paste(methods, collapse = " and by "), big(length(modules))
  )
}

describe_rewiring <- function(modules, inputs) {
  if (all(is.na(module_columns(modules)[["FDR"]])) ||
        !identical(unique(runSummary(modules)$method), "multiscale")) {
    return(NULL)
  }
  c(
    "Each module's false discovery rate as a cluster was estimated by",
    "searching rewired copies of the network, which kept every degree.",
    if (is(inputs$param, "MultiscaleParam") && inputs$param@fdr < 1) {
      kept <- sum(module_columns(modules)$FDR > inputs$param@fdr)
      sprintf(
        "Modules above %s were dropped%s.", inputs$param@fdr,
        if (kept) {
          sprintf(", but for %s that %s supported", big(kept), ifelse(
            is_bipartite(inputs$network), "a complex", "the edge weights"
          ))
        } else {
          ""
        }
      )
    }
  )
}

describe_labels <- function(sources) {
  if (!length(sources)) {
    return(NULL)
  }
  c(
    "Each module was labelled with the term whose proteins agreed best with it",
    "(F1 score), among those that covered a third or more of its annotated",
    "members, and at least two, at a hypergeometric false discovery rate of at",
    "most 0.05 over all terms and modules.",
    if (length(sources) > 1L) {
      sprintf(
        paste(
          "Terms came from %s (%s), of which the first judged the modules. The",
          "score of a process or a function counted four fifths."
        ),
        count_of(length(sources), "source"), toString(names(sources))
      )
    }
  )
}

describe_tests <- function(tests) {
  about <- metadata(tests)
  parameters <- about$parameters
  sides <- c(
    two.sided = "two-sided", greater = "one-sided, upwards",
    less = "one-sided, downwards"
  )
  listed <- all(parameters$genes == "ids")
  several <- !is.null(tests[["contrast"]])
  vouched <- !parameters$independent && "tests" %in% parameters$genes
  c(
    sprintf(
      paste(
        "Each module was tested for %s, in a universe of %s, against genes of",
        "about the same degree."
      ),
      if (listed && several) {
        "an excess of each contrast's hit genes"
      } else if (listed) {
        paste("an excess of the", count_of(length(about$hits), "hit gene"))
      } else {
        sprintf("extreme ranks (%s)", sides[[parameters$alternative]])
      },
      count_of(length(about$universe), "gene")
    ),
    if (!parameters$independent) {
      "It was also tested for any change, by Simes's method over its genes."
    },
    sprintf(
      paste(
        "%s were adjusted over the %s by the method of Benjamini and",
        "Hochberg, and %s had a false discovery rate of at most %s%s. One that",
        "shared more than half of the smaller one's proteins with a distinct",
        "module of lower p-value was counted as its copy."
      ),
      if (vouched) "Simes's p-values" else "P-values against those genes",
      if (several) "modules and contrasts together" else "modules",
      count_of(sum(tests$significant), if (several) "test" else "module"),
      parameters$fdr,
      if (parameters$independent) "" else sprintf(
        ", and p < %s in the other test",
        parameters$fdr * filter_share[2L - vouched]
      )
    )
  )
}

describe_walks <- function(about) {
  parameters <- about$parameters
  similarity <- c(
    setNames(paste0(measure_names, " similarity", ifelse(
      measures %in% best_match_measures, " (best-match average)", ""
    )), measures),
    matrix = "a supplied similarity matrix"
  )
  c(
    sprintf(
      paste(
        "Modules of %s were judged with CommWalker (Luecken et al. 2018), by",
        "%s and %s each (restart probability %s)."
      ),
      describe_sizes(parameters$size), similarity[[parameters$measure]],
      count_of(parameters$walks %||% usual_walks, "random walk"),
      parameters$restart
    ),
    if (is.null(parameters$walks)) {
      paste(
        "Walking stopped early for a module whose T-value was five standard",
        "errors above the threshold."
      )
    },
    if (parameters$rule == "conservative") {
      paste(
        "Unlike in that paper, ties counted against a module, and walks that",
        "equalled the module or had no homogeneity were set aside."
      )
    },
    if (!is.na(about$median)) {
      sprintf(paste(
        "For comparison, homogeneity alone passed a module above %s, the",
        "median similarity of interacting proteins."
      ), signif(about$median, 4L))
    }
  )
}

describe_acceptance <- function(parameters) {
  rule <- paste(
    "A module was accepted at a T-value below", parameters$threshold
  )
  if (is.null(parameters$fdr)) {
    return(paste0(rule, ", with no test against chance."))
  }
  sprintf(
    paste(
      "As a test against chance, each module's homogeneity was compared with",
      "that of random sets in which every annotated member was replaced by a",
      "protein from the same stratum of degree (up to three bands) and depth",
      "of annotation (%s). P-values beyond the reach of",
      "the draws were extrapolated from their tail, and all were adjusted over",
      "the distinct modules by the method of Benjamini and Hochberg. %s and a",
      "false discovery rate of at most %s."
    ),
    if (parameters$measure == "matrix") "mean similarity" else "term count",
    rule, parameters$fdr
  )
}

describe_annotations <- function(about, annotations) {
  if (!any(nzchar(about$ontology) & !is.na(about$ontology))) {
    return(NULL)
  }
  filters <- about$filters
  source <- sprintf(
    "Annotations%s used the ontology release %s, with the relations %s.",
    if (is.null(filters$source)) "" else paste(" from", filters$source),
    about$ontology, toString(about$relations)
  )
  c(source, if (any(startsWith(annotations@ontology@terms, "GO:"))) {
    sprintf(
      "The namespace was %s; evidence codes left out where given: %s.",
      toString(filters$namespace),
      sub("^$", "none", toString(filters$drop.evidence))
    )
  })
}

# Every setting in full, as a named character vector.
report_settings <- function(found, inputs) {
  about <- metadata(found$result)
  param <- inputs$param
  settings <- unlist(recursive = FALSE, list(
    detection = if (!is.null(param)) {
      c(list(method = class(param)[1L]), param_settings(param))
    },
    testModules = if (!is.null(found$tests)) metadata(found$tests)$parameters,
    commWalker = lapply(about$parameters, `%||%`, "NULL"),
    annotations = about$filters[setdiff(names(about$filters), "hint")],
    ontology = list(release = about$ontology, relations = about$relations),
    version = list(modwalk = about$version, R = as.character(getRversion()))
  ))
  names(settings) <- sub(".", ": ", names(settings), fixed = TRUE)
  settings <- Filter(function(x) is.atomic(x) && !all(is.na(x)), settings)
  vapply(settings, toString, "")
}

report_references <- function(found, network) {
  cited <- utils::citation("modwalk")
  methods <- runSummary(metadata(found$result)$modules)$method
  wanted <- c(1L, 2L, if (is_bipartite(network) || "csa" %in% methods) 3L)
  references <- vapply(wanted, function(i) {
    entry <- unclass(cited)[[i]]
    sprintf(
      "%s (%s). %s. %s.", toString(format(entry$author)), entry$year,
      gsub("[{}]", "", entry$title), entry$note %||% sprintf(
        "%s %s, %s. doi:%s", entry$journal, entry$volume,
        sub("--", "-", entry$pages), entry$doi
      )
    )
  }, "")
  c(references, if (any(c("modularity", "potts") %in% methods)) {
    paste(
      "V. A. Traag, L. Waltman, N. J. van Eck (2019). From Louvain to Leiden:",
      "guaranteeing well-connected communities. Scientific Reports 9, 5233.",
      "doi:10.1038/s41598-019-41695-z."
    )
  })
}
