/* Averages over the background walks, for each start: how much of a walk is
 * annotated, and how homogeneous it is. The starts are distinct. The job owns
 * the memory. */
#ifndef MODWALK_JUDGE_BIAS_H
#define MODWALK_JUDGE_BIAS_H

#include "similarity/scorer.h"
#include "walk/walker.h"

typedef struct {
  double *focus;
  double *homogeneity; /* NaN if no walk has one */
  double *each;        /* of every walk, if asked for */
} Bias;

/* Homogeneity is the mean similarity, in the scorer's units. */
Bias bias_by_similarity(Scorer *scorer, const Graph *graph,
                        const BackgroundWalks *background, bool keep_each);

/* Homogeneity is -log10 of the least hypergeometric p-value of a term that two
 * or more of the walk's proteins have, or 0. `position` is each protein's set
 * in `terms`, or -1. */
Bias bias_by_enrichment(Job *job, const Sets *terms, int n_terms,
                        const int *position, const Graph *graph,
                        const BackgroundWalks *background);

#endif
