# "Proteins like this one". Studied proteins have more partners and more terms,
# and turn up in more lists, so every test compares a protein with its stratum.

# The stratum of each of the network's proteins, or NA for those not `among` the
# tested ones. Those of a stratum have about the same degree and, if there is
# one, about the same `trait`, such as their number of terms. A missing trait is
# a value of its own. Tests of function have just three bands of degree, with
# the quantile at which `hubs` start: partners have like degrees, so narrow
# bands would draw a module's own biology again. The trait cuts each band of
# degree into at most so many `parts`.
like_proteins <- function(network, among, trait = NULL, hubs = NULL,
                          parts = 20L) {
  degree <- partner_counts(network)[among]
  n <- length(degree)
  stratum <- if (is.null(trait)) {
    # The few largest hubs of a large network differ widely.
    cut_strata(floor(log(degree + 1, 1.2)), if (n < 1000L) 25L else 10L)
  } else {
    # In a small network, a large band would join hubs with ordinary proteins.
    fewest <- min(max(n %/% 50L, 20L), 40L)
    band <- if (!is.null(hubs)) {
      hub <- stats::quantile(degree, hubs)
      cut_strata((degree > hub / 3) + (degree > hub), fewest)
    } else {
      cut_strata(floor(log(degree + 1, 1.5)), 3L * fewest)
    }
    trait <- replace(as.double(trait[among]), is.na(trait[among]), -Inf)
    part <- stats::ave(trait, band, FUN = function(x) {
      cut_strata(x, max(length(x) %/% parts, fewest))
    })
    data.table::frankv(list(band, part), ties.method = "dense")
  }
  replace(rep(NA_integer_, length(among)), among, stratum)
}

# In a network of complexes, what makes a hub is the size of its complexes too.
partner_counts <- function(network) {
  if (!is_bipartite(network)) {
    return(protein_degrees(network))
  }
  partners <- tabulate(network@to)[network@to]
  totals <- c(0, cumsum(as.double(partners)))
  diff(totals[c(0L, cumsum(protein_degrees(network))) + 1L])
}

# Numbers groups of at least `fewest` by rising value. Equal values stay
# together.
cut_strata <- function(values, fewest) {
  runs <- rle(sort(values, method = "radix"))
  n <- length(values)
  ends <- 0L
  for (end in cumsum(runs$lengths)) {
    if (end == n || min(end - ends[length(ends)], n - end) >= fewest) {
      ends <- c(ends, end)
    }
  }
  owners(diff(ends))[data.table::frankv(values, ties.method = "first")]
}

# Strata as core sets of proteins.
strata_sets <- function(stratum) {
  stratum <- as.integer(stratum)
  known <- which(!is.na(stratum))
  core_pairs(stratum[known], known, max(0L, stratum[known]))
}
