#include "detect/multiscale.h"

#include "base/overlaps.h"

#include <math.h>

/* A candidate's score must reach the least even after this discount, times its
 * overlap with a better module, on the scale of logarithms. */
static const double OVERLAP_DISCOUNT = 0.8;

static double largest_overlap(const Overlaps *others, const Sets *sets, int i) {
  double largest = 0;
  for (int k = 0; k < others->n; k++) {
    const int j = others->met[k];
    largest = fmax(largest, overlap_score(others->shared[j], set_size(sets, i),
                                          set_size(sets, j)));
  }
  return largest;
}

/* Writes the members, and then the complexes that have most of their proteins
 * among them. Returns how many nodes that is. */
static int with_complexes(const Graph *graph, Overlaps *complexes,
                          const int *members, int n, int *nodes) {
  memcpy(nodes, members, sizeof(int) * (size_t)n);
  if (graph_is_bipartite(graph)) {
    overlaps_find(complexes, members, n, NULL);
  }
  for (int k = 0; k < complexes->n; k++) {
    const int c = complexes->met[k];
    if (2 * complexes->shared[c] > graph_degree(graph, c)) {
      nodes[n++] = c;
    }
  }
  return n;
}

const double *multiscale(Job *job, const Graph *graph,
                         MultiscaleSettings settings, Run *run) {
  const Affinities weighed = affinities(job, graph);
  if (job_stopped(job)) {
    return NULL;
  }
  const Candidates pool = multiscale_candidates(job, &weighed, settings.rule);
  if (job_stopped(job)) {
    return NULL;
  }
  const Sets *const sets = &pool.sets;
  Overlaps others =
      overlaps_new(job, sets_transpose(job, sets, graph->n_proteins), sets->n);
  Overlaps complexes = overlaps_new(
      job, (Sets){graph->n_nodes, graph->start, graph->target}, graph->n_nodes);
  bool *const taken = NEW(job, bool, sets->n);
  int *const nodes = NEW(job, int, graph->n_nodes);
  double *const score = NEW(job, double, sets->n);
  for (int i = 0; i < sets->n && !job_stopped(job); i++) {
    const int size = set_size(sets, i);
    overlaps_find(&others, set_items(sets, i), size, taken);
    const double overlap = largest_overlap(&others, sets, i);
    taken[i] = overlap <= settings.most_overlap && overlap < 1 &&
               pool.score[i] * exp(-OVERLAP_DISCOUNT * overlap) >=
                   settings.rule.least_score;
    if (taken[i]) {
      score[run->modules.n] = pool.score[i];
      sets_append(
          job, &run->modules, nodes,
          with_complexes(graph, &complexes, set_items(sets, i), size, nodes));
    }
  }
  return score;
}
