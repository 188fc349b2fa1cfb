/* How likely the two ends of each edge are to lie in one complex: the edge's
 * confidence, times the cosine of its ends' neighbourhoods, in which hubs count
 * for less. Neither depends on the scale of the weights. The job owns the
 * memory. */
#ifndef MODWALK_DETECT_AFFINITY_H
#define MODWALK_DETECT_AFFINITY_H

#include "graph/graph.h"

/* A larger complex says nothing about small modules, and joins no proteins. */
enum { LARGEST_COMPLEX = 1000 };

typedef struct {
  Graph graph;       /* of proteins, weighted by affinity */
  float *confidence; /* by arc: its weight, brought into (0, 1] */
} Affinities;

/* In a bipartite graph, proteins are joined by the cosine of their complexes,
 * of which the smaller count for more. Overwrites the graph's weights. */
Affinities affinities(Job *job, Graph *graph);

#endif
