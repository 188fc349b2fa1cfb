#include "walk/first_exit.h"

#include <string.h>

/* The most steps from one protein that a frontier will list again and again. */
enum { MOST_STEPS = 64 };

/* The steps from one seen protein: to each seen one, and out. */
typedef struct {
  const SeenSet *set;
  double *to_seen;
  double out;
  int exit; /* one of the ways out, drawn in proportion to its chance */
  Random *random;
  const uint8_t *closed; /* proteins to pass over, or NULL */
} Steps;

/* Where a protein is among the seen ones, or -1. */
static int seen_place(const SeenSet *set, int protein) {
  for (int k = 0; k < set->n_seen; k++) {
    if (set->seen[k] == protein) {
      return k;
    }
  }
  return -1;
}

static void add_step(Steps *steps, int protein, double chance) {
  if (steps->closed && steps->closed[protein]) {
    return;
  }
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
  steps->to_seen[0] += restart;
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
    Steps steps = {set, chain + 2 * n * i, 0, at, random, NULL};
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

static int count_steps(const Graph *graph, int from) {
  int steps = 0;
  for (int arc = graph->start[from]; arc < graph->start[from + 1]; arc++) {
    const int via = graph->target[arc];
    steps += via < graph->n_proteins ? 1 : graph_degree(graph, via);
  }
  return steps;
}

static SeenSet open_set(const Frontier *frontier) {
  return (SeenSet){frontier->graph, frontier->restart, frontier->open,
                   frontier->n};
}

/* Writes the chain's row for open protein i. Returns an exit from it, or
 * NO_EXIT if it has no unseen neighbour. */
static int frontier_row(const Frontier *frontier, int i, double *row,
                        Random *random) {
  const int n = frontier->n;
  const SeenSet set = open_set(frontier);
  for (int j = 0; j < n; j++) {
    row[j] = frontier->detour[i][j];
    row[n + j] = 0;
  }
  Steps steps = {&set, row, 0, NO_EXIT, random, frontier->closed};
  list_steps(&steps, frontier->open[i]);
  row[n + i] = steps.out;
  return steps.exit;
}

/* Turns the steps into open protein s into detours, and gives its place to the
 * last one. It stays open if no step leaves it, for draw_exit() to find. */
static void close_protein(Frontier *frontier, const double *chain, int s) {
  const int n = frontier->n;
  const double *const through = chain + (ptrdiff_t)2 * n * s;
  double total = 0;
  for (int j = 0; j < n; j++) {
    total += j == s ? 0 : through[j];
  }
  if (total == 0) {
    return;
  }
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) {
      const double onward = j == s ? 0 : through[j] / total;
      frontier->detour[i][j] += chain[2 * n * i + s] * onward;
    }
  }
  const int last = --frontier->n;
  frontier->closed[frontier->open[s]] = 1;
  frontier->open[s] = frontier->open[last];
  memmove(frontier->detour[s], frontier->detour[last],
          sizeof *frontier->detour);
  memset(frontier->detour[last], 0, sizeof *frontier->detour);
  for (int i = 0; i < last; i++) {
    frontier->detour[i][s] = frontier->detour[i][last];
    frontier->detour[i][last] = 0;
  }
}

bool frontier_add(Frontier *frontier, int protein, int at) {
  if (frontier->n == WIDEST_FRONTIER ||
      count_steps(frontier->graph, protein) > MOST_STEPS) {
    return false;
  }
  frontier->open[frontier->n++] = protein;
  double chain[2 * WIDEST_FRONTIER * WIDEST_FRONTIER];
  Random unused = {0}; /* here it matters only whether there is an exit */
  const int first = frontier->restart > 0; /* restarts keep the start open */
  for (int s = frontier->n - 1; s >= first; s--) {
    if (frontier->open[s] == at ||
        frontier_row(frontier, s, chain, &unused) != NO_EXIT) {
      continue;
    }
    for (int i = 0; i < frontier->n; i++) {
      frontier_row(frontier, i, chain + (ptrdiff_t)2 * frontier->n * i,
                   &unused);
    }
    close_protein(frontier, chain, s);
  }
  return true;
}

int frontier_exit(Job *job, const Frontier *frontier, int at, Random *random) {
  const int n = frontier->n;
  const SeenSet set = open_set(frontier);
  double chain[2 * WIDEST_FRONTIER * WIDEST_FRONTIER];
  int exits[WIDEST_FRONTIER];
  for (int i = 0; i < n; i++) {
    exits[i] = frontier_row(frontier, i, chain + (ptrdiff_t)2 * n * i, random);
  }
  const int chosen = draw_exit(job, chain, (size_t)n,
                               (size_t)seen_place(&set, at), exits, random);
  return job_stopped(job) ? at : chosen;
}
