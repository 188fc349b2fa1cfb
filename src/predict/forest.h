/* A random forest of probability trees (Breiman 2001; Malley et al. 2012) on
 * features that have been cut into bins. Each tree is grown on a bootstrap
 * sample, and each node takes the split of lowest Gini impurity among a few
 * features drawn at random. The result does not depend on the threads. The job
 * owns the memory. */
#ifndef MODWALK_PREDICT_FOREST_H
#define MODWALK_PREDICT_FOREST_H

#include "base/job.h"
#include "predict/candidates.h"

/* A tree counts its examples in 16 bits. */
enum { MOST_FOREST_EXAMPLES = UINT16_MAX };

/* Borrowed from the host. */
typedef struct {
  int n;
  const uint8_t *bin[N_FEATURES];
} BinnedRows;

typedef struct Forest Forest;

/* Needs one example or more. Tree t draws from stream t of the job's seed. */
Forest *forest_grow(Job *job, const BinnedRows *examples, const int *truth,
                    int n_trees);

/* For each row, the mean share of true examples in the leaves it reaches. */
double *forest_predict(Job *job, const Forest *forest, const BinnedRows *rows);

/* For each feature, how much its splits lowered the impurity. */
const double *forest_importance(const Forest *forest);

#endif
