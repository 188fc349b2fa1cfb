/* The second stage of the default predictor: the probability that a term which
 * a protein lacks is missing from its annotations. It is learnt by hiding some
 * of each protein's terms. The job owns the memory. */
#ifndef MODWALK_PREDICT_MISSING_H
#define MODWALK_PREDICT_MISSING_H

#include "predict/examples.h"
#include "predict/own_terms.h"

typedef struct {
  const Booster *ranking;     /* from the features to log odds */
  const Booster *calibration; /* from those to better ones */
} MissingModel;

/* `statistics` and the `first` stage's models are by fold, and `describers` and
 * `own` by worker. */
MissingModel learn_missing(Job *job, const Statistics *statistics,
                           const Booster *const *first,
                           Describer *const *describers, OwnTerms *own);

/* For a block of features, if this share of all true terms is `missing`. */
void missing_probability(const MissingModel *model, Column *features,
                         double missing, Column probability);

#endif
