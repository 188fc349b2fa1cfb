# What the page's script reads: tables as lists of columns. They refer to each
# other's rows by positions from 0, and lists of those are text, which is small.

report_data <- function(found, inputs) {
  modules <- row_modules(found$result)
  nodes <- inputs$network@nodes
  ids <- unique(members_of(modules))
  # Search tells the proteins that are in no module from unknown names.
  ids <- sort_ids(c(ids, nodes[is.na(protein_positions(ids, inputs$network))]))
  rows <- report_rows(found, modules)
  rows$members <- join_positions(
    match(members_of(modules), ids), lengths(modules, use.names = FALSE)
  )
  listed <- which(
    found$result$decision %in% c("accepted", "significant only") |
      rows$module %in% found$tests$module[found$tests$significant]
  )
  # A sweep repeats its modules, and one drawing serves all repeats.
  first <- listed[!duplicated(rows$members[listed])]
  rows$drawing <- match(rows$members, rows$members[first]) - 1L
  position <- protein_positions(ids, inputs$network)
  data <- list(
    modules = rows, proteins = protein_rows(ids, inputs$labels),
    drawings = module_drawings(modules[first], found, inputs$network, position),
    terms = term_rows(modules[first], inputs, position),
    contrasts = contrast_data(found, inputs, ids),
    complexes = jsonlite::unbox(is_bipartite(inputs$network))
  )
  c(data, list(escapes = cell_escapes(c(
    rows$module, rows[["term"]], unlist(data$proteins, use.names = FALSE)
  ))))
}

# The texts that a saved table must write differently, as writeModules() does.
cell_escapes <- function(text) {
  text <- unique(text[!is.na(text)])
  cell <- escape_cells(text, also = spreadsheet_changes(text))
  take_rows(list(text = text, cell = cell), which(cell != text))
}

join_positions <- function(positions, sizes) {
  text <- paste(seq_len(max(0L, positions, na.rm = TRUE)) - 1L)[positions]
  join_each(character_list(text, sizes), " ")
}

with_values <- function(columns) {
  Filter(function(x) !all(is.na(x)), columns)
}

report_rows <- function(found, modules) {
  result <- found$result
  rank <- match(result$module, found$distinct$module)
  term <- result[["term"]]
  name <- result[["term.name"]]
  c(
    as.list(result[c("module", "size", "homogeneity", "tvalue")]),
    list(
      verdict = outcome_names(outcomes(result)),
      decision = sub("^(.)", "\\U\\1", result$decision, perl = TRUE),
      reason = decision_reasons(result), place = order(best_first(result))
    ),
    with_values(list(
      rank = rank, copies = found$distinct$copies[rank],
      significantRank = match(result$module, found$significant.only$module),
      stability = found$distinct[["stability"]][rank],
      resolution = module_columns(modules)[["resolution"]],
      p = result$p.value, fdr = result$FDR,
      coexpression = result[["coexpression"]],
      term = ifelse(is.na(name), term, name), termId = term,
      count = result[["term.count"]]
    ))
  )
}

# Of a module that is too large to draw, the hits are drawn first.
module_drawings <- function(modules, found, network, position) {
  located <- locate_members(modules, network@nodes, NULL)
  members <- split(located$items, factor(
    owners(located$sizes), seq_along(located$sizes)
  ))
  hit <- network@nodes %in% if (length(found$tests)) metadata(found$tests)$hits
  starting <- edges_from(network)
  lapply(cli::cli_progress_along(members, "Drawing modules"), function(i) {
    own <- members[[i]]
    if (length(own) > most_listed[["drawn"]]) {
      own <- utils::head(own[order(!hit[own])], most_listed[["drawn"]])
    }
    own <- sort(own)
    drawing(
      position[own], module_positions(network, own, starting),
      protein_edges(network, own, starting)
    )
  })
}

# Each protein's `position` with its x and y in thousandths, and the ends of the
# edges, in turn.
drawing <- function(position, at, edges) {
  own <- position - 1L
  lapply(list(
    places = rbind(own, round(1000 * at$x), round(1000 * at$y)),
    edges = own[rbind(edges$from, edges$to)]
  ), function(x) jsonlite::unbox(paste(as.integer(x), collapse = " ")))
}

# Where each of the network's proteins is among the page's `ids`.
protein_positions <- function(ids, network) {
  match(seq_along(network@nodes), match_ids(ids, network@nodes, NULL)$index)
}

protein_rows <- function(ids, labels) {
  c(list(id = ids), if (!is.null(labels)) {
    list(label = data.table::fcoalesce(labels_at(labels, ids, NULL), ids))
  })
}

# The best significant terms of each of the drawn `modules`.
term_rows <- function(modules, inputs, position) {
  if (!length(inputs$sources)) {
    return(list(drawing = integer()))
  }
  terms <- quietly(enrichModules(
    modules, inputs$network, inputs$sources,
    adjust = "module", top = most_listed[["terms"]],
    num.threads = inputs$threads
  ))
  module <- match(terms$module, module_labels(modules))
  rows <- which(terms$count > 1L)
  terms <- terms[rows, ]
  carriers <- split_ids(terms$proteins)
  node <- match(carriers$ids, inputs$network@nodes)
  list(
    drawing = module[rows] - 1L, id = terms$term, name = terms$name,
    count = terms$count, fdr = signif(terms$FDR, 3L),
    proteins = join_positions(position[node], carriers$sizes)
  )
}
