#include "graph/heaviest.h"

#include "base/parallel.h"
#include "base/top_k.h"

typedef struct {
  const Graph *graph;
  int most;
  double *least;
  Scored *ranked[MAX_THREADS];
} Bounds;

static void bound_node(void *context, int v, int worker) {
  const Bounds *const bounds = context;
  const Graph *const graph = bounds->graph;
  Scored *const ranked = bounds->ranked[worker];
  const int degree = graph_degree(graph, v);
  if (degree > bounds->most) {
    for (int k = 0; k < degree; k++) {
      ranked[k] = (Scored){graph->weight[graph->start[v] + k], k};
    }
    sort_best(ranked, degree, bounds->most);
    bounds->least[v] = ranked[bounds->most - 1].score;
  }
}

double *heaviest_bounds(Job *job, const Graph *graph, int most) {
  Bounds bounds = {graph, most, NEW(job, double, graph->n_nodes), {NULL}};
  for (int worker = 0; worker < job->threads; worker++) {
    bounds.ranked[worker] = NEW(job, Scored, graph->n_nodes);
  }
  parallel_for(job, graph->n_nodes, bound_node, &bounds);
  return bounds.least;
}
