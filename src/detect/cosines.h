/* For each edge, the cosine of its ends' neighbourhoods, in which hubs count
 * for less. The job owns the memory. */
#ifndef MODWALK_DETECT_COSINES_H
#define MODWALK_DETECT_COSINES_H

#include "graph/graph.h"

/* Overwrites the graph's weights. `confidence` has each arc's part in its
 * node's neighbourhood, and each node's targets must ascend. */
void weigh_by_cosines(Job *job, const Graph *graph, const float *confidence);

#endif
