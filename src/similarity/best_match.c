/* Resnik, Lin and Wang: each most specific term of either protein is matched
 * with the most similar one of the other, and the matches are averaged.
 *
 * A row takes its own terms a block at a time, one in each lane of a vector. It
 * compares the block once with every term that its columns have, and then each
 * column takes maxima over its terms' vectors. No table of terms is kept.
 *
 * Either protein's matches are summed in the order of its terms, and Wang's
 * shared ancestors in ascending order, so s(i, j) has the bits of s(j, i). */
#include "base/vector.h"
#include "similarity/similarity.h"
#include "similarity/specific_terms.h"

#include <math.h>

enum { LANES = 8 };

/* In the lane of a term that lacks an ancestor. No S-value lifts it above 0. */
#define ABSENT (-1.0)

typedef struct {
  double lane[LANES];
} Lanes;

typedef enum { RESNIK, LIN, WANG } TermMeasure;

typedef struct {
  const Job *job;
  TermMeasure measure;
  SpecificTerms specific;
  int n_terms;          /* of the ontology */
  int most_ancestors;   /* of a term */
  const double *worth;  /* of each ancestor: information content, or S-value */
  const double *itself; /* of each term: information content, or sum of S */
} BestMatch;

typedef struct {
  /* The block's ancestors. Place 0 stands for all other terms. */
  int *place;
  Lanes *worth;
  Lanes itself;

  /* By specific term. */
  bool *listed;
  int *needed; /* those that the columns have */
  int n_needed;
  Lanes *similarity; /* to the block */
  double *best;      /* match among the row's terms so far */
} Scratch;

static void *new_scratch(Job *job, const void *source, int most) {
  (void)most;
  const BestMatch *const match = source;
  const int n = match->specific.ancestors.n;
  const Scratch parts = {
      .place = NEW(job, int, match->n_terms),
      .worth = NEW(job, Lanes, 1 + (size_t)LANES * match->most_ancestors),
      .listed = NEW(job, bool, n),
      .needed = NEW(job, int, n + 1),
      .similarity = NEW(job, Lanes, n),
      .best = NEW(job, double, n)};
  Scratch *const scratch = NEW(job, Scratch, 1);
  if (scratch) {
    *scratch = parts;
  }
  return scratch;
}

INLINE double larger(double x, double y) {
  return x > y ? x : y;
}

INLINE Lanes all_lanes(double value) {
  Lanes x;
  for (int l = 0; l < LANES; l++) {
    x.lane[l] = value;
  }
  return x;
}

INLINE void raise_to(Lanes *restrict x, const Lanes *restrict y) {
  for (int l = 0; l < LANES; l++) {
    x->lane[l] = larger(x->lane[l], y->lane[l]);
  }
}

INLINE void list_needed(const BestMatch *match, Scratch *scratch,
                        const int *columns, int n) {
  const Sets terms = match->specific.of_profile;
  bool *const listed = scratch->listed;
  int *const needed = scratch->needed;
  int n_needed = 0;
  for (int k = 0; k < n; k++) {
    const int end = terms.start[columns[k] + 1];
    for (int at = terms.start[columns[k]]; at < end; at++) {
      const int t = terms.item[at];
      needed[n_needed] = t;
      n_needed += !listed[t];
      listed[t] = true;
    }
  }
  for (int k = 0; k < n_needed; k++) {
    listed[needed[k]] = false;
    scratch->best[needed[k]] = 0;
  }
  scratch->n_needed = n_needed;
}

INLINE void open_block(const BestMatch *match, Scratch *scratch,
                       const int *block, int size) {
  const Sets ancestors = match->specific.ancestors;
  int n_places = 0;
  scratch->worth[0] = all_lanes(ABSENT);
  for (int l = 0; l < size; l++) {
    const int t = block[l];
    scratch->itself.lane[l] = match->itself[t];
    for (int k = ancestors.start[t]; k < ancestors.start[t + 1]; k++) {
      int *const place = &scratch->place[ancestors.item[k]];
      if (!*place) {
        *place = ++n_places;
        scratch->worth[n_places] = scratch->worth[0];
      }
      scratch->worth[*place].lane[l] = match->worth[k];
    }
  }
}

INLINE void close_block(const BestMatch *match, const Scratch *scratch,
                        const int *block, int size) {
  const Sets ancestors = match->specific.ancestors;
  for (int l = 0; l < size; l++) {
    for (int k = 0; k < set_size(&ancestors, block[l]); k++) {
      scratch->place[set_items(&ancestors, block[l])[k]] = 0;
    }
  }
}

/* The similarities of term t to the block. Lanes past its end get 0. */
INLINE Lanes compare_term(const BestMatch *match, const Scratch *scratch,
                          TermMeasure measure, int t) {
  const Sets ancestors = match->specific.ancestors;
  Lanes shared = all_lanes(0);
  for (int k = ancestors.start[t]; k < ancestors.start[t + 1]; k++) {
    const Lanes *const own = &scratch->worth[scratch->place[ancestors.item[k]]];
    if (measure == WANG) {
      for (int l = 0; l < LANES; l++) {
        shared.lane[l] += larger(own->lane[l] + match->worth[k], 0);
      }
    } else {
      raise_to(&shared, own);
    }
  }
  if (measure != RESNIK) {
    /* Lin's 0 / 0 becomes 0. */
    const double itself = larger(match->itself[t], 1e-300);
    for (int l = 0; l < LANES; l++) {
      shared.lane[l] = (measure == LIN ? 2 : 1) * shared.lane[l] /
                       (scratch->itself.lane[l] + itself);
    }
  }
  return shared;
}

INLINE void compare_needed(const BestMatch *match, const Scratch *scratch,
                           TermMeasure measure) {
  for (int k = 0; k < scratch->n_needed; k++) {
    const int t = scratch->needed[k];
    const Lanes similarity = compare_term(match, scratch, measure, t);
    double best = scratch->best[t];
#pragma GCC unroll 8
    for (int l = 0; l < LANES; l++) {
      best = larger(best, similarity.lane[l]);
    }
    scratch->best[t] = best;
    scratch->similarity[t] = similarity;
  }
}

/* Adds the block's best matches in each column to `out`. After the last block
 * of a row of `m` terms, adds the column's own matches, and averages. */
INLINE void match_columns(const BestMatch *match, const Scratch *scratch,
                          const int *columns, int n, bool last, int m,
                          double *out) {
  const Sets terms = match->specific.of_profile;
  for (int k = 0; k < n; k++) {
    const int *const theirs = set_items(&terms, columns[k]);
    const int size = set_size(&terms, columns[k]);
    Lanes best = all_lanes(0);
    double their_sum = 0;
    for (int j = 0; j < size; j++) {
      raise_to(&best, &scratch->similarity[theirs[j]]);
      their_sum += scratch->best[theirs[j]];
    }
    double sum = out[k];
#pragma GCC unroll 8
    for (int l = 0; l < LANES; l++) {
      sum += best.lane[l];
    }
    out[k] = last ? (sum + their_sum) / (m + size) : sum;
  }
}

VECTORISED static void best_match_row(const void *source, void *scratch, int i,
                                      const int *columns, int n, double *out) {
  const BestMatch *const match = source;
  const int *const own = set_items(&match->specific.of_profile, i);
  const int m = set_size(&match->specific.of_profile, i);
  for (int k = 0; k < n; k++) {
    out[k] = 0;
  }
  list_needed(match, scratch, columns, n);
  for (int first = 0; first < m && !job_stopped(match->job); first += LANES) {
    const int size = m - first < LANES ? m - first : LANES;
    open_block(match, scratch, own + first, size);
    /* Each measure gets a loop of its own. */
    switch (match->measure) {
    case RESNIK:
      compare_needed(match, scratch, RESNIK);
      break;
    case LIN:
      compare_needed(match, scratch, LIN);
      break;
    case WANG:
      compare_needed(match, scratch, WANG);
      break;
    }
    close_block(match, scratch, own + first, size);
    match_columns(match, scratch, columns, n, first + size == m, m, out);
  }
}

static Similarity best_match(Job *job, BestMatch parts, double high) {
  BestMatch *const match = NEW(job, BestMatch, 1);
  if (job_stopped(job)) {
    return (Similarity){0};
  }
  *match = parts;
  match->job = job;
  const Sets *const ancestors = &match->specific.ancestors;
  for (int t = 0; t < ancestors->n; t++) {
    match->most_ancestors =
        (int)fmax(match->most_ancestors, set_size(ancestors, t));
  }
  return (Similarity){.n_profiles = match->specific.of_profile.n,
                      .profile = match->specific.profile,
                      .high = high,
                      .source = match,
                      .new_scratch = new_scratch,
                      .row = best_match_row};
}

static Similarity by_information(Job *job, const Sets *terms,
                                 const Sets *parents, TermMeasure measure,
                                 double high) {
  const SpecificTerms specific = specific_terms(job, terms, parents);
  const double *const content = information_content(job, terms, parents->n);
  if (job_stopped(job)) {
    return (Similarity){0};
  }
  const Sets *const ancestors = &specific.ancestors;
  double *const worth = NEW(job, double, ancestors->start[ancestors->n]);
  double *const itself = NEW(job, double, ancestors->n);
  for (int t = 0; t < ancestors->n && !job_stopped(job); t++) {
    itself[t] = content[specific.term[t]];
    for (int k = ancestors->start[t]; k < ancestors->start[t + 1]; k++) {
      worth[k] = content[ancestors->item[k]];
    }
  }
  return best_match(job,
                    (BestMatch){.measure = measure,
                                .specific = specific,
                                .n_terms = parents->n,
                                .worth = worth,
                                .itself = itself},
                    high);
}

Similarity similarity_resnik(Job *job, const Sets *terms, const Sets *parents) {
  return by_information(job, terms, parents, RESNIK, log2(fmax(terms->n, 2)));
}

Similarity similarity_lin(Job *job, const Sets *terms, const Sets *parents) {
  return by_information(job, terms, parents, LIN, 1);
}

Similarity similarity_wang(Job *job, const Sets *terms, const Sets *parents,
                           const double *weights) {
  const SpecificTerms specific = specific_terms(job, terms, parents);
  const Sets *const ancestors = &specific.ancestors;
  const double *const worth = semantic_values(job, &specific, parents, weights);
  double *const itself = NEW(job, double, ancestors->n);
  for (int t = 0; t < ancestors->n && !job_stopped(job); t++) {
    for (int k = ancestors->start[t]; k < ancestors->start[t + 1]; k++) {
      itself[t] += worth[k];
    }
  }
  return best_match(job,
                    (BestMatch){.measure = WANG,
                                .specific = specific,
                                .n_terms = parents->n,
                                .worth = worth,
                                .itself = itself},
                    1);
}
