#include "judge/bias.h"

#include "base/parallel.h"
#include "judge/least_p_value.h"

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
  Surprise *surprises[MAX_THREADS];
} Poll;

static Poll poll_new(Job *job, const Graph *graph, const Survey *survey) {
  const WalkPlan plan = plan_survey(job, survey);
  return (Poll){.walker = walker_new(job, graph, survey->restart),
                .plan = plan,
                .tallies = NEW(job, Tally, plan.n),
                .strips_each = survey->n ? (size_t)(plan.n / survey->n) : 0,
                .walks = survey->walks,
                .bias = {.focus = NEW(job, double, survey->n),
                         .homogeneity = NEW(job, double, survey->n)}};
}

static Bias average(const Poll *poll, const Survey *survey) {
  const Tally *tally = poll->tallies;
  for (int i = 0; i < survey->n; i++) {
    double annotated = 0;
    double scored = 0;
    double sum = 0;
    for (size_t s = 0; s < poll->strips_each; s++, tally++) {
      annotated += tally->annotated;
      scored += tally->scored;
      sum += tally->sum;
    }
    poll->bias.focus[i] = annotated / survey->walks / survey->length;
    poll->bias.homogeneity[i] = scored > 0 ? sum / scored : NAN;
  }
  return poll->bias;
}

static inline void add_walk(Tally *tally, double homogeneity) {
  if (!isnan(homogeneity)) {
    tally->scored++;
    tally->sum += homogeneity;
  }
}

static void fill(void *context, const Strip *strip, int *proteins, int worker) {
  walker_fill(((const Poll *)context)->walker, strip, proteins, worker);
}

static void tally_similarity(void *context, const Strip *strip,
                             const int *proteins, const double *means,
                             int worker) {
  (void)worker;
  const Poll *const poll = context;
  const size_t s = (size_t)(strip - poll->plan.strips);
  const size_t first =
      s / poll->strips_each * (size_t)poll->walks + (size_t)strip->first;
  Tally tally = {0, 0, 0};
  for (int k = 0; k < strip->count * strip->length; k++) {
    tally.annotated +=
        poll->scorer->profile[proteins[k]] != poll->scorer->blank;
  }
  for (int w = 0; w < strip->count; w++) {
    const double mean = means[(w + 1) * strip->length - 1];
    add_walk(&tally, mean);
    if (poll->bias.each) {
      poll->bias.each[first + w] = mean;
    }
  }
  poll->tallies[s] = tally;
}

Bias bias_by_similarity(Scorer *scorer, const Graph *graph,
                        const Survey *survey, bool keep_each) {
  Job *const job = scorer->job;
  Poll poll = poll_new(job, graph, survey);
  poll.scorer = scorer;
  if (keep_each) {
    poll.bias.each = NEW(job, double, (size_t)survey->n * survey->walks);
  }
  const WalkPlan plan = poll.plan;
  if (!job_stopped(job)) {
    scorer_expect(scorer, count_pairs(plan.strips, plan.n));
    score_sequences(scorer, &(Sequences){"Walking", plan.strips, plan.n, &poll,
                                         fill, tally_similarity});
  }
  return job_stopped(job) ? poll.bias : average(&poll, survey);
}

static void tally_enrichment(void *context, const Strip *strip,
                             const int *proteins, int worker) {
  const Poll *const poll = context;
  Tally tally = {0, 0, 0};
  for (int w = 0; w < strip->count; w++) {
    int known[LONGEST_WALK];
    int n = 0;
    for (int k = 0; k < strip->length; k++) {
      known[n] = poll->position[*proteins++];
      n += known[n] >= 0;
    }
    tally.annotated += n;
    add_walk(&tally,
             n < 2 ? NAN : surprise_of(poll->surprises[worker], known, n));
  }
  poll->tallies[strip - poll->plan.strips] = tally;
}

Bias bias_by_enrichment(Job *job, const Sets *terms, int n_terms,
                        const int *position, const Graph *graph,
                        const Survey *survey) {
  const TermIndex index = term_index(job, terms, n_terms);
  Poll poll = poll_new(job, graph, survey);
  poll.position = position;
  for (int worker = 0; worker < job->threads; worker++) {
    poll.surprises[worker] = surprise_new(job, &index, survey->length);
  }
  if (!job_stopped(job)) {
    walk_plan(poll.walker, &poll.plan, tally_enrichment, &poll);
  }
  return job_stopped(job) ? poll.bias : average(&poll, survey);
}
