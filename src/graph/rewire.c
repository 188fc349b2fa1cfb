#include "graph/rewire.h"

#include "base/parallel.h"
#include "base/random.h"
#include "graph/edge_set.h"

/* In a sweep, each edge is offered one exchange with a random other. */
enum { END_SWEEPS = 3, WEIGHT_SWEEPS = 6 };

/* Small graphs are often dense and refuse most offers, so they get more. */
enum { EXTRA_OFFERS = 2000 };

/* Offers are drawn this many turns early, and what they will read is fetched
 * meanwhile. */
enum { AHEAD = 16 };

typedef struct {
  int from;
  int to;
  double rank; /* of its weight, from 1; tied weights share their mean */
} Edge;

typedef struct {
  Job *job;
  const EdgeList *edges;
  const int *seeds;
  double *sorted; /* the weights, rising */
  double *rank;   /* by edge */
  EdgeList *copies;
} Rewiring;

/* The edges a-b and c-d would become a-d and c-b. */
typedef struct {
  int a, b, c, d;
  Edge *other;
} Offer;

INLINE Offer draw_offer(Random *random, const EdgeList *edges, Edge *copy,
                        int e) {
  const uint64_t bits = random_bits(random);
  Edge *const other = &copy[bits_below(bits, edges->n_edges)];
  const bool turned = (edges->n_proteins == edges->n_nodes) & bits;
  const int turn = turned * (other->from ^ other->to);
  return (Offer){copy[e].from, copy[e].to, other->from ^ turn, other->to ^ turn,
                 other};
}

INLINE void fetch_key(EdgeSet set, int u, int v) {
  __builtin_prefetch(set.words + edge_set_home(set, edge_key(u, v)));
}

INLINE void put_edge(EdgeSet set, Edge *edge, int u, int v) {
  edge_set_add(set, edge_key(u, v));
  edge->from = u < v ? u : v;
  edge->to = u < v ? v : u;
}

/* Takes each offer that gives no loop and no repeat. */
static void exchange_ends(Job *job, Random *random, const EdgeList *edges,
                          Edge *copy) {
  const int n = edges->n_edges;
  const EdgeSet set = edge_set_new(job, edges);
  for (int e = 0; e < n && !job_stopped(job); e++) {
    put_edge(set, &copy[e], edges->from[e], edges->to[e]);
  }
  Random soon = random_skip(*random, AHEAD);
  Random later = random_skip(soon, AHEAD);
  const int64_t offers = (int64_t)END_SWEEPS * n + EXTRA_OFFERS;
  int e = 0;
  int e_soon = AHEAD % n;
  for (int64_t k = 0; k < offers && !job_stopped(job); k++) {
    if (k % 4096 == 4095) {
      job_advance(job, 4096);
    }
    __builtin_prefetch(&copy[random_below(&later, n)]);
    const Offer next = draw_offer(&soon, edges, copy, e_soon);
    fetch_key(set, next.a, next.b);
    fetch_key(set, next.c, next.d);
    fetch_key(set, next.a, next.d);
    fetch_key(set, next.c, next.b);
    const Offer x = draw_offer(random, edges, copy, e);
    if (x.a != x.d && x.c != x.b && !edge_set_holds(set, edge_key(x.a, x.d)) &&
        !edge_set_holds(set, edge_key(x.c, x.b))) {
      edge_set_remove(set, edge_key(x.a, x.b));
      edge_set_remove(set, edge_key(x.c, x.d));
      put_edge(set, &copy[e], x.a, x.d);
      put_edge(set, x.other, x.c, x.b);
    }
    e = e + 1 < n ? e + 1 : 0;
    e_soon = e_soon + 1 < n ? e_soon + 1 : 0;
  }
  job_free(job, set.words);
}

typedef struct {
  double excess; /* of its strength in the copy over that in the graph */
  double degree;
} Node;

/* Returns the change in the sum of excess^2 / degree over the nodes. */
static inline double add_weight(Node *nodes, Edge edge, double w) {
  Node *const u = &nodes[edge.from];
  Node *const v = &nodes[edge.to];
  const double change =
      w * ((2 * u->excess + w) / u->degree + (2 * v->excess + w) / v->degree);
  u->excess += w;
  v->excess += w;
  return change;
}

/* Shuffles the ranks, and then exchanges those that bring the strengths closer
 * to the graph's. */
static void deal_ranks(const Rewiring *all, Random random, Edge *copy) {
  Job *const job = all->job;
  const EdgeList *const edges = all->edges;
  const int n = edges->n_edges;
  Node *const nodes = NEW(job, Node, edges->n_nodes);
  for (int e = 0; e < n && !job_stopped(job); e++) {
    const int f = random_below(&random, e + 1);
    copy[e].rank = copy[f].rank;
    copy[f].rank = all->rank[e];
    nodes[edges->from[e]].degree++;
    nodes[edges->to[e]].degree++;
  }
  for (int e = 0; e < n && !job_stopped(job); e++) {
    add_weight(nodes, (Edge){edges->from[e], edges->to[e], 0}, -all->rank[e]);
    add_weight(nodes, copy[e], copy[e].rank);
  }
  Random soon = random_skip(random, AHEAD);
  for (int sweep = 0; sweep < WEIGHT_SWEEPS; sweep++) {
    for (int e = 0; e < n && !job_stopped(job); e++) {
      __builtin_prefetch(&copy[random_below(&soon, n)]);
      const int f = random_below(&random, n);
      const Edge one = copy[e];
      const Edge other = copy[f];
      const double step = other.rank - one.rank;
      const double change = add_weight(nodes, one, step);
      const double taken =
          step * (change + add_weight(nodes, other, -step) < 0);
      add_weight(nodes, one, taken - step);
      add_weight(nodes, other, step - taken);
      copy[e].rank += taken;
      copy[f].rank -= taken;
    }
  }
  job_free(job, nodes);
}

/* Sorts by one end, and keeps the order of edges that share it. */
static void sort_by_end(Job *job, const EdgeList *edges, const Edge *unsorted,
                        bool by_from, Edge *sorted) {
  int *const start = NEW(job, int, edges->n_nodes + 1);
  if (job_stopped(job)) {
    return;
  }
  for (int e = 0; e < edges->n_edges; e++) {
    start[(by_from ? unsorted[e].from : unsorted[e].to) + 1]++;
  }
  for (int v = 0; v < edges->n_nodes; v++) {
    start[v + 1] += start[v];
  }
  for (int e = 0; e < edges->n_edges; e++) {
    sorted[start[by_from ? unsorted[e].from : unsorted[e].to]++] = unsorted[e];
  }
  job_free(job, start);
}

static EdgeList list_copy(const Rewiring *all, Edge *copy) {
  Job *const job = all->job;
  const EdgeList *const edges = all->edges;
  const int n = edges->n_edges;
  Edge *const spare = NEW(job, Edge, n);
  sort_by_end(job, edges, copy, false, spare);
  sort_by_end(job, edges, spare, true, copy);
  job_free(job, spare);
  int *const from = NEW(job, int, n);
  int *const to = NEW(job, int, n);
  double *const weight = NEW(job, double, n);
  for (int e = 0; e < n && !job_stopped(job); e++) {
    from[e] = copy[e].from;
    to[e] = copy[e].to;
    weight[e] = all->sorted[copy[e].rank > 1 ? (int)copy[e].rank - 1 : 0];
  }
  return (EdgeList){edges->n_nodes, edges->n_proteins, n, from, to, weight};
}

static void make_copy(void *context, int i, int worker) {
  (void)worker;
  const Rewiring *const all = context;
  const int n = all->edges->n_edges;
  Edge *const copy = NEW(all->job, Edge, n);
  Random random = random_stream((uint64_t)all->seeds[i], 0);
  exchange_ends(all->job, &random, all->edges, copy);
  if (all->sorted[0] < all->sorted[n - 1]) {
    deal_ranks(all, random, copy);
  }
  all->copies[i] = list_copy(all, copy);
  job_free(all->job, copy);
}

EdgeList *rewired(Job *job, const EdgeList *edges, const int *order,
                  const int *seeds, int n_copies) {
  const int n = edges->n_edges;
  Rewiring all = {job,
                  edges,
                  seeds,
                  NEW(job, double, n),
                  NEW(job, double, n),
                  NEW(job, EdgeList, n_copies)};
  if (job_stopped(job) || n == 0) {
    return all.copies;
  }
  for (int k = 0; k < n; k++) {
    all.sorted[k] = edges->weight[order[k]];
  }
  for (int first = 0, end = 0; first < n; first = end) {
    while (end < n && all.sorted[end] == all.sorted[first]) {
      end++;
    }
    for (int k = first; k < end; k++) {
      all.rank[order[k]] = (first + 1.0 + end) / 2;
    }
  }
  job_stage(job, "Rewiring",
            n_copies * ((int64_t)END_SWEEPS * n + EXTRA_OFFERS));
  parallel_for(job, n_copies, make_copy, &all);
  return all.copies;
}
