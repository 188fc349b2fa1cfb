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
  double *reach;  /* by place among a node's edges; 0 between rows */
} Lane;

typedef struct {
  Job *job;
  const Graph *graph;
  Profile *profile;
  double *entry; /* each arc's weight, in its target's unit */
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

/* The products of node i's vector with those of all earlier nodes. */
static void fill_dots(const Comparison *all, double *dot, int i) {
  const Graph *const graph = all->graph;
  const Profile *const own = &all->profile[i];
  for (int arc = graph->start[i]; arc < graph->start[i + 1]; arc++) {
    const int k = graph->target[arc];
    const double weight = graph->weight[arc] * own->per_unit;
    dot[k] +=
        weight * all->profile[k].diagonal + own->diagonal * all->entry[arc];
    for (int next = graph->start[k]; graph->target[next] < i; next++) {
      dot[graph->target[next]] += weight * all->entry[next];
    }
  }
}

static void clear_dots(const Graph *graph, double *dot, int i) {
  for (int arc = graph->start[i]; arc < graph->start[i + 1]; arc++) {
    const int k = graph->target[arc];
    dot[k] = 0;
    for (int next = graph->start[k]; graph->target[next] < i; next++) {
      dot[graph->target[next]] = 0;
    }
  }
}

/* Adds edge (k, i) to k's tree, as in Sibson's SLINK. Each earlier edge keeps
 * the higher of its old link and its link to the newcomer, and passes the lower
 * one on to its old parent. Returns the number of pairs compared. */
static int insert_edge(const Comparison *all, const Lane *lane, int k, int i) {
  const int first = all->graph->start[k];
  const int *const neighbour = all->graph->target + first;
  int *const parent = lane->parent + first;
  double *const height = lane->height + first;
  double *const reach = lane->reach;
  const Profile own = all->profile[i];
  int place = 0;
  while (neighbour[place] < i) {
    place++;
  }
  for (int p = 0; p < place; p++) {
    const int j = neighbour[p];
    const double offer =
        larger(tanimoto(&own, &all->profile[j], lane->dot[j]), reach[p]);
    reach[p] = 0;
    reach[parent[p]] = larger(reach[parent[p]], smaller(offer, height[p]));
    if (offer > height[p]) {
      height[p] = offer;
      parent[p] = place;
    }
  }
  return place;
}

static void run_lane(void *context, int item, int worker) {
  (void)worker;
  const Comparison *const all = context;
  const Graph *const graph = all->graph;
  const Lane *const lane = &all->lanes[item];
  for (int i = item; i < graph->n_nodes && !job_stopped(all->job);
       i += all->n_lanes) {
    int64_t pairs = 0;
    fill_dots(all, lane->dot, i);
    for (int arc = graph->start[i]; arc < graph->start[i + 1]; arc++) {
      pairs += insert_edge(all, lane, graph->target[arc], i);
    }
    clear_dots(graph, lane->dot, i);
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
  job_free(job, lane->dot);
  job_free(job, lane->reach);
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

Links link_pairs(Job *job, const Graph *graph, const Sets *incident) {
  const int n_arcs = graph_arcs(graph);
  Comparison all = {.job = job,
                    .graph = graph,
                    .profile = NEW(job, Profile, graph->n_nodes),
                    .entry = NEW(job, double, n_arcs),
                    .n_lanes =
                        job->threads < MAX_LANES ? job->threads : MAX_LANES};
  for (int i = 0; i < all.n_lanes; i++) {
    all.lanes[i] = (Lane){.parent = NEW(job, int, n_arcs),
                          .height = NEW(job, double, n_arcs),
                          .dot = NEW(job, double, graph->n_nodes),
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
