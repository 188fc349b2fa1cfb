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
} FoldExamples;

typedef struct {
  Job *job;
  const VoteInput *input;
  const int *visible;
  int *known; /* the visible proteins, shuffled */
  int n_known;
  double rate; /* of candidates that become examples */
  FoldExamples folds[FOLDS];
  VoteScratch *scratch[MAX_THREADS];
  double *by_term[MAX_THREADS]; /* zero between uses */
  TermStats stats;
  const Booster *booster;
  const int *rows;
  Predictions predictions;
} Ensemble;

/* Hides `fold`, unless it is FOLDS. */
static TermStats stats_without(const Ensemble *ensemble, int fold, int worker) {
  bool *const visible = NEW(ensemble->job, bool, ensemble->input->terms.n);
  for (int k = 0; visible && k < ensemble->n_known; k++) {
    visible[ensemble->known[k]] = k % FOLDS != fold;
  }
  return term_stats(ensemble->job, ensemble->input, visible,
                    ensemble->scratch[worker]);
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
  VoteScratch *const scratch = ensemble->scratch[worker];
  double *const has = ensemble->by_term[worker];
  FoldExamples *const examples = &ensemble->folds[fold];
  const TermStats stats = stats_without(ensemble, fold, worker);
  Random random = random_stream(~job->seed, (uint64_t)fold);
  for (int k = fold; k < ensemble->n_known && k < MOST_PROTEINS; k += FOLDS) {
    const size_t room = (size_t)examples->n + MOST_CANDIDATES;
    examples->features =
        job_reserve(job, examples->features, room, sizeof *examples->features);
    examples->truth = job_reserve(job, examples->truth, room, sizeof(bool));
    if (job_stopped(job)) {
      return;
    }
    const int protein = ensemble->known[k];
    list_candidates(&stats, protein, scratch);
    mark_terms(&ensemble->input->terms, protein, has, 1);
    for (int c = 0; c < scratch->n; c++) {
      if (random_unit(&random) < ensemble->rate) {
        memcpy(examples->features[examples->n], scratch->features[c],
               sizeof *examples->features);
        examples->truth[examples->n++] = has[scratch->term[c]] > 0;
      }
    }
    mark_terms(&ensemble->input->terms, protein, has, 0);
  }
  job_advance(job, 1);
}

static const Booster *learn(Ensemble *ensemble) {
  Job *const job = ensemble->job;
  job_stage(job, "Gathering examples", FOLDS);
  parallel_for(job, FOLDS, gather_fold, ensemble);
  int n = 0;
  for (int fold = 0; fold < FOLDS; fold++) {
    n += ensemble->folds[fold].n;
  }
  float *const features = NEW(job, float, (size_t)n *EVIDENCE_FEATURES);
  bool *const truth = NEW(job, bool, n);
  if (job_stopped(job)) {
    return NULL;
  }
  for (size_t fold = 0, at = 0; fold < FOLDS; fold++) {
    const FoldExamples *const examples = &ensemble->folds[fold];
    if (examples->n > 0) {
      memcpy(features + at * EVIDENCE_FEATURES, examples->features,
             sizeof *examples->features * (size_t)examples->n);
      memcpy(truth + at, examples->truth, sizeof(bool) * (size_t)examples->n);
      at += (size_t)examples->n;
    }
  }
  /* Ridge and frequency give the start; the trees may use all. */
  return boost_fit(job, &(Examples){n, EVIDENCE_FEATURES, EVIDENCE_BY_OVERLAP,
                                    features, truth});
}

/* Raising ancestors to their descendants would inflate the scores, and lowering
 * descendants deflate them. The mean of the two keeps the order too. */
static void respect_ancestors(const Sets *ancestors, const VoteScratch *scratch,
                              double *by_term, double *score) {
  double lowered[MOST_CANDIDATES];
  for (int c = 0; c < scratch->n; c++) {
    const int t = scratch->term[c];
    by_term[t] = lowered[c] = score[c];
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      const double above = by_term[ancestors->item[i]];
      lowered[c] = above > 0 && above < lowered[c] ? above : lowered[c];
    }
  }
  for (int c = 0; c < scratch->n; c++) {
    const int t = scratch->term[c];
    for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
      double *const above = &by_term[ancestors->item[i]];
      *above = *above > 0 && *above < score[c] ? score[c] : *above;
    }
  }
  for (int c = 0; c < scratch->n; c++) {
    score[c] = (lowered[c] + by_term[scratch->term[c]]) / 2;
    by_term[scratch->term[c]] = 0;
  }
}

static void score_row(void *context, int row, int worker) {
  const Ensemble *const ensemble = context;
  const Predictions *const predictions = &ensemble->predictions;
  VoteScratch *const scratch = ensemble->scratch[worker];
  const size_t first = (size_t)row * (size_t)predictions->stride;
  list_candidates(&ensemble->stats, ensemble->rows[row], scratch);
  predictions->n_scored[row] = scratch->n;
  memcpy(predictions->term + first, scratch->term,
         sizeof(int) * (size_t)scratch->n);
  boost_predict(ensemble->booster, (const float *)scratch->features, scratch->n,
                predictions->score + first);
  respect_ancestors(&ensemble->input->ancestors, scratch,
                    ensemble->by_term[worker], predictions->score + first);
  job_advance(ensemble->job, 1);
}

static void shuffle_known(Ensemble *ensemble) {
  const int n = ensemble->input->terms.n;
  Random random = random_stream(~ensemble->job->seed, FOLDS);
  random_order(&random, ensemble->known, n);
  for (int k = 0; k < n; k++) {
    if (ensemble->visible[ensemble->known[k]]) {
      ensemble->known[ensemble->n_known++] = ensemble->known[k];
    }
  }
}

Predictions ensemble_predict(Job *job, const VoteInput *input,
                             const int *visible, const int *rows, int n_rows) {
  const int n_terms = input->ancestors.n;
  const int stride = n_terms < MOST_CANDIDATES ? n_terms : MOST_CANDIDATES;
  const size_t places = (size_t)n_rows * (size_t)stride;
  Ensemble ensemble = {.job = job,
                       .input = input,
                       .visible = visible,
                       .known = NEW(job, int, input->terms.n),
                       .rows = rows,
                       .predictions = {.stride = stride,
                                       .n_scored = NEW(job, int, n_rows),
                                       .term = NEW(job, int, places),
                                       .score = NEW(job, double, places)}};
  for (int worker = 0; worker < job->threads; worker++) {
    ensemble.scratch[worker] = vote_scratch_new(job, input);
    ensemble.by_term[worker] = NEW(job, double, n_terms);
  }
  if (job_stopped(job)) {
    return ensemble.predictions;
  }
  shuffle_known(&ensemble);
  ensemble.stats = stats_without(&ensemble, FOLDS, 0);
  if (job_stopped(job)) {
    return ensemble.predictions;
  }
  /* Counted on visible proteins alone, so that no hidden term has a say. */
  int n_used = 1;
  for (int t = 0; t < n_terms && n_used < MOST_CANDIDATES; t++) {
    n_used += ensemble.stats.term[t].used;
  }
  ensemble.rate =
      MOST_EXAMPLES / (fmin(ensemble.n_known + 1, MOST_PROTEINS) * n_used);
  ensemble.booster = learn(&ensemble);
  if (!job_stopped(job)) {
    ensemble.predictions.importance = boost_importance(ensemble.booster);
    job_stage(job, "Predicting", n_rows);
    parallel_for(job, n_rows, score_row, &ensemble);
  }
  return ensemble.predictions;
}
