/* The heaviest one-to-one matching of a sparse bipartite graph, by shortest
 * augmenting paths. The job owns the memory. */
#ifndef MODWALK_BASE_MATCHING_H
#define MODWALK_BASE_MATCHING_H

#include "base/sets.h"

/* `edges` has the columns of each row, with positive weights beside them.
 * Returns the matching's weight. */
double heaviest_matching(Job *job, const Sets *edges, const double *weight,
                         int n_columns);

#endif
