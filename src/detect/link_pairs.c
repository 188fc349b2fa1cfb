#include "detect/link_pairs.h"

#include "base/parallel.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Each lane holds trees for the whole graph, so their number is capped. */
enum { MAX_LANES = 8, DIGIT_BITS = 16, DIGITS = 1 << DIGIT_BITS };

/* A node's vector: its edge weights, with their mean on the diagonal. It is
 * measured in a power of two near its largest weight, which rounds nothing and
 * keeps the squares of extreme weights in range. */
typedef struct {
  double unit;
  double per_unit;
  double diagonal;
  double square; /* of the vector's length */
} Profile;

/* One thread's trees, over its share of the pairs. A node's p-th edge is linked
 * to a later one, `parent`, at `height`; a height of 0 is no link. */
typedef struct {
  int *parent;    /* by arc */
  double *height; /* by arc */
  double *dot;    /* by node; 0 between rows */
  double *alike;  /* by node: its similarity to the row's, or 0 if too low */
  int *before;    /* by node: how many of its neighbours precede the row's */
  int *met;
  double *reach; /* by place among a node's edges; 0 between rows */
} Lane;

typedef struct {
  Job *job;
  const Graph *graph;
  Profile *profile;
  double *entry; /* each arc's weight, in its target's unit */
  double lowest;
  int n_lanes;
  Lane lanes[MAX_LANES];
} Comparison;

static inline double larger(double x, double y) {
  return x > y ? x : y;
}

static inline double smaller(double x, double y) {
  return x < y ? x : y;
}

static Profile profile_of(const Graph *graph, int v) {
  const double *const weight = graph->weight + graph->start[v];
  const int degree = graph_degree(graph, v);
  double largest = DBL_MIN;
  for (int p = 0; p < degree; p++) {
    largest = larger(largest, weight[p]);
  }
  const double unit = ldexp(1, ilogb(largest));
  double sum = 0;
  double square = 0;
  for (int p = 0; p < degree; p++) {
    const double x = weight[p] / unit;
    sum += x;
    square += x * x;
  }
  const double mean = degree > 0 ? sum / degree : 0;
  return (Profile){unit, 1 / unit, mean, square + mean * mean};
}

/* With equal weights this is the Jaccard index. It is never 0, so that adjacent
 * edges are always linked. */
static inline double tanimoto(const Profile *x, const Profile *y, double dot) {
  const double squares =
      x->unit * y->per_unit * x->square + y->unit * x->per_unit * y->square;
  return smaller(larger(dot / (squares - dot), DBL_MIN), 1);
}

/* The products of node i's vector with those of all earlier nodes. Returns how
 * many earlier edges its own are adjacent to. */
static int64_t fill_dots(const Comparison *all, const Lane *lane, int i) {
  const Graph *const graph = all->graph;
  const Profile *const own = &all->profile[i];
  double *const dot = lane->dot;
  int64_t pairs = 0;
  for (int arc = graph->start[i]; arc < graph->start[i + 1]; arc++) {
    const int k = graph->target[arc];
    const int *const neighbour = graph->target + graph->start[k];
    const double *const entry = all->entry + graph->start[k];
    const double weight = graph->weight[arc] * own->per_unit;
    while (neighbour[lane->before[k]] < i) {
      lane->before[k]++;
    }
    const int place = lane->before[k];
    dot[k] +=
        weight * all->profile[k].diagonal + own->diagonal * all->entry[arc];
#pragma GCC unroll 4
    for (int p = 0; p < place; p++) {
      dot[neighbour[p]] += weight * entry[p];
    }
    pairs += place;
  }
  return pairs;
}

/* Lists the other ends of those edges, or all earlier nodes if they are fewer.
 * Returns how many it listed. */
static int list_met(const Graph *graph, const Lane *lane, int i,
                    int64_t pairs) {
  int n = 0;
  if (pairs > i) {
    for (; n < i; n++) {
      lane->met[n] = n;
    }
    return n;
  }
  for (int arc = graph->start[i]; arc < graph->start[i + 1]; arc++) {
    const int k = graph->target[arc];
    memcpy(lane->met + n, graph->target + graph->start[k],
           sizeof(int) * (size_t)lane->before[k]);
    n += lane->before[k];
  }
  return n;
}

/* Turns the products into similarities. Returns whether any is high enough. */
static bool find_alike(const Comparison *all, const Lane *lane, int i, int n) {
  const Graph *const graph = all->graph;
  const Profile own = all->profile[i];
  bool any = false;
  for (int k = 0; k < n; k++) {
    const int j = lane->met[k];
    const double alike = tanimoto(&own, &all->profile[j], lane->dot[j]);
    lane->alike[j] = alike >= all->lowest ? alike : 0;
    any |= alike >= all->lowest;
  }
  for (int k = 0; k < n; k++) {
    lane->dot[lane->met[k]] = 0;
  }
  for (int arc = graph->start[i]; arc < graph->start[i + 1]; arc++) {
    lane->dot[graph->target[arc]] = 0;
  }
  return any;
}

/* Adds edge (k, i) to k's tree, as in Sibson's SLINK. Each earlier edge keeps
 * the higher of its old link and its link to the newcomer, and passes the lower
 * one on to its old parent. */
static void insert_edge(const Graph *graph, const Lane *lane, int k) {
  const int first = graph->start[k];
  const int *const neighbour = graph->target + first;
  const double *const alike = lane->alike;
  int *const parent = lane->parent + first;
  double *const height = lane->height + first;
  double *const reach = lane->reach;
  const int place = lane->before[k];
  int p = 0;
  while (p < place && alike[neighbour[p]] <= 0) {
    p++;
  }
  for (; p < place; p++) {
    const double offer = larger(alike[neighbour[p]], reach[p]);
    reach[p] = 0;
    reach[parent[p]] = larger(reach[parent[p]], smaller(offer, height[p]));
    if (offer > height[p]) {
      height[p] = offer;
      parent[p] = place;
    }
  }
}

static void run_lane(void *context, int item, int worker) {
  (void)worker;
  const Comparison *const all = context;
  const Graph *const graph = all->graph;
  const Lane *const lane = &all->lanes[item];
  for (int i = item; i < graph->n_nodes && !job_stopped(all->job);
       i += all->n_lanes) {
    const int64_t pairs = fill_dots(all, lane, i);
    if (find_alike(all, lane, i, list_met(graph, lane, i, pairs))) {
      for (int arc = graph->start[i]; arc < graph->start[i + 1]; arc++) {
        insert_edge(graph, lane, graph->target[arc]);
      }
    }
    job_advance(all->job, pairs);
  }
}

static void compare_edges(Comparison *all) {
  const Graph *const graph = all->graph;
  int64_t pairs = 0;
  for (int v = 0; v < graph->n_nodes; v++) {
    const int64_t degree = graph_degree(graph, v);
    pairs += degree * (degree - 1) / 2;
    all->profile[v] = profile_of(graph, v);
  }
  for (int arc = 0; arc < graph_arcs(graph); arc++) {
    all->entry[arc] =
        graph->weight[arc] * all->profile[graph->target[arc]].per_unit;
  }
  job_stage(all->job, "Comparing edges", pairs);
  parallel_for(all->job, all->n_lanes, run_lane, all);
}

/* Moves a lane's links to the end of `links`, and frees the lane. */
static void drain_lane(Job *job, const Lane *lane, const Sets *incident,
                       Links *links) {
  for (int k = 0; k < incident->n && !job_stopped(job); k++) {
    const int *const edge = set_items(incident, k);
    for (int arc = incident->start[k]; arc < incident->start[k + 1]; arc++) {
      if (lane->height[arc] > 0) {
        links->link[links->n++] = (Link){lane->height[arc], incident->item[arc],
                                         edge[lane->parent[arc]]};
      }
    }
  }
  job_free(job, lane->parent);
  job_free(job, lane->height);
}

/* Positive doubles are ordered as their bits are. */
static inline size_t falling_digit(double height, int shift) {
  uint64_t bits;
  memcpy(&bits, &height, sizeof bits);
  return (~bits >> shift) % DIGITS;
}

/* A radix sort, which unlike qsort() can be stopped. */
static void sort_links(Job *job, Links *links) {
  Link *spare = NEW(job, Link, links->n);
  size_t *const next = NEW(job, size_t, DIGITS + 1);
  for (int shift = 0; shift < 64 && !job_stopped(job); shift += DIGIT_BITS) {
    Link *const link = links->link;
    memset(next, 0, sizeof(size_t) * (DIGITS + 1));
    for (size_t i = 0; i < links->n; i++) {
      next[falling_digit(link[i].height, shift) + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
      next[digit] += next[digit - 1];
    }
    for (size_t i = 0; i < links->n; i++) {
      spare[next[falling_digit(link[i].height, shift)]++] = link[i];
    }
    links->link = spare;
    spare = link;
  }
  job_free(job, spare);
  job_free(job, next);
}

Links link_pairs(Job *job, const Graph *graph, const Sets *incident,
                 double lowest) {
  const int n_arcs = graph_arcs(graph);
  Comparison all = {.job = job,
                    .graph = graph,
                    .profile = NEW(job, Profile, graph->n_nodes),
                    .entry = NEW(job, double, n_arcs),
                    .lowest = lowest,
                    .n_lanes =
                        job->threads < MAX_LANES ? job->threads : MAX_LANES};
  for (int i = 0; i < all.n_lanes; i++) {
    all.lanes[i] = (Lane){.parent = NEW(job, int, n_arcs),
                          .height = NEW(job, double, n_arcs),
                          .dot = NEW(job, double, graph->n_nodes),
                          .alike = NEW(job, double, graph->n_nodes),
                          .before = NEW(job, int, graph->n_nodes),
                          .met = NEW(job, int, graph->n_nodes),
                          .reach = NEW(job, double, graph->n_nodes)};
  }
  Links links = {.link = NEW(job, Link, (size_t)n_arcs * (size_t)all.n_lanes)};
  if (job_stopped(job)) {
    return (Links){0};
  }
  compare_edges(&all);
  job_free(job, all.profile);
  job_free(job, all.entry);
  for (int i = 0; i < all.n_lanes; i++) {
    drain_lane(job, &all.lanes[i], incident, &links);
  }
  sort_links(job, &links);
  return links;
}
