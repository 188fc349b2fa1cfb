#include "predict/ensemble.h"

#include "base/parallel.h"
#include "predict/missing.h"

#include <math.h>

typedef struct {
  float *features; /* MOST_SCORED rows */
  float *by_term;  /* zero between uses */
} RowScratch;

typedef struct {
  Job *job;
  const Evidence *evidence;
  const Request *request;
  Statistics statistics[FOLDS + 1]; /* without each fold, and then of all */
  Describer *describers[MAX_THREADS];
  RowScratch scratch[MAX_THREADS];
  const Booster *boosters[FOLDS + 1];
  Sets carriers; /* of each term */
  OwnTerms own[MAX_THREADS];
  MissingModel second; /* only if a row needs that stage */
  Predictions predictions;
} Ensemble;

static void count_fold(void *context, int fold, int worker) {
  (void)worker;
  Ensemble *const ensemble = context;
  Job *const job = ensemble->job;
  const Labels *const labels = &ensemble->evidence->labels;
  int *const counted = NEW(job, int, labels->terms.n);
  for (int p = 0; counted && p < labels->terms.n; p++) {
    counted[p] = labels->visible[p] && fold_of(job, p) != fold;
  }
  ensemble->statistics[fold] =
      count_statistics(job, ensemble->evidence, counted);
  job_advance(job, 1);
}

/* With few examples, the regression has only the frequency and each source's
 * ridge. Without any, the estimate is the network's ridge. */
static const Booster *learn(Job *job, const Examples *examples, int n_sources) {
  Estimate *const estimates = NEW(job, Estimate, examples->n_features);
  if (job_stopped(job)) {
    return NULL;
  }
  const bool many = examples->n_rows > MANY_ROWS;
  int n = 0;
  for (int k = 0; k < (many ? NETWORK_ESTIMATES : 1); k++) {
    estimates[n++] = (Estimate){k, 0};
  }
  for (int s = 0; s < n_sources; s++) {
    for (int k = 0; k < (many ? SOURCE_ESTIMATES : 1); k++) {
      estimates[n++] = (Estimate){first_feature(s) + k, s == 0 && k == 0};
    }
  }
  return boost_fit(job, examples, estimates, n);
}

/* What the log loss gains if each source's features come from another row. */
static double *source_losses(Job *job, const Booster *booster,
                             const Examples *examples, int n_sources) {
  const int n = (int)fmin(examples->n_rows, MOST_MEASURED);
  const size_t width = (size_t)examples->n_features;
  float *const mixed = NEW(job, float, n *width);
  float *const odds = NEW(job, float, n);
  double *const loss = NEW(job, double, n_sources + 1);
  for (int s = n_sources; s >= 0 && n > 0 && !job_stopped(job); s--) {
    const int first = s ? first_feature(s) : FEATURE_FREQUENCY + 1;
    const int end = s < n_sources ? first_feature(s + 1) : first;
    memcpy(mixed, examples->features, sizeof(float) * n * width);
    for (int i = 0; i < n; i++) {
      memcpy(mixed + i * width + first,
             examples->features + (i + n / 2) % n * width + first,
             sizeof(float) * (size_t)(end - first));
    }
    boost_predict(booster, mixed, n, odds);
    for (int i = 0; i < n; i++) {
      const double sampled = odds[i] + examples->offset[i];
      loss[s] += log1p(exp(examples->truth[i] ? -sampled : sampled)) / n;
    }
    loss[s] -= s < n_sources ? loss[n_sources] : 0;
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

/* Scores up to MOST_SCORED terms. Those that the protein has keep the score of
 * the first stage. */
static void score_terms(const Ensemble *ensemble, int worker, const int *terms,
                        int n, float *score) {
  const Describer *const describer = ensemble->describers[worker];
  const OwnTerms *const own = &ensemble->own[worker];
  float *const features = ensemble->scratch[worker].features;
  const int fold =
      fold_to_avoid(ensemble->job, ensemble->evidence, describer->protein);
  const double share = second_share(ensemble, describer->protein);
  float odds[MOST_SCORED];
  network_odds(describer, ensemble->boosters[fold], terms, n, features, odds);
  for (int k = 0; k < n; k++) {
    double p = 1 / (1 + expf(-odds[k]));
    if (share > 0 && !own->has[terms[k]]) {
      float row[OWN_FEATURES];
      describe_own(own, describer, terms[k], odds[k], row);
      p += share * (missing_probability(&ensemble->second, row,
                                        ensemble->request->missing) -
                    p);
    }
    score[k] = fmaxf((float)p, 1e-30F);
  }
}

static float below_ancestors(const Sets *ancestors, const float *by_term, int t,
                             float score) {
  for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
    const float above = by_term[ancestors->item[i]];
    score = above > 0 && above < score ? above : score;
  }
  return score;
}

static void raise_ancestors(const Sets *ancestors, float *by_term, int t,
                            float score) {
  for (int i = ancestors->start[t]; i < ancestors->start[t + 1]; i++) {
    float *const above = &by_term[ancestors->item[i]];
    *above = *above > 0 && *above < score ? score : *above;
  }
}

/* Raising ancestors to their descendants would inflate the scores, and lowering
 * descendants deflate them. The mean of the two keeps the order too. This takes
 * the terms for which `has` is `known`, and leaves the others. */
static void respect_ancestors(const Sets *ancestors, const int *terms, int n,
                              const float *score, const bool *has, bool known,
                              float *by_term) {
  float lowered[MOST_SCORED];
  int places[MOST_SCORED];
  int n_places = 0;
  for (int c = 0; c < n; c++) {
    if (has[terms[c]] == known) {
      by_term[terms[c]] = score[c];
      lowered[n_places] =
          below_ancestors(ancestors, by_term, terms[c], score[c]);
      places[n_places++] = c;
    }
  }
  for (int k = 0; k < n_places; k++) {
    raise_ancestors(ancestors, by_term, terms[places[k]], score[places[k]]);
  }
  for (int k = 0; k < n_places; k++) {
    float *const raised = &by_term[terms[places[k]]];
    *raised = (lowered[k] + *raised) / 2;
  }
}

/* A term that the protein has is certain, so its score lowers none that it
 * lacks, and is raised to them instead. */
static void order_scores(const Sets *ancestors, const int *terms, int n,
                         const float *score, const OwnTerms *own,
                         float *by_term) {
  respect_ancestors(ancestors, terms, n, score, own->has, false, by_term);
  respect_ancestors(ancestors, terms, n, score, own->has, true, by_term);
  for (int c = 0; c < n && own->n_terms > 0; c++) {
    raise_ancestors(ancestors, by_term, terms[c], by_term[terms[c]]);
  }
}

/* The other terms come after the candidates, and leave their scores alone. */
static void score_others(const Ensemble *ensemble, int worker) {
  const Request *const request = ensemble->request;
  float *const by_term = ensemble->scratch[worker].by_term;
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
      by_term[terms[k]] = below_ancestors(&ensemble->evidence->labels.ancestors,
                                          by_term, terms[k], score[k]);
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
  float *const by_term = ensemble->scratch[worker].by_term;
  const int protein = request->rows[row];
  const Labels *const labels = &ensemble->evidence->labels;
  OwnTerms *const own = &ensemble->own[worker];
  const int fold = fold_to_avoid(ensemble->job, ensemble->evidence, protein);
  describe_protein(describer, &ensemble->statistics[fold], protein);
  int terms[MOST_SCORED] = {0};
  float score[MOST_SCORED];
  int n = list_candidates(describer, terms);
  if (ensemble->second.ranking) {
    own_terms_set(own, set_items(&own->labels->terms, protein),
                  set_size(&own->labels->terms, protein));
    n = own_terms_vote(own, describer, terms);
  }
  score_terms(ensemble, worker, terms, n, score);
  order_scores(&labels->ancestors, terms, n, score, own, by_term);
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
    ensemble.scratch[worker] =
        (RowScratch){NEW(job, float, MOST_SCORED *first_feature(n_sources)),
                     NEW(job, float, n_terms)};
  }
  job_stage(job, "Counting terms", FOLDS + 1);
  parallel_for(job, FOLDS + 1, count_fold, &ensemble);
  const Samples samples =
      gather_samples(job, evidence, ensemble.statistics, ensemble.describers);
  const Examples examples = join_samples(job, &samples, FOLDS);
  const Booster *const booster = learn(job, &examples, n_sources);
  for (int fold = 0; fold <= FOLDS; fold++) {
    ensemble.boosters[fold] = booster;
    if (fold < FOLDS && samples.n <= FEW_PROTEINS) {
      const Examples others = join_samples(job, &samples, fold);
      ensemble.boosters[fold] = learn(job, &others, n_sources);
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
