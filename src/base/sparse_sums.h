/* Sums on a few of many places, which are listed so that they can be read and
 * cleared quickly. The job owns the memory. */
#ifndef MODWALK_BASE_SPARSE_SUMS_H
#define MODWALK_BASE_SPARSE_SUMS_H

#include "base/job.h"

typedef struct {
  double *sum;
  int *places; /* where the sum is not zero */
  int64_t n;   /* as an int, it would be read again after each write of one */
} SparseSums;

static inline SparseSums sparse_sums_new(Job *job, int n) {
  return (SparseSums){NEW(job, double, n), NEW(job, int, n + 1), 0};
}

/* `value` is not negative. */
static inline void sparse_sums_add(SparseSums *sums, int place, double value) {
  sums->places[sums->n] = place;
  sums->n += (sums->sum[place] <= 0) & !(value <= 0);
  sums->sum[place] += value;
}

static inline void sparse_sums_clear(SparseSums *sums) {
  while (sums->n > 0) {
    sums->sum[sums->places[--sums->n]] = 0;
  }
}

#endif
