/* Each node's heaviest edges. An edge stays if it is among the `most` heaviest
 * of either end, or ties with those. The job owns the memory. */
#ifndef MODWALK_GRAPH_HEAVIEST_H
#define MODWALK_GRAPH_HEAVIEST_H

#include "graph/graph.h"

/* For each node, the least weight that it keeps. */
double *heaviest_bounds(Job *job, const Graph *graph, int most);

#endif
