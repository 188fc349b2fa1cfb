#include "judge/coexpression.h"

#include "base/parallel.h"
#include "base/vector.h"

#include <math.h>

/* Sums run in this many separate lanes, on any processor. */
enum { WIDTH = PADDING };

VECTORISED static double dot(const double *x, const double *y, size_t n) {
  double lanes[WIDTH] = {0};
  for (size_t s = 0; s < n; s += WIDTH) {
#pragma GCC unroll 16
    for (int k = 0; k < WIDTH; k++) {
      lanes[k] += x[s + k] * y[s + k];
    }
  }
  double sum = 0;
  for (int k = 0; k < WIDTH; k++) {
    sum += lanes[k];
  }
  return sum;
}

/* Over the samples that both have. Measured from the first of those, a gene
 * that is constant on them has a variance of exactly 0. */
static double correlate_gaps(const double *x, const double *y, int n_samples) {
  double x0 = 0;
  double y0 = 0;
  double sum_x = 0;
  double sum_y = 0;
  double xx = 0;
  double yy = 0;
  double xy = 0;
  int n = 0;
  for (int s = 0; s < n_samples; s++) {
    if (isnan(x[s] + y[s])) {
      continue;
    }
    if (n++ == 0) {
      x0 = x[s];
      y0 = y[s];
    }
    const double dx = x[s] - x0;
    const double dy = y[s] - y0;
    sum_x += dx;
    sum_y += dy;
    xx += dx * dx;
    yy += dy * dy;
    xy += dx * dy;
  }
  const double spread = (n * xx - sum_x * sum_x) * (n * yy - sum_y * sum_y);
  return spread > 0 ? (n * xy - sum_x * sum_y) / sqrt(spread) : NAN;
}

typedef struct {
  double sum;
  double pairs;
} Total;

/* Adds the pairs of genes[i] with those before it. A gene may be -1. */
static void add_pairs(const Profiles *profiles, const int *genes, int i,
                      Total *total) {
  const int g = genes[i];
  if (g < 0 || profiles->kind[g] == GENE_CONSTANT) {
    return;
  }
  const double *const x = profiles->values + g * profiles->stride;
  for (int j = 0; j < i; j++) {
    const int h = genes[j];
    if (h < 0 || profiles->kind[h] == GENE_CONSTANT) {
      continue;
    }
    const double *const y = profiles->values + h * profiles->stride;
    const double r =
        profiles->kind[g] == GENE_COMPLETE && profiles->kind[h] == GENE_COMPLETE
            ? dot(x, y, profiles->stride)
            : correlate_gaps(x, y, profiles->n_samples);
    if (!isnan(r)) {
      total->sum += fabs(r) < 1 ? fabs(r) : 1;
      total->pairs++;
    }
  }
}

static double coexpress(const Job *job, const Profiles *profiles,
                        const int *genes, int n) {
  Total total = {0, 0};
  for (int i = 1; i < n && !job_stopped(job); i++) {
    add_pairs(profiles, genes, i, &total);
  }
  return total.pairs > 0 ? total.sum / total.pairs : NAN;
}

typedef struct {
  Job *job;
  const Profiles *profiles;
  double *scores;
  const Sets *groups;
  const int *gene;
  size_t *first; /* by protein: the place of its first walk's score */
} Scoring;

static void score_group(void *context, int i, int worker) {
  (void)worker;
  const Scoring *const task = context;
  task->scores[i] =
      coexpress(task->job, task->profiles, set_items(task->groups, i),
                set_size(task->groups, i));
  job_advance(task->job, 1);
}

double *coexpress_sets(Job *job, const Profiles *profiles, const Sets *groups) {
  Scoring task = {.job = job,
                  .profiles = profiles,
                  .scores = NEW(job, double, groups->n),
                  .groups = groups};
  job_stage(job, "Correlating", groups->n);
  parallel_for(job, groups->n, score_group, &task);
  return task.scores;
}

static void score_walks(void *context, const Strip *strip, const int *proteins,
                        int worker) {
  (void)worker;
  const Scoring *const task = context;
  double *const scores =
      task->scores + task->first[strip->source] + strip->first;
  for (int w = 0; w < strip->count; w++) {
    int genes[LONGEST_WALK];
    for (int k = 0; k < strip->length; k++) {
      genes[k] = task->gene[*proteins++];
    }
    scores[w] = coexpress(task->job, task->profiles, genes, strip->length);
  }
}

double *coexpress_walks(Job *job, const Profiles *profiles, const int *gene,
                        const Graph *graph, const BackgroundWalks *background) {
  const size_t walks = (size_t)background->walks;
  Scoring task = {.job = job,
                  .profiles = profiles,
                  .scores = NEW(job, double, walks * background->n),
                  .gene = gene,
                  .first = NEW(job, size_t, graph->n_proteins)};
  const WalkPlan plan = plan_background_walks(job, background);
  Walker *const walker = walker_new(job, graph, background->restart);
  if (!job_stopped(job)) {
    for (int i = 0; i < background->n; i++) {
      task.first[background->starts[i]] = walks * i;
    }
    walk_plan(walker, &plan, score_walks, &task);
  }
  return task.scores;
}
