/* How enriched a small group of proteins is: -log10 of the least hypergeometric
 * p-value of a term that two or more of them have, or 0 if there is none.
 * A LeastP is one thread's scratch space, owned by the job. */
#ifndef MODWALK_JUDGE_LEAST_P_VALUE_H
#define MODWALK_JUDGE_LEAST_P_VALUE_H

#include "terms/term_index.h"

typedef struct LeastP LeastP;

/* For groups of up to `largest` proteins, which is below 1024. */
LeastP *least_p_new(Job *job, const TermIndex *index, int largest);

double least_p_score(LeastP *self, const int *proteins, int n);

#endif
