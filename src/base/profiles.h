/* Expression data, scaled so that the product of two genes is their Pearson
 * correlation. */
#ifndef MODWALK_BASE_PROFILES_H
#define MODWALK_BASE_PROFILES_H

#include "base/sets.h"

/* A profile's stride is a multiple of this. */
enum { PADDING = 16 };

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

#endif
