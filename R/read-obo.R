# The OBO format, versions 1.2 and 1.4: a header, then stanzas of "tag: value"
# lines. Only [Term] stanzas describe terms.

go_namespaces <- c(
  biological_process = "BP", molecular_function = "MF",
  cellular_component = "CC"
)

obo_tags <- c(
  "id", "name", "namespace", "alt_id", "is_a", "relationship", "is_obsolete",
  "replaced_by", "data-version", "default-namespace"
)

is_obo <- function(lines) {
  any(grepl("^\\s*(format-version:|\\[(Term|Typedef)\\])", lines, perl = TRUE))
}

read_obo <- function(table, relations) {
  lines <- obo_lines(table$source)
  fact <- function(tag) first_word(lines$value[match(tag, lines$tag)])
  tags <- term_tags(lines, table)
  value_of <- function(tag, ids) {
    given <- tags[[tag]]
    given$value[match(ids, given$term)]
  }
  flags <- tags$is_obsolete
  obsolete <- flags$term[tolower(first_word(flags$value)) == "true"]
  ids <- setdiff(tags$id$term, obsolete)
  namespace <- first_word(value_of("namespace", ids))
  namespace[is.na(namespace)] <- fact("default-namespace")
  go <- namespace %in% names(go_namespaces)
  namespace[go] <- go_namespaces[namespace[go]]
  terms <- data.frame(
    term = ids, name = obo_text(value_of("name", ids)), namespace = namespace
  )
  replaced <- obo_replacements(tags, ids, obsolete)
  links <- obo_links(tags, terms, replaced, relations)
  build_ontology(
    links$kept, relations, terms, replaced, fact("data-version"), links$report
  )
}

# The `line` number, `tag` and `value` of the lines that matter. The tag of a
# line that opens a stanza is "[", and its value the kind of stanza.
obo_lines <- function(source) {
  tagged <- sprintf("^\\s*(%s)\\s*:\\s*", paste(obo_tags, collapse = "|"))
  pattern <- paste0(tagged, "|^\\s*\\[")
  do.call(rbind, map_text(source, function(text, lines) {
    text <- split_lines(text)
    used <- grep(pattern, text, perl = TRUE)
    text <- text[used]
    data.frame(
      line = lines[used],
      tag = sub("^\\s*(\\[|[a-z_-]+).*", "\\1", text, perl = TRUE),
      value = sub(pattern, "", text, perl = TRUE)
    )
  }))
}

# For each tag, a data frame of the `term` that has it and its `value`.
term_tags <- function(lines, table) {
  opens <- lines$tag == "["
  stanza <- cumsum(opens)
  terms <- which(startsWith(lines$value[opens], "Term]"))
  if (!length(terms)) {
    fail("file", c(
      "{table$name} has no [Term] stanza.",
      i = "Download the OBO file again."
    ))
  }
  word <- first_word(lines$value)
  named <- lines$tag == "id" & nzchar(word)
  odd <- terms[tabulate(stanza[named], max(stanza))[terms] != 1L]
  if (length(odd)) {
    fail_row(table, lines$line[opens][odd[1L]], "a term with one id")
  }
  used <- stanza %in% terms & nzchar(word)
  term <- word[named][match(stanza[used], stanza[named])]
  split(
    data.frame(term = term, value = lines$value[used]),
    factor(lines$tag[used], obo_tags)
  )
}

# An id ends before a space, a {modifier} or a ! comment.
first_word <- function(x) {
  sub("[\\s{!].*", "", x, perl = TRUE)
}

# Free text. Braces without an equals sign are part of chemical names.
obo_text <- function(x) {
  x <- sub("\\s+!.*", "", x, perl = TRUE)
  x <- sub("\\s+\\{[^{}]*=[^{}]*\\}\\s*$", "", x, perl = TRUE)
  trimws(gsub("\\\\(.)", "\\1", x, perl = TRUE))
}

# The current terms that each former id leads to, named by that id, or NA.
obo_replacements <- function(tags, current, obsolete) {
  steps <- rbind(
    data.frame(old = first_word(tags$alt_id$value), new = tags$alt_id$term),
    data.frame(
      old = tags$replaced_by$term, new = first_word(tags$replaced_by$value)
    )
  )
  steps <- steps[!steps$old %in% current, ]
  # Working back from the current terms never enters a chain that has no end.
  found <- latest <- unique(steps[steps$new %in% current, ])
  while (nrow(latest)) {
    joined <- merge(steps, setNames(latest, c("new", "end")))
    latest <- unique(data.frame(old = joined$old, new = joined$end))
    seen <- paste(latest$old, latest$new) %in% paste(found$old, found$new)
    latest <- latest[!seen, ]
    found <- rbind(found, latest)
  }
  lost <- setdiff(c(obsolete, steps$old), found$old)
  setNames(c(found$new, rep(NA, length(lost))), c(found$old, lost))
}

obo_links <- function(tags, terms, replaced, relations) {
  related <- tags$relationship
  links <- data.frame(
    child = c(tags$is_a$term, related$term),
    parent = first_word(
      c(tags$is_a$value, sub("^\\S+\\s*", "", related$value))
    ),
    relation = c(rep("is_a", nrow(tags$is_a)), first_word(related$value))
  )
  # Some ontologies write part_of as its id in the Relation Ontology.
  links$relation[links$relation == "BFO:0000050"] <- "part_of"
  # A link with a gci modifier holds in one context only.
  general <- !grepl("gci_relation", c(tags$is_a$value, related$value))
  links <- links[general & links$child %in% terms$term, ]
  current <- unname(replaced[match(links$parent, names(replaced))])
  moved <- which(current != links$child)
  links$parent[moved] <- current[moved]

  namespace_of <- function(x) terms$namespace[match(x, terms$term)]
  dangling <- !links$parent %in% terms$term
  crossing <- links$relation != "is_a" &
    (namespace_of(links$child) != namespace_of(links$parent)) %in% TRUE
  chosen <- is_chosen_relation(links$relation, relations)
  list(kept = links[!dangling & !crossing, ], report = list(
    "links to undefined terms dropped" = links[dangling & chosen, ],
    "links into another namespace dropped" = links[crossing & chosen, ]
  ))
}
