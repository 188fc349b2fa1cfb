# The report's HTML. htmltools escapes all text, and users' text first passes
# through page_text().

most_listed <- c(terms = 8L, drawn = 150L, dropped = 200L)

report_scripts <- paste0(
  c("data", "network", "save", "search", "tables", "module", "report"), ".js"
)

report_page <- function(found, inputs) {
  summary <- report_summary(found, inputs$network)
  settings <- report_settings(found, inputs)
  tags <- htmltools::tags
  page <- htmltools::htmlTemplate(
    report_path("template.html"),
    title = page_text(inputs$title),
    style = report_asset("report.css"),
    script = lapply(report_scripts, report_asset),
    summary = unname(Map(
      function(n, what) tags$li(tags$strong(n), what),
      big(summary), names(summary)
    )),
    lead = report_lead(found, inputs$network),
    hits = if (!is.null(found$hits)) hits_lead(found),
    contrasts = contrasts_figure(found$tests, inputs$labels),
    distinct = distinct_lead(found$distinct),
    significant = significant_only_lead(found),
    figures = overview_figures(found),
    dropped = dropped_html(found, inputs),
    methods = page_text(found$methods),
    references = lapply(report_references(found, inputs$network), tags$li),
    settings = table_html(list(Setting = names(settings), Value = settings)),
    data = htmltools::HTML(script_json(report_data(found, inputs))),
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

figure_html <- function(plot, caption, width = 6.5, height = 4.6) {
  file <- tempfile(fileext = ".png")
  on.exit(unlink(file))
  ggplot2::ggsave(
    file, plot, width = width, height = height, dpi = 150, bg = "white"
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

contrasts_figure <- function(tests, labels) {
  if (!is.null(tests[["contrast"]]) && any(tests$significant)) {
    plot <- plotContrasts(tests, labels)
    figure_html(
      plot, "The best modules of each contrast.",
      width = 6.5 + min(nlevels(plot$data$contrast), 60L) / 12,
      height = 2.2 + nlevels(plot$data$row) / 6
    )
  }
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
    Genes = if (!is.null(found$tests)) metadata(found$tests)$report,
    Bias = metadata(found$bias)$report,
    Expression = if (!is.null(found$background)) inputReport(found$background)
  )
  reports$Network$source <- NULL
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
