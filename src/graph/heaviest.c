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

static inline bool stays(const Graph *graph, const double *least, int v,
                         int arc) {
  return (graph->weight[arc] >= least[v]) |
         (graph->weight[arc] >= least[graph->target[arc]]);
}

Graph heaviest_edges(Job *job, const Graph *graph, int most) {
  const double *const least = heaviest_bounds(job, graph, most);
  int n_arcs = 0;
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      n_arcs += stays(graph, least, v, arc);
    }
  }
  Graph kept = graph_alloc(job, graph->n_nodes, n_arcs + 1);
  kept.n_proteins = graph->n_proteins;
  for (int v = 0, n = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      kept.target[n] = graph->target[arc];
      kept.weight[n] = graph->weight[arc];
      n += stays(graph, least, v, arc);
    }
    kept.start[v + 1] = n;
  }
  return kept;
}
