/* The folds that keep a protein's own terms out of the statistics that score
 * it. All folds are counted in one pass, side by side. The job owns the memory.
 */
#ifndef MODWALK_PREDICT_FOLDS_H
#define MODWALK_PREDICT_FOLDS_H

#include "base/random.h"
#include "base/sets.h"
#include "base/vector.h"
#include "predict/tuning.h"

/* It depends on no annotation. */
static inline int fold_of(const Job *job, int protein) {
  return bits_below(random_stream(~job->seed, (uint64_t)protein).state, FOLDS);
}

enum { LANES = 16 };
_Static_assert((int)FOLDS < LANES, "each fold needs a lane, as does the whole");

/* A number without each fold, and from by[FOLDS] on that with all of them. */
typedef struct {
  float by[LANES];
} ByFold;

/* Adds `factor` times `part`. */
INLINE void by_fold_add(ByFold *restrict sum, const ByFold *restrict part,
                        float factor) {
  for (int f = 0; f < LANES; f++) {
    sum->by[f] += factor * part->by[f];
  }
}

INLINE ByFold by_fold_product(const ByFold *x, const ByFold *y) {
  ByFold both;
  for (int f = 0; f < LANES; f++) {
    both.by[f] = x->by[f] * y->by[f];
  }
  return both;
}

/* Sums by term, of which those in `voted` are not zero. */
typedef struct {
  ByFold *sum;
  int *voted;
  int64_t n;
} FoldSums;

static inline FoldSums fold_sums_new(Job *job, int n_terms) {
  return (FoldSums){NEW(job, ByFold, n_terms), NEW(job, int, n_terms + 1), 0};
}

/* `vote` is above 0 with all folds. */
INLINE void fold_sums_add(FoldSums *sums, int t, const ByFold *vote) {
  sums->voted[sums->n] = t;
  sums->n += sums->sum[t].by[FOLDS] <= 0;
  by_fold_add(&sums->sum[t], vote, 1);
}

INLINE void fold_sums_clear(FoldSums *sums) {
  while (sums->n > 0) {
    sums->sum[sums->voted[--sums->n]] = (ByFold){{0}};
  }
}

#endif
