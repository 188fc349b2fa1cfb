#include "detect/linkage.h"

#include "base/sets.h"
#include "base/top_k.h"

#include <math.h>
#include <string.h>

/* A cluster goes by its first node. Each of its links leads to a node of
 * another. A single node's links are its arcs in the graph. */
typedef struct {
  int *other;
  double *weight;
  int n_links;
  int last;
} Cluster;

typedef struct {
  Job *job;
  LinkageRule rule;
  Cluster *clusters;
  int *root;      /* by node: its cluster */
  int *next;      /* by node: the next of its cluster */
  int *size;      /* by cluster */
  double *shrink; /* by size: one over its power */
  double *sum;    /* by cluster; zero between uses */
  int *met;       /* the clusters that have a sum */
  Scored *queue;  /* a heap of upper bounds on each cluster's closest tie */
  int waiting;
} Linkage;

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

/* Adds a cluster's links to the sums of the clusters that they now lead to, of
 * which `n` were met before. Returns how many are met now. */
static int sum_links(const Linkage *linkage, const Cluster *cluster, int n) {
  const int n_links = cluster->n_links;
  for (int k = 0; k < n_links; k++) {
    const int other = linkage->root[cluster->other[k]];
    linkage->met[n] = other;
    n += linkage->sum[other] <= 0;
    linkage->sum[other] += cluster->weight[k];
  }
  return n;
}

/* Clears the `n` sums of cluster `c`, and gives the closest that it may join.
 * Unless it is a single node, those that it may join become its links. */
static Scored closest_cluster(const Linkage *linkage, int c, int n) {
  Cluster *const own = &linkage->clusters[c];
  const int size = linkage->size[c];
  const int room = linkage->rule.largest - size;
  const double shrink = linkage->shrink[size];
  Scored closest = {0, -1};
  int kept = 0;
  for (int k = 0; k < n; k++) {
    const int other = linkage->met[k];
    const double weight = linkage->sum[other];
    linkage->sum[other] = 0;
    if (other == c || linkage->size[other] > room) {
      continue;
    }
    const Scored tie = {
        weight * (shrink * linkage->shrink[linkage->size[other]]), other};
    if (is_before(tie, closest)) {
      closest = tie;
    }
    if (size > 1) {
      own->other[kept] = other;
      own->weight[kept++] = weight;
    }
  }
  own->n_links = size > 1 ? kept : own->n_links;
  return closest;
}

static void free_links(const Linkage *linkage, int c) {
  if (linkage->size[c] > 1) {
    job_free(linkage->job, linkage->clusters[c].other);
    job_free(linkage->job, linkage->clusters[c].weight);
  }
}

/* Cluster `b` becomes the end of `a`. Returns the closest to the two. */
static Scored join(const Linkage *linkage, int a, int b) {
  Cluster *const clusters = linkage->clusters;
  for (int k = 0, v = b; k < linkage->size[b]; k++, v = linkage->next[v]) {
    linkage->root[v] = a;
  }
  const int n =
      sum_links(linkage, &clusters[b], sum_links(linkage, &clusters[a], 0));
  free_links(linkage, a);
  free_links(linkage, b);
  linkage->next[clusters[a].last] = b;
  linkage->size[a] += linkage->size[b];
  clusters[a] = (Cluster){NEW(linkage->job, int, n),
                          NEW(linkage->job, double, n), 0, clusters[b].last};
  return job_stopped(linkage->job) ? (Scored){0, -1}
                                   : closest_cluster(linkage, a, n);
}

static Linkage linkage_new(Job *job, const Graph *graph, LinkageRule rule) {
  const int n = graph->n_nodes;
  const Linkage linkage = {.job = job,
                           .rule = rule,
                           .clusters = NEW(job, Cluster, n),
                           .root = count_up(job, n),
                           .next = NEW(job, int, n),
                           .size = NEW(job, int, n),
                           .shrink = NEW(job, double, rule.largest + 1),
                           .sum = NEW(job, double, n),
                           .met = NEW(job, int, n + 1),
                           .queue = NEW(job, Scored, n),
                           .waiting = n};
  if (job_stopped(job)) {
    return (Linkage){0};
  }
  for (int k = 1; k <= rule.largest; k++) {
    linkage.shrink[k] = pow(k, -rule.power);
  }
  for (int v = 0; v < n; v++) {
    const Cluster single = {graph->target + graph->start[v],
                            graph->weight + graph->start[v],
                            graph_degree(graph, v), v};
    double heaviest = 0;
    for (int k = 0; k < single.n_links; k++) {
      heaviest = single.weight[k] > heaviest ? single.weight[k] : heaviest;
    }
    linkage.clusters[v] = single;
    linkage.size[v] = 1;
    linkage.queue[v] = (Scored){heaviest, v};
  }
  sort_scored(linkage.queue, n);
  return linkage;
}

Clusters join_clusters(Job *job, const Graph *graph, LinkageRule rule) {
  const int n = graph->n_nodes;
  int *const first = NEW(job, int, n);
  int *const second = NEW(job, int, n);
  int *const size = NEW(job, int, n);
  Linkage linkage = linkage_new(job, graph, rule);
  int joins = 0;
  job_stage(job, "Joining proteins", n);
  while (linkage.waiting > 0 && !job_stopped(job)) {
    const double bound = linkage.queue[0].score;
    const int c = linkage.queue[0].item;
    Scored closest = {0, -1};
    if (linkage.root[c] == c) {
      closest = closest_cluster(&linkage, c,
                                sum_links(&linkage, &linkage.clusters[c], 0));
    }
    /* Only a cluster that has just grown can have a closer tie than before. */
    while (closest.score > rule.loosest && closest.score >= bound) {
      first[joins] = c;
      second[joins] = closest.item;
      closest = join(&linkage, c, closest.item);
      size[joins++] = linkage.size[c];
    }
    if (closest.score > rule.loosest) {
      replace_first(&linkage, (Scored){closest.score, c});
    } else {
      linkage.waiting--;
      replace_first(&linkage, linkage.queue[linkage.waiting]);
      job_advance(job, 1);
    }
  }
  return (Clusters){joins, first, second, size, linkage.next};
}
