#include "detect/annealing.h"

#include "detect/sweep.h"

#include <math.h>

/* In mean edge weights. Nothing of consequence is accepted below it. */
static const double FROZEN = 1e-3;

/* Each module is a ring of nodes. */
typedef struct {
  Job *job;
  const Objective *objective;
  Random random;
  double temperature;
  int *module;
  int *next;
  int *previous;
  int *member; /* by module: one of its nodes, or -1 */
  Mass *totals;
  int *unused; /* labels of empty modules */
  int n_unused;
  int *group; /* the nodes that a trial would move */
  bool *grouped;
  /* By module, or NULL: each node's weight to it. These lie in `table`, which
   * has a place for each arc. */
  double **ties;
  double *table;
} State;

static void add_ties(const Graph *graph, int v, double sign, double *ties) {
  for (int arc = graph->start[v]; ties && arc < graph->start[v + 1]; arc++) {
    ties[graph->target[arc]] += sign * graph->weight[arc];
  }
}

/* Lists the ties of each module that has as many arcs as there are nodes, so
 * that a move between two of them is weighed without reading any. */
static void list_ties(const State *state) {
  const Graph *const graph = &state->objective->graph;
  const int n = graph->n_nodes;
  int *const arcs = NEW(state->job, int, n + 1);
  if (!arcs) {
    return;
  }
  for (int v = 0; v < n; v++) {
    arcs[state->module[v]] += graph_degree(graph, v);
  }
  size_t used = 0;
  for (int c = 0; c <= n; c++) {
    state->ties[c] = arcs[c] >= n ? state->table + used : NULL;
    used += arcs[c] >= n ? (size_t)n : 0;
  }
  memset(state->table, 0, sizeof(double) * used);
  for (int v = 0; v < n; v++) {
    add_ties(graph, v, 1, state->ties[state->module[v]]);
  }
  job_free(state->job, arcs);
}

static void relocate(State *state, int v, int to) {
  const int from = state->module[v];
  mass_remove(&state->totals[from], state->objective->mass[v]);
  mass_add(&state->totals[to], state->objective->mass[v]);
  state->module[v] = to;
  add_ties(&state->objective->graph, v, -1, state->ties[from]);
  add_ties(&state->objective->graph, v, 1, state->ties[to]);

  const int next = state->next[v];
  state->member[from] = next == v ? -1 : next;
  state->next[state->previous[v]] = next;
  state->previous[next] = state->previous[v];
  if (state->member[to] < 0) {
    state->n_unused--;
    state->member[to] = state->next[v] = state->previous[v] = v;
  } else {
    state->previous[v] = state->member[to];
    state->next[v] = state->next[state->member[to]];
    state->next[state->previous[v]] = state->previous[state->next[v]] = v;
  }
  if (next == v) {
    state->totals[from] = (Mass){0, 0};
    state->unused[state->n_unused++] = from;
  }
}

static void add_to_group(State *state, int *n, int v) {
  state->group[(*n)++] = v;
  state->grouped[v] = true;
}

/* The weight from the group to module `to`, less that to the rest of its own,
 * unless it is the `whole` of that. */
static double weight_gained(const State *state, int n, bool whole, int to) {
  const int from = state->module[state->group[0]];
  const Graph *const graph = &state->objective->graph;
  const double *const onward = state->ties[to];
  if (n == 1 && onward && state->ties[from]) {
    return onward[state->group[0]] - state->ties[from][state->group[0]];
  }
  double gain = 0;
  if (whole && onward) {
    for (int k = 0; k < n; k++) {
      gain += onward[state->group[k]];
    }
    return gain;
  }
  for (int k = 0; k < n; k++) {
    const int v = state->group[k];
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      const int u = graph->target[arc];
      const int c = state->module[u];
      gain +=
          graph->weight[arc] * ((c == to) - ((c == from) & !state->grouped[u]));
    }
  }
  return gain;
}

/* Moves the `n` nodes of the group, all from one module, by Metropolis's rule.
 */
static void try_group(State *state, int n, bool whole, int to) {
  const int from = state->module[state->group[0]];
  Mass mass = {0, 0};
  for (int k = 0; k < n; k++) {
    mass_add(&mass, state->objective->mass[state->group[k]]);
  }
  double gain = weight_gained(state, n, whole, to);
  Mass left = state->totals[from];
  mass_remove(&left, mass);
  gain += mass_cost(mass, left) - mass_cost(mass, state->totals[to]);

  const double odds = gain / state->temperature;
  const bool accepted =
      odds >= 0 || (odds > -40 && random_unit(&state->random) < exp(odds));
  for (int k = 0; k < n; k++) {
    state->grouped[state->group[k]] = false;
    if (accepted) {
      relocate(state, state->group[k], to);
    }
  }
}

/* An empty module. There is always one, as there are more labels than nodes. */
static int new_module(const State *state) {
  return state->unused[state->n_unused - 1];
}

/* The module of a random neighbour, or now and then an empty one. */
static int propose_module(State *state, int v) {
  const Graph *const graph = &state->objective->graph;
  const int k = random_below(&state->random, graph_degree(graph, v) + 1);
  return k < graph_degree(graph, v)
             ? state->module[graph->target[graph->start[v] + k]]
             : new_module(state);
}

static void try_move(State *state, int v) {
  const int to = propose_module(state, v);
  if (to != state->module[v]) {
    int n = 0;
    add_to_group(state, &n, v);
    try_group(state, n, false, to);
  }
}

static void try_merge(State *state, int v) {
  const int to = propose_module(state, v);
  if (to == state->module[v] || state->member[to] < 0) {
    return;
  }
  int n = 0;
  for (int u = v; !state->grouped[u]; u = state->next[u]) {
    add_to_group(state, &n, u);
  }
  try_group(state, n, true, to);
}

/* Splits off a connected part of random size, grown from v. */
static void try_split(State *state, int v) {
  const Graph *const graph = &state->objective->graph;
  int size = 1;
  for (int u = state->next[v]; u != v; u = state->next[u]) {
    size++;
  }
  const int wanted = 1 + random_below(&state->random, size - 1);
  int n = 0;
  add_to_group(state, &n, v);
  for (int k = 0; k < n && n < wanted; k++) {
    const int u = state->group[k];
    for (int arc = graph->start[u]; arc < graph->start[u + 1] && n < wanted;
         arc++) {
      const int w = graph->target[arc];
      if (state->module[w] == state->module[v] && !state->grouped[w]) {
        add_to_group(state, &n, w);
      }
    }
  }
  try_group(state, n, false, new_module(state));
}

static void try_all(State *state, const AnnealingSettings *settings) {
  const int n = state->objective->graph.n_nodes;
  list_ties(state);
  const int64_t moves = (int64_t)ceil(settings->moves * n * n);
  for (int64_t k = 0; k < moves && !job_stopped(state->job); k++) {
    try_move(state, random_below(&state->random, n));
  }
  const int64_t collective = (int64_t)ceil(settings->collective * n);
  for (int64_t k = 0; k < collective && !job_stopped(state->job); k++) {
    (k % 2 ? try_split : try_merge)(state, random_below(&state->random, n));
  }
}

/* Every node starts alone. */
static State state_new(Job *job, const Objective *objective) {
  const int n = objective->graph.n_nodes;
  State state = {.job = job,
                 .objective = objective,
                 .module = count_up(job, n),
                 .next = count_up(job, n),
                 .previous = count_up(job, n),
                 .member = count_up(job, n + 1),
                 .totals = NEW(job, Mass, n + 1),
                 .unused = NEW(job, int, n + 1),
                 .group = NEW(job, int, n),
                 .grouped = NEW(job, bool, n),
                 .ties = NEW(job, double *, n + 1),
                 .table = NEW(job, double, graph_arcs(&objective->graph))};
  if (!job_stopped(job)) {
    memcpy(state.totals, objective->mass, sizeof(Mass) * (size_t)n);
    state.member[n] = -1;
    state.unused[state.n_unused++] = n;
  }
  return state;
}

static void state_free(const State *state) {
  const void *const blocks[] = {
      state->module,       state->next,   state->previous, state->member,
      state->totals,       state->unused, state->group,    state->grouped,
      (void *)state->ties, state->table};
  for (size_t k = 0; k < sizeof blocks / sizeof blocks[0]; k++) {
    job_free(state->job, blocks[k]);
  }
}

typedef struct {
  AnnealingSettings settings;
  double hottest; /* in units of edge weight */
  int n_temperatures;
} Schedule;

static double solve(Problem *problem, const void *context, int *best) {
  const Schedule *const schedule = context;
  Job *const job = problem->job;
  const Objective *const objective = &problem->objective;
  const int n = objective->graph.n_nodes;
  int *const copy = NEW(job, int, n);
  State state = state_new(job, objective);
  state.random = problem->random;
  state.temperature = schedule->hottest;
  double record = -INFINITY;
  for (int t = 0; t < schedule->n_temperatures && !job_stopped(job); t++) {
    try_all(&state, &schedule->settings);
    memcpy(copy, state.module, sizeof(int) * (size_t)n);
    const double quality =
        optimiser_finish(problem->optimiser, objective, copy);
    if (quality > record) {
      record = quality;
      memcpy(best, copy, sizeof(int) * (size_t)n);
    }
    run_note(job, problem->run, record);
    state.temperature *= schedule->settings.cooling;
    job_advance(job, 1);
  }
  state_free(&state);
  job_free(job, copy);
  return record;
}

void annealing_sweep(Job *job, const Graph *graph, AnnealingSettings settings,
                     Run *runs, int n_runs) {
  /* A temperature of 1 / N in modularity is L / N in edge weight. */
  const double edges_per_node =
      fmax(graph_arcs(graph) / 2.0, 1) / fmax(graph->n_nodes, 1);
  const double steps = log(FROZEN / edges_per_node) / log(settings.cooling);
  const Schedule schedule = {.settings = settings,
                             .hottest =
                                 edges_per_node * graph_mean_weight(graph),
                             .n_temperatures = (int)fmax(ceil(steps), 1)};
  const Method method = {settings.model, settings.size, solve, &schedule};
  job_stage(job, "Annealing", (int64_t)n_runs * schedule.n_temperatures);
  sweep_partitions(job, graph, method, runs, n_runs);
}
