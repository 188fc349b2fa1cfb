/* Co-expression: the mean absolute Pearson correlation over the pairs of a
 * group of genes. Each correlation is computed when it is needed, so the memory
 * is that of the genes' profiles. The job owns it. */
#ifndef MODWALK_JUDGE_COEXPRESSION_H
#define MODWALK_JUDGE_COEXPRESSION_H

#include "base/profiles.h"
#include "walk/walker.h"

/* NaN for a group in which no pair has a correlation. */
double *coexpress_sets(Job *job, const Profiles *profiles, const Sets *groups);

/* Of every background walk. `gene` is each protein's, or -1. */
double *coexpress_walks(Job *job, const Profiles *profiles, const int *gene,
                        const Graph *graph, const BackgroundWalks *background);

#endif
