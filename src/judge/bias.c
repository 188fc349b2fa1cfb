#include "judge/bias.h"

#include "base/parallel.h"
#include "judge/least_p_value.h"
#include "similarity/homogeneity.h"

#include <math.h>

/* Sums over walks. They are kept by strip and added up in order, so that
 * threads cannot change them. */
typedef struct {
  double positions;
  double annotated; /* positions */
  double scored;    /* walks */
  double sum;
} Tally;

typedef struct {
  const BackgroundWalks *background;
  Walker *walker;
  WalkPlan plan;
  Tally *tallies;
  Bias bias;
  const Scorer *scorer;
  const int *position;
  LeastP *least_p[MAX_THREADS];
} BiasSums;

static BiasSums bias_sums_new(Job *job, const Graph *graph,
                              const BackgroundWalks *background,
                              bool keep_each) {
  const size_t n = (size_t)background->n;
  const WalkPlan plan = plan_background_walks(job, background);
  return (BiasSums){
      .background = background,
      .walker = walker_new(job, graph, background->restart),
      .plan = plan,
      .tallies = NEW(job, Tally, plan.n),
      .bias = {NEW(job, double, n), NEW(job, double, n),
               keep_each ? NEW(job, double, n * background->walks) : NULL}};
}

static Bias average(const BiasSums *sums) {
  const WalkPlan *const plan = &sums->plan;
  for (int i = 0, s = 0; i < sums->background->n; i++) {
    const int start = sums->background->starts[i];
    Tally all = {0, 0, 0, 0};
    for (; s < plan->n && plan->strips[s].source == start; s++) {
      all.positions += sums->tallies[s].positions;
      all.annotated += sums->tallies[s].annotated;
      all.scored += sums->tallies[s].scored;
      all.sum += sums->tallies[s].sum;
    }
    sums->bias.focus[i] = all.annotated / all.positions;
    sums->bias.homogeneity[i] = all.scored > 0 ? all.sum / all.scored : NAN;
  }
  return sums->bias;
}

static inline void add_walk(Tally *tally, int length, int annotated,
                            double homogeneity) {
  tally->positions += length;
  tally->annotated += annotated;
  if (!isnan(homogeneity)) {
    tally->scored++;
    tally->sum += homogeneity;
  }
}

static void fill(void *context, const Strip *strip, int *proteins, int worker) {
  walker_fill(((const BiasSums *)context)->walker, strip, proteins, worker);
}

static void tally_similarity(void *context, const Strip *strip,
                             const int *proteins, const double *means,
                             int worker) {
  (void)worker;
  const BiasSums *const sums = context;
  const size_t s = (size_t)(strip - sums->plan.strips);
  double *each = sums->bias.each;
  if (each) {
    const size_t strips_each = (size_t)(sums->plan.n / sums->background->n);
    each += s / strips_each * (size_t)sums->background->walks + strip->first;
  }
  Tally tally = {0, 0, 0, 0};
  for (int w = 0; w < strip->count; w++) {
    int annotated = 0;
    for (int k = 0; k < strip->length; k++) {
      annotated += sums->scorer->profile[*proteins++] != sums->scorer->blank;
    }
    const double mean = means[(w + 1) * strip->length - 1];
    add_walk(&tally, strip->length, annotated, mean);
    if (each) {
      each[w] = mean;
    }
  }
  sums->tallies[s] = tally;
}

Bias bias_by_similarity(Scorer *scorer, const Graph *graph,
                        const BackgroundWalks *background, bool keep_each) {
  Job *const job = scorer->job;
  BiasSums sums = bias_sums_new(job, graph, background, keep_each);
  sums.scorer = scorer;
  const WalkPlan plan = sums.plan;
  if (!job_stopped(job)) {
    scorer_expect(scorer, measure_strips(plan.strips, plan.n).pairs);
    score_sequences(scorer, &(Sequences){"Walking", plan.strips, plan.n, &sums,
                                         fill, tally_similarity});
  }
  return job_stopped(job) ? sums.bias : average(&sums);
}

static void tally_enrichment(void *context, const Strip *strip,
                             const int *proteins, int worker) {
  const BiasSums *const sums = context;
  Tally tally = {0, 0, 0, 0};
  for (int w = 0; w < strip->count; w++) {
    int known[LONGEST_WALK];
    int n = 0;
    for (int k = 0; k < strip->length; k++) {
      known[n] = sums->position[*proteins++];
      n += known[n] >= 0;
    }
    add_walk(&tally, strip->length, n,
             n < 2 ? NAN : least_p_score(sums->least_p[worker], known, n));
  }
  sums->tallies[strip - sums->plan.strips] = tally;
}

Bias bias_by_enrichment(Job *job, const Sets *terms, int n_terms,
                        const int *position, const Graph *graph,
                        const BackgroundWalks *background) {
  const TermIndex index = term_index(job, terms, n_terms);
  BiasSums sums = bias_sums_new(job, graph, background, false);
  sums.position = position;
  for (int worker = 0; worker < job->threads; worker++) {
    sums.least_p[worker] = least_p_new(job, &index, background->length);
  }
  if (!job_stopped(job)) {
    walk_plan(sums.walker, &sums.plan, tally_enrichment, &sums);
  }
  return job_stopped(job) ? sums.bias : average(&sums);
}
