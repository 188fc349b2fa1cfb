#include "judge/interacting.h"

#include "similarity/homogeneity.h"

#include <math.h>

enum { BATCH_PAIRS = 1 << 19 };

typedef struct {
  const Scorer *scorer;
  int *paired; /* by protein, one more than the last that it was paired with */
  int *start;  /* the batch, as sets of two */
  int *item;
  int n_batch;
  uint32_t *units; /* of the batches so far */
  size_t n_units;
} Pairs;

static void score_batch(Pairs *pairs) {
  Job *const job = pairs->scorer->job;
  const int n = pairs->n_batch;
  pairs->n_batch = 0;
  const double *const means =
      score_sets(pairs->scorer, &(Sets){n, pairs->start, pairs->item});
  pairs->units = job_reserve(job, pairs->units, pairs->n_units + (size_t)n,
                             sizeof(uint32_t));
  for (int k = 0; k < n && !job_stopped(job); k++) {
    pairs->units[pairs->n_units++] = (uint32_t)means[k];
  }
  job_free(job, means);
}

static bool is_scored(const Scorer *scorer, int protein) {
  return scorer->profile[protein] != scorer->blank;
}

static void add_pair(Pairs *pairs, int p, int q) {
  if (q > p && pairs->paired[q] != p + 1 && is_scored(pairs->scorer, q)) {
    const size_t k = (size_t)pairs->n_batch++;
    pairs->paired[q] = p + 1;
    pairs->item[2 * k] = p;
    pairs->item[2 * k + 1] = q;
    pairs->start[k + 1] = 2 * pairs->n_batch;
  }
}

/* Adds p's pairs with later proteins. */
static void add_partners(Pairs *pairs, const Graph *graph, int p) {
  Job *const job = pairs->scorer->job;
  const size_t most = (size_t)pairs->n_batch + (size_t)graph->n_proteins;
  pairs->start = job_reserve(job, pairs->start, most + 1, sizeof(int));
  pairs->item = job_reserve(job, pairs->item, 2 * most, sizeof(int));
  for (int arc = graph->start[p];
       arc < graph->start[p + 1] && !job_stopped(job); arc++) {
    const int via = graph->target[arc];
    if (via < graph->n_proteins) {
      add_pair(pairs, p, via);
      continue;
    }
    for (int on = graph->start[via]; on < graph->start[via + 1]; on++) {
      add_pair(pairs, p, graph->target[on]);
    }
  }
}

/* The value with `rank` before it in ascending order, a byte at a time. */
static uint32_t value_of_rank(const uint32_t *values, size_t n, size_t rank) {
  uint32_t value = 0;
  uint32_t known = 0;
  for (int shift = 24; shift >= 0; shift -= 8) {
    size_t counts[256] = {0};
    for (size_t k = 0; k < n; k++) {
      counts[values[k] >> shift & 255] += (values[k] & known) == value;
    }
    uint32_t byte = 0;
    while (rank >= counts[byte]) {
      rank -= counts[byte++];
    }
    value |= byte << shift;
    known |= UINT32_C(255) << shift;
  }
  return value;
}

void middle_similarities(const Scorer *scorer, const Graph *graph,
                         double middle[2]) {
  Job *const job = scorer->job;
  Pairs pairs = {.scorer = scorer, .paired = NEW(job, int, graph->n_proteins)};
  for (int p = 0; p < graph->n_proteins && !job_stopped(job); p++) {
    if (is_scored(scorer, p)) {
      add_partners(&pairs, graph, p);
    }
    const bool last = p == graph->n_proteins - 1;
    if (pairs.n_batch >= (last ? 1 : BATCH_PAIRS) && !job_stopped(job)) {
      score_batch(&pairs);
    }
  }
  const size_t n = job_stopped(job) ? 0 : pairs.n_units;
  for (size_t k = 0; k < 2; k++) {
    middle[k] =
        n ? (double)value_of_rank(pairs.units, n, (n - 1 + k) / 2) : NAN;
  }
}
