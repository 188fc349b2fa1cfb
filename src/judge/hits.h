/* The chance that a module's genes score as much as they do, if scores fell at
 * random among genes of about the same degree. A sum over strata or over genes
 * has the convolution of their distributions, so the tail is computed, not
 * sampled. The job owns the memory. */
#ifndef MODWALK_JUDGE_HITS_H
#define MODWALK_JUDGE_HITS_H

#include "base/sets.h"

enum { HIGHEST_SCORE = 63 };

/* Scores of 0 and 1 are drawn without repeats, which is exact. Others are drawn
 * with repeats, which makes the p-value a little too large. */
typedef struct {
  Sets modules;
  int n_genes;
  const int *score;   /* of each gene, up to HIGHEST_SCORE */
  const int *stratum; /* of each gene */
  int n_strata;
} HitInput;

double *hit_p_values(Job *job, const HitInput *input);

#endif
