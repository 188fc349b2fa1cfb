#include "walk/first_exit.h"

/* The steps from one seen protein: to each seen one, and out. */
typedef struct {
  const SeenSet *set;
  double *to_seen;
  double out;
  int exit; /* one of the ways out, drawn in proportion to its chance */
  Random *random;
} Steps;

int seen_place(const SeenSet *set, int protein) {
  for (int k = 0; k < set->n_seen; k++) {
    if (set->seen[k] == protein) {
      return k;
    }
  }
  return -1;
}

static void add_step(Steps *steps, int protein, double chance) {
  const int place = seen_place(steps->set, protein);
  if (place >= 0) {
    steps->to_seen[place] += chance;
    return;
  }
  steps->out += chance;
  if (random_unit(steps->random) * steps->out <= chance) {
    steps->exit = protein;
  }
}

static void list_steps(Steps *steps, int from) {
  const Graph *const graph = steps->set->graph;
  const double restart = steps->set->restart;
  const double strength = graph_strength(graph, from);
  steps->to_seen[0] = restart;
  for (int arc = graph->start[from]; arc < graph->start[from + 1]; arc++) {
    const int via = graph->target[arc];
    const double chance = (1 - restart) * (graph->weight[arc] / strength);
    if (via < graph->n_proteins) {
      add_step(steps, via, chance);
      continue;
    }
    const double via_strength = graph_strength(graph, via);
    for (int on = graph->start[via]; on < graph->start[via + 1]; on++) {
      add_step(steps, graph->target[on],
               chance * (graph->weight[on] / via_strength));
    }
  }
}

/* Takes state s out of the chain: steps into it continue as its own steps do.
 * Nothing is subtracted, so tiny chances keep their precision (Grassmann,
 * Taksar and Heyman). False if no step leaves s. */
static bool bypass(double *chain, size_t n, size_t s, size_t kept) {
  double *const through = chain + 2 * n * s;
  through[s] = 0;
  double total = 0;
  for (size_t j = 0; j < 2 * n; j++) {
    total += through[j];
  }
  if (total == 0) {
    return false;
  }
  for (size_t j = 0; j < 2 * n; j++) {
    through[j] /= total;
  }
  for (size_t i = 0; i < n; i++) {
    double *const row = chain + 2 * n * i;
    const double into = row[s];
    if ((i > s || i == kept) && into > 0) {
      row[s] = 0;
      for (size_t j = 0; j < 2 * n; j++) {
        row[j] += into * through[j];
      }
    }
  }
  return true;
}

/* Draws one of `exits` for a walk in state `here`, and uses up the chain. */
static int draw_exit(Job *job, double *chain, size_t n, size_t here,
                     const int *exits, Random *random) {
  for (size_t s = 0; s < n && !job_stopped(job); s++) {
    if (s != here && !bypass(chain, n, s, here)) {
      return NO_EXIT;
    }
  }
  int chosen = NO_EXIT;
  double total = 0;
  for (size_t i = 0; i < n; i++) {
    const double chance = chain[2 * n * here + n + i];
    total += chance;
    if (chance > 0 && random_unit(random) * total <= chance) {
      chosen = exits[i];
    }
  }
  return chosen;
}

int first_exit(Job *job, const SeenSet *set, int at, Random *random) {
  /* Row i holds the chances of stepping from seen protein i to each seen one,
   * and then of leaving by each seen one's exit. */
  const size_t n = (size_t)set->n_seen;
  double *const chain = NEW(job, double, 2 * n * n);
  int *const exits = NEW(job, int, n);
  if (job_stopped(job)) {
    return at;
  }
  for (size_t i = 0; i < n; i++) {
    Steps steps = {set, chain + 2 * n * i, 0, at, random};
    list_steps(&steps, set->seen[i]);
    steps.to_seen[n + i] = steps.out;
    exits[i] = steps.exit;
  }

  const int chosen =
      draw_exit(job, chain, n, (size_t)seen_place(set, at), exits, random);
  job_free(job, chain);
  job_free(job, exits);
  return job_stopped(job) ? at : chosen;
}
