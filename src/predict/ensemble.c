#include "predict/ensemble.h"

#include "base/parallel.h"
#include "predict/lineage.h"
#include "predict/missing.h"

#include <math.h>

typedef struct {
  Job *job;
  const Evidence *evidence;
  const Request *request;
  Statistics statistics[FOLDS + 1]; /* without each fold, and then of all */
  Describer *describers[MAX_THREADS];
  float *by_term[MAX_THREADS]; /* scores; zero between uses */
  const Booster *boosters[FOLDS + 1];
  Sets carriers; /* of each term */
  Sets parents;
  OwnTerms own[MAX_THREADS];
  MissingModel second; /* only if a row needs that stage */
  Predictions predictions;
} Ensemble;

/* The trees do best if the regression has only the frequency and each source's
 * ridge. Gene lists give them too faint a signal, and gain from a regression on
 * all estimates if there are rows enough. Without examples, the estimate is the
 * network's ridge. */
static const Booster *learn(Job *job, const Examples *examples,
                            const Evidence *evidence) {
  Estimate *const estimates = NEW(job, Estimate, examples->n_features);
  if (job_stopped(job)) {
    return NULL;
  }
  const bool all = evidence->negatives > 0 && examples->n_rows > MANY_ROWS;
  int n = 0;
  for (int k = 0; k < (all ? NETWORK_ESTIMATES : 1); k++) {
    estimates[n++] = (Estimate){k, 0};
  }
  for (int s = 0; s < evidence->n_sources; s++) {
    for (int k = 0; k < (all ? SOURCE_ESTIMATES : 1); k++) {
      estimates[n++] = (Estimate){first_feature(s) + k, s == 0 && k == 0};
    }
  }
  return boost_fit(job, examples, estimates, n);
}

/* What the log loss gains if each source's features come from another row. */
static double *source_losses(Job *job, const Booster *booster,
                             const Examples *examples, int n_sources) {
  const int n = (int)fmin(examples->n_rows, MOST_MEASURED);
  const int width = examples->n_features;
  Column *const mixed = NEW(job, Column, width);
  double *const loss = NEW(job, double, n_sources + 1);
  for (int s = n_sources; s >= 0; s--) {
    const int first = s ? first_feature(s) : FEATURE_FREQUENCY + 1;
    const int end = s < n_sources ? first_feature(s + 1) : first;
    for (int row = 0; row < n && !job_stopped(job); row += BLOCK) {
      const int size = block_size(row, n);
      rows_to_columns(examples->features + (size_t)row * width, width, size,
                      mixed);
      for (int i = 0; i < size; i++) {
        const size_t other = (size_t)((row + i + n / 2) % n);
        for (int f = first; f < end; f++) {
          mixed[f][i] = examples->features[other * width + f];
        }
      }
      Column odds;
      boost_predict(booster, mixed, odds);
      for (int i = 0; i < size; i++) {
        const double sampled = odds[i] + examples->offset[row + i];
        loss[s] +=
            log1p(exp(examples->truth[row + i] ? -sampled : sampled)) / n;
      }
    }
  }
  for (int s = 0; s < n_sources && loss; s++) {
    loss[s] -= loss[n_sources];
  }
  return loss;
}

/* How far the second stage sets a protein's scores. It does so for one without
 * terms as far as that is taken to have none. */
static double second_share(const Ensemble *ensemble, int protein) {
  const Evidence *const evidence = ensemble->evidence;
  if (ensemble->request->missing <= 0) {
    return 0;
  }
  return evidence->labels.visible[protein] ? 1 : evidence->negatives;
}

/* Those of the terms that the protein has keep the score of the first stage. */
static void score_terms(const Ensemble *ensemble, int worker, const int *terms,
                        int n, float *score) {
  const Describer *const describer = ensemble->describers[worker];
  const OwnTerms *const own = &ensemble->own[worker];
  const int fold =
      fold_to_avoid(ensemble->job, ensemble->evidence, describer->protein);
  const float share = (float)second_share(ensemble, describer->protein);
  for (int first = 0; first < n; first += BLOCK) {
    const int *const block = terms + first;
    const int size = block_size(first, n);
    Column x[OWN_FEATURES];
    Column second = {0};
    describe_block(describer, terms, n, first);
    boost_predict(ensemble->boosters[fold], describer->features,
                  x[OWN_NETWORK]);
    if (share > 0) {
      describe_own(own, describer, block, size, x);
      missing_probability(&ensemble->second, x, ensemble->request->missing,
                          second);
    }
    for (int i = 0; i < size; i++) {
      const float part = own->has[block[i]] ? 0 : share;
      const float p =
          (1 - part) / (1 + expf(-x[OWN_NETWORK][i])) + part * second[i];
      score[first + i] = p > 1 ? 1 : p > 1e-30F ? p : 1e-30F;
    }
  }
}

/* The other terms come after the candidates, and leave their scores alone. */
static void score_others(const Ensemble *ensemble, int worker) {
  const Request *const request = ensemble->request;
  float *const by_term = ensemble->by_term[worker];
  int terms[MOST_CANDIDATES] = {0};
  float score[MOST_CANDIDATES];
  for (int next = 0; next < request->n_always;) {
    int n = 0;
    for (; next < request->n_always && n < MOST_CANDIDATES; next++) {
      terms[n] = request->always[next];
      n += by_term[terms[n]] == 0;
    }
    score_terms(ensemble, worker, terms, n, score);
    for (int k = 0; k < n; k++) {
      by_term[terms[k]] =
          below_parents(&ensemble->parents, by_term, terms[k], score[k]);
    }
  }
}

/* Moves the scores of `terms` from the scratch to the row. */
static void list_scores(const Ensemble *ensemble, int row, const int *terms,
                        int n, float *by_term) {
  const Predictions *const predictions = &ensemble->predictions;
  for (int k = 0; k < n; k++) {
    if (by_term[terms[k]] > 0 && ensemble->request->listed[terms[k]]) {
      const size_t place =
          (size_t)row * predictions->stride + predictions->n_scored[row]++;
      predictions->term[place] = terms[k];
      predictions->score[place] = by_term[terms[k]];
    }
    by_term[terms[k]] = 0;
  }
}

static void score_row(void *context, int row, int worker) {
  Ensemble *const ensemble = context;
  const Request *const request = ensemble->request;
  Describer *const describer = ensemble->describers[worker];
  float *const by_term = ensemble->by_term[worker];
  const int protein = request->rows[row];
  OwnTerms *const own = &ensemble->own[worker];
  const int fold = fold_to_avoid(ensemble->job, ensemble->evidence, protein);
  describe_protein(describer, &ensemble->statistics[fold], protein);
  int with_own[MOST_SCORED];
  const int *terms = describer->candidates;
  int n = describer->n_candidates;
  if (ensemble->second.ranking) {
    own_terms_set(own, set_items(&own->labels->terms, protein),
                  set_size(&own->labels->terms, protein));
    n = own_terms_vote(own, describer, with_own);
    terms = with_own;
  }
  float score[MOST_SCORED];
  score_terms(ensemble, worker, terms, n, score);
  order_scores(&ensemble->parents, terms, n, score, own->has, by_term);
  score_others(ensemble, worker);
  list_scores(ensemble, row, request->always, request->n_always, by_term);
  list_scores(ensemble, row, terms, n, by_term);
  job_advance(ensemble->job, 1);
}

static Predictions predictions_new(Job *job, const Request *request,
                                   int n_terms) {
  int listed = 0;
  for (int t = 0; t < n_terms; t++) {
    listed += request->listed[t];
  }
  const int stride = (int)fmin(listed, MOST_SCORED + request->n_always);
  const size_t places = (size_t)request->n_rows * (size_t)stride;
  return (Predictions){.stride = stride,
                       .n_scored = NEW(job, int, request->n_rows),
                       .term = NEW(job, int, places),
                       .score = NEW(job, float, places)};
}

Predictions ensemble_predict(Job *job, const Evidence *evidence,
                             const Request *request) {
  const int n_terms = evidence->labels.ancestors.n;
  const int n_sources = evidence->n_sources;
  Ensemble ensemble = {.job = job,
                       .evidence = evidence,
                       .request = request,
                       .predictions = predictions_new(job, request, n_terms)};
  ensemble.carriers =
      sets_transpose(job, &evidence->all.terms, evidence->all.ancestors.n);
  for (int worker = 0; worker < job->threads; worker++) {
    ensemble.own[worker] =
        own_terms_new(job, &evidence->all, &ensemble.carriers);
    ensemble.describers[worker] = describer_new(job, evidence);
    ensemble.by_term[worker] = NEW(job, float, n_terms);
  }
  ensemble.parents = nearest_ancestors(job, &evidence->labels.ancestors);
  count_statistics(job, evidence, ensemble.statistics);
  const Samples samples =
      gather_samples(job, evidence, ensemble.statistics, ensemble.describers);
  const Examples examples = join_samples(job, &samples, FOLDS);
  const Booster *const booster = learn(job, &examples, evidence);
  for (int fold = 0; fold <= FOLDS; fold++) {
    ensemble.boosters[fold] = booster;
    if (fold < FOLDS && samples.n <= FEW_PROTEINS) {
      const Examples others = join_samples(job, &samples, fold);
      ensemble.boosters[fold] = learn(job, &others, evidence);
    }
  }
  for (int r = 0;
       r < request->n_rows && !ensemble.second.ranking && !job_stopped(job);
       r++) {
    if (second_share(&ensemble, request->rows[r]) > 0) {
      ensemble.second =
          learn_missing(job, ensemble.statistics, ensemble.boosters,
                        ensemble.describers, ensemble.own);
    }
  }
  if (!job_stopped(job)) {
    ensemble.predictions.importance = boost_importance(booster);
    ensemble.predictions.loss =
        source_losses(job, booster, &examples, n_sources);
    job_stage(job, "Predicting", request->n_rows);
    parallel_for(job, request->n_rows, score_row, &ensemble);
  }
  return ensemble.predictions;
}
