/* How right the predictions are at each threshold of their scores. The job owns
 * the memory. */
#ifndef MODWALK_PREDICT_THRESHOLDS_H
#define MODWALK_PREDICT_THRESHOLDS_H

#include "base/job.h"

/* Predicted pairs of a protein and a term, the highest score first. */
typedef struct {
  const int *protein;
  const int *truth;
  const int *term;
  int n_thresholds;
  const int *ends; /* how many pairs reach each threshold; ascending */
  int n_proteins;
  const int *n_true;         /* by protein, predicted or not */
  const int *counted;        /* by protein: whether its mistakes count */
  const double *information; /* by term */
} RankedPairs;

typedef enum {
  SUM_HITS,      /* true pairs */
  SUM_COVERED,   /* counted proteins with a prediction */
  SUM_PRECISION, /* of each protein */
  SUM_RECALL,    /* likewise */
  SUM_FOUND,     /* the information of counted proteins' true pairs */
  SUM_WRONG,     /* and of their false ones */
  THRESHOLD_SUMS
} ThresholdSum;

/* Gives each of `sums` a value for each threshold. */
void sum_to_thresholds(Job *job, const RankedPairs *pairs,
                       double *sums[THRESHOLD_SUMS]);

#endif
