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

/* `statistics` are by fold, and `describers` by worker. */
Examples gather_examples(Job *job, const Evidence *evidence,
                         const Statistics *statistics,
                         Describer *const *describers);

#endif
