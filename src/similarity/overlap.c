/* simUI and simGIC: the weight of the terms that two proteins share, over the
 * weight of those that either has. A term weighs 1 in simUI, and its
 * information content in simGIC. Weights are whole numbers, so their sums are
 * exact in any order. */
#include "similarity/rare_terms.h"
#include "similarity/similarity.h"

#include <math.h>

enum { HEAD_BYTES = sizeof(Head), LOOK_AHEAD = 16 };

typedef struct {
  int64_t of[256];
  char apart[64]; /* or all bytes' weights of 0 compete for one cache set */
} ByteWeights;

typedef struct {
  TermIndex index;
  int64_t *weight;    /* of each term */
  int64_t *total;     /* of each profile */
  ByteWeights *bytes; /* for each byte of a head; NULL if terms weigh 1 */
} Overlap;

static void *new_scratch(Job *job, const void *source, int most) {
  const Overlap *const overlap = source;
  RareTerms *const rare = NEW(job, RareTerms, 1);
  if (rare) {
    *rare = rare_terms_new(job, &overlap->index, most);
  }
  return rare;
}

INLINE int64_t shared_head(const Overlap *overlap, const Head *x,
                           const Head *y) {
  int64_t sum = 0;
  if (overlap->bytes) {
#pragma GCC unroll 8
    for (int w = 0; w < HEAD_WORDS; w++) {
      const uint64_t word = x->word[w] & y->word[w];
#pragma GCC unroll 8
      for (int b = 0; b < 8; b++) {
        sum += overlap->bytes[8 * w + b].of[word >> (8 * b) & 255];
      }
    }
  } else {
#pragma GCC unroll 8
    for (int w = 0; w < HEAD_WORDS; w++) {
      sum += __builtin_popcountll(x->word[w] & y->word[w]);
    }
  }
  return sum;
}

VECTORISED static void overlap_row(const void *source, void *scratch, int i,
                                   const int *columns, int n, double *out) {
  const Overlap *const overlap = source;
  const Head *const head = overlap->index.head;
  const int64_t *const total = overlap->total;
  RareTerms *const rare = scratch;

  /* `out` holds the weights of the shared rare terms at first. */
  rare_terms_divide(rare, i, columns, n, NULL);
  for (int k = 0; k < n; k++) {
    out[k] = 0;
  }
  for (int j = 0; j < rare->n_near; j++) {
    int64_t sum = 0;
    for (int k = rare_terms_shared(rare, j) - 1; k >= 0; k--) {
      sum += overlap->weight[rare->shared[k]];
    }
    out[rare->near[j]] = (double)sum;
  }

  const Head own = head[i];
  for (int k = 0; k < n; k++) {
    const int later = columns[k + LOOK_AHEAD < n ? k + LOOK_AHEAD : k];
    __builtin_prefetch(&head[later]);
    __builtin_prefetch(&total[later]);
    const double shared =
        out[k] + (double)shared_head(overlap, &own, &head[columns[k]]);
    const double either = (double)(total[i] + total[columns[k]]) - shared;
    out[k] = either > 0 ? shared / either : 0;
  }
}

static void weigh_bytes(const Overlap *overlap) {
  for (int t = 0; t < HEAD_TERMS && t < overlap->index.carriers.n; t++) {
    for (int value = 0; value < 256; value++) {
      overlap->bytes[t / 8].of[value] +=
          (value >> (t % 8) & 1) * overlap->weight[t];
    }
  }
}

static void weigh_profiles(const Overlap *overlap) {
  const TermIndex *const index = &overlap->index;
  for (int i = 0; i < index->n_profiles; i++) {
    overlap->total[i] = shared_head(overlap, &index->head[i], &index->head[i]);
    for (int k = 0; k < set_size(&index->rare, i); k++) {
      overlap->total[i] += overlap->weight[set_items(&index->rare, i)[k]];
    }
  }
}

static Similarity similarity_overlap(Job *job, const Sets *terms, int n_terms,
                                     bool informative) {
  const TermIndex index = term_index(job, terms, n_terms);
  const Overlap parts = {index, NEW(job, int64_t, index.carriers.n),
                         NEW(job, int64_t, index.n_profiles),
                         informative ? NEW(job, ByteWeights, HEAD_BYTES)
                                     : NULL};
  Overlap *const overlap = NEW(job, Overlap, 1);
  if (job_stopped(job)) {
    return (Similarity){0};
  }
  *overlap = parts;
  /* Scaled as finely as keeps the sum of all weights exact in a double. */
  const double largest_sum = 32.0 * (index.carriers.n + 1);
  const double scale = floor(0x1p52 / largest_sum);
  for (int t = 0; t < index.carriers.n; t++) {
    const double odds = (double)index.n_proteins / set_size(&index.carriers, t);
    overlap->weight[t] = informative ? llround(scale * log2(odds)) : 1;
  }
  if (informative) {
    weigh_bytes(overlap);
  }
  weigh_profiles(overlap);
  return (Similarity){.n_profiles = index.n_profiles,
                      .profile = index.profile,
                      .high = 1,
                      .source = overlap,
                      .new_scratch = new_scratch,
                      .row = overlap_row};
}

Similarity similarity_simui(Job *job, const Sets *terms, int n_terms) {
  return similarity_overlap(job, terms, n_terms, false);
}

Similarity similarity_simgic(Job *job, const Sets *terms, int n_terms) {
  return similarity_overlap(job, terms, n_terms, true);
}
