#include "graph/graph.h"

#include "base/top_k.h"

Graph graph_alloc(Job *job, int n_nodes, int n_arcs) {
  return (Graph){.n_nodes = n_nodes,
                 .n_proteins = n_nodes,
                 .start = NEW(job, int, n_nodes + 2),
                 .target = NEW(job, int, n_arcs),
                 .weight = NEW(job, double, n_arcs)};
}

static void add_arc(Graph *graph, int from, int to, double weight) {
  const int arc = graph->start[from + 1]++;
  graph->target[arc] = to;
  graph->weight[arc] = weight;
}

Graph graph_from_edges(Job *job, const EdgeList *edges) {
  Graph graph = graph_alloc(job, edges->n_nodes, 2 * edges->n_edges);
  if (job_stopped(job)) {
    return (Graph){0};
  }
  graph.n_proteins = edges->n_proteins;
  for (int e = 0; e < edges->n_edges; e++) {
    graph.start[edges->from[e] + 2]++;
    graph.start[edges->to[e] + 2]++;
  }
  for (int v = 2; v < graph.n_nodes + 2; v++) {
    graph.start[v] += graph.start[v - 1];
  }
  for (int e = 0; e < edges->n_edges; e++) {
    add_arc(&graph, edges->from[e], edges->to[e], edges->weight[e]);
    add_arc(&graph, edges->to[e], edges->from[e], edges->weight[e]);
  }
  return graph;
}

double graph_strength(const Graph *graph, int v) {
  double strength = 0;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    strength += graph->weight[arc];
  }
  return strength;
}

double graph_mean_weight(const Graph *graph) {
  double total = 0;
  for (int arc = 0; arc < graph_arcs(graph); arc++) {
    total += graph->weight[arc];
  }
  return total > 0 ? total / graph_arcs(graph) : 1;
}

HubOrder graph_hub_order(Job *job, const Graph *graph) {
  const int n = graph->n_nodes;
  Scored *const ranked = NEW(job, Scored, n);
  int *const node = NEW(job, int, n);
  int *const rank = NEW(job, int, n);
  if (job_stopped(job)) {
    return (HubOrder){0};
  }
  for (int v = 0; v < n; v++) {
    ranked[v] = (Scored){graph_degree(graph, v), v};
  }
  sort_scored(ranked, n);
  for (int i = 0; i < n; i++) {
    node[i] = ranked[i].item;
    rank[node[i]] = i;
  }
  job_free(job, ranked);
  return (HubOrder){node, rank};
}

int graph_components(const Graph *graph, const int *one, const int *other,
                     int *component, int *stack) {
  for (int v = 0; v < graph->n_nodes; v++) {
    component[v] = -1;
  }
  int count = 0;
  for (int first = 0; first < graph->n_nodes; first++) {
    if (component[first] >= 0) {
      continue;
    }
    int height = 0;
    stack[height++] = first;
    component[first] = count;
    while (height > 0) {
      const int v = stack[--height];
      for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
        const int u = graph->target[arc];
        if (component[u] < 0 &&
            (!one || (one[u] == one[v] && other[u] == other[v]))) {
          component[u] = count;
          stack[height++] = u;
        }
      }
    }
    count++;
  }
  return count;
}
