/* Co-expression: the mean absolute Pearson correlation over the pairs of a
 * group of genes. Each correlation is computed when it is needed, so the memory
 * is that of the genes' profiles. The job owns it. */
#ifndef MODWALK_JUDGE_COEXPRESSION_H
#define MODWALK_JUDGE_COEXPRESSION_H

#include "base/sets.h"
#include "walk/walker.h"

/* R's matrix, by columns, with NaN for a missing value. */
typedef struct {
  const double *values;
  int n_rows;
  int n_samples;
  Sets rows; /* of each gene; they are averaged */
} Expression;

typedef enum { GENE_CONSTANT, GENE_COMPLETE, GENE_WITH_GAPS } GeneKind;

/* Each gene's values, centred and scaled to length 1, and padded with zeros. */
typedef struct {
  int n_samples;
  size_t stride;
  double *values;
  int *kind; /* a GeneKind; a gene with under two values is constant */
} Profiles;

Profiles make_profiles(Job *job, const Expression *expression);

/* NaN for a group in which no pair has a correlation. */
double *coexpress_sets(Job *job, const Profiles *profiles, const Sets *groups);

/* Of every background walk. `gene` is each protein's, or -1. */
double *coexpress_walks(Job *job, const Profiles *profiles, const int *gene,
                        const Graph *graph, const BackgroundWalks *background);

#endif
