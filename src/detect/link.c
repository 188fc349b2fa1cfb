#include "detect/link.h"

#include "base/parallel.h"
#include "detect/link_tree.h"

#include <math.h>

typedef struct {
  Job *job;
  const EdgeList *edges;
  const Sets *incident;
  const LinkTree *tree;
  LinkSettings settings;
  Run *runs;
} Sweep;

static Sets edge_ends(Job *job, const EdgeList *edges) {
  int *const start = NEW(job, int, edges->n_edges + 1);
  int *const item = NEW(job, int, 2 * edges->n_edges);
  if (job_stopped(job)) {
    return sets_built(&(SetBuilder){0});
  }
  for (int e = 0; e < edges->n_edges; e++) {
    item[start[e]] = edges->from[e];
    item[start[e] + 1] = edges->to[e];
    start[e + 1] = start[e] + 2;
  }
  return (Sets){edges->n_edges, start, item};
}

/* The nodes of each cluster, ascending. Clusters are numbered as they are met,
 * because their roots depend on the order of tied merges. */
static Sets cluster_nodes(const Sweep *sweep, int cut) {
  Job *const job = sweep->job;
  const Sets *const incident = sweep->incident;
  const int n_edges = sweep->edges->n_edges;
  int *const number = NEW(job, int, n_edges); /* by root */
  int *const latest = NEW(job, int, n_edges); /* by root: a node, from 1 */
  int *const start = NEW(job, int, incident->n + 1);
  int *const item = NEW(job, int, 2 * n_edges);
  if (job_stopped(job)) {
    return (Sets){0};
  }
  int n_clusters = 0;
  int n_items = 0;
  for (int v = 0; v < incident->n; v++) {
    for (int arc = incident->start[v]; arc < incident->start[v + 1]; arc++) {
      const int root = link_tree_root(sweep->tree, incident->item[arc], cut);
      if (latest[root] == 0) {
        number[root] = n_clusters++;
      }
      if (latest[root] != v + 1) {
        latest[root] = v + 1;
        item[n_items++] = number[root];
      }
    }
    start[v + 1] = n_items;
  }
  job_free(job, number);
  job_free(job, latest);
  const Sets clusters = {incident->n, start, item};
  const Sets nodes = sets_transpose(job, &clusters, n_clusters);
  sets_free(job, &clusters);
  return nodes;
}

static void run_one(void *context, int item, int worker) {
  (void)worker;
  const Sweep *const sweep = context;
  Run *const run = &sweep->runs[item];
  if (sweep->settings.densest) {
    run->resolution = link_tree_densest(sweep->tree);
  }
  const int cut = link_tree_cut(sweep->tree, run->resolution);
  run->quality = sweep->tree->density[cut];
  const Sets members = cluster_nodes(sweep, cut);
  run_add_sets(sweep->job, run, sweep->settings.size, sweep->edges->n_proteins,
               &members);
  sets_free(sweep->job, &members);
  job_advance(sweep->job, 1);
}

void link_sweep(Job *job, const EdgeList *edges, LinkSettings settings,
                Run *runs, int n_runs) {
  const Graph graph = graph_from_edges(job, edges);
  const Sets ends = edge_ends(job, edges);
  const Sets incident = sets_transpose(job, &ends, edges->n_nodes);
  if (job_stopped(job)) {
    return;
  }
  /* With room for the rounding that a cut allows. */
  double lowest = settings.densest ? 0 : 1;
  for (int i = 0; i < n_runs; i++) {
    lowest = fmin(lowest, 0.999 * runs[i].resolution);
  }
  const Links links = link_pairs(job, &graph, &incident, lowest);
  const LinkTree tree = link_tree(job, &links, &ends, edges->n_nodes);
  job_free(job, links.link);
  Sweep sweep = {job, edges, &incident, &tree, settings, runs};
  job_stage(job, "Finding modules", n_runs);
  parallel_for(job, n_runs, run_one, &sweep);
}
