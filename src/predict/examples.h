/* The rows that the default predictor learns from: a sample of the visible
 * proteins' true terms, of their false candidates and of their other terms. The
 * job owns the memory. */
#ifndef MODWALK_PREDICT_EXAMPLES_H
#define MODWALK_PREDICT_EXAMPLES_H

#include "base/random.h"
#include "predict/boost.h"
#include "predict/features.h"

enum { FOLDS = 10 };

/* It depends on no annotation. */
static inline int fold_of(const Job *job, int protein) {
  return bits_below(random_stream(~job->seed, (uint64_t)protein).state, FOLDS);
}

/* One protein's examples. */
typedef struct Sample Sample;

typedef struct {
  int n;
  int width; /* of a row */
  const Sample *by_protein;
} Samples;

/* `statistics` are by fold, and `describers` by worker. */
Samples gather_samples(Job *job, const Evidence *evidence,
                       const Statistics *statistics,
                       Describer *const *describers);

/* The examples of all folds but one, or of all if that is FOLDS. */
Examples join_samples(Job *job, const Samples *all, int without);

#endif
