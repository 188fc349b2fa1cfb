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

/* What to put in the table. Features do not depend on what is left out. */
typedef struct {
  int n_rows;
  const int *rows;   /* proteins */
  const int *asked;  /* a flag for each term */
  const int *wanted; /* a flag for each feature */
  double most;       /* of more pairs than this, so many are drawn at random */
} CandidateQuery;

CandidateTable find_candidates(Job *job, const Evidence *evidence,
                               const CandidateQuery *query);

#endif
