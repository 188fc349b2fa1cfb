/* How well two collections of sets agree. The job owns the memory. */
#ifndef MODWALK_DETECT_AGREEMENT_H
#define MODWALK_DETECT_AGREEMENT_H

#include "base/sets.h"

/* For each set, from the other collection's that share any of its items. */
typedef struct {
  int *match;      /* of the highest overlap score, the first; or -1 */
  double *overlap; /* that score */
  double *jaccard; /* the highest Jaccard index */
  double *most;    /* the largest intersection */
  double *total;   /* the sum of the intersections */
} BestMatches;

BestMatches best_matches(Job *job, const Sets *sets, const Sets *others,
                         int n_items);

/* What a pair of sets weighs: its overlap score, or twice its intersection over
 * its summed sizes. */
typedef enum { PAIR_OVERLAP, PAIR_DICE } PairWeight;

/* The weight of the best one-to-one matching, among the pairs that weigh more
 * than `least`. */
double matched_overlap(Job *job, const Sets *sets, const Sets *others,
                       int n_items, PairWeight weight, double least);

#endif
