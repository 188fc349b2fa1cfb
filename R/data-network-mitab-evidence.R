# The kind of evidence in a row of PSI-MITAB, from its terms of the PSI-MI
# vocabulary. A term is given by its number: 915 is MI:0915.

has_term <- function(x, terms) {
  if (is.numeric(terms)) {
    terms <- sprintf("%04d", terms)
  }
  matches(x, sprintf("MI:(%s)", paste(terms, collapse = "|")))
}

# Physical association (915) and all below it: direct interaction (407), bonds,
# self interaction and enzymatic reactions.
mitab_binary <- c(
  192:195, 197:204, 206:207, 209:214, 216:217, 220, 407:408, 414, 556:559,
  566:572, 701, 844, 871, 881:883, 902, 910, 915, 945, 971, 985:987, 1027,
  1126:1127, 1139:1140, 1143, 1146, 1148, 1230, 1237, 1250:1251, 1310, 1327,
  1355, 2252, 2263, 2272:2273, 2280, 2356
)

mitab_terms <- list(
  association = 914, proximity = 2364, colocalization = 403,
  unspecific = c(physical.interaction = 218, molecular.association = 2232),
  not.physical = c(prediction = 63, genetic.interference = 254),
  expansion = c(spoke = 1060, matrix = 1061, bipartite = 1062),
  biogrid = 463,
  biogrid.cocomplex = c(
    affinity = 4, cross.linking = 30, biochemical = 401, labelling = 1313:1314
  ),
  biogrid.binary = c(crystallography = 114, unspecified = 686)
)

mitab_evidence <- function(cells) {
  has <- function(column, kind) has_term(cells[[column]], mitab_terms[[kind]])
  type <- cells$type
  # BioGRID types affinity capture as physical association, co-fractionation as
  # colocalization, and crystals as association. Going by its methods gives the
  # kinds that its TAB files do.
  biogrid <- has("database", "biogrid")
  paired <- biogrid & has("type", "association") &
    has("method", "biogrid.binary")
  # The pairs of an expanded complex need not touch.
  grouped <- biogrid & has("method", "biogrid.cocomplex") |
    has("expansion", "expansion") | matches(cells$expansion, "spoke|matrix")
  binary <- paired | has_term(type, mitab_binary) |
    matches(type, " reaction\\)")
  associated <- has("type", "association") & !paired | has("type", "proximity")
  # A row without a type counts, unless it is predicted or genetic.
  untyped <- !has_term(type, "\\d{4}") & !matches(type, "genetic") &
    !has("method", "not.physical")
  physical <- binary | associated | untyped | has("type", "unspecific") |
    biogrid & has("type", "colocalization")
  list(
    physical = physical, binary = binary & !grouped,
    cocomplex = associated | physical & grouped
  )
}
