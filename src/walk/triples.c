#include "walk/triples.h"

void triples_fill(const Graph *graph, const Strip *strip, int *proteins) {
  const int pair[2] = {strip->source, graph->target[~strip->first]};
  for (int side = 0; side < 2; side++) {
    const int end = graph->start[pair[side] + 1];
    for (int arc = graph->start[pair[side]]; arc < end; arc++) {
      if (graph->target[arc] != pair[1 - side]) {
        *proteins++ = pair[0];
        *proteins++ = pair[1];
        *proteins++ = graph->target[arc];
      }
    }
  }
}

/* From the second protein, a walk goes on to a third, or back to the first and
 * from there to a third. Any other way brings it to the second again. */
bool triples_chances(const Graph *graph, double restart, const Strip *strip,
                     double *chance) {
  const int pair[2] = {strip->source, graph->target[~strip->first]};
  const double strength[2] = {graph_strength(graph, pair[0]),
                              graph_strength(graph, pair[1])};
  const double between = graph->weight[~strip->first];
  const double leaves_from[2] = {
      restart + (1 - restart) * (between / strength[1]), 1 - restart};
  double total = 0;
  for (int side = 0, n = 0; side < 2; side++) {
    const int end = graph->start[pair[side] + 1];
    for (int arc = graph->start[pair[side]]; arc < end; arc++) {
      if (graph->target[arc] != pair[1 - side]) {
        chance[n] = leaves_from[side] * (graph->weight[arc] / strength[side]);
        total += chance[n++];
      }
    }
  }
  for (int k = 0; k < strip->count && total > 0; k++) {
    chance[k] = chance[k] / total * (between / strength[0]);
  }
  return total > 0;
}
