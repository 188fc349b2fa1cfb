/* Random copies of a graph in which every node keeps its degree, and about its
 * strength. The job owns the memory. */
#ifndef MODWALK_GRAPH_REWIRE_H
#define MODWALK_GRAPH_REWIRE_H

#include "graph/graph.h"

/* One copy for each seed. A copy is simple, bipartite if the graph is, and has
 * the same weights on other edges, which are sorted by (from, to). Strengths
 * are kept as sums of the weights' ranks, which no scale or outlier changes.
 * `order` lists the edges by rising weight. */
EdgeList *rewired(Job *job, const EdgeList *edges, const int *order,
                  const int *seeds, int n_copies);

#endif
