/* A walk leaves its proteins from one that has an unseen neighbour. Only these
 * open proteins are kept, with the chance that a walk at one leaves from
 * another. A new protein updates those chances, and nothing is subtracted, so
 * tiny ones keep their precision (Grassmann, Taksar and Heyman). */
#include "walk/first_exit.h"

#include <math.h>
#include <string.h>

/* In `place`, which is 0 for an unseen protein and k + 1 for open protein k. */
enum { CLOSED = -1 };

typedef struct {
  int protein;
  double out; /* the chance of a step to any unseen protein */
  int exit;   /* one of those, drawn by its chance, or NO_EXIT */
} Open;

typedef struct {
  const ExitSearch *search;
  Random *random;
  Open *open; /* the start first, which restarts keep open */
  int n;
  size_t width;
  double *leaves_from; /* a row of `width` for each open protein */
  double *to_open;     /* the steps of the protein that was listed last */
  double spent;        /* operations, on the last protein */
} Frontier;

static double *row_of(const Frontier *frontier, int i) {
  return frontier->leaves_from + frontier->width * (size_t)i;
}

static void add_step(Frontier *frontier, Open *from, int to, double chance) {
  const int place = frontier->search->place[to];
  frontier->spent++;
  if (place > 0) {
    frontier->to_open[place - 1] += chance;
  } else if (place != CLOSED) {
    from->out += chance;
    if (random_unit(frontier->random) * from->out <= chance) {
      from->exit = to;
    }
  }
}

static Open list_steps(Frontier *frontier, int protein) {
  const Graph *const graph = frontier->search->graph;
  const double restart = frontier->search->restart;
  const double strength = graph_strength(graph, protein);
  Open from = {protein, 0, NO_EXIT};
  memset(frontier->to_open, 0, sizeof(double) * (size_t)frontier->n);
  frontier->to_open[0] = restart;
  for (int arc = graph->start[protein]; arc < graph->start[protein + 1];
       arc++) {
    const int via = graph->target[arc];
    const double chance = (1 - restart) * (graph->weight[arc] / strength);
    if (via < graph->n_proteins) {
      add_step(frontier, &from, via, chance);
      continue;
    }
    const double via_strength = graph_strength(graph, via);
    for (int on = graph->start[via]; on < graph->start[via + 1]; on++) {
      add_step(frontier, &from, graph->target[on],
               chance * (graph->weight[on] / via_strength));
    }
  }
  return from;
}

/* Steps to the newest protein no longer leave. Its column collects them. */
static void divert_to_newest(Frontier *frontier) {
  const int newest = frontier->n - 1;
  for (int i = 0; i < newest; i++) {
    row_of(frontier, i)[newest] = 0;
  }
  for (int j = 0; j < newest; j++) {
    const double out = frontier->open[j].out;
    frontier->open[j] = list_steps(frontier, frontier->open[j].protein);
    for (int i = 0; i < newest && out > 0; i++) {
      double *const row = row_of(frontier, i);
      row[newest] += row[j] * (frontier->to_open[newest] / out);
      row[j] *= frontier->open[j].out / out;
    }
  }
}

/* Finds the newest protein's row, by which the diverted walks go on. False if
 * they never leave. */
static bool leave_from_newest(Frontier *frontier) {
  const int newest = frontier->n - 1;
  double *const own = row_of(frontier, newest);
  frontier->open[newest] = list_steps(frontier, frontier->open[newest].protein);
  double total = own[newest] = frontier->open[newest].out;
  for (int j = 0; j < newest; j++) {
    own[j] = 0;
    for (int i = 0; i < newest; i++) {
      own[j] += frontier->to_open[i] * row_of(frontier, i)[j];
    }
    total += own[j];
  }
  if (total == 0) {
    return false;
  }
  for (int j = 0; j <= newest; j++) {
    own[j] /= total;
  }
  for (int i = 0; i < newest; i++) {
    double *const row = row_of(frontier, i);
    const double diverted = row[newest];
    row[newest] = 0;
    for (int j = 0; j <= newest; j++) {
      row[j] += diverted * own[j];
    }
  }
  return true;
}

/* Gives open protein k's place to the last one. */
static void close_protein(Frontier *frontier, int k) {
  const int last = --frontier->n;
  frontier->search->place[frontier->open[last].protein] = k + 1;
  frontier->search->place[frontier->open[k].protein] = CLOSED;
  frontier->open[k] = frontier->open[last];
  memmove(row_of(frontier, k), row_of(frontier, last),
          sizeof(double) * ((size_t)last + 1));
  for (int i = 0; i < last; i++) {
    row_of(frontier, i)[k] = row_of(frontier, i)[last];
  }
}

/* Adds a protein of a walk that is now `at` it or at another. */
static bool add_protein(Frontier *frontier, int protein, int at) {
  frontier->open[frontier->n++].protein = protein;
  frontier->search->place[protein] = frontier->n;
  frontier->spent = (double)frontier->n * frontier->n;
  divert_to_newest(frontier);
  const bool leaves = leave_from_newest(frontier);
  for (int k = frontier->n - 1; k > 0; k--) {
    if (frontier->open[k].exit == NO_EXIT && frontier->open[k].protein != at) {
      close_protein(frontier, k);
    }
  }
  return leaves;
}

static int draw_exit(const Frontier *frontier, int at) {
  const double *const row = row_of(frontier, frontier->search->place[at] - 1);
  int exit = NO_EXIT;
  double total = 0;
  for (int j = 0; j < frontier->n; j++) {
    total += row[j];
    if (row[j] > 0 && random_unit(frontier->random) * total <= row[j]) {
      exit = frontier->open[j].exit;
    }
  }
  return exit;
}

int follow_exits(const ExitSearch *search, Walk *walk, int at) {
  Job *const job = search->job;
  const size_t width = (size_t)fmin(sqrt(search->effort) + 2, search->longest);
  Frontier frontier = {.search = search,
                       .random = &walk->random,
                       .open = NEW(job, Open, width),
                       .width = width,
                       .leaves_from = NEW(job, double, width *width),
                       .to_open = NEW(job, double, width)};
  for (int k = 0; k < search->longest - 1 && at != NO_EXIT &&
                  frontier.spent <= search->effort && !job_stopped(job);
       k++) {
    if (k == walk->length) {
      walk->proteins[walk->length++] = at;
    }
    if (!add_protein(&frontier, walk->proteins[k], at)) {
      at = NO_EXIT;
    } else if (k == walk->length - 1) {
      at = draw_exit(&frontier, at);
    }
  }
  for (int k = 0; k < walk->length; k++) {
    search->place[walk->proteins[k]] = 0;
  }
  job_free(job, frontier.open);
  job_free(job, frontier.leaves_from);
  job_free(job, frontier.to_open);
  return at;
}
