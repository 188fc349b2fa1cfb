#include "detect/multiscale.h"

#include "base/overlaps.h"
#include "detect/surprise.h"

#include <math.h>

/* A candidate must score this much for each of its proteins that a better
 * module has, so that a loose union of modules is none. */
static const double SHARING_COST = 0.02;

static int count_held(const bool *held, const int *members, int n) {
  int count = 0;
  for (int k = 0; k < n; k++) {
    count += held[members[k]];
  }
  return count;
}

/* Of set i, with those of the same sets that were `taken`. */
static double largest_overlap(Overlaps *others, const Sets *sets, int i,
                              const bool *taken) {
  overlaps_find(others, set_items(sets, i), set_size(sets, i), taken);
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

ModuleScores multiscale(Job *job, Graph *graph, MultiscaleSettings settings,
                        Run *run) {
  const Affinities weighed = affinities(job, graph);
  if (job_stopped(job)) {
    return (ModuleScores){0};
  }
  const Candidates pool = multiscale_candidates(job, &weighed, settings.rule);
  if (job_stopped(job)) {
    return (ModuleScores){0};
  }
  const Sets *const sets = &pool.sets;
  Overlaps others =
      overlaps_new(job, sets_transpose(job, sets, graph->n_proteins), sets->n);
  Overlaps cores = overlaps_new(
      job, sets_transpose(job, &pool.cores, graph->n_proteins), sets->n);
  const double most = settings.most_overlap;
  Overlaps complexes = overlaps_new(
      job, (Sets){graph->n_nodes, graph->start, graph->target}, graph->n_nodes);
  bool *const taken = NEW(job, bool, sets->n);
  bool *const held = NEW(job, bool, graph->n_proteins);
  int *const nodes = NEW(job, int, graph->n_nodes);
  double *const score = NEW(job, double, sets->n);
  for (int i = 0; i < sets->n && !job_stopped(job); i++) {
    const int size = set_size(sets, i);
    const int *const members = set_items(sets, i);
    if (pool.score[i] >= SHARING_COST * count_held(held, members, size) &&
        largest_overlap(&cores, &pool.cores, i, taken) <= most * most) {
      const double overlap = largest_overlap(&others, sets, i, taken);
      taken[i] = overlap <= most && overlap < 1;
    }
    if (taken[i]) {
      for (int k = 0; k < size; k++) {
        held[members[k]] = true;
      }
      score[run->modules.n] = pool.score[i];
      sets_append(job, &run->modules, nodes,
                  with_complexes(graph, &complexes, members, size, nodes));
    }
  }
  const Sets modules = sets_built(&run->modules);
  return (ModuleScores){score, module_surprises(job, &weighed, &modules)};
}
