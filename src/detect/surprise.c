#include "detect/surprise.h"

#include <math.h>

/* Sums over the arcs within a module. */
typedef struct {
  int n;
  double confidence;
  double log_ratio;
} InnerArcs;

/* `confident` has the confidences as weights, and `owner` marks the members. */
static InnerArcs inner_arcs(const Graph *confident, const double *strength,
                            double total, const int *members, int n,
                            const int *owner) {
  InnerArcs arcs = {0};
  for (int k = 0; k < n; k++) {
    const int v = members[k];
    for (int arc = confident->start[v]; arc < confident->start[v + 1]; arc++) {
      const int u = confident->target[arc];
      if (owner[u] == owner[v]) {
        const double seen = confident->weight[arc];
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
  Graph confident = affinities->graph;
  confident.weight = affinities->confidence;
  double *const surprise = NEW(job, double, modules->n);
  double *const strength = NEW(job, double, confident.n_nodes);
  int *const owner = NEW(job, int, confident.n_nodes);
  double total = 0;
  for (int v = 0; v < confident.n_nodes && !job_stopped(job); v++) {
    strength[v] = graph_strength(&confident, v);
    total += strength[v];
  }
  for (int m = 0; m < modules->n && !job_stopped(job); m++) {
    const int *const members = set_items(modules, m);
    int n = 0;
    double sum = 0;
    double squares = 0;
    for (; n < set_size(modules, m) && members[n] < confident.n_nodes; n++) {
      owner[members[n]] = m + 1;
      sum += strength[members[n]];
      squares += strength[members[n]] * strength[members[n]];
    }
    const InnerArcs arcs =
        inner_arcs(&confident, strength, total, members, n, owner);
    const double expected = (sum * sum - squares) / total;
    const double ratio = (arcs.log_ratio - arcs.confidence + expected) / 2;
    surprise[m] = fmax(ratio, 0) / n * (1 - 2.0 * (n - 1) / arcs.n);
  }
  return surprise;
}
