/* Simple undirected graphs with positive weights. In a bipartite graph the
 * proteins come first and the complexes after them. */
#ifndef MODWALK_GRAPH_GRAPH_H
#define MODWALK_GRAPH_GRAPH_H

#include "base/job.h"

/* Borrowed from the host. Each edge is listed once. */
typedef struct {
  int n_nodes;
  int n_proteins;
  int n_edges;
  const int *from;
  const int *to;
  const double *weight;
} EdgeList;

/* Node v's arcs are start[v] .. start[v + 1] - 1; each edge gives two arcs.
 * The arrays belong to the job. */
typedef struct {
  int n_nodes;
  int n_proteins;
  int *start;
  int *target;
  double *weight;
} Graph;

Graph graph_alloc(Job *job, int n_nodes, int n_arcs);

/* Edges sorted by (from, to), with from < to, give sorted neighbours. */
Graph graph_from_edges(Job *job, const EdgeList *edges);

static inline int graph_degree(const Graph *graph, int v) {
  return graph->start[v + 1] - graph->start[v];
}

static inline int graph_arcs(const Graph *graph) {
  return graph->start[graph->n_nodes];
}

static inline bool graph_is_bipartite(const Graph *graph) {
  return graph->n_proteins < graph->n_nodes;
}

/* The sum of the weights of v's edges. */
double graph_strength(const Graph *graph, int v);

/* 1 if there are no edges. */
double graph_mean_weight(const Graph *graph);

/* The nodes by falling degree, and in their own order where that is equal. */
typedef struct {
  const int *node; /* by rank */
  const int *rank; /* by node */
} HubOrder;

HubOrder graph_hub_order(Job *job, const Graph *graph);

/* Numbers the connected pieces in order of their first node and returns their
 * count. Given two partitions, which may be the same, only edges that neither
 * cuts connect. `stack` is scratch for n_nodes integers. */
int graph_components(const Graph *graph, const int *one, const int *other,
                     int *component, int *stack);

#endif
