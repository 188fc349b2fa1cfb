/* How enriched a small group of proteins is: -log10 of the least hypergeometric
 * p-value of a term that two or more of them have, or 0 if there is none.
 * A Surprise is one thread's scratch space, owned by the job. */
#ifndef MODWALK_JUDGE_LEAST_P_VALUE_H
#define MODWALK_JUDGE_LEAST_P_VALUE_H

#include "terms/term_index.h"

typedef struct Surprise Surprise;

/* For groups of up to `largest` proteins, which is below 1024. */
Surprise *surprise_new(Job *job, const TermIndex *index, int largest);

double surprise_of(Surprise *self, const int *proteins, int n);

#endif
