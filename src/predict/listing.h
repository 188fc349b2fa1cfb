/* Which of the scored pairs of a protein and a term are listed, and in what
 * order. The job owns the memory. */
#ifndef MODWALK_PREDICT_LISTING_H
#define MODWALK_PREDICT_LISTING_H

#include "base/sets.h"

/* Terms are numbered from the rarest, which wins a tie. */
typedef struct {
  Sets pairs;          /* the scored terms of each protein */
  const double *score; /* beside pairs.item */
  Sets labels;         /* the terms that each protein has */
  Sets ancestors;      /* of each term, perhaps with itself */
  const int *general;  /* by term: whether it is a last resort */
  const double *share; /* by term: of the annotated proteins */
  bool known;          /* whether a protein's own terms are listed */
  bool distinct;       /* whether terms give way to more informative ones */
  int top;
} ListingInput;

/* The places of the listed pairs, by protein and then by falling score. */
typedef struct {
  int n;
  int *pair;
} Listing;

Listing list_pairs(Job *job, const ListingInput *input);

#endif
