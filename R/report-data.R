# What the page's script reads: tables as lists of columns. They refer to each
# other's rows by positions from 0, and lists of those are text, which is small.

report_data <- function(found, inputs) {
  modules <- row_modules(found$result)
  ids <- sort_ids(members_of(modules))
  rows <- report_rows(found, modules)
  rows$members <- join_positions(
    match(members_of(modules), ids), lengths(modules, use.names = FALSE)
  )
  listed <- which(rows$module %in% c(found$distinct$module, found$hits$module))
  rows$edges <- replace(
    rep(NA_character_, length(modules)), listed,
    module_edges(modules[listed], inputs$network, ids)
  )
  list(
    modules = rows, proteins = protein_rows(ids, found, inputs),
    terms = term_rows(modules[listed], rows$module, inputs, ids),
    mostDrawn = jsonlite::unbox(most_listed[["drawn"]]),
    complexes = jsonlite::unbox(is_bipartite(inputs$network))
  )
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
      verdict = verdict_names[outcomes(result)], accepted = result$accepted,
      significantOnly = is_significant_only(result),
      place = order(best_first(result))
    ),
    with_values(list(
      rank = rank, copies = found$distinct$copies[rank],
      stability = found$distinct[["stability"]][rank],
      resolution = module_columns(modules)[["resolution"]],
      p = result$p.value, fdr = result$FDR,
      coexpression = result[["coexpression"]],
      term = ifelse(is.na(name), term, name), termId = term,
      count = result[["term.count"]], note = result$note
    )),
    if (!is.null(found$tests)) {
      tests <- found$tests[match(result$module, found$tests$module), ]
      list(
        hitRank = match(result$module, found$hits$module), hitFdr = tests$FDR,
        hit = tests$significant, hits = tests$count, measured = tests$measured,
        expected = round(tests$expected, 2L)
      )
    }
  )
}

# For each module, the ends of its edges in turn, as positions in `ids`.
module_edges <- function(modules, network, ids) {
  located <- locate_members(modules, network@nodes, NULL)
  members <- split(located$items, factor(
    owners(located$sizes), seq_along(located$sizes)
  ))
  position <- protein_positions(ids, network)
  starting <- edges_from(network)
  ends <- lapply(members, function(own) {
    edges <- protein_edges(network, own, starting)
    position[own[rbind(edges$from, edges$to)]]
  })
  join_positions(unlist(ends), lengths(ends, use.names = FALSE))
}

# Where each of the network's proteins is among the modules' `ids`.
protein_positions <- function(ids, network) {
  match(seq_along(network@nodes), match_ids(ids, network@nodes, NULL)$index)
}

protein_rows <- function(ids, found, inputs) {
  nodes <- inputs$network@nodes
  node <- match_ids(ids, nodes, NULL)$index
  c(
    list(id = ids),
    with_values(list(
      label = if (!is.null(inputs$labels)) {
        data.table::fcoalesce(labels_at(inputs$labels, ids, NULL), ids)
      },
      value = if (has_values(inputs$genes)) {
        values <- id_values(inputs$genes, nodes, "network")
        signif(finite_values(values)[node], 3L)
      },
      hit = if (!is.null(found$tests)) {
        as.integer(nodes[node] %in% metadata(found$tests)$hits)
      }
    ))
  )
}

has_values <- function(scores) {
  genes <- if (!is.null(scores)) scores@contrasts[[1L]]
  length(genes$effect %||% genes$statistic) > 0L || has_signs(genes$call)
}

# The best significant terms of each of `modules`, whose rows are among `all`.
term_rows <- function(modules, all, inputs, ids) {
  if (!length(inputs$sources)) {
    return(list(module = integer()))
  }
  terms <- quietly(enrichModules(
    modules, inputs$network, inputs$sources,
    adjust = "module", top = most_listed[["terms"]],
    num.threads = inputs$threads
  ))
  module <- match(terms$module, all)
  rows <- which(terms$count > 1L)
  terms <- terms[rows, ]
  carriers <- split_ids(terms$proteins)
  node <- match(carriers$ids, inputs$network@nodes)
  list(
    module = module[rows] - 1L, id = terms$term, name = terms$name,
    count = terms$count, fdr = signif(terms$FDR, 3L),
    proteins = join_positions(
      protein_positions(ids, inputs$network)[node], carriers$sizes
    )
  )
}
