/* What speaks for given pairs of a protein and a term. The arrays belong to the
 * job, and lie beside the items of the pairs. */
#ifndef MODWALK_PREDICT_SUPPORT_H
#define MODWALK_PREDICT_SUPPORT_H

#include "predict/neighbor_counts.h"

enum { N_SUPPORTERS = 3 };

typedef struct {
  int *votes;
  int *supporter[N_SUPPORTERS]; /* the first neighbours with the term, or -1 */
  int *module;                  /* -1 for a protein in no module */
  double *module_p;
} Support;

/* `pairs` has a set of terms for each protein. */
Support find_support(Job *job, const Evidence *evidence, const Sets *pairs);

#endif
