#include "detect/optimiser.h"

#include "base/vector.h"

#include <math.h>

/* A node stays unless a move wins by more than rounding error, or it could
 * move to and fro for ever. */
static const double INERTIA = 1 + 1e-10;

enum { NOISE_LEVELS = 1024 };

/* Visiting a node takes about as long as reading this many arcs. */
enum { NODE_WORK = 8 };

/* For move_nodes(). One neighbour seldom moves a hub, which is slow to visit.
 */
enum { PATIENT = 4, EXACT = 30 };

/* Left to itself, Leiden stops once an iteration gains less than this share of
 * the total weight. */
static const double LEAST_GAIN = 4e-4;
enum { MOST_ITERATIONS = 6 };

struct Optimiser {
  Job *job;
  int64_t work;
  float noise[NOISE_LEVELS]; /* Gumbel quantiles, shuffled */
  Objective levels[2];       /* contractions, written in turn */
  /* By module. */
  Mass *totals;
  int *sizes;
  double *link; /* weight from the node at hand; zero between uses */
  int *linked;  /* the modules where `link` is not zero */
  int *unused;  /* labels of empty modules */
  int n_unused;
  /* By node. */
  int *order;
  int *piece;
  int *coarse_module;
  int *coarse_node;
  int *spare;
};

Optimiser *optimiser_new(Job *job, const Objective *largest) {
  const int n = largest->graph.n_nodes + 2;
  const Optimiser parts = {.job = job,
                           .levels = {objective_alloc_like(job, largest),
                                      objective_alloc_like(job, largest)},
                           .totals = NEW(job, Mass, n),
                           .sizes = NEW(job, int, n),
                           .link = NEW(job, double, n),
                           .linked = NEW(job, int, n),
                           .unused = NEW(job, int, n),
                           .order = NEW(job, int, n),
                           .piece = NEW(job, int, n),
                           .coarse_module = NEW(job, int, n),
                           .coarse_node = NEW(job, int, n),
                           .spare = NEW(job, int, n)};
  Optimiser *const self = NEW(job, Optimiser, 1);
  if (self) {
    *self = parts;
    int level[NOISE_LEVELS] = {0};
    random_order(&(Random){0}, level, NOISE_LEVELS);
    for (int k = 0; k < NOISE_LEVELS; k++) {
      self->noise[k] = (float)-log(-log((level[k] + 0.5) / NOISE_LEVELS));
    }
  }
  return self;
}

int64_t optimiser_work(const Optimiser *self) {
  return self->work;
}

int64_t optimiser_pass_work(const Graph *graph) {
  return (int64_t)NODE_WORK * graph->n_nodes + graph_arcs(graph);
}

/* Adds v's edges to `link` by their far end's label. Written without a branch,
 * because no predictor can guess whether a label is new. */
static inline int add_links(Optimiser *self, const Graph *graph, int v,
                            const int *label, int n_linked) {
  double *const link = self->link;
  int *const linked = self->linked;
  const int end = graph->start[v + 1];
  self->work += NODE_WORK + graph_degree(graph, v);
  for (int arc = graph->start[v]; arc < end; arc++) {
    const int c = label[graph->target[arc]];
    linked[n_linked] = c;
    n_linked += link[c] <= 0;
    link[c] += graph->weight[arc];
  }
  return n_linked;
}

/* The same, but a label is listed for each of its edges, which is quicker if
 * the list is read only once. */
static inline int add_repeated_links(Optimiser *self, const Graph *graph, int v,
                                     const int *label) {
  const int *const target = graph->target + graph->start[v];
  const double *const weight = graph->weight + graph->start[v];
  const int degree = graph_degree(graph, v);
  self->work += NODE_WORK + degree;
  for (int k = 0; k < degree; k++) {
    const int c = label[target[k]];
    self->linked[k] = c;
    self->link[c] += weight[k];
  }
  return degree;
}

INLINE void prefetch_arcs(const Graph *graph, int v) {
  __builtin_prefetch(graph->target + graph->start[v]);
  __builtin_prefetch(graph->weight + graph->start[v]);
}

typedef struct {
  int module;
  double gain;
} Choice;

/* The linked module that a lone node gains most by joining, if that beats
 * `best`, which is not negative. Clears `link`. */
static inline Choice best_link(Optimiser *self, Mass mass, int n_linked,
                               Choice best) {
  for (int k = 0; k < n_linked; k++) {
    const int c = self->linked[k];
    const double gain = self->link[c] - mass_cost(mass, self->totals[c]);
    self->link[c] = 0;
    if (gain > best.gain) {
      best = (Choice){c, gain};
    }
  }
  return best;
}

static void count_modules(Optimiser *self, const Objective *objective,
                          const int *module) {
  const int n = objective->graph.n_nodes;
  memset(self->totals, 0, sizeof(Mass) * (size_t)n);
  memset(self->sizes, 0, sizeof(int) * (size_t)n);
  for (int v = 0; v < n; v++) {
    mass_add(&self->totals[module[v]], objective->mass[v]);
    self->sizes[module[v]]++;
  }
  self->n_unused = 0;
  for (int c = 0; c < n; c++) {
    if (self->sizes[c] == 0) {
      self->unused[self->n_unused++] = c;
    }
  }
}

/* Puts v where it gains most, perhaps in a module of its own. */
static inline double move_node(Optimiser *self, const Objective *objective,
                               int *module, int v) {
  const int own = module[v];
  const Mass mass = objective->mass[v];
  const int n_linked = add_repeated_links(self, &objective->graph, v, module);
  mass_remove(&self->totals[own], mass);
  if (--self->sizes[own] == 0) {
    self->totals[own] = (Mass){0, 0};
  }

  const double cost = mass_cost(mass, self->totals[own]);
  const double before = self->link[own] - cost;
  Choice best = {own, INERTIA * self->link[own] - cost};
  if (best.gain < 0) {
    best = (Choice){self->unused[self->n_unused - 1], 0};
  }
  best = best_link(self, mass, n_linked, best);

  module[v] = best.module;
  mass_add(&self->totals[best.module], mass);
  const bool was_empty = self->sizes[best.module]++ == 0;
  if (best.module == own) {
    return 0;
  }
  self->n_unused -= was_empty;
  if (self->sizes[own] == 0) {
    self->unused[self->n_unused++] = own;
  }
  return best.gain - before;
}

/* Moves single nodes while that helps. A node is visited again once one of its
 * neighbours has moved, and another for every 2^`patience` that it has.
 * Returns the score gained. */
static double move_nodes(Optimiser *self, const Objective *objective,
                         int *module, int patience, Random *random) {
  const Graph *const graph = &objective->graph;
  const int n = graph->n_nodes;
  count_modules(self, objective, module);

  /* The queue is a ring with one spare place. It starts with every node, and a
   * move adds the neighbours whose best choice it may have changed. */
  int *const queue = self->order;
  int *const awaited = self->spare; /* moves; none if the node is queued */
  random_order(random, queue, n);
  memset(awaited, 0, sizeof(int) * (size_t)n);
  int head = 0;
  int tail = n;
  double gained = 0;
  while (head != tail && !job_stopped(self->job)) {
    const int v = queue[head];
    head = head == n ? 0 : head + 1;
    prefetch_arcs(graph, head == tail ? v : queue[head]);
    awaited[v] = 1 + (graph_degree(graph, v) >> patience);
    const int old = module[v];
    gained += move_node(self, objective, module, v);
    const int now = module[v];
    if (now == old) {
      continue;
    }
    const int end = graph->start[v + 1];
    for (int arc = graph->start[v]; arc < end; arc++) {
      const int u = graph->target[arc];
      const bool counts = (module[u] != now) & (awaited[u] > 0);
      awaited[u] -= counts;
      queue[tail] = u;
      tail += counts & (awaited[u] == 0);
      tail = tail > n ? 0 : tail;
    }
  }
  return gained;
}

/* Draws v's module from among its neighbours', each in proportion to
 * exp(gain / temperature). If none gains enough, v is left alone.
 * Returns by how much the best beats the next. */
static inline double jostle_node(Optimiser *self, const Objective *objective,
                                 int *module, int v, double temperature,
                                 double least_gain, Random *random) {
  const Mass mass = objective->mass[v];
  const int n_linked = add_links(self, &objective->graph, v, module, 0);
  mass_remove(&self->totals[module[v]], mass);
  if (--self->sizes[module[v]] == 0) {
    self->totals[module[v]] = (Mass){0, 0};
    self->unused[self->n_unused++] = module[v];
  }
  Choice chosen = {self->unused[self->n_unused - 1], -INFINITY};
  double best = -INFINITY;
  double next = -INFINITY;
  const uint64_t bits = random_bits(random);
  const unsigned stride = (unsigned)(bits >> 32) | 1;
  unsigned level = (unsigned)bits;
  for (int k = 0; k < n_linked; k++) {
    const int c = self->linked[k];
    const double gain = self->link[c] - mass_cost(mass, self->totals[c]);
    self->link[c] = 0;
    const double loser = gain < best ? gain : best;
    next = loser > next ? loser : next;
    best = gain > best ? gain : best;
    level += stride;
    const double noisy = gain + temperature * self->noise[level % NOISE_LEVELS];
    if (noisy > chosen.gain && gain > least_gain) {
      chosen = (Choice){c, noisy};
    }
  }
  self->n_unused -= self->sizes[chosen.module]++ == 0;
  module[v] = chosen.module;
  mass_add(&self->totals[chosen.module], mass);
  return best - (n_linked > 1 ? next : 0);
}

void optimiser_heat(Optimiser *self, const Objective *objective, int *module,
                    double temperature, int sweeps, double least_gain,
                    Random *random) {
  const int n = objective->graph.n_nodes;
  count_modules(self, objective, module);

  /* A node whose best module is far ahead sits out a few passes. */
  int *const wakes = self->spare;
  memset(wakes, 0, sizeof(int) * (size_t)n);
  for (int sweep = 0; sweep < sweeps && !job_stopped(self->job); sweep++) {
    const double now = temperature * (sweeps - sweep) / sweeps;
    for (int v = 0; v < n; v++) {
      if (wakes[v] <= sweep) {
        const double lead =
            jostle_node(self, objective, module, v, now, least_gain, random);
        const double rest = lead / (2 * now);
        wakes[v] = sweep + (rest < 1 ? 1 : rest < 12 ? (int)rest : 12);
      }
    }
  }
}

/* As add_repeated_links(), by piece, and only for edges inside v's module. */
static inline int add_inner_links(Optimiser *self, const Graph *graph, int v,
                                  const int *module) {
  int *const inner = self->spare;
  int n_inner = 0;
  const int own = module[v];
  const int end = graph->start[v + 1];
  for (int arc = graph->start[v]; arc < end; arc++) {
    inner[n_inner] = arc;
    n_inner += module[graph->target[arc]] == own;
  }
  for (int k = 0; k < n_inner; k++) {
    const int c = self->piece[graph->target[inner[k]]];
    self->linked[k] = c;
    self->link[c] += graph->weight[inner[k]];
  }
  return n_inner;
}

/* Grows connected pieces inside each module, starting from single nodes. The
 * next level moves these pieces, and so can take a module apart again. */
static int refine(Optimiser *self, const Objective *objective,
                  const int *module, Random *random) {
  const int n = objective->graph.n_nodes;
  for (int v = 0; v < n; v++) {
    self->piece[v] = v;
    self->sizes[v] = 1;
    self->totals[v] = objective->mass[v];
  }
  random_order(random, self->order, n);
  for (int i = 0; i < n; i++) {
    const int v = self->order[i];
    prefetch_arcs(&objective->graph, self->order[i + 2 < n ? i + 2 : i]);
    if (self->sizes[v] > 1) {
      continue;
    }
    const Mass mass = objective->mass[v];
    const int n_linked = add_inner_links(self, &objective->graph, v, module);
    const int best = best_link(self, mass, n_linked, (Choice){v, 0}).module;
    if (best != v) {
      self->piece[v] = best;
      self->sizes[best]++;
      mass_add(&self->totals[best], mass);
    }
  }
  return optimiser_renumber(self, self->piece, n);
}

int optimiser_renumber(Optimiser *self, int *label, int n) {
  int *const number = self->spare;
  for (int v = 0; v < n; v++) {
    number[label[v]] = -1;
  }
  int count = 0;
  for (int v = 0; v < n; v++) {
    if (number[label[v]] < 0) {
      number[label[v]] = count++;
    }
    label[v] = number[label[v]];
  }
  return count;
}

void optimiser_contract(Optimiser *self, const Objective *fine,
                        const int *group, int n_groups, Objective *coarse) {
  /* Chain the members of each group. */
  int *const first = self->sizes;
  int *const next = self->spare;
  memset(first, -1, sizeof(int) * (size_t)n_groups);
  for (int v = fine->graph.n_nodes - 1; v >= 0; v--) {
    next[v] = first[group[v]];
    first[group[v]] = v;
  }

  /* Sum their edges. Those inside a group become a constant. */
  Graph *const graph = &coarse->graph;
  graph->n_nodes = graph->n_proteins = n_groups;
  coarse->offset = fine->offset;
  coarse->unit = fine->unit;
  int n_arcs = 0;
  for (int g = 0; g < n_groups; g++) {
    Mass mass = {0, 0};
    int n_linked = 0;
    for (int v = first[g]; v >= 0; v = next[v]) {
      mass_add(&mass, fine->mass[v]);
      n_linked = add_links(self, &fine->graph, v, group, n_linked);
    }
    coarse->mass[g] = mass;
    coarse->offset += self->link[g] / 2;
    graph->start[g] = n_arcs;
    for (int k = 0; k < n_linked; k++) {
      const int c = self->linked[k];
      if (c != g) {
        graph->target[n_arcs] = c;
        graph->weight[n_arcs++] = self->link[c];
      }
      self->link[c] = 0;
    }
  }
  graph->start[n_groups] = n_arcs;
}

static bool is_attracted(const Objective *objective, int v) {
  const Graph *const graph = &objective->graph;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    if (graph->weight[arc] >
        mass_cost(objective->mass[v], objective->mass[graph->target[arc]])) {
      return true;
    }
  }
  return false;
}

/* A node that gains by joining no other gains by joining no group of them, so
 * later levels need none of its edges. At high resolutions those are most. */
static void drop_idle_edges(Optimiser *self, Objective *level) {
  Graph *const graph = &level->graph;
  int *const attracted = self->spare;
  int idle_arcs = 0;
  for (int v = 0; v < graph->n_nodes; v++) {
    attracted[v] = is_attracted(level, v);
    idle_arcs += attracted[v] ? 0 : graph_degree(graph, v);
  }
  if (idle_arcs <= graph_arcs(graph) / 16) {
    return;
  }
  int n = 0;
  for (int v = 0; v < graph->n_nodes; v++) {
    const int first = graph->start[v];
    const int end = attracted[v] ? graph->start[v + 1] : first;
    graph->start[v] = n;
    for (int arc = first; arc < end; arc++) {
      const int u = graph->target[arc];
      graph->target[n] = u;
      graph->weight[n] = graph->weight[arc];
      n += attracted[u];
    }
  }
  graph->start[graph->n_nodes] = n;
}

double optimiser_iterate(Optimiser *self, const Objective *objective,
                         int *module, Random *random) {
  const int n = objective->graph.n_nodes;
  int *const label = self->coarse_module;
  for (int v = 0; v < n; v++) {
    label[v] = module[v];
    self->coarse_node[v] = v;
  }

  const Objective *level = objective;
  double gained = 0;
  for (int depth = 0; !job_stopped(self->job); depth++) {
    const int size = level->graph.n_nodes;
    gained += move_nodes(self, level, label, PATIENT, random);
    const int n_modules = optimiser_renumber(self, label, size);
    if (n_modules == size) {
      break;
    }
    int n_pieces = refine(self, level, label, random);
    if (n_pieces == size) {
      memcpy(self->piece, label, sizeof(int) * (size_t)size);
      n_pieces = n_modules;
    }

    /* Pieces are numbered by their first node, so piece[v] <= v, and labels
     * can be carried down in place. */
    Objective *const coarse = &self->levels[depth % 2];
    optimiser_contract(self, level, self->piece, n_pieces, coarse);
    drop_idle_edges(self, coarse);
    for (int v = 0; v < size; v++) {
      label[self->piece[v]] = label[v];
    }
    for (int v = 0; v < n; v++) {
      self->coarse_node[v] = self->piece[self->coarse_node[v]];
    }
    level = coarse;
  }

  for (int v = 0; v < n; v++) {
    module[v] = label[self->coarse_node[v]];
  }
  return gained;
}

double optimiser_finish(Optimiser *self, const Objective *objective,
                        int *module) {
  graph_components(&objective->graph, module, module, self->piece, self->spare);
  memcpy(module, self->piece, sizeof(int) * (size_t)objective->graph.n_nodes);
  return objective_quality(objective, module, self->totals);
}

double optimiser_leiden(Optimiser *self, const Objective *objective,
                        Effort effort, int *module, Random *random) {
  for (int v = 0; v < objective->graph.n_nodes; v++) {
    module[v] = v;
  }
  const Graph *const graph = &objective->graph;
  const bool adaptive = effort.iterations == 0;
  const int most = adaptive ? MOST_ITERATIONS : effort.iterations;
  /* CSA's many small runs have no use for this pass over the edges. */
  const double weight =
      effort.anneals || adaptive ? graph_mean_weight(graph) : 0;
  for (int i = 0; i < most && !job_stopped(self->job); i++) {
    if (effort.anneals && i < 2) {
      /* A node that joins for nothing would stay, and block a better pairing.
       */
      optimiser_heat(self, objective, module, weight * (i ? 0.3 : 0.5),
                     i ? 8 : 4, 0, random);
    }
    const double gained = optimiser_iterate(self, objective, module, random);
    if (adaptive && i > 0 &&
        gained < LEAST_GAIN * weight * graph_arcs(graph) / 2) {
      break;
    }
  }
  move_nodes(self, objective, module, EXACT, random);
  return optimiser_finish(self, objective, module);
}
