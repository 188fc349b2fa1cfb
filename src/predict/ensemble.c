#include "predict/ensemble.h"

#include "base/parallel.h"
#include "base/random.h"
#include "predict/boost.h"

#include <math.h>

/* Examples come from folds whose terms are hidden in turn, just as those of the
 * proteins to be scored are. Otherwise a term's frequency would give away the
 * answer. */
enum { FOLDS = 10, MOST_PROTEINS = 5000, MOST_EXAMPLES = 250000 };

typedef struct {
  float (*features)[EVIDENCE_FEATURES];
  bool *truth;
  int n;
} Batch;

typedef struct {
  Job *job;
  const Electorate *electorate;
  const int *visible;
  int *known; /* the visible proteins, shuffled */
  int n_known;
  double rate; /* of candidates that become examples */
  Batch batches[FOLDS];
  Ballot *ballots[MAX_THREADS];
  double *by_term[MAX_THREADS]; /* zero between uses */
  Poll poll;
  const Booster *booster;
  const int *rows;
  Forecast forecast;
} Ensemble;

/* Hides `fold`, unless it is FOLDS. */
static Poll poll_without(const Ensemble *ensemble, int fold, int worker) {
  bool *const visible = NEW(ensemble->job, bool, ensemble->electorate->terms.n);
  for (int k = 0; visible && k < ensemble->n_known; k++) {
    visible[ensemble->known[k]] = k % FOLDS != fold;
  }
  return poll_new(ensemble->job, ensemble->electorate, visible,
                  ensemble->ballots[worker]);
}

static void mark_terms(const Sets *terms, int protein, double *by_term,
                       double mark) {
  for (int i = terms->start[protein]; i < terms->start[protein + 1]; i++) {
    by_term[terms->item[i]] = mark;
  }
}

static void gather_fold(void *context, int fold, int worker) {
  Ensemble *const ensemble = context;
  Job *const job = ensemble->job;
  Ballot *const ballot = ensemble->ballots[worker];
  double *const has = ensemble->by_term[worker];
  Batch *const batch = &ensemble->batches[fold];
  const Poll poll = poll_without(ensemble, fold, worker);
  Random random = random_stream(~job->seed, (uint64_t)fold);
  for (int k = fold; k < ensemble->n_known && k < MOST_PROTEINS; k += FOLDS) {
    const size_t room = (size_t)batch->n + MOST_CANDIDATES;
    batch->features =
        job_reserve(job, batch->features, room, sizeof *batch->features);
    batch->truth = job_reserve(job, batch->truth, room, sizeof(bool));
    if (job_stopped(job)) {
      return;
    }
    const int protein = ensemble->known[k];
    poll_protein(&poll, protein, ballot);
    mark_terms(&ensemble->electorate->terms, protein, has, 1);
    for (int c = 0; c < ballot->n; c++) {
      if (random_unit(&random) < ensemble->rate) {
        memcpy(batch->features[batch->n], ballot->features[c],
               sizeof *batch->features);
        batch->truth[batch->n++] = has[ballot->term[c]] > 0;
      }
    }
    mark_terms(&ensemble->electorate->terms, protein, has, 0);
  }
  job_advance(job, 1);
}

static const Booster *learn(Ensemble *ensemble) {
  Job *const job = ensemble->job;
  job_stage(job, "Gathering examples", FOLDS);
  parallel_for(job, FOLDS, gather_fold, ensemble);
  int n = 0;
  for (int fold = 0; fold < FOLDS; fold++) {
    n += ensemble->batches[fold].n;
  }
  float *const features = NEW(job, float, (size_t)n *EVIDENCE_FEATURES);
  bool *const truth = NEW(job, bool, n);
  if (job_stopped(job)) {
    return NULL;
  }
  for (size_t fold = 0, at = 0; fold < FOLDS; fold++) {
    const Batch *const batch = &ensemble->batches[fold];
    if (batch->n > 0) {
      memcpy(features + at * EVIDENCE_FEATURES, batch->features,
             sizeof *batch->features * (size_t)batch->n);
      memcpy(truth + at, batch->truth, sizeof(bool) * (size_t)batch->n);
      at += (size_t)batch->n;
    }
  }
  /* The jury and the frequency give the start; the trees may use all. */
  return boost_fit(job, &(Examples){n, EVIDENCE_FEATURES, EVIDENCE_BY_OVERLAP,
                                    features, truth});
}

/* Raising ancestors to their descendants would inflate the scores, and lowering
 * descendants deflate them. The mean of the two keeps the order too. */
static void respect_ancestors(const Sets *ancestors, const Ballot *ballot,
                              double *by_term, double *score) {
  double lowered[MOST_CANDIDATES];
  for (int c = 0; c < ballot->n; c++) {
    const int t = ballot->term[c];
    by_term[t] = lowered[c] = score[c];
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      const double above = by_term[ancestors->item[i]];
      lowered[c] = above > 0 && above < lowered[c] ? above : lowered[c];
    }
  }
  for (int c = 0; c < ballot->n; c++) {
    const int t = ballot->term[c];
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      double *const above = &by_term[ancestors->item[i]];
      *above = *above > 0 && *above < score[c] ? score[c] : *above;
    }
  }
  for (int c = 0; c < ballot->n; c++) {
    score[c] = (lowered[c] + by_term[ballot->term[c]]) / 2;
    by_term[ballot->term[c]] = 0;
  }
}

static void score_row(void *context, int row, int worker) {
  const Ensemble *const ensemble = context;
  const Forecast *const forecast = &ensemble->forecast;
  Ballot *const ballot = ensemble->ballots[worker];
  const size_t first = (size_t)row * (size_t)forecast->stride;
  poll_protein(&ensemble->poll, ensemble->rows[row], ballot);
  forecast->n_scored[row] = ballot->n;
  memcpy(forecast->term + first, ballot->term, sizeof(int) * (size_t)ballot->n);
  boost_predict(ensemble->booster, (const float *)ballot->features, ballot->n,
                forecast->score + first);
  respect_ancestors(&ensemble->electorate->ancestors, ballot,
                    ensemble->by_term[worker], forecast->score + first);
  job_advance(ensemble->job, 1);
}

static void shuffle_known(Ensemble *ensemble) {
  const int n = ensemble->electorate->terms.n;
  Random random = random_stream(~ensemble->job->seed, FOLDS);
  random_order(&random, ensemble->known, n);
  for (int k = 0; k < n; k++) {
    if (ensemble->visible[ensemble->known[k]]) {
      ensemble->known[ensemble->n_known++] = ensemble->known[k];
    }
  }
}

Forecast ensemble_predict(Job *job, const Electorate *electorate,
                          const int *visible, const int *rows, int n_rows) {
  const int n_terms = electorate->ancestors.n;
  const int stride = n_terms < MOST_CANDIDATES ? n_terms : MOST_CANDIDATES;
  const size_t places = (size_t)n_rows * (size_t)stride;
  Ensemble ensemble = {.job = job,
                       .electorate = electorate,
                       .visible = visible,
                       .known = NEW(job, int, electorate->terms.n),
                       .rows = rows,
                       .forecast = {.stride = stride,
                                    .n_scored = NEW(job, int, n_rows),
                                    .term = NEW(job, int, places),
                                    .score = NEW(job, double, places)}};
  for (int worker = 0; worker < job->threads; worker++) {
    ensemble.ballots[worker] = ballot_new(job, electorate);
    ensemble.by_term[worker] = NEW(job, double, n_terms);
  }
  if (job_stopped(job)) {
    return ensemble.forecast;
  }
  shuffle_known(&ensemble);
  ensemble.poll = poll_without(&ensemble, FOLDS, 0);
  if (job_stopped(job)) {
    return ensemble.forecast;
  }
  /* Counted on visible proteins alone, so that no hidden term has a say. */
  int n_used = 1;
  for (int t = 0; t < n_terms && n_used < MOST_CANDIDATES; t++) {
    n_used += ensemble.poll.facts[t].used;
  }
  ensemble.rate =
      MOST_EXAMPLES / (fmin(ensemble.n_known + 1, MOST_PROTEINS) * n_used);
  ensemble.booster = learn(&ensemble);
  if (!job_stopped(job)) {
    ensemble.forecast.importance = boost_importance(ensemble.booster);
    job_stage(job, "Predicting", n_rows);
    parallel_for(job, n_rows, score_row, &ensemble);
  }
  return ensemble.forecast;
}
