/* The default predictor: learns from the visible proteins how far votes can be
 * trusted, and scores the candidates of other proteins. No term scores above
 * its ancestors. The job owns the memory. */
#ifndef MODWALK_PREDICT_ENSEMBLE_H
#define MODWALK_PREDICT_ENSEMBLE_H

#include "predict/votes.h"

/* Row r has n_scored[r] terms, from place r * stride on. */
typedef struct {
  int stride;
  int *n_scored;
  int *term;
  double *score;
  const double *importance; /* of each EvidenceFeature */
} Predictions;

Predictions ensemble_predict(Job *job, const VoteInput *input,
                             const int *visible, const int *rows, int n_rows);

#endif
