/* Which of a protein's own terms most suggests a term that it lacks: the one
 * whose other carriers most often have that term. The job owns the memory. */
#ifndef MODWALK_PREDICT_OWN_SUPPORT_H
#define MODWALK_PREDICT_OWN_SUPPORT_H

#include "base/sets.h"

/* Both lie beside the items of the pairs. */
typedef struct {
  int *term;     /* -1 if none makes the term likelier, or the protein has it */
  double *share; /* of its other carriers that have the term */
} OwnSupport;

/* `labels` has each protein's terms, and `pairs` a set of proteins for each
 * term. */
OwnSupport find_own_support(Job *job, const Sets *labels, const Sets *pairs);

#endif
