# The report's HTML. htmltools escapes all text, and users' text first passes
# through page_text().

most_listed <- c(distinct = 15L, pictured = 3L, dropped = 200L)

report_page <- function(found, inputs) {
  summary <- report_summary(found, inputs$network)
  settings <- report_settings(found, inputs)
  rows <- module_rows(found, inputs$labels)
  tags <- htmltools::tags
  page <- htmltools::htmlTemplate(
    report_path("template.html"),
    title = page_text(inputs$title),
    style = report_asset("report.css"), script = report_asset("report.js"),
    summary = unname(Map(
      function(n, what) tags$li(tags$strong(n), what),
      big(summary), names(summary)
    )),
    lead = report_lead(found, inputs$network),
    distinct = distinct_html(rows),
    examples = example_figures(found, inputs),
    figures = overview_figures(found),
    dropped = dropped_html(found, inputs),
    methods = page_text(found$methods),
    references = lapply(report_references(found, inputs$network), tags$li),
    settings = table_html(list(Setting = names(settings), Value = settings)),
    data = htmltools::HTML(script_json(rows)),
    document_ = FALSE
  )
  htmltools::doRenderTags(page, indent = FALSE)
}

report_path <- function(name) {
  system.file("report", name, package = "modwalk")
}

report_asset <- function(name) {
  htmltools::includeHTML(report_path(name))
}

page_text <- function(x) {
  code_controls(replace(x, is.na(x), ""))
}

# Rows are written a column at a time, as a tag for each cell would be slow.
table_html <- function(columns) {
  tags <- htmltools::tags
  cells <- lapply(unname(columns), function(x) {
    sprintf("<td>%s</td>", htmltools::htmlEscape(page_text(x)))
  })
  rows <- sprintf("<tr>%s</tr>", do.call(paste0, cells))
  tags$div(class = "wide", tags$table(
    tags$tr(lapply(page_text(names(columns)), tags$th)),
    htmltools::HTML(paste(rows, collapse = "\n"))
  ))
}

# Without a "<", no text can end the script element that holds the data.
script_json <- function(x) {
  json <- jsonlite::toJSON(x, na = "null", digits = I(10L))
  gsub("<", "\\u003c", json, fixed = TRUE)
}

# The columns of the table of all modules. Those with no value are left out.
module_rows <- function(found, labels) {
  result <- found$result
  modules <- row_modules(result)
  rank <- match(result$module, found$distinct$module)
  ids <- members_of(modules)
  sizes <- lengths(modules, use.names = FALSE)
  join <- function(x) {
    x <- as.character(x)
    sorted <- x[order(owners(sizes), x, method = "radix")]
    S4Vectors::unstrsplit(character_list(sorted, sizes), ", ")
  }
  term <- result[["term"]]
  name <- result[["term.name"]]
  optional <- list(
    rank = rank, copies = found$distinct$copies[rank],
    stability = found$distinct[["stability"]][rank],
    resolution = module_columns(modules)[["resolution"]],
    p = result$p.value, fdr = result$FDR,
    coexpression = result[["coexpression"]],
    term = ifelse(is.na(name), term, name), termId = term,
    count = result[["term.count"]], ids = if (!is.null(labels)) join(ids),
    note = result$note
  )
  c(
    as.list(result[c("module", "size", "homogeneity", "tvalue")]),
    list(
      verdict = verdict_names[outcomes(result)], accepted = result$accepted,
      significantOnly = is_significant_only(result),
      place = order(best_first(result)),
      proteins = join(shown_ids(ids, labels))
    ),
    Filter(function(x) !all(is.na(x)), optional)
  )
}

distinct_html <- function(rows) {
  n <- sum(!is.na(rows$rank))
  if (!n) {
    return(htmltools::p("CommWalker accepts no module."))
  }
  top <- match(seq_len(min(n, most_listed[["distinct"]])), rows$rank)
  rows <- take_rows(rows, top)
  digits <- function(x) {
    if (length(x)) ifelse(
      is.na(x), NA, formatC(x, 3L, format = "fg", flag = "#")
    )
  }
  chance <- function(x) if (length(x)) sprintf("%.2g", x)
  term <- rows[["term"]]
  columns <- list(
    Rank = rows$rank, Module = rows$module, Size = rows$size,
    "T-value" = digits(rows$tvalue), "P-value" = chance(rows[["p"]]),
    FDR = chance(rows[["fdr"]]), Homogeneity = digits(rows$homogeneity),
    "Co-expression" = digits(rows$coexpression),
    Stability = if (length(rows$stability)) sprintf("%.2f", rows$stability),
    Copies = rows$copies,
    "Most telling term" = ifelse(
      is.na(term), NA, sprintf("%s (%d of %d)", term, rows$count, rows$size)
    ),
    Proteins = rows$proteins
  )
  list(
    htmltools::p(paste(
      "Ranked by T-value, the share of nearby walks that do as well as the",
      "module. Those that no walk reached come first, by homogeneity. Copies",
      "counts the accepted modules that each stands for, itself included.",
      if (length(rows$stability)) {
        paste(
          "Stability is how well a module is found again without a tenth of",
          "the edges, from 0 to 1."
        )
      },
      if (n > length(top)) {
        sprintf(
          "These are the first %d of %s; the next table has all.",
          length(top), big(n)
        )
      }
    )),
    table_html(Filter(length, columns))
  )
}

figure_html <- function(plot, caption) {
  file <- tempfile(fileext = ".png")
  on.exit(unlink(file))
  ggplot2::ggsave(
    file, plot, width = 6.5, height = 4.6, dpi = 150, bg = "white"
  )
  image <- jsonlite::base64_enc(readBin(file, "raw", file.size(file)))
  caption <- page_text(caption)
  htmltools::tags$figure(
    htmltools::img(alt = caption, src = paste0(
      "data:image/png;base64,", gsub("\n", "", image, fixed = TRUE)
    )),
    htmltools::tags$figcaption(caption)
  )
}

example_figures <- function(found, inputs) {
  small <- found$distinct$size <= most_drawn[["members"]]
  best <- utils::head(found$distinct$module[small], most_listed[["pictured"]])
  lapply(best, function(module) {
    list(
      figure_html(
        plotModule(found$result, module, inputs$network, inputs$labels),
        paste("Module", module, "and its neighbours.")
      ),
      figure_html(
        plotWalks(found$result, module, inputs$network, inputs$annotations),
        paste("Module", module, "against its random walks.")
      )
    )
  })
}

overview_figures <- function(found) {
  result <- found$result
  judged <- !all(is.na(result$verdict))
  list(
    if (judged) {
      figure_html(plotVerdicts(result), "Each module's two scores and verdict.")
    },
    if (judged && is_whole_sweep(result)) {
      figure_html(plotResolutions(result), "What each resolution yields.")
    },
    figure_html(
      plotBias(found$bias),
      "Annotation bias: do better studied regions look more homogeneous?"
    ),
    if (judged) {
      figure_html(
        plotBias(found$bias, result), "Which proteins each verdict reaches."
      )
    },
    if (judged && !is.null(found$coexpression)) {
      figure_html(
        plotCoexpression(found$coexpression, result, found$background),
        "Co-expression by verdict, as an independent check."
      )
    }
  )
}

# resolutionProfile() refuses a part of a sweep.
is_whole_sweep <- function(result) {
  tryCatch(
    nrow(resolutionProfile(result)) > 1L,
    modwalk_error_input = function(e) FALSE
  )
}

dropped_html <- function(found, inputs) {
  about <- metadata(found$result)
  reports <- list(
    Network = about$inputs$network, Annotations = about$inputs$annotations,
    Modules = inputReport(about$modules), CommWalker = about$report,
    Bias = metadata(found$bias)$report,
    Expression = if (!is.null(found$background)) inputReport(found$background)
  )
  reports$Bias[names(about$report)] <- NULL
  entries <- unlist(recursive = FALSE, lapply(names(reports), function(input) {
    report <- reports[[input]]
    Map(dropped_entry, sprintf("%s: %s", input, names(report)), report)
  }))
  if (length(entries)) {
    unname(entries)
  } else {
    htmltools::p("Nothing was dropped or merged.")
  }
}

dropped_entry <- function(heading, entry) {
  shown <- utils::head(entry, most_listed[["dropped"]])
  htmltools::tags$details(
    htmltools::tags$summary(
      page_text(sprintf("%s (%s)", heading, big(NROW(entry))))
    ),
    if (is.data.frame(shown)) {
      table_html(lapply(shown, as.character))
    } else {
      htmltools::p(page_text(toString(shown)))
    },
    if (NROW(shown) < NROW(entry)) {
      htmltools::p(sprintf(
        "These are the first %d. In R, inputReport() lists all.", NROW(shown)
      ))
    }
  )
}
