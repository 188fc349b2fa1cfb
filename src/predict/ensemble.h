/* The default predictor: learns from the visible proteins how far each source's
 * votes can be trusted, and scores the terms of any proteins. No term scores
 * above its ancestors. The job owns the memory. */
#ifndef MODWALK_PREDICT_ENSEMBLE_H
#define MODWALK_PREDICT_ENSEMBLE_H

#include "predict/features.h"

typedef struct {
  const int *rows; /* the proteins to score */
  int n_rows;
  const int *listed; /* by term: whether its scores are wanted */
  /* The terms to score for every protein, and not only as candidates. They
   * ascend, and include their ancestors. */
  const int *always;
  int n_always;
  /* The share of true terms that annotations are taken to miss. With 0, a
   * protein's own terms are not used. */
  double missing;
} Request;

/* Row r has n_scored[r] terms, from place r * stride on. */
typedef struct {
  int stride;
  int *n_scored;
  int *term;
  float *score;
  const double *importance; /* of each feature */
  const double *loss;       /* for each source: what is lost without it */
} Predictions;

Predictions ensemble_predict(Job *job, const Evidence *evidence,
                             const Request *request);

#endif
