#include "detect/link_tree.h"

#include <limits.h>
#include <math.h>

/* A number that falls short of another by less than this share is tied with it.
 * That covers the rounding in a threshold or in a long sum of weights. */
static const double TIE = 1e-11;

/* What is needed only while the tree is built. */
typedef struct {
  int *edges;  /* by root: the edges in its cluster */
  int *nodes;  /* by root: the nodes in its cluster */
  int *next;   /* by edge: a ring through its cluster, entered at the root */
  int *last;   /* by root: the edge before it in the ring */
  int *child;  /* by merge: the root that it absorbed */
  int *shared; /* by merge: the nodes that both clusters held */
} Clusters;

static bool at_least(double x, double bound) {
  return x >= bound * (1 - TIE);
}

static void merge(LinkTree *tree, const Clusters *clusters, const Link *link) {
  const int a = link_tree_root(tree, link->a, tree->n_merges);
  const int b = link_tree_root(tree, link->b, tree->n_merges);
  if (a == b) {
    return;
  }
  const int root = clusters->edges[a] >= clusters->edges[b] ? a : b;
  const int child = root == a ? b : a;
  const int step = tree->n_merges++;
  tree->parent[child] = root;
  tree->absorbed[child] = step;
  tree->height[step] = link->height;
  clusters->child[step] = child;
  clusters->edges[root] += clusters->edges[child];
  clusters->next[clusters->last[root]] = child;
  clusters->next[clusters->last[child]] = root;
  clusters->last[root] = clusters->last[child];
}

/* The merge that united two different edges. If none did, the one that would
 * follow the last. */
static int meeting(const LinkTree *tree, int a, int b) {
  int step = 0;
  while (a != b) {
    int *const earlier = tree->absorbed[a] < tree->absorbed[b] ? &a : &b;
    step = tree->absorbed[*earlier];
    if (step == INT_MAX) {
      return tree->n_merges;
    }
    *earlier = tree->parent[*earlier];
  }
  return step;
}

/* Every cluster that ever was is a stretch of a final ring. So a merge finds a
 * node on both sides just when it unites two of the node's edges that follow
 * each other there. */
static void count_shared(Job *job, const LinkTree *tree,
                         const Clusters *clusters, const Sets *ends,
                         int n_nodes) {
  int *const latest = NEW(job, int, n_nodes); /* an edge, counted from 1 */
  for (int root = 0; root < ends->n; root++) {
    if (tree->absorbed[root] != INT_MAX) {
      continue;
    }
    int edge = root;
    for (int i = 0; i < clusters->edges[root] && !job_stopped(job); i++) {
      for (int side = 0; side < 2; side++) {
        const int v = set_items(ends, edge)[side];
        if (latest[v] > 0) {
          clusters->shared[meeting(tree, latest[v] - 1, edge)]++;
        }
        latest[v] = edge + 1;
      }
      edge = clusters->next[edge];
    }
  }
  job_free(job, latest);
}

/* A cluster's part of the partition density, in units of 2^-62. Integers add up
 * to the same total in any order of tied merges. */
static int64_t density_term(const Clusters *clusters, int root, int n_edges) {
  const double m = clusters->edges[root];
  const double n = clusters->nodes[root];
  return n > 2 ? llround(0x1p63 * m * (m - n + 1) / (n - 2) / (n - 1) / n_edges)
               : 0;
}

/* Replays the merges, now that the nodes of each cluster can be counted. */
static void trace_density(Job *job, const LinkTree *tree,
                          const Clusters *clusters, int n_edges) {
  for (int e = 0; e < n_edges; e++) {
    clusters->edges[e] = 1;
    clusters->nodes[e] = 2;
  }
  int64_t total = 0;
  for (int step = 0; step < tree->n_merges && !job_stopped(job); step++) {
    const int child = clusters->child[step];
    const int root = tree->parent[child];
    total -= density_term(clusters, root, n_edges) +
             density_term(clusters, child, n_edges);
    clusters->edges[root] += clusters->edges[child];
    clusters->nodes[root] += clusters->nodes[child] - clusters->shared[step];
    total += density_term(clusters, root, n_edges);
    tree->density[step + 1] = 0x1p-62 * (double)total;
  }
}

LinkTree link_tree(Job *job, const Links *links, const Sets *ends,
                   int n_nodes) {
  const int n = ends->n;
  LinkTree tree = {.parent = NEW(job, int, n),
                   .absorbed = NEW(job, int, n),
                   .height = NEW(job, double, n),
                   .density = NEW(job, double, n + 1)};
  const Clusters clusters = {.edges = NEW(job, int, n),
                             .nodes = NEW(job, int, n),
                             .next = count_up(job, n),
                             .last = count_up(job, n),
                             .child = NEW(job, int, n),
                             .shared = NEW(job, int, n)};
  if (job_stopped(job)) {
    return (LinkTree){0};
  }
  for (int e = 0; e < n; e++) {
    tree.absorbed[e] = INT_MAX;
    clusters.edges[e] = 1;
  }
  job_stage(job, "Clustering edges", (int64_t)links->n);
  for (size_t i = 0; i < links->n && !job_stopped(job); i++) {
    merge(&tree, &clusters, &links->link[i]);
    job_advance(job, 1);
  }
  count_shared(job, &tree, &clusters, ends, n_nodes);
  trace_density(job, &tree, &clusters, n);
  job_free(job, clusters.edges);
  job_free(job, clusters.nodes);
  job_free(job, clusters.next);
  job_free(job, clusters.last);
  job_free(job, clusters.child);
  job_free(job, clusters.shared);
  return tree;
}

/* Carries `cut` on to a threshold that is no higher than its own. */
static int lower_cut(const LinkTree *tree, int cut, double threshold) {
  while (cut < tree->n_merges && at_least(tree->height[cut], threshold)) {
    cut++;
  }
  return cut;
}

int link_tree_cut(const LinkTree *tree, double threshold) {
  return lower_cut(tree, 0, threshold);
}

double link_tree_densest(const LinkTree *tree) {
  double threshold = 1;
  double best = 0;
  int cut = 0;
  for (int step = 0; step < tree->n_merges; step++) {
    cut = lower_cut(tree, cut, tree->height[step]);
    if (at_least(tree->density[cut], best)) {
      best = fmax(best, tree->density[cut]);
      threshold = tree->height[step];
    }
  }
  return threshold;
}
