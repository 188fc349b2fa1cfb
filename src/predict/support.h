/* What speaks for given pairs of a protein and a term. A protein's partners are
 * those that share an edge or a complex with it. The job owns the memory. */
#ifndef MODWALK_PREDICT_SUPPORT_H
#define MODWALK_PREDICT_SUPPORT_H

#include "graph/graph.h"
#include "predict/neighbor_counts.h"

enum { N_SUPPORTERS = 3 };

typedef struct {
  /* These lie beside the items of the pairs. */
  int *direct;  /* partners with the term */
  int *distant; /* the evidence's other neighbours with the term */
  int *module;  /* where the term is most enriched, or -1 if nowhere */
  /* For only the pairs with direct support: the closest partners, or -1. */
  int n_supported;
  int *supporter[N_SUPPORTERS];
} Support;

/* `pairs` has a set of terms for each protein. The evidence's neighbours come
 * closest first. A module counts only below `p_value`. */
Support find_support(Job *job, const Evidence *evidence, const Graph *graph,
                     const Sets *pairs, double p_value);

#endif
