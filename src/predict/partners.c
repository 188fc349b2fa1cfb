#include "predict/partners.h"

#include "predict/columns.h"

#include <math.h>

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

INLINE void add_partner(Sharing *sharing, const int *terms, int n,
                        const ByFold *counted, float tie, const ByFold *rarity,
                        FoldSums *by_term) {
  ByFold vote = {{0}};
  by_fold_add(&vote, counted, tie);
  ByFold shared = {{0}};
  for (int i = vote.by[FOLDS] > 0 ? n - 1 : -1; i >= 0; i--) {
    const ByFold part =
        by_fold_product(&by_term->sum[terms[i]], &rarity[terms[i]]);
    by_fold_add(&shared, &part, 1);
    fold_sums_add(by_term, terms[i], &vote);
  }
  const ByFold both = by_fold_product(&shared, &vote);
  by_fold_add(&sharing->shared, &both, 1);
  by_fold_add(&sharing->held, &vote, (float)n);
}

VECTORISED Sharing partner_sharing(const Ties *ties, int z, const Sets *terms,
                                   const ByFold *counted, const ByFold *rarity,
                                   FoldSums *by_term) {
  const Graph *const graph = &ties->graph;
  Sharing sharing = {{{0}}, {{0}}};
  const bool protein = z < graph->n_proteins;
  if ((protein && graph_is_bipartite(graph)) || graph_degree(graph, z) > HUB) {
    return sharing;
  }
  const float unscale = 1 / ties->scale[z];
  if (protein) {
    add_partner(&sharing, set_items(terms, z), set_size(terms, z), &counted[z],
                ties->loop[z] * unscale, rarity, by_term);
  }
  for (int arc = graph->start[z]; arc < graph->start[z + 1]; arc++) {
    const int q = graph->target[arc];
    add_partner(&sharing, set_items(terms, q), set_size(terms, q), &counted[q],
                ties->tie[arc] * unscale, rarity, by_term);
  }
  fold_sums_clear(by_term);
  return sharing;
}

void weigh_partners(const Sharing *sharing, int n, int fold, float *weight) {
  double shared = 1e-30;
  double expected = 1e-30;
  for (int z = 0; z < n; z++) {
    const double held = sharing[z].held.by[fold];
    shared += (double)sharing[z].shared.by[fold] / n;
    expected += held * held / n;
  }
  for (int z = 0; z < n; z++) {
    const double held = sharing[z].held.by[fold];
    weight[z] = (float)((sharing[z].shared.by[fold] / shared + DOUBT) /
                        (held * held / expected + DOUBT));
  }
}

PartnerVotes partner_votes_new(Job *job, const Labels *labels) {
  return (PartnerVotes){.tally = tally_new(job, labels->ancestors.n),
                        .by_protein = sparse_sums_new(job, labels->terms.n),
                        .voters = NEW(job, int, labels->terms.n + 1),
                        .votes = NEW(job, float, labels->terms.n + BLOCK)};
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

void cast_partner_votes(PartnerVotes *self, const Ties *ties,
                        const float *weight, const Labels *labels,
                        int protein) {
  const Graph *const graph = &ties->graph;
  SparseSums *const by_protein = &self->by_protein;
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
  int n = 0;
  for (int k = 0; k < by_protein->n; k++) {
    const int q = by_protein->places[k];
    self->voters[n] = q;
    self->votes[n] = (float)by_protein->sum[q];
    n += (self->votes[n] > 0) & labels->visible[q];
  }
  sparse_sums_clear(by_protein);
  const float least = least_of_best(self->votes, n, PARTNER_VOTERS);
  int n_strong = 0;
  float total = 0;
  float rest = 0;
  for (int k = 0; k < n; k++) {
    const float vote = self->votes[k];
    self->voters[n_strong] = self->voters[k];
    self->votes[n_strong] = vote;
    n_strong += vote >= least;
    rest += vote * (float)(vote < least);
    total += vote;
  }
  self->total = total;
  self->rest = rest;
  tally_clear(&self->tally);
  tally_add(&self->tally, &labels->terms, self->voters, self->votes, n_strong);
}
