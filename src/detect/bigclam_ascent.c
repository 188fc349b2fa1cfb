#include "detect/bigclam_ascent.h"

#include "base/parallel.h"
#include "base/sets.h"
#include "base/vector.h"

enum {
  BATCH = 512,
  MAX_TRIES = 10,
  REST = 3,                /* passes that a settled row sits out */
  EDGE_WORK = 20,          /* an edge's logarithms, in affiliations read */
  WORK_FOR_THREADS = 30000 /* less is done before a thread has started */
};

#define SETTLED_GAIN 0.003
#define NEGLIGIBLE_GAIN 1e-7

/* Sums over a node's neighbours, for one column. */
typedef struct {
  double pull;
  double curvature;
} Slope;

/* A column that the step moves. */
typedef struct {
  int column;
  double from;
  double step;
  double cost;
} Move;

/* One thread's scratch. `dense` and `slope` are zero between rows. */
typedef struct {
  double *dense;
  Slope *slope;
  int *touched;
  Scored *entrants;
  Move *moves;
} Scratch;

typedef struct {
  Row row;
  bool found;
  double edge_gain;
} Proposal;

struct Ascent {
  Job *job;
  Affiliations *f;
  Sets colours;
  int *rest; /* passes that each node has yet to sit out */
  int batch[BATCH];
  Proposal proposals[BATCH];
  Scratch scratch[MAX_THREADS];
};

/* Greedy colouring: sets of nodes with no edge inside. */
static Sets colour_nodes(Job *job, const Graph *graph) {
  const int n = graph->n_nodes;
  int *const colour = NEW(job, int, n);
  int *const barred_for = NEW(job, int, n);
  const int *const one_each = count_up(job, n + 1);
  if (job_stopped(job)) {
    return (Sets){0};
  }
  int n_colours = 0;
  for (int v = 0; v < n; v++) {
    for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
      if (graph->target[a] < v) {
        barred_for[colour[graph->target[a]]] = v + 1;
      }
    }
    while (barred_for[colour[v]] == v + 1) {
      colour[v]++;
    }
    n_colours += colour[v] == n_colours;
  }
  return sets_transpose(job, &(Sets){n, one_each, colour}, n_colours);
}

Ascent *ascent_new(Job *job, const Graph *graph, int max_columns) {
  Ascent *const ascent = NEW(job, Ascent, 1);
  if (!ascent) {
    return NULL;
  }
  ascent->job = job;
  ascent->colours = colour_nodes(job, graph);
  ascent->rest = NEW(job, int, graph->n_nodes);
  for (int t = 0; t < job->threads; t++) {
    ascent->scratch[t] = (Scratch){.dense = NEW(job, double, max_columns),
                                   .slope = NEW(job, Slope, max_columns),
                                   .touched = NEW(job, int, max_columns + 1),
                                   .entrants = NEW(job, Scored, max_columns),
                                   .moves = NEW(job, Move, max_columns)};
  }
  return ascent;
}

/* The row at the end of one of v's arcs. Rows lie scattered in memory, so that
 * of a later arc is fetched meanwhile. */
INLINE const Row *row_across(const Affiliations *f, int v, int a) {
  const Graph *const graph = f->graph;
  if (a + 2 < graph->start[v + 1]) {
    const Row *const later = &f->rows[graph->target[a + 2]];
    for (int i = 0; i < later->n; i += 4) {
      __builtin_prefetch(later->entry + i);
    }
  }
  return &f->rows[graph->target[a]];
}

/* The likelihood's term for v's edges, were its row `dense`. */
static double edge_term(const Affiliations *f, int v, const double *dense) {
  const Graph *const graph = f->graph;
  double sum = 0;
  for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
    const double shared = row_dot(row_across(f, v, a), dense);
    sum += graph->weight[a] * log_odds(f->background + shared);
  }
  return sum;
}

/* Returns edge_term(), and finds its slope in the neighbours' columns. */
static double find_slopes(const Affiliations *f, int v, Scratch *s,
                          int *n_touched) {
  const Graph *const graph = f->graph;
  double sum = 0;
  int n = 0;
  for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
    const Row row = *row_across(f, v, a);
    const double rate = f->background + row_dot(&row, s->dense);
    const double odds = expm1(fmin(rate, 36));
    const double pull = graph->weight[a] * (1 + 1 / odds);
    const double curvature = pull / odds;
    sum += graph->weight[a] * (rate > 36 ? rate : log(odds));
    for (int i = 0; i < row.n; i++) {
      const Affiliation other = row.entry[i];
      Slope *const slope = &s->slope[other.column];
      const bool was_flat = slope->pull == 0;
      slope->pull += pull * other.strength;
      slope->curvature += curvature * other.strength * other.strength;
      s->touched[n] = other.column;
      n += was_flat && slope->pull > 0;
    }
  }
  *n_touched = n;
  return sum;
}

static Move plan_move(const Affiliations *f, int v, const Scratch *s, int c) {
  const Slope slope = s->slope[c];
  const double from = s->dense[c];
  const double cost = fmax(partner_total(f, v, c, from), 0);
  const double step =
      slope.pull > 0 ? scaled_step(slope.pull, cost, slope.curvature) : -from;
  return (Move){c, from, fmax(fmin(step, MAX_STRENGTH), -4 * from), cost};
}

/* Moves the row's own columns and the few most promising others. If all that
 * could explain an edge came in together, they would overshoot and fill F. */
static int plan_moves(const Affiliations *f, int v, Scratch *s, int n_touched) {
  const Row *const row = &f->rows[v];
  int n = 0;
  for (; n < row->n; n++) {
    s->moves[n] = plan_move(f, v, s, row->entry[n].column);
  }
  int n_entrants = 0;
  for (int i = 0; i < n_touched; i++) {
    const int c = s->touched[i];
    const Slope slope = s->slope[c];
    const double excess = slope.pull - partner_total(f, v, c, 0);
    if (excess > 0 && s->dense[c] == 0) {
      const double promise = excess * excess / (slope.curvature + 1e-100);
      s->entrants[n_entrants++] = (Scored){promise, c};
    }
  }
  sort_scored(s->entrants, n_entrants);
  for (int i = 0; i < n_entrants && i <= row->n / 4; i++) {
    s->moves[n++] = plan_move(f, v, s, s->entrants[i].item);
  }
  for (int i = 0; i < n_touched; i++) {
    s->slope[s->touched[i]] = (Slope){0};
  }
  return n;
}

/* Puts a `share` of the step in `dense`; returns the rise in the pairs' rates.
 */
static double take_step(Scratch *s, int n_moves, double share) {
  double cost = 0;
  for (int i = 0; i < n_moves; i++) {
    const Move move = s->moves[i];
    const double to = move.from + share * move.step;
    s->dense[move.column] = to < 1e-6 ? 0 : fmin(to, MAX_STRENGTH);
    cost += (s->dense[move.column] - move.from) * move.cost;
  }
  return cost;
}

static void propose(void *context, int item, int worker) {
  Ascent *const ascent = context;
  const Affiliations *const f = ascent->f;
  const int v = ascent->batch[item];
  Scratch *const s = &ascent->scratch[worker];
  Proposal *const proposal = &ascent->proposals[item];

  row_spread(&f->rows[v], 1, s->dense);
  int n_touched = 0;
  const double before = find_slopes(f, v, s, &n_touched);
  const int n_moves = plan_moves(f, v, s, n_touched);

  proposal->found = false;
  double share = 1;
  for (int i = 0; i < MAX_TRIES && n_moves > 0; i++) {
    const double cost = take_step(s, n_moves, share);
    proposal->edge_gain = edge_term(f, v, s->dense) - before;
    if (proposal->edge_gain - cost > -NEGLIGIBLE_GAIN) {
      proposal->found = true;
      break;
    }
    share *= 0.4;
  }
  proposal->row.n = 0;
  for (int i = 0; i < n_moves; i++) {
    const int c = s->moves[i].column;
    if (s->dense[c] > 0) {
      row_append(ascent->job, &proposal->row, c, s->dense[c]);
    }
    s->dense[c] = 0;
  }
}

/* Takes the proposal if it gains under today's totals. */
static void decide(Ascent *ascent, int v, const Proposal *proposal) {
  Affiliations *const f = ascent->f;
  ascent->rest[v] = REST;
  if (!proposal->found) {
    return;
  }
  affiliations_count(f, v, -1);
  const double *const partners =
      f->total[graph_is_bipartite(f->graph) && !side_of(f->graph, v)];
  const double gain = proposal->edge_gain - row_dot(&proposal->row, partners) +
                      row_dot(&f->rows[v], partners);
  if (gain > 0) {
    row_copy(ascent->job, &f->rows[v], &proposal->row);
    f->likelihood += gain;
  }
  affiliations_count(f, v, 1);
  if (fabs(gain) > SETTLED_GAIN) {
    ascent->rest[v] = 0;
  }
}

static double run_batch(Ascent *ascent, int n) {
  const Graph *const graph = ascent->f->graph;
  int64_t work = 0;
  for (int i = 0; i < n; i++) {
    const int v = ascent->batch[i];
    for (int a = graph->start[v]; a < graph->start[v + 1]; a++) {
      work += EDGE_WORK + ascent->f->rows[graph->target[a]].n;
    }
  }
  if (work >= WORK_FOR_THREADS) {
    parallel_for(ascent->job, n, propose, ascent);
  } else {
    for (int i = 0; i < n; i++) {
      propose(ascent, i, 0);
    }
  }
  for (int i = 0; i < n && !job_stopped(ascent->job); i++) {
    decide(ascent, ascent->batch[i], &ascent->proposals[i]);
  }
  return (double)work;
}

double ascent_pass(Ascent *ascent, Affiliations *f, bool every_row) {
  const Sets *const colours = &ascent->colours;
  ascent->f = f;
  double work = 0;
  for (int c = 0; c < colours->n && !job_stopped(ascent->job); c++) {
    int n = 0;
    for (int i = 0; i < set_size(colours, c); i++) {
      const int v = set_items(colours, c)[i];
      if (every_row || ascent->rest[v]-- <= 0) {
        ascent->batch[n++] = v;
      }
      if (n == BATCH) {
        work += run_batch(ascent, n);
        n = 0;
      }
    }
    work += run_batch(ascent, n);
  }
  return work;
}
