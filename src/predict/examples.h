/* The rows that the default predictor learns from: a sample of the visible
 * proteins' true terms, of their false candidates and of their other terms. The
 * job owns the memory. */
#ifndef MODWALK_PREDICT_EXAMPLES_H
#define MODWALK_PREDICT_EXAMPLES_H

#include "predict/boost.h"
#include "predict/features.h"

/* A protein without visible terms has nothing to keep out of its scores. */
static inline int fold_to_avoid(const Job *job, const Evidence *evidence,
                                int protein) {
  return evidence->labels.visible[protein] ? fold_of(job, protein) : FOLDS;
}

/* False candidates with a large `share` of the votes are the ones to learn
 * from, so they are taken at more than the base `rate`. */
static inline double supported_rate(double rate, double share) {
  return fmin(rate * (UNSUPPORTED_RATE + SUPPORTED_RATE * share), 1);
}

/* Lists the proteins to learn from, shuffled and with at `most` so many visible
 * ones, and returns their number. */
int choose_examples(const Job *job, const Evidence *evidence, int most,
                    int *proteins);

/* One protein's examples. */
typedef struct {
  int n;
  float *features;
  float *offset;
  bool *truth;
  int fold;
} Sample;

Sample sample_new(Job *job, int n, int width, int fold);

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
