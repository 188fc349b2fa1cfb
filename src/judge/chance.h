/* The chance test: how often proteins like a module's members, in degree and
 * depth of annotation, are at least as homogeneous as they are.
 *
 * Each annotated member is replaced by a random protein of its stratum, without
 * repeats. Drawing stops once enough draws have reached the module (Besag and
 * Clifford 1991). For a module that none reaches, the tail of the draws is
 * extrapolated. A module's draws depend on the seed and on its members alone.
 * The job owns the memory. */
#ifndef MODWALK_JUDGE_CHANCE_H
#define MODWALK_JUDGE_CHANCE_H

#include "similarity/homogeneity.h"

typedef struct {
  Sets modules;
  Sets strata; /* the annotated proteins, in groups of like ones */
  int n_proteins;
} ChanceInput;

/* About how many pairs the test will need, for scorer_expect(). */
double chance_pairs(const ChanceInput *input);

/* The p-value of each module, or NaN if its `homogeneity` is. */
double *chance_test(const Scorer *scorer, const ChanceInput *input,
                    const double *homogeneity);

#endif
