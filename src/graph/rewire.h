/* Random copies of a graph in which every node keeps its degree, and about its
 * strength. The job owns the memory. */
#ifndef MODWALK_GRAPH_REWIRE_H
#define MODWALK_GRAPH_REWIRE_H

#include "graph/graph.h"

/* The copy is simple, bipartite if the graph is, and has the same weights on
 * other edges. Each edge has from < to, but they come in no order. */
EdgeList rewired(Job *job, const EdgeList *edges);

#endif
