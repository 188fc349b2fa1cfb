/* The similarity of edges that share a node. A node of degree d has d^2 / 2
 * pairs of edges, but a tree of d - 1 links clusters them in the same way at
 * every threshold, and only such trees are ever stored. */
#ifndef MODWALK_DETECT_LINK_PAIRS_H
#define MODWALK_DETECT_LINK_PAIRS_H

#include "base/sets.h"
#include "graph/graph.h"

/* Edges a and b are in one cluster at thresholds up to `height`. */
typedef struct {
  double height;
  int a;
  int b;
} Link;

typedef struct {
  size_t n;
  Link *link;
} Links;

/* Links, highest first, with the same single linkage as all pairs of edges
 * whose similarity is `lowest` or more. `incident` has each node's edges in the
 * order of its arcs, whose targets must ascend. The links depend on the number
 * of threads; their clusters do not. */
Links link_pairs(Job *job, const Graph *graph, const Sets *incident,
                 double lowest);

#endif
