#include "similarity/scorer.h"

#include "similarity/all_pairs.h"

#include <math.h>

/* The bytes that each thread needs beside the table, to score any strips. */
enum { LEAST_ROUND = 1 << 21 };

/* A power of two, so that values such as 1 and 0.5 are held exactly. */
static double step_for(double range) {
  int exponent = 0;
  frexp(range * (1 + 0x1p-20), &exponent);
  return fmax(ldexp(1, exponent - 32), 0x1p-1000);
}

Scorer *scorer_new(Job *job, const Similarity *similarity, const int *position,
                   int n_proteins) {
  int *const profile = NEW(job, int, n_proteins);
  Scorer *const scorer = NEW(job, Scorer, 1);
  if (job_stopped(job)) {
    return NULL;
  }
  const int blank = similarity->n_profiles;
  const double step = step_for(similarity->high - similarity->low);
  *scorer = (Scorer){.job = job,
                     .similarity = *similarity,
                     .blank = blank,
                     .profile = profile,
                     .step = step,
                     .per_step = 1 / step,
                     .scratch = similarity_scratch(job, similarity, blank)};
  for (int p = 0; p < n_proteins; p++) {
    profile[p] = position[p] < 0 ? blank : similarity->profile[position[p]];
  }
  return scorer;
}

static void store_units(void *context, int row, int first, const double *values,
                        size_t stride, int n) {
  const Scorer scorer = *(const Scorer *)context;
  uint32_t *const out = scorer.table + scorer_row_offset(&scorer, row);
  for (int k = 0; k < n; k++) {
    out[first + k] = scorer_units(&scorer, values[(size_t)k * stride]);
  }
}

void scorer_expect(Scorer *scorer, double lookups) {
  Job *const job = scorer->job;
  const int n = scorer->blank;
  const double cells = (double)n * (n + 1);
  const double room = (double)job_room(job);
  const double spare = fmax(room / 4, (double)LEAST_ROUND * job->threads);
  if (n > UINT16_MAX || lookups < cells ||
      cells * sizeof(uint32_t) > room - spare) {
    return;
  }
  scorer->table = NEW(job, uint32_t, cells);
  fill_all_pairs(job, &(AllPairs){&scorer->similarity, scorer->scratch,
                                  count_up(job, n), n, store_units, scorer});
}
