#include "judge/bias.h"

#include "base/parallel.h"
#include "judge/least_p_value.h"
#include "similarity/homogeneity.h"

#include <math.h>

/* Kept by strip and added up in order, so that threads cannot change a sum. */
typedef struct {
  int annotated; /* positions */
  int scored;    /* walks */
  double sum;
} Tally;

typedef struct {
  Walker *walker;
  WalkPlan plan;
  Tally *tallies;
  size_t strips_each; /* start */
  int walks;
  Bias bias;
  const Scorer *scorer;
  const int *position;
  LeastP *least_p[MAX_THREADS];
} BiasSums;

static BiasSums bias_sums_new(Job *job, const Graph *graph,
                              const BackgroundWalks *background) {
  const WalkPlan plan = plan_background_walks(job, background);
  return (BiasSums){.walker = walker_new(job, graph, background->restart),
                    .plan = plan,
                    .tallies = NEW(job, Tally, plan.n),
                    .strips_each =
                        background->n ? (size_t)(plan.n / background->n) : 0,
                    .walks = background->walks,
                    .bias = {.focus = NEW(job, double, background->n),
                             .homogeneity = NEW(job, double, background->n)}};
}

static Bias average(const BiasSums *sums, const BackgroundWalks *background) {
  const Tally *tally = sums->tallies;
  for (int i = 0; i < background->n; i++) {
    double annotated = 0;
    double scored = 0;
    double sum = 0;
    for (size_t s = 0; s < sums->strips_each; s++, tally++) {
      annotated += tally->annotated;
      scored += tally->scored;
      sum += tally->sum;
    }
    sums->bias.focus[i] = annotated / background->walks / background->length;
    sums->bias.homogeneity[i] = scored > 0 ? sum / scored : NAN;
  }
  return sums->bias;
}

static inline void add_walk(Tally *tally, double homogeneity) {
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
  const size_t first =
      s / sums->strips_each * (size_t)sums->walks + (size_t)strip->first;
  Tally tally = {0, 0, 0};
  for (int k = 0; k < strip->count * strip->length; k++) {
    tally.annotated +=
        sums->scorer->profile[proteins[k]] != sums->scorer->blank;
  }
  for (int w = 0; w < strip->count; w++) {
    const double mean = means[(w + 1) * strip->length - 1];
    add_walk(&tally, mean);
    if (sums->bias.each) {
      sums->bias.each[first + w] = mean;
    }
  }
  sums->tallies[s] = tally;
}

Bias bias_by_similarity(Scorer *scorer, const Graph *graph,
                        const BackgroundWalks *background, bool keep_each) {
  Job *const job = scorer->job;
  BiasSums sums = bias_sums_new(job, graph, background);
  sums.scorer = scorer;
  if (keep_each) {
    sums.bias.each =
        NEW(job, double, (size_t)background->n * background->walks);
  }
  const WalkPlan plan = sums.plan;
  if (!job_stopped(job)) {
    scorer_expect(scorer, measure_strips(plan.strips, plan.n).pairs);
    score_sequences(scorer, &(Sequences){"Walking", plan.strips, plan.n, &sums,
                                         fill, tally_similarity});
  }
  return job_stopped(job) ? sums.bias : average(&sums, background);
}

static void tally_enrichment(void *context, const Strip *strip,
                             const int *proteins, int worker) {
  const BiasSums *const sums = context;
  Tally tally = {0, 0, 0};
  for (int w = 0; w < strip->count; w++) {
    int known[LONGEST_WALK];
    int n = 0;
    for (int k = 0; k < strip->length; k++) {
      known[n] = sums->position[*proteins++];
      n += known[n] >= 0;
    }
    tally.annotated += n;
    add_walk(&tally,
             n < 2 ? NAN : least_p_score(sums->least_p[worker], known, n));
  }
  sums->tallies[strip - sums->plan.strips] = tally;
}

Bias bias_by_enrichment(Job *job, const Sets *terms, int n_terms,
                        const int *position, const Graph *graph,
                        const BackgroundWalks *background) {
  const TermIndex index = term_index(job, terms, n_terms);
  BiasSums sums = bias_sums_new(job, graph, background);
  sums.position = position;
  for (int worker = 0; worker < job->threads; worker++) {
    sums.least_p[worker] = least_p_new(job, &index, background->length);
  }
  if (!job_stopped(job)) {
    walk_plan(sums.walker, &sums.plan, tally_enrichment, &sums);
  }
  return job_stopped(job) ? sums.bias : average(&sums, background);
}
