#include "base/profiles.h"

#include "base/parallel.h"

#include <float.h>
#include <math.h>

/* Genes that are read together, since a row lies scattered in memory. */
enum { BAND = 32 };

typedef struct {
  Job *job;
  const Expression *expression;
  Profiles profiles;
} Profiling;

static double mean_of_rows(const Sets *rows, int gene, const double *sample) {
  double sum = 0;
  int n = 0;
  for (int k = rows->start[gene]; k < rows->start[gene + 1]; k++) {
    if (!isnan(sample[rows->item[k]])) {
      sum += sample[rows->item[k]];
      n++;
    }
  }
  return n ? sum / n : NAN;
}

static GeneKind standardise(double *x, int n_samples) {
  double low = INFINITY;
  double high = -INFINITY;
  double sum = 0;
  int n = 0;
  for (int s = 0; s < n_samples; s++) {
    if (!isnan(x[s])) {
      low = x[s] < low ? x[s] : low;
      high = x[s] > high ? x[s] : high;
      sum += x[s];
      n++;
    }
  }
  /* Averaging rows can leave a constant gene with rounding error. */
  if (!(high - low > 4 * DBL_EPSILON * fabs(high))) {
    return GENE_CONSTANT;
  }
  double squares = 0;
  for (int s = 0; s < n_samples; s++) {
    x[s] = (x[s] - sum / n) / (high - low);
    squares += isnan(x[s]) ? 0 : x[s] * x[s];
  }
  const double length = sqrt(squares);
  for (int s = 0; s < n_samples; s++) {
    x[s] /= length;
  }
  return n == n_samples ? GENE_COMPLETE : GENE_WITH_GAPS;
}

static void profile_band(void *context, int band, int worker) {
  (void)worker;
  const Profiling *const task = context;
  const Expression *const expression = task->expression;
  const Profiles *const profiles = &task->profiles;
  const int first = band * BAND;
  const int end = (int)fmin(first + BAND, expression->rows.n);
  for (int s = 0; s < expression->n_samples; s++) {
    const double *const sample =
        expression->values + (size_t)s * (size_t)expression->n_rows;
    for (int g = first; g < end; g++) {
      profiles->values[g * profiles->stride + s] =
          mean_of_rows(&expression->rows, g, sample);
    }
  }
  for (int g = first; g < end; g++) {
    profiles->kind[g] = (int)standardise(
        profiles->values + g * profiles->stride, expression->n_samples);
  }
  job_advance(task->job, end - first);
}

Profiles make_profiles(Job *job, const Expression *expression) {
  const int n = expression->rows.n;
  const size_t stride =
      ((size_t)expression->n_samples + PADDING - 1) / PADDING * PADDING;
  Profiling task = {job,
                    expression,
                    {expression->n_samples, stride, NEW(job, double, stride *n),
                     NEW(job, int, n)}};
  job_stage(job, "Scaling genes", n);
  parallel_for(job, (n + BAND - 1) / BAND, profile_band, &task);
  return task.profiles;
}
