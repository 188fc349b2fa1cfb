/* Every course that a walk of three proteins can take in a network of pairs,
 * with its chance. Most proteins have fewer of these than a sample would have
 * walks, so listing them is both quicker and exact.
 *
 * A listed strip has the walks whose first step is one arc of its source. */
#ifndef MODWALK_WALK_TRIPLES_H
#define MODWALK_WALK_TRIPLES_H

#include "graph/graph.h"
#include "walk/strip.h"

/* The third protein is another partner of the second, or of the first. */
static inline Strip triples_strip(const Graph *graph, int source, int arc) {
  const int count =
      graph_degree(graph, graph->target[arc]) + graph_degree(graph, source) - 2;
  return (Strip){count, 3, source, ~arc};
}

static inline bool strip_is_listed(const Strip *strip) {
  return strip->first < 0;
}

void triples_fill(const Graph *graph, const Strip *strip, int *proteins);

/* Over all the strips of a source, the chances add up to 1. Returns false if
 * the walks are stuck, as in walker_fill(). */
bool triples_chances(const Graph *graph, double restart, const Strip *strip,
                     double *chance);

#endif
