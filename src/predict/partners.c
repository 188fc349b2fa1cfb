#include "predict/partners.h"

#include <math.h>
#include <string.h>

Ties partner_ties(Job *job, const Graph *graph) {
  const Ties ties = {*graph, NEW(job, float, graph_arcs(graph)),
                     NEW(job, float, graph->n_nodes),
                     NEW(job, float, graph->n_nodes)};
  if (job_stopped(job)) {
    return ties;
  }
  const double unit = graph_mean_weight(graph);
  for (int v = 0; v < graph->n_nodes; v++) {
    const double strength = graph_strength(graph, v) / unit + 1;
    ties.scale[v] = (float)(1 / sqrt(strength));
    ties.loop[v] = graph_is_bipartite(graph) ? 0 : (float)(1 / strength);
  }
  for (int v = 0; v < graph->n_nodes; v++) {
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      ties.tie[arc] = (float)(graph->weight[arc] / unit * ties.scale[v] *
                              ties.scale[graph->target[arc]]);
    }
  }
  return ties;
}

/* What the pairs of a node's partners share, and the square of all they have.
 */
typedef struct {
  double shared;
  double held;
} Sharing;

static void add_partner(Sharing *sharing, const Labels *labels,
                        const float *rarity, int q, float tie,
                        SparseSums *by_term) {
  if (q >= labels->terms.n || !labels->visible[q]) {
    return;
  }
  const int *const terms = set_items(&labels->terms, q);
  const int n = set_size(&labels->terms, q);
  double shared = 0;
  for (int i = 0; i < n; i++) {
    shared += by_term->sum[terms[i]] * rarity[terms[i]];
    sparse_sums_add(by_term, terms[i], tie);
  }
  sharing->shared += shared * tie;
  sharing->held += (double)n * tie;
}

float *partner_weights(Job *job, const Ties *ties, const Labels *labels,
                       const float *rarity, SparseSums *by_term) {
  const Graph *const graph = &ties->graph;
  const int n = graph->n_nodes;
  float *const weight = NEW(job, float, n);
  Sharing *const found = NEW(job, Sharing, n);
  Sharing mean = {1e-30, 1e-30};
  for (int z = 0; z < n && !job_stopped(job); z++) {
    const bool partner = z >= graph->n_proteins || ties->loop[z] > 0;
    if (!partner || graph_degree(graph, z) > HUB) {
      continue;
    }
    const float unscale = 1 / ties->scale[z];
    add_partner(&found[z], labels, rarity, z, ties->loop[z] * unscale, by_term);
    for (int arc = graph->start[z]; arc < graph->start[z + 1]; arc++) {
      add_partner(&found[z], labels, rarity, graph->target[arc],
                  ties->tie[arc] * unscale, by_term);
    }
    sparse_sums_clear(by_term);
    found[z].held *= found[z].held;
    mean.shared += found[z].shared / n;
    mean.held += found[z].held / n;
  }
  for (int z = 0; z < n && !job_stopped(job); z++) {
    weight[z] = (float)((found[z].shared / mean.shared + DOUBT) /
                        (found[z].held / mean.held + DOUBT));
  }
  job_free(job, found);
  return weight;
}

static void reach_through(const Ties *ties, int z, float tie,
                          SparseSums *by_protein) {
  const Graph *const graph = &ties->graph;
  if (ties->loop[z] > 0) {
    sparse_sums_add(by_protein, z, tie * ties->loop[z]);
  }
  if (graph_degree(graph, z) <= HUB) {
    for (int arc = graph->start[z]; arc < graph->start[z + 1]; arc++) {
      sparse_sums_add(by_protein, graph->target[arc], tie * ties->tie[arc]);
    }
  }
}

float partner_votes(const Ties *ties, const float *weight, const Labels *labels,
                    int protein, SparseSums *by_protein, float *votes) {
  const Graph *const graph = &ties->graph;
  if (ties->loop[protein] > 0) {
    reach_through(ties, protein, ties->loop[protein] * weight[protein],
                  by_protein);
  }
  for (int arc = graph->start[protein]; arc < graph->start[protein + 1];
       arc++) {
    const int z = graph->target[arc];
    reach_through(ties, z, ties->tie[arc] * weight[z], by_protein);
  }
  by_protein->sum[protein] = 0;
  memset(votes, 0, sizeof(float) * (size_t)labels->ancestors.n);
  float total = 0;
  for (int k = 0; k < by_protein->n; k++) {
    const int q = by_protein->places[k];
    const float vote = (float)by_protein->sum[q];
    if (vote > 0 && labels->visible[q]) {
      const int *const terms = set_items(&labels->terms, q);
      for (int i = set_size(&labels->terms, q) - 1; i >= 0; i--) {
        votes[terms[i]] += vote;
      }
      total += vote;
    }
  }
  sparse_sums_clear(by_protein);
  return total;
}
