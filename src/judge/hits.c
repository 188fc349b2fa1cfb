#include "judge/hits.h"

#include "base/parallel.h"

#include <math.h>
#include <string.h>

typedef struct {
  int size;
  int levels; /* its highest score, plus one */
  int count[HIGHEST_SCORE + 1];
} Stratum;

/* One thread's distribution of a sum. */
typedef struct {
  int *drawn;     /* by stratum; zero between uses */
  double *chance; /* of each sum below the module's */
  double *term;   /* the distribution that is added next */
} Scratch;

typedef struct {
  Job *job;
  const HitInput *input;
  Stratum *strata;
  Scratch scratch[MAX_THREADS];
  double *p;
} HitTest;

/* Adds a term of `n` levels to a sum that has `reached` some levels below the
 * `goal`. Returns the chance that this takes it to the goal. */
static double add_term(double *chance, int *reached, int goal,
                       const double *term, int n) {
  double passed = 0;
  for (int sum = *reached - 1; sum >= 0; sum--) {
    const double own = chance[sum];
    const int below = n < goal - sum ? n : goal - sum;
    chance[sum] = 0;
    for (int k = 0; k < below; k++) {
      chance[sum + k] += own * term[k];
    }
    for (int k = below; k < n; k++) {
      passed += own * term[k];
    }
  }
  *reached = *reached + n - 1 < goal ? *reached + n - 1 : goal;
  return passed;
}

/* The hypergeometric distribution of the hits among `draws` of a stratum's
 * genes, a draw at a time. Returns its number of levels. */
static int hit_counts(const Stratum *stratum, int draws, double *term) {
  const int hits = stratum->count[1];
  term[0] = 1;
  for (int d = 0; d < draws; d++) {
    term[d + 1] = 0;
    for (int k = d < hits ? d : hits; k >= 0; k--) {
      const double hit = fmin((hits - k) / (double)(stratum->size - d), 1);
      term[k + 1] += term[k] * hit;
      term[k] *= 1 - hit;
    }
  }
  return (draws < hits ? draws : hits) + 1;
}

static void test_module(void *context, int m, int worker) {
  const HitTest *const test = context;
  const HitInput *const input = test->input;
  const Scratch scratch = test->scratch[worker];
  const int *const genes = set_items(&input->modules, m);
  int goal = 0;
  for (int k = 0; k < set_size(&input->modules, m); k++) {
    goal += input->score[genes[k]];
    scratch.drawn[input->stratum[genes[k]]]++;
  }
  memset(scratch.chance, 0, sizeof(double) * (size_t)goal);
  scratch.chance[0] = 1;
  int reached = goal > 0;
  double p = goal == 0;
  for (int s = 0; s < input->n_strata; s++) {
    const Stratum *const stratum = &test->strata[s];
    int terms = goal > 0 ? scratch.drawn[s] : 0;
    int n = stratum->levels;
    if (terms > 0 && n <= 2) {
      n = hit_counts(stratum, terms, scratch.term);
      terms = 1;
    } else {
      for (int k = 0; k < n && terms > 0; k++) {
        scratch.term[k] = stratum->count[k] / (double)stratum->size;
      }
    }
    for (; terms > 0 && !job_stopped(test->job); terms--) {
      p += add_term(scratch.chance, &reached, goal, scratch.term, n);
    }
    scratch.drawn[s] = 0;
  }
  test->p[m] = fmin(p, 1);
  job_advance(test->job, 1);
}

double *hit_p_values(Job *job, const HitInput *input) {
  HitTest test = {.job = job,
                  .input = input,
                  .strata = NEW(job, Stratum, input->n_strata),
                  .p = NEW(job, double, input->modules.n)};
  size_t total = 0;
  for (int g = 0; g < input->n_genes && !job_stopped(job); g++) {
    Stratum *const stratum = &test.strata[input->stratum[g]];
    stratum->size++;
    stratum->count[input->score[g]]++;
    stratum->levels = (int)fmax(stratum->levels, input->score[g] + 1);
    total += (size_t)input->score[g];
  }
  for (int worker = 0; worker < job->threads; worker++) {
    test.scratch[worker] =
        (Scratch){NEW(job, int, input->n_strata), NEW(job, double, total + 1),
                  NEW(job, double, input->n_genes + HIGHEST_SCORE + 1)};
  }
  job_stage(job, "Testing modules", input->modules.n);
  parallel_for(job, input->modules.n, test_module, &test);
  return test.p;
}
