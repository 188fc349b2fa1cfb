#include "predict/ranking.h"

#include <math.h>

/* Above 1, a partner of several members outweighs several partners of one. */
static const double SHARING_POWER = 1.5;
/* The power of its strength that a node's score is divided by. */
static const double HUB_POWER = 0.4;
/* The diffusion is faint: it is there to order the distant nodes. */
static const double FADING = 0.1;
enum { DIFFUSION_STEPS = 20 };

static void normalise_weights(Graph *graph) {
  const double mean = graph_mean_weight(graph);
  for (int arc = 0; arc < graph_arcs(graph); arc++) {
    graph->weight[arc] /= mean;
  }
}

static void sum_over_partners(const Graph *graph, const double *value,
                              double *sum) {
  for (int v = 0; v < graph->n_nodes; v++) {
    double total = value[v];
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      total += graph->weight[arc] * value[graph->target[arc]];
    }
    sum[v] = total;
  }
}

double *ranking_scores(Job *job, const EdgeList *edges, const int *members,
                       int n_members) {
  Graph graph = graph_from_edges(job, edges);
  const int n = edges->n_nodes;
  double *const strength = NEW(job, double, n);
  double *const shared = NEW(job, double, n);
  double *const score = NEW(job, double, n);
  double *const sum = NEW(job, double, n);
  if (job_stopped(job)) {
    return NULL;
  }
  normalise_weights(&graph);
  for (int v = 0; v < n; v++) {
    strength[v] = 1 + graph_strength(&graph, v);
  }
  for (int i = 0; i < n_members; i++) {
    score[members[i]] = 1 / sqrt(strength[members[i]]);
  }
  sum_over_partners(&graph, score, sum);
  for (int v = 0; v < n; v++) {
    score[v] = pow(sum[v] / sqrt(strength[v]), SHARING_POWER);
  }
  sum_over_partners(&graph, score, sum);
  for (int v = 0; v < n; v++) {
    score[v] = shared[v] = sum[v] / pow(strength[v], HUB_POWER);
  }
  job_stage(job, "Ranking", DIFFUSION_STEPS);
  for (int step = 0; step < DIFFUSION_STEPS && !job_stopped(job); step++) {
    sum_over_partners(&graph, score, sum);
    for (int v = 0; v < n; v++) {
      score[v] = shared[v] + FADING * sum[v] / strength[v];
    }
    job_advance(job, 1);
  }
  return score;
}
