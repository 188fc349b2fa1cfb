/* Most of what good partitions disagree on is where whole groups of nodes go.
 * So a trial contracts the groups that no parent divides, and tries many
 * changes on that small overlay before it returns to single nodes. */
#include "detect/csa_trials.h"

#include <math.h>

static const Effort QUICK = {.iterations = 3};

struct TrialMaker {
  Job *job;
  const Objective *objective;
  Optimiser *optimiser;
  double edge_weight; /* the mean */
  int *piece;         /* each node's node in the overlay */
  Objective overlay;
  Objective region; /* a few modules of the overlay */
  /* Partitions of the overlay. */
  int *current;
  int *sources[MOST_SOURCES];
  int n_sources;
  int *attempt;
  /* Scratch. */
  int *place;
  int *spare;
  bool *chosen;
  Mass *totals;
};

TrialMaker *trial_maker_new(Job *job, const Objective *objective) {
  const int n = objective->graph.n_nodes + 1;
  TrialMaker parts = {.job = job,
                      .objective = objective,
                      .optimiser = optimiser_new(job, objective),
                      .edge_weight = graph_mean_weight(&objective->graph),
                      .piece = NEW(job, int, n),
                      .overlay = objective_alloc_like(job, objective),
                      .region = objective_alloc_like(job, objective),
                      .current = NEW(job, int, n),
                      .attempt = NEW(job, int, n),
                      .place = NEW(job, int, n),
                      .spare = NEW(job, int, n),
                      .chosen = NEW(job, bool, n),
                      .totals = NEW(job, Mass, n)};
  for (int s = 0; s < MOST_SOURCES; s++) {
    parts.sources[s] = NEW(job, int, n);
  }
  TrialMaker *const self = NEW(job, TrialMaker, 1);
  if (self) {
    *self = parts;
  }
  return self;
}

int64_t trial_maker_work(const TrialMaker *self) {
  return optimiser_work(self->optimiser);
}

double make_fresh_trial(TrialMaker *self, int *child, Random *random) {
  return optimiser_leiden(self->optimiser, self->objective, QUICK, child,
                          random);
}

static void copy_labels(int *to, const int *from, int n) {
  memcpy(to, from, sizeof(int) * (size_t)n);
}

/* A second Leiden iteration is worth its time only if the first one gained. */
static void quench(TrialMaker *self, const Objective *objective, int *module,
                   Random *random) {
  if (optimiser_iterate(self->optimiser, objective, module, random) > 0) {
    optimiser_iterate(self->optimiser, objective, module, random);
  }
}

static void make_overlay(TrialMaker *self, const Parents *parents,
                         int n_sources) {
  const Graph *const graph = &self->objective->graph;
  const int n = graph->n_nodes;
  int n_pieces = 0;
  copy_labels(self->piece, parents->target, n);
  for (int s = 0; s < n_sources; s++) {
    copy_labels(self->place, self->piece, n);
    n_pieces = graph_components(graph, self->place, parents->sources[s],
                                self->piece, self->spare);
  }
  optimiser_contract(self->optimiser, self->objective, self->piece, n_pieces,
                     &self->overlay);
  for (int v = 0; v < n; v++) {
    self->current[self->piece[v]] = parents->target[v];
    for (int s = 0; s < n_sources; s++) {
      self->sources[s][self->piece[v]] = parents->sources[s][v];
    }
  }
  self->n_sources = n_sources;
  optimiser_renumber(self->optimiser, self->current, n_pieces);
}

/* Copies a source's module around `node`: under the label that the node has in
 * `module` (a simple copy), or under a new one (a divisive copy). */
static void copy_module(TrialMaker *self, int *module, int node,
                        Random *random) {
  const int n = self->overlay.graph.n_nodes;
  const int *const source =
      self->sources[random_below(random, self->n_sources)];
  const int n_modules = optimiser_renumber(self->optimiser, module, n);
  const bool divisive = n_modules < n && random_below(random, 2);
  const int label = divisive ? n_modules : module[node];
  for (int v = 0; v < n; v++) {
    if (source[v] == source[node]) {
      module[v] = label;
    }
  }
}

static int random_neighbour(const Graph *graph, int v, Random *random) {
  const int degree = graph_degree(graph, v);
  return degree ? graph->target[graph->start[v] + random_below(random, degree)]
                : v;
}

/* Copies a few modules from around a random node, and keeps the result if it is
 * no worse, or if `forced`. */
static void try_copies(TrialMaker *self, bool forced, Random *random) {
  const Objective *const overlay = &self->overlay;
  const int n = overlay->graph.n_nodes;
  copy_labels(self->attempt, self->current, n);
  int node = random_below(random, n);
  for (int copies = random_below(random, 3); copies >= 0; copies--) {
    copy_module(self, self->attempt, node, random);
    for (int steps = 0; steps < 8; steps++) {
      node = random_neighbour(&overlay->graph, node, random);
    }
  }
  optimiser_iterate(self->optimiser, overlay, self->attempt, random);
  if (forced || objective_quality(overlay, self->attempt, self->totals) >=
                    objective_quality(overlay, self->current, self->totals)) {
    copy_labels(self->current, self->attempt, n);
  }
}

/* Gives a `place` to the nodes of a few adjoining modules, those that a random
 * walk meets first. Returns their number. */
static int choose_region(TrialMaker *self, const Graph *graph,
                         const int *module, Random *random) {
  memset(self->chosen, 0, sizeof(bool) * (size_t)graph->n_nodes);
  int wanted = 1 + random_below(random, 10);
  int at = random_below(random, graph->n_nodes);
  for (int steps = 100 * wanted; steps > 0 && wanted > 0; steps--) {
    wanted -= !self->chosen[module[at]];
    self->chosen[module[at]] = true;
    at = random_neighbour(graph, at, random);
  }
  int size = 0;
  for (int v = 0; v < graph->n_nodes; v++) {
    self->place[v] = self->chosen[module[v]] ? size++ : -1;
  }
  return size;
}

/* Merges adjoining modules and splits them afresh, keeping the result if it is
 * no worse, or if `forced`. Quality is a sum over modules, so the others need
 * not be looked at. */
static void try_regrouping(TrialMaker *self, const Objective *objective,
                           int *module, bool forced, Random *random) {
  const int n = objective->graph.n_nodes;
  const int *const place = self->place;
  int *const local = self->attempt;
  const int size = choose_region(self, &objective->graph, module, random);
  objective_restrict(objective, place, &self->region);
  for (int v = 0; v < n; v++) {
    if (place[v] >= 0) {
      local[place[v]] = module[v];
    }
  }
  optimiser_renumber(self->optimiser, local, size);
  const double before = objective_quality(&self->region, local, self->totals);
  const double after =
      optimiser_leiden(self->optimiser, &self->region, QUICK, local, random);
  if (after < before && !forced) {
    return;
  }
  /* The new modules take the labels after those of the others. */
  int *const others = self->spare;
  for (int v = 0, k = 0; v < n; v++) {
    if (place[v] < 0) {
      others[k++] = module[v];
    }
  }
  const int n_others = optimiser_renumber(self->optimiser, others, n - size);
  for (int v = 0, k = 0; v < n; v++) {
    module[v] = place[v] < 0 ? others[k++] : n_others + local[place[v]];
  }
}

/* Whether another try on the overlay is still cheap beside the rest of a trial.
 */
static bool can_try(const TrialMaker *self, int64_t begun) {
  const int64_t allowed = 10 * optimiser_pass_work(&self->objective->graph);
  return trial_maker_work(self) - begun < allowed && !job_stopped(self->job);
}

static void expand_overlay(const TrialMaker *self, int *child) {
  for (int v = 0; v < self->objective->graph.n_nodes; v++) {
    child[v] = self->current[self->piece[v]];
  }
}

static void cross_by_copies(TrialMaker *self, const Parents *parents,
                            Random *random) {
  make_overlay(self, parents, 1 + random_below(random, 3));
  const int64_t begun = trial_maker_work(self);
  if (random_below(random, 4) == 0) {
    optimiser_leiden(self->optimiser, &self->overlay, QUICK, self->current,
                     random);
  } else {
    try_copies(self, true, random);
  }
  for (int tries = 0; tries < 20 && can_try(self, begun); tries++) {
    try_copies(self, false, random);
  }
}

static void cross_by_regrouping(TrialMaker *self, const Parents *parents,
                                Random *random) {
  make_overlay(self, parents, 1 + random_below(random, MOST_SOURCES));
  const int64_t begun = trial_maker_work(self);
  for (int tries = 0; tries < 100 && can_try(self, begun); tries++) {
    try_regrouping(self, &self->overlay, self->current, false, random);
  }
}

double make_child_trial(TrialMaker *self, const Parents *parents, int *child,
                        Random *random) {
  const Objective *const objective = self->objective;
  copy_labels(child, parents->target, objective->graph.n_nodes);

  /* The cheap kinds of trial get the larger shares. */
  const double kind = random_unit(random);
  if (kind < 0.55) {
    cross_by_copies(self, parents, random);
    expand_overlay(self, child);
  } else if (kind < 0.68) {
    cross_by_regrouping(self, parents, random);
    expand_overlay(self, child);
  } else if (kind < 0.88) {
    try_regrouping(self, objective, child, true, random);
  } else {
    /* Where modules are blurred, many single nodes are a little misplaced. */
    const double temperature =
        self->edge_weight * (0.1 + 0.6 * random_unit(random));
    optimiser_heat(self->optimiser, objective, child, temperature, 40,
                   -INFINITY, random);
  }
  quench(self, objective, child, random);
  return optimiser_finish(self->optimiser, objective, child);
}
