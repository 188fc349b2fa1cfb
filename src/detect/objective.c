#include "detect/objective.h"

#include <string.h>

static void set_modularity(Objective *objective, double resolution) {
  const Graph *const graph = &objective->graph;
  double total = 0;
  for (int v = 0; v < graph->n_nodes; v++) {
    objective->mass[v].a = graph_strength(graph, v);
    total += objective->mass[v].a / 2;
  }
  objective->unit = total > 0 ? total : 1;
  for (int v = 0; v < graph->n_nodes; v++) {
    const double strength = objective->mass[v].a;
    const double share = resolution * (strength / objective->unit);
    if (!graph_is_bipartite(graph)) {
      objective->mass[v] = (Mass){strength, share / 4};
    } else if (v >= graph->n_proteins) {
      objective->mass[v] = (Mass){0, share};
    }
  }
}

static void set_potts(Objective *objective, double resolution) {
  const Graph *const graph = &objective->graph;
  const bool bipartite = graph_is_bipartite(graph);
  for (int v = 0; v < graph->n_nodes; v++) {
    if (!bipartite) {
      objective->mass[v] = (Mass){1, resolution / 2};
    } else {
      objective->mass[v] =
          v < graph->n_proteins ? (Mass){1, 0} : (Mass){0, resolution};
    }
  }
  /* n * n / 2 counts each node as half a pair with itself. */
  objective->offset = bipartite ? 0 : resolution / 2 * graph->n_nodes;
  objective->unit = 1;
}

Objective objective_make(Job *job, const Graph *graph, Model model,
                         double resolution) {
  Objective objective = {.graph = *graph,
                         .mass = NEW(job, Mass, graph->n_nodes)};
  if (job_stopped(job)) {
    return objective;
  }
  if (model == MODEL_POTTS) {
    set_potts(&objective, resolution);
  } else {
    set_modularity(&objective, resolution);
  }
  return objective;
}

Objective objective_alloc_like(Job *job, const Objective *objective) {
  const Graph *const graph = &objective->graph;
  return (Objective){.graph =
                         graph_alloc(job, graph->n_nodes, graph_arcs(graph)),
                     .mass = NEW(job, Mass, graph->n_nodes)};
}

void objective_restrict(const Objective *whole, const int *place,
                        Objective *part) {
  const Graph *const graph = &whole->graph;
  int n = 0;
  int n_arcs = 0;
  for (int v = 0; v < graph->n_nodes; v++) {
    if (place[v] < 0) {
      continue;
    }
    part->mass[n] = whole->mass[v];
    part->graph.start[n++] = n_arcs;
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      if (place[graph->target[arc]] >= 0) {
        part->graph.target[n_arcs] = place[graph->target[arc]];
        part->graph.weight[n_arcs++] = graph->weight[arc];
      }
    }
  }
  part->graph.start[n] = n_arcs;
  part->graph.n_nodes = part->graph.n_proteins = n;
  part->offset = 0;
  part->unit = whole->unit;
}

double objective_quality(const Objective *objective, const int *module,
                         Mass *totals) {
  const Graph *const graph = &objective->graph;
  memset(totals, 0, sizeof(Mass) * (size_t)graph->n_nodes);
  double inside = 0;
  for (int v = 0; v < graph->n_nodes; v++) {
    const int own = module[v];
    mass_add(&totals[own], objective->mass[v]);
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      inside += graph->weight[arc] * (module[graph->target[arc]] == own);
    }
  }
  double cost = 0;
  for (int c = 0; c < graph->n_nodes; c++) {
    cost += totals[c].a * totals[c].b;
  }
  return (inside / 2 - cost + objective->offset) / objective->unit;
}
