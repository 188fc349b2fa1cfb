#include "detect/bigclam_seeds.h"

#include "base/parallel.h"
#include "detect/bigclam_ascent.h"

enum { SEED_STEPS = 3 };

#define LEAST_GAIN 0.1
#define HEAVY 0.75 /* of the weight of a node's heaviest edge */

/* A node and its neighbours: one thread's scratch. */
typedef struct {
  int *members;
  int n_members;
  bool *inside;
  int *edges; /* the arcs inside, one for each edge */
  int n_edges;
  double pairs;
} Neighbourhood;

typedef struct {
  double rate; /* added to each pair inside */
  double gain;
} Seed;

struct Seeder {
  Job *job;
  const Graph *graph;
  const Affiliations *f;
  double *rate;     /* by arc, for arcs to lower-numbered nodes */
  double *strength; /* by node */
  double volume;
  /* Each edge is listed at its end of lower degree, so that a neighbourhood
   * that holds a hub need not read the hub's edges. */
  int *start;
  int *other_end;
  int *arc;
  Scored *ranked;
  Neighbourhood scratch[MAX_THREADS];
};

static int lighter_end(const Graph *graph, int u, int v) {
  return graph_degree(graph, u) < graph_degree(graph, v) ? u : v;
}

static void list_edges(Seeder *s) {
  const Graph *const graph = s->graph;
  for (int v = 0; v < graph->n_nodes; v++) {
    for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
      s->start[lighter_end(graph, graph->target[a], v)] += graph->target[a] < v;
    }
  }
  for (int v = 0; v < graph->n_nodes; v++) {
    s->start[v + 1] += s->start[v];
  }
  for (int v = 0; v < graph->n_nodes; v++) {
    for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
      const int u = graph->target[a];
      if (u < v) {
        const int end = lighter_end(graph, u, v);
        const int slot = --s->start[end];
        s->other_end[slot] = end == u ? v : u;
        s->arc[slot] = a;
      }
    }
  }
}

Seeder *seeder_new(Job *job, const Graph *graph) {
  const int n = graph->n_nodes;
  const int n_edges = graph_arcs(graph) / 2;
  Seeder *const s = NEW(job, Seeder, 1);
  if (!s) {
    return NULL;
  }
  *s = (Seeder){.job = job,
                .graph = graph,
                .rate = NEW(job, double, graph_arcs(graph)),
                .strength = NEW(job, double, n),
                .start = NEW(job, int, n + 1),
                .other_end = NEW(job, int, n_edges),
                .arc = NEW(job, int, n_edges),
                .ranked = NEW(job, Scored, n)};
  for (int t = 0; t < job->threads; t++) {
    s->scratch[t] = (Neighbourhood){.members = NEW(job, int, n),
                                    .inside = NEW(job, bool, n),
                                    .edges = NEW(job, int, n_edges + 1)};
  }
  if (job_stopped(job)) {
    return NULL;
  }
  list_edges(s);
  for (int v = 0; v < n; v++) {
    s->strength[v] = graph_strength(graph, v);
    s->volume += s->strength[v];
  }
  return s;
}

static void mark_members(const Neighbourhood *hood, bool *marks, bool value) {
  for (int i = 0; i < hood->n_members; i++) {
    marks[hood->members[i]] = value;
  }
}

/* Light edges are left out, or every neighbourhood of a complete weighted
 * graph would be the same. */
static void list_members(const Graph *graph, int v, Neighbourhood *hood) {
  double heaviest = 0;
  for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
    heaviest = fmax(heaviest, graph->weight[a]);
  }
  hood->members[0] = v;
  hood->n_members = 1;
  for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
    if (graph->weight[a] >= HEAVY * heaviest) {
      hood->members[hood->n_members++] = graph->target[a];
    }
  }
}

static void gather(const Seeder *s, int v, Neighbourhood *hood) {
  int n_complexes = 0;
  int n_edges = 0;
  list_members(s->graph, v, hood);
  mark_members(hood, hood->inside, true);
  for (int i = 0; i < hood->n_members; i++) {
    const int u = hood->members[i];
    n_complexes += side_of(s->graph, u);
    for (int e = s->start[u]; e < s->start[u + 1]; e++) {
      hood->edges[n_edges] = s->arc[e];
      n_edges += hood->inside[s->other_end[e]];
    }
  }
  mark_members(hood, hood->inside, false);
  hood->n_edges = n_edges;
  hood->pairs = pairs_among(s->graph, hood->n_members, n_complexes);
}

static double conductance(const Seeder *s, const Neighbourhood *hood) {
  double volume = 0;
  for (int i = 0; i < hood->n_members; i++) {
    volume += s->strength[hood->members[i]];
  }
  double cut = volume;
  for (int i = 0; i < hood->n_edges; i++) {
    cut -= 2 * s->graph->weight[hood->edges[i]];
  }
  const double smaller = fmin(volume, s->volume - volume);
  return smaller > 1e-9 * s->volume ? cut / smaller : 1;
}

static Seed fit_seed(const Seeder *s, const Neighbourhood *hood) {
  const double *const weight = s->graph->weight;
  Seed seed = {0};
  for (int step = 0; step < SEED_STEPS; step++) {
    double pull = 0;
    double curvature = 0;
    for (int i = 0; i < hood->n_edges; i++) {
      const int a = hood->edges[i];
      const double against = 1 / expm1(fmin(s->rate[a] + seed.rate, 36));
      pull += weight[a] * (1 + against);
      curvature += weight[a] * (1 + against) * against;
    }
    seed.rate += fmin(scaled_step(pull, hood->pairs, curvature), 2);
    if (seed.rate <= 0) {
      return (Seed){0};
    }
  }
  seed.gain = -seed.rate * hood->pairs;
  for (int i = 0; i < hood->n_edges; i++) {
    const int a = hood->edges[i];
    seed.gain +=
        weight[a] * (log_odds(s->rate[a] + seed.rate) - log_odds(s->rate[a]));
  }
  return seed;
}

static void score_node(void *context, int v, int worker) {
  Seeder *const s = context;
  Neighbourhood hood = s->scratch[worker];
  gather(s, v, &hood);
  const double score =
      s->f->n_columns == 0 ? -conductance(s, &hood) : fit_seed(s, &hood).gain;
  s->ranked[v] = (Scored){score, v};
}

/* Gives v's neighbourhood a column, if that gains enough. */
static bool plant(Seeder *s, Affiliations *f, int v) {
  Neighbourhood *const hood = &s->scratch[0];
  gather(s, v, hood);
  const Seed seed = fit_seed(s, hood);
  if (seed.gain < LEAST_GAIN) {
    return false;
  }
  const int c = f->n_columns++;
  const double strength = sqrt(seed.rate);
  f->total[0][c] = f->total[1][c] = 0;
  for (int i = 0; i < hood->n_members; i++) {
    const int u = hood->members[i];
    row_append(s->job, &f->rows[u], c, strength);
    f->total[side_of(s->graph, u)][c] += strength;
  }
  for (int i = 0; i < hood->n_edges; i++) {
    s->rate[hood->edges[i]] += seed.rate;
  }
  f->likelihood += seed.gain;
  return true;
}

int seeder_add(Seeder *s, Affiliations *f, int wanted, Random *random) {
  const int n = s->graph->n_nodes;
  bool *const covered = NEW(s->job, bool, n);
  s->f = f;
  affiliations_rates(s->job, f, s->rate);
  parallel_for(s->job, n, score_node, s);
  /* Without some chance, a seed that led nowhere would be tried for ever. */
  const double jitter = f->n_columns == 0 ? 1e-6 : 1;
  for (int v = 0; v < n; v++) {
    s->ranked[v].score *= 1 - jitter * random_unit(random);
  }
  sort_scored(s->ranked, n);
  int added = 0;
  for (int i = 0; i < n && added < wanted && !job_stopped(s->job); i++) {
    const int v = s->ranked[i].item;
    if (!covered[v] && plant(s, f, v)) {
      mark_members(&s->scratch[0], covered, true);
      added++;
    }
  }
  job_free(s->job, covered);
  return added;
}
