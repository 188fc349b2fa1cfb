#include "graph/rewire.h"

#include "base/random.h"

/* In a sweep, each edge is offered one exchange with a random other. */
enum { END_SWEEPS = 3, WEIGHT_SWEEPS = 6 };

/* Small graphs are often dense and refuse most offers, so they get more. */
enum { EXTRA_OFFERS = 2000 };

/* A hash set of edges, probed linearly. No edge has the key 0. */
typedef struct {
  uint64_t *slots;
  size_t mask;
} EdgeSet;

static uint64_t edge_key(int u, int v) {
  return u < v ? (uint64_t)u << 32 | (uint64_t)v
               : (uint64_t)v << 32 | (uint64_t)u;
}

/* Where the key is, or would go. */
static uint64_t *slot_of(EdgeSet set, uint64_t key) {
  size_t i = scramble(key) & set.mask;
  while (set.slots[i] && set.slots[i] != key) {
    i = (i + 1) & set.mask;
  }
  return set.slots + i;
}

/* Later keys move up, so that no gap hides them. */
static void remove_key(EdgeSet set, uint64_t key) {
  size_t gap = (size_t)(slot_of(set, key) - set.slots);
  for (size_t i = (gap + 1) & set.mask; set.slots[i]; i = (i + 1) & set.mask) {
    if (((i - scramble(set.slots[i])) & set.mask) >= ((i - gap) & set.mask)) {
      set.slots[gap] = set.slots[i];
      gap = i;
    }
  }
  set.slots[gap] = 0;
}

/* a-b and c-d become a-d and c-b, unless that gives a loop or a repeat. */
static void exchange_ends(Job *job, Random *random, const EdgeList *edges,
                          int *from, int *to) {
  const int n = edges->n_edges;
  size_t slots = 4;
  while (slots < 3 * (size_t)n) {
    slots *= 2;
  }
  const EdgeSet set = {NEW(job, uint64_t, slots), slots - 1};
  for (int e = 0; e < n && !job_stopped(job); e++) {
    from[e] = edges->from[e];
    to[e] = edges->to[e];
    *slot_of(set, edge_key(from[e], to[e])) = edge_key(from[e], to[e]);
  }
  const bool bipartite = edges->n_proteins < edges->n_nodes;
  const int64_t offers = (int64_t)END_SWEEPS * n + EXTRA_OFFERS;
  job_stage(job, "Rewiring", offers);
  for (int64_t k = 0; k < offers && !job_stopped(job); k++) {
    if (k % 4096 == 4095) {
      job_advance(job, 4096);
    }
    const uint64_t bits = random_bits(random);
    const int e = (int)(k % n);
    const int f = bits_below(bits, n);
    const bool turned = !bipartite && (bits & 1);
    const int a = from[e];
    const int b = to[e];
    const int c = turned ? to[f] : from[f];
    const int d = turned ? from[f] : to[f];
    if (a == d || c == b || *slot_of(set, edge_key(a, d)) ||
        *slot_of(set, edge_key(c, b))) {
      continue;
    }
    remove_key(set, edge_key(a, b));
    remove_key(set, edge_key(c, d));
    *slot_of(set, edge_key(a, d)) = edge_key(a, d);
    *slot_of(set, edge_key(c, b)) = edge_key(c, b);
    from[e] = a < d ? a : d;
    to[e] = a < d ? d : a;
    from[f] = c < b ? c : b;
    to[f] = c < b ? b : c;
  }
  job_free(job, set.slots);
}

typedef struct {
  double excess; /* of its strength in the copy over that in the graph */
  int degree;
} Node;

/* Returns the change in the sum of excess^2 / degree over the nodes. */
static double add_weight(Node *nodes, const EdgeList *edges, int e, double w) {
  Node *const u = &nodes[edges->from[e]];
  Node *const v = &nodes[edges->to[e]];
  const double change =
      w * ((2 * u->excess + w) / u->degree + (2 * v->excess + w) / v->degree);
  u->excess += w;
  v->excess += w;
  return change;
}

/* Shuffles the weights, and then exchanges those that bring the strengths
 * closer to the graph's. `weight` is the copy's. */
static void deal_weights(Job *job, Random *random, const EdgeList *edges,
                         const EdgeList *copy, double *weight) {
  const int n = edges->n_edges;
  Node *const nodes = NEW(job, Node, edges->n_nodes);
  bool equal = true;
  for (int e = 0; e < n && !job_stopped(job); e++) {
    const int f = random_below(random, e + 1);
    weight[e] = weight[f];
    weight[f] = edges->weight[e];
    equal = equal && edges->weight[e] == edges->weight[0];
    nodes[edges->from[e]].degree++;
    nodes[edges->to[e]].degree++;
  }
  if (equal) {
    return;
  }
  for (int e = 0; e < n && !job_stopped(job); e++) {
    add_weight(nodes, edges, e, -edges->weight[e]);
    add_weight(nodes, copy, e, weight[e]);
  }
  for (int sweep = 0; sweep < WEIGHT_SWEEPS; sweep++) {
    for (int e = 0; e < n && !job_stopped(job); e++) {
      const int f = random_below(random, n);
      const double one = weight[e];
      const double other = weight[f];
      const double change = add_weight(nodes, copy, e, other - one);
      if (change + add_weight(nodes, copy, f, one - other) < 0) {
        weight[e] = other;
        weight[f] = one;
      } else {
        add_weight(nodes, copy, e, one - other);
        add_weight(nodes, copy, f, other - one);
      }
    }
  }
}

EdgeList rewired(Job *job, const EdgeList *edges) {
  const int n = edges->n_edges;
  int *const from = NEW(job, int, n);
  int *const to = NEW(job, int, n);
  double *const weight = NEW(job, double, n);
  const EdgeList copy = {edges->n_nodes, edges->n_proteins, n, from, to,
                         weight};
  Random random = random_stream(job->seed, 0);
  if (n > 0 && !job_stopped(job)) {
    exchange_ends(job, &random, edges, from, to);
    deal_weights(job, &random, edges, &copy, weight);
  }
  return copy;
}
