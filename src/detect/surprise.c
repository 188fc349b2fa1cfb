#include "detect/surprise.h"

#include <math.h>

/* Sums over the arcs within a module. */
typedef struct {
  int n;
  double confidence;
  double log_ratio;
} InnerArcs;

/* `owner` marks the members. */
static InnerArcs inner_arcs(const Affinities *affinities,
                            const double *strength, double total,
                            const int *members, int n, const int *owner) {
  const Graph *const graph = &affinities->graph;
  InnerArcs arcs = {0};
  for (int k = 0; k < n; k++) {
    const int v = members[k];
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      const int u = graph->target[arc];
      if (owner[u] == owner[v]) {
        const double seen = affinities->confidence[arc];
        arcs.n++;
        arcs.confidence += seen;
        arcs.log_ratio += seen * log(seen * total / strength[u] / strength[v]);
      }
    }
  }
  return arcs;
}

const double *module_surprises(Job *job, const Affinities *affinities,
                               const Sets *modules) {
  const Graph *const graph = &affinities->graph;
  double *const surprise = NEW(job, double, modules->n);
  double *const strength = NEW(job, double, graph->n_nodes);
  int *const owner = NEW(job, int, graph->n_nodes);
  double total = 0;
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      strength[v] += affinities->confidence[arc];
    }
    total += strength[v];
  }
  for (int m = 0; m < modules->n && !job_stopped(job); m++) {
    const int *const members = set_items(modules, m);
    int n = 0;
    double sum = 0;
    double squares = 0;
    for (; n < set_size(modules, m) && members[n] < graph->n_nodes; n++) {
      owner[members[n]] = m + 1;
      sum += strength[members[n]];
      squares += strength[members[n]] * strength[members[n]];
    }
    const InnerArcs arcs =
        inner_arcs(affinities, strength, total, members, n, owner);
    const double expected = (sum * sum - squares) / total;
    const double ratio = (arcs.log_ratio - arcs.confidence + expected) / 2;
    const double excess = fmax(1 - expected / arcs.confidence, 0);
    surprise[m] = fmax(ratio, 0) / n * excess * (1 - 2.0 * (n - 1) / arcs.n);
  }
  return surprise;
}
