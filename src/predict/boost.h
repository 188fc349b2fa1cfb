/* Gradient boosting for a probability. It starts from a logistic regression on
 * a few estimates of the log odds, and adds small trees that
 * make the same split across each level, so that a tree is one look-up.
 * The result does not depend on the threads. The job owns the memory. */
#ifndef MODWALK_PREDICT_BOOST_H
#define MODWALK_PREDICT_BOOST_H

#include "base/job.h"
#include "predict/columns.h"
#include "predict/tuning.h"

typedef struct {
  int n_rows;
  int n_features;
  const float *features; /* row by row */
  const float *offset;   /* what sampling added to each row's log odds */
  const bool *truth;
} Examples;

/* A feature of the regression, with the weight that it has without examples. */
typedef struct {
  int feature;
  double weight;
} Estimate;

typedef struct Booster Booster;

/* The regression alone, and its log odds for a block. */
Booster *boost_start(Job *job, const Examples *examples,
                     const Estimate *estimates, int n_estimates);
void start_odds(const Booster *booster, Column *features, Column odds);

Booster *boost_fit(Job *job, const Examples *examples,
                   const Estimate *estimates, int n_estimates);

/* Writes the log odds of a block. */
void boost_predict(const Booster *booster, Column *features, Column odds);

/* Each feature's share of what the trees gained. */
const double *boost_importance(const Booster *booster);

#endif
