/* Gradient boosting for a probability. It starts from a logistic regression on
 * a few estimates of the log odds, and adds small trees that
 * make the same split across each level, so that a tree is one look-up.
 * The result does not depend on the threads. The job owns the memory. */
#ifndef MODWALK_PREDICT_BOOST_H
#define MODWALK_PREDICT_BOOST_H

#include "base/job.h"

enum { MOST_FEATURES = 32, MOST_ESTIMATES = 7 };

typedef struct {
  int n_rows;
  int n_features;
  int n_estimates;       /* the first features, at most MOST_ESTIMATES */
  const float *features; /* row by row */
  const bool *truth;
} Examples;

typedef struct Booster Booster;

Booster *boost_fit(Job *job, const Examples *examples);

void boost_predict(const Booster *booster, const float *features, int n_rows,
                   double *probability);

/* Each feature's share of what the trees gained. */
const double *boost_importance(const Booster *booster);

#endif
