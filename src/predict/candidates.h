/* The candidate terms of some proteins, which are the terms of their
 * neighbours, with the features of Lee and Lee (2013). The table belongs to the
 * job. */
#ifndef MODWALK_PREDICT_CANDIDATES_H
#define MODWALK_PREDICT_CANDIDATES_H

#include "predict/neighbor_counts.h"

/* In the order of `feature_names` in R/predict-neighbor-counts.R. */
typedef enum {
  FEATURE_COUNT,
  FEATURE_MARGIN,
  FEATURE_FRACTION,
  FEATURE_RANK,
  FEATURE_NEIGHBOR_P,
  FEATURE_INSIDE,
  FEATURE_INSIDE_RATIO,
  FEATURE_INSIDE_FRACTION,
  FEATURE_MODULE_P,
  FEATURE_INSIDE_P,
  FEATURE_BACKGROUND,
  N_FEATURES
} Feature;

typedef struct {
  Sets terms; /* ascending, for each protein that was asked for */
  double *column[N_FEATURES]; /* beside terms.item; NULL unless wanted */
} CandidateTable;

/* `wanted` has a flag for each feature. */
CandidateTable find_candidates(Job *job, const Evidence *evidence,
                               const int *rows, int n_rows, const int *wanted);

#endif
