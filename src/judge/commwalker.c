#include "judge/commwalker.h"

#include "similarity/homogeneity.h"

#include <math.h>

typedef struct {
  const CommWalkerInput *input;
  Sets holders; /* the modules of each protein */
  Walker *walker;
  CommWalkerResult result;
} Judging;

/* Smaller modules need more walks from each member. So the first walks are as
 * long as the largest module that holds the start, and later ones shorter. */
static void plan_start(Job *job, const Judging *judging, int start,
                       WalkPlan *plan) {
  const CommWalkerInput *const input = judging->input;
  bool needed[LONGEST_WALK + 1] = {false};
  for (int k = 0; k < set_size(&judging->holders, start); k++) {
    const int m = set_items(&judging->holders, start)[k];
    if (input->walkable[m]) {
      needed[set_size(&input->modules, m)] = true;
    }
  }
  for (int length = LONGEST_WALK, first = 0; length > 1; length--) {
    if (needed[length]) {
      const int end = walks_per_member(input->walks, length);
      plan_walks(job, plan, start, length, first, end);
      first = end;
    }
  }
}

static void fill(void *context, const Strip *strip, int *proteins, int worker) {
  walker_fill(((const Judging *)context)->walker, strip, proteins, worker);
}

static void count_outcomes(const Judging *judging, int m, const Strip *strip,
                           const int *proteins, const double *means) {
  const int *const members = set_items(&judging->input->modules, m);
  const int size = set_size(&judging->input->modules, m);
  const double own = judging->result.homogeneity[m];
  const int end = strip->count * strip->length;
  int counts[WALK_OUTCOMES] = {0};
  int above = 0;
  int unscored = 0;
  for (int at = 0; at < end; at += strip->length) {
    const double lead = means[at + size - 1] - own;
    above += lead > TIE;
    unscored += isnan(lead) != 0;
    if (fabs(lead) <= TIE) {
      counts[walk_is_module(proteins + at, members, size) ? WALKS_ITSELF
                                                          : WALKS_TIED]++;
    }
  }
  counts[WALKS_ABOVE] = above;
  counts[WALKS_UNSCORED] = unscored;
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
    if (judging->input->walkable[m] &&
        set_size(&judging->input->modules, m) <= strip->length) {
      count_outcomes(judging, m, strip, proteins, means);
    }
  }
}

CommWalkerResult commwalker(Scorer *scorer, const Graph *graph,
                            const CommWalkerInput *input) {
  Job *const job = scorer->job;
  const size_t n_counts = (size_t)input->modules.n * WALK_OUTCOMES;
  Judging judging = {
      .input = input,
      .holders = sets_transpose(job, &input->modules, graph->n_proteins),
      .walker = walker_new(job, graph, input->restart),
      .result = {.counts = NEW(job, atomic_int, n_counts)}};
  WalkPlan plan = {0};
  for (int p = 0; p < graph->n_proteins && !job_stopped(job); p++) {
    if (input->starts[p] && set_size(&judging.holders, p) > 0) {
      plan_start(job, &judging, p, &plan);
    }
  }
  if (job_stopped(job)) {
    return judging.result;
  }
  scorer_expect(scorer, count_pairs(plan.strips, plan.n));
  judging.result.homogeneity = score_sets(scorer, &input->modules);
  score_sequences(scorer, &(Sequences){"Walking", plan.strips, plan.n, &judging,
                                       fill, visit});
  return judging.result;
}
