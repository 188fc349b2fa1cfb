#include "detect/linkage.h"

#include "base/top_k.h"

#include <math.h>
#include <string.h>

typedef struct {
  double weight;
  int other; /* a node of the other cluster */
} Link;

/* A cluster goes by its first node. */
typedef struct {
  Link *links;
  int n_links;
  bool own_links; /* or else they lie in the block of all nodes' arcs */
  int root;
  int last;
  int size;
} Cluster;

typedef struct {
  LinkageRule rule;
  Cluster *clusters;
  double *shrink; /* by size: one over its power */
  double *sum;    /* by cluster; zero between uses */
  Scored *queue;  /* a heap of upper bounds on each cluster's closest tie */
  int waiting;
} Linkage;

static int root_of(Cluster *clusters, int v) {
  while (clusters[v].root != v) {
    v = clusters[v].root = clusters[clusters[v].root].root;
  }
  return v;
}

static bool is_before(Scored a, Scored b) {
  return a.score > b.score || (a.score == b.score && a.item < b.item);
}

/* Puts `entry` in the place of the queue's first. */
static void replace_first(const Linkage *linkage, Scored entry) {
  Scored *const queue = linkage->queue;
  int at = 0;
  for (int child = 1; child < linkage->waiting; child = 2 * at + 1) {
    child += child + 1 < linkage->waiting &&
             is_before(queue[child + 1], queue[child]);
    if (!is_before(queue[child], entry)) {
      break;
    }
    queue[at] = queue[child];
    at = child;
  }
  queue[at] = entry;
}

/* Sums the links of cluster `c` by the cluster that they now lead to, and gives
 * the closest. Those that it can never join are dropped. */
static Scored closest_cluster(const Linkage *linkage, int c) {
  Cluster *const clusters = linkage->clusters;
  Cluster *const own = &clusters[c];
  int n = 0;
  for (int k = 0; k < own->n_links; k++) {
    const Link link = own->links[k];
    const int other = root_of(clusters, link.other);
    if (other != c &&
        own->size + clusters[other].size <= linkage->rule.largest) {
      own->links[n].other = other;
      n += linkage->sum[other] == 0;
      linkage->sum[other] += link.weight;
    }
  }
  own->n_links = n;
  Scored closest = {0, -1};
  for (int k = 0; k < n; k++) {
    const int other = own->links[k].other;
    own->links[k].weight = linkage->sum[other];
    linkage->sum[other] = 0;
    const double shrink =
        linkage->shrink[own->size] * linkage->shrink[clusters[other].size];
    const Scored tie = {own->links[k].weight * shrink, other};
    closest = is_before(tie, closest) ? tie : closest;
  }
  return closest;
}

/* Cluster `b` becomes the end of `a`. */
static void join(Job *job, Cluster *a, Cluster *b, int *next) {
  Link *const links = NEW(job, Link, a->n_links + b->n_links);
  if (links == NULL) {
    return;
  }
  memcpy(links, a->links, sizeof(Link) * (size_t)a->n_links);
  memcpy(links + a->n_links, b->links, sizeof(Link) * (size_t)b->n_links);
  if (a->own_links) {
    job_free(job, a->links);
  }
  if (b->own_links) {
    job_free(job, b->links);
  }
  next[a->last] = b->root;
  b->root = a->root;
  *a = (Cluster){links,   a->n_links + b->n_links, true, a->root,
                 b->last, a->size + b->size};
}

Clusters join_clusters(Job *job, const Graph *graph, LinkageRule rule) {
  const int n = graph->n_nodes;
  Linkage linkage = {rule,
                     NEW(job, Cluster, n),
                     NEW(job, double, rule.largest + 1),
                     NEW(job, double, n),
                     NEW(job, Scored, n),
                     n};
  Link *const arcs = NEW(job, Link, graph_arcs(graph));
  int *const first = NEW(job, int, n);
  int *const second = NEW(job, int, n);
  int *const size = NEW(job, int, n);
  int *const next = NEW(job, int, n);
  if (job_stopped(job)) {
    return (Clusters){0};
  }
  for (int k = 1; k <= rule.largest; k++) {
    linkage.shrink[k] = pow(k, -rule.power);
  }
  for (int v = 0; v < n; v++) {
    linkage.clusters[v] = (Cluster){
        arcs + graph->start[v], graph_degree(graph, v), false, v, v, 1};
    linkage.queue[v].item = v;
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      arcs[arc] = (Link){graph->weight[arc], graph->target[arc]};
      linkage.queue[v].score = fmax(linkage.queue[v].score, arcs[arc].weight);
    }
  }
  sort_scored(linkage.queue, n);

  /* Only a cluster that has just grown can have a closer tie than before, and
   * it is still first in the queue. */
  int joins = 0;
  job_stage(job, "Joining proteins", n);
  while (linkage.waiting > 0 && !job_stopped(job)) {
    const Scored bound = linkage.queue[0];
    Cluster *const own = &linkage.clusters[bound.item];
    const Scored closest = own->root == bound.item
                               ? closest_cluster(&linkage, bound.item)
                               : (Scored){0, -1};
    if (closest.score <= rule.loosest) {
      linkage.waiting--;
      replace_first(&linkage, linkage.queue[linkage.waiting]);
      job_advance(job, 1);
    } else if (closest.score < bound.score) {
      replace_first(&linkage, (Scored){closest.score, bound.item});
    } else {
      join(job, own, &linkage.clusters[closest.item], next);
      first[joins] = bound.item;
      second[joins] = closest.item;
      size[joins++] = own->size;
    }
  }
  return (Clusters){joins, first, second, size, next};
}
