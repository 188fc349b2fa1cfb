/* Each gene's most correlated genes, without a gene-by-gene matrix. */
#ifndef MODWALK_PREDICT_CORRELATED_H
#define MODWALK_PREDICT_CORRELATED_H

#include "base/profiles.h"
#include "base/top_k.h"

typedef struct {
  TopK *best; /* of each gene, sorted */
  int *kind;  /* a GeneKind; here a gene with under three values is constant */
} Correlated;

/* Up to `most` for a gene, all with a positive Pearson correlation. A missing
 * value counts as its gene's mean. */
Correlated find_correlated(Job *job, const Expression *expression, int most);

#endif
