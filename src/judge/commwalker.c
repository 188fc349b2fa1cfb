#include "judge/commwalker.h"

#include "similarity/homogeneity.h"

#include <limits.h>
#include <math.h>

enum { FIRST_STAGE = 8, FEWEST_TO_STOP = 200 };

/* What five standard errors are to a normal distribution. */
static const double CLEAR_EVIDENCE = 5 * 5 / 2.0;

typedef struct {
  const CommWalkerInput *input;
  const double *homogeneity;
  Sets holders; /* the modules of each protein */
  int *walking; /* by module, whether it takes more walks */
  Walker *walker;
  CommWalkerResult result;
} Judging;

/* Plans a start's walks `first` to `last` - 1. Smaller modules need more walks
 * from each member. So the first walks are as long as the largest module that
 * holds the start, and later ones shorter. */
static void plan_start(Job *job, const Judging *judging, int start, int first,
                       int last, WalkPlan *plan) {
  const CommWalkerInput *const input = judging->input;
  const int *const modules = set_items(&judging->holders, start);
  for (int below = LONGEST_WALK + 1; first < last;) {
    int length = 0;
    for (int k = 0; k < set_size(&judging->holders, start); k++) {
      const int size = set_size(&input->modules, modules[k]);
      if (judging->walking[modules[k]] && size < below && size > length) {
        length = size;
      }
    }
    if (!length) {
      return;
    }
    const int end = (int)fmin(walks_per_member(input->walks, length), last);
    plan_walks(job, plan, start, length, first, end);
    first = end > first ? end : first;
    below = length;
  }
}

/* Replaces the plan with every start's walks `first` to `last` - 1. */
static void plan_stage(Job *job, const Judging *judging, int first, int last,
                       WalkPlan *plan) {
  plan->n = 0;
  for (int p = 0; p < judging->holders.n && !job_stopped(job); p++) {
    plan_start(job, judging, p, first, last, plan);
  }
}

static void fill(void *context, const Strip *strip, int *proteins, int worker) {
  const Judging *const judging = context;
  walker_fill_padded(judging->walker, strip, proteins, worker);
}

static void count_outcomes(const Judging *judging, int m, const Strip *strip,
                           const int *proteins, const double *means) {
  const int *const members = set_items(&judging->input->modules, m);
  const int size = set_size(&judging->input->modules, m);
  const double own = judging->homogeneity[m];
  const int end = strip->count * strip->length;
  int counts[WALK_OUTCOMES] = {0};
  int above = 0;
  int unscored = 0;
  int stuck = 0;
  for (int at = 0; at < end; at += strip->length) {
    const double lead = means[at + size - 1] - own;
    above += lead > TIE;
    unscored += isnan(lead) != 0;
    stuck += walk_is_stuck(proteins + at, size);
    if (fabs(lead) <= TIE) {
      counts[walk_is_module(proteins + at, members, size) ? WALKS_ITSELF
                                                          : WALKS_TIED]++;
    }
  }
  counts[WALKS_ABOVE] = above;
  counts[WALKS_UNSCORED] = unscored;
  counts[WALKS_STUCK] = stuck;
  for (int k = 0; k < WALK_OUTCOMES; k++) {
    if (counts[k]) {
      atomic_fetch_add(&judging->result.counts[(size_t)m * WALK_OUTCOMES + k],
                       counts[k]);
    }
  }
}

/* A strip's walks serve every module of its start that they are long enough
 * for. */
static void visit(void *context, const Strip *strip, const int *proteins,
                  const double *means, int worker) {
  (void)worker;
  const Judging *const judging = context;
  for (int k = 0; k < set_size(&judging->holders, strip->source); k++) {
    const int m = set_items(&judging->holders, strip->source)[k];
    if (judging->walking[m] &&
        set_size(&judging->input->modules, m) <= strip->length) {
      count_outcomes(judging, m, strip, proteins, means);
    }
  }
}

/* By Chernoff's bound, which also holds for thresholds near 0 and 1. */
static bool clearly_rejected(const Judging *judging, int m) {
  const CommWalkerInput *const input = judging->input;
  const atomic_int *const counts =
      judging->result.counts + (size_t)m * WALK_OUTCOMES;
  double beaten = counts[WALKS_ABOVE];
  double usable = judging->result.walks[m];
  if (!input->published) {
    beaten += counts[WALKS_TIED];
    usable -= counts[WALKS_ITSELF] + counts[WALKS_UNSCORED];
  }
  const double expected = input->stop_above * usable;
  if (usable < FEWEST_TO_STOP || beaten <= expected) {
    return false;
  }
  const double rest = usable - beaten;
  return beaten * log(beaten / expected) +
             (rest > 0 ? rest * log(rest / (usable - expected)) : 0) >
         CLEAR_EVIDENCE;
}

/* After each member's first `last` walks: whether any module takes more. */
static bool close_stage(const Judging *judging, int last) {
  const CommWalkerInput *const input = judging->input;
  bool any = false;
  for (int m = 0; m < input->modules.n; m++) {
    if (judging->walking[m]) {
      const int size = set_size(&input->modules, m);
      const int each = walks_per_member(input->walks, size);
      judging->result.walks[m] = size * (each < last ? each : last);
      const bool stuck =
          judging->result.counts[(size_t)m * WALK_OUTCOMES + WALKS_STUCK] > 0;
      judging->walking[m] =
          each > last && !stuck && !clearly_rejected(judging, m);
      any |= judging->walking[m];
    }
  }
  return any;
}

static Judging begin_judging(Job *job, const CommWalkerInput *input,
                             int n_proteins) {
  const Judging judging = {.input = input,
                           .holders =
                               sets_transpose(job, &input->modules, n_proteins),
                           .walking = NEW(job, int, input->modules.n)};
  for (int m = 0; m < input->modules.n && !job_stopped(job); m++) {
    judging.walking[m] = input->walkable[m];
  }
  return judging;
}

/* Of all the walks, if none stopped early. */
static Extent measure_walks(Job *job, const Judging *judging, WalkPlan *plan) {
  plan_stage(job, judging, 0, INT_MAX, plan);
  return measure_strips(plan->strips, job_stopped(job) ? 0 : plan->n);
}

double commwalker_pairs(Job *job, const CommWalkerInput *input,
                        int n_proteins) {
  const Judging judging = begin_judging(job, input, n_proteins);
  WalkPlan plan = {0};
  const double pairs = measure_walks(job, &judging, &plan).pairs;
  job_free(job, plan.strips);
  sets_free(job, &judging.holders);
  return pairs;
}

/* Stages go by the number of a walk from its start, so that modules of all
 * sizes still share their walks, and each stops on its own counts alone. */
CommWalkerResult commwalker(const Scorer *scorer, const Graph *graph,
                            const CommWalkerInput *input,
                            const double *homogeneity) {
  Job *const job = scorer->job;
  const size_t n = (size_t)input->modules.n;
  Judging judging = begin_judging(job, input, graph->n_proteins);
  judging.homogeneity = homogeneity;
  judging.walker = walker_new(job, graph, input->restart);
  judging.result = (CommWalkerResult){NEW(job, atomic_int, n * WALK_OUTCOMES),
                                      NEW(job, int, n)};
  WalkPlan plan = {0};
  Extent extent = measure_walks(job, &judging, &plan);
  if (input->stop_above < 1) {
    extent.positions /= 4; /* about the largest stage */
  }
  /* Once longer walks have stopped, shorter ones fill longer strips. */
  extent.largest = (int)fmin(STRIP_POSITIONS, input->walks + extent.longest);
  Round *const round = round_open(scorer, extent);
  int first = 0;
  int last = input->stop_above < 1 ? FIRST_STAGE : input->walks;
  while (!job_stopped(job)) {
    plan_stage(job, &judging, first, last, &plan);
    if (!job_stopped(job)) {
      round_score(round, &(Sequences){"Walking", plan.strips, plan.n, &judging,
                                      fill, visit});
    }
    if (job_stopped(job) || !close_stage(&judging, last)) {
      break;
    }
    first = last;
    last *= 2;
  }
  round_close(round);
  return judging.result;
}
