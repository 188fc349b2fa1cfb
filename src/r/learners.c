/* The default predictor's learners and its choice of candidates on their own,
 * for the tests to compare with plain R. */
#include "predict/boost.h"
#include "predict/tally.h"
#include "predict/votes.h"
#include "r/bridge.h"

#include <float.h>

static const float *read_floats(SEXP args, const char *name, R_xlen_t n,
                                double min) {
  const double *const values = read_doubles(args, name, n, min, FLT_MAX);
  float *const floats = (float *)R_alloc(n + 1, sizeof(float));
  for (R_xlen_t k = 0; k < n; k++) {
    floats[k] = (float)values[k];
  }
  return floats;
}

typedef struct {
  int n;
  double *value;
} Values;

static SEXP collect_values(const void *context) {
  const Values *const values = context;
  return write_doubles(values->value, values->n);
}

typedef struct {
  Values votes; /* first, for collect_values() */
  Source source;
  Labels labels;
  int protein;
} RidgeCall;

static void compute_ridge(Job *job, void *context) {
  RidgeCall *const call = context;
  Votes votes;
  votes_init(job, &call->labels, &votes);
  const int *const terms = count_up(job, call->votes.n);
  call->votes.value = NEW(job, double, call->votes.n);
  if (job_stopped(job)) {
    return;
  }
  cast_votes(&votes, &call->source, &call->labels, call->protein);
  count_votes(&votes, &call->labels, terms, call->votes.n);
  for (int t = 0; t < call->votes.n; t++) {
    call->votes.value[t] = votes.term[t].ridge;
  }
}

/* The ridge regression's vote for each term of one protein. */
SEXP r_ridge(SEXP args, SEXP control) {
  const int n = field_length(args, "visible");
  const int n_terms = read_int(args, "n_terms", 0, 1 << 30);
  const Sets nearest = read_sets(args, "related", n);
  RidgeCall call = {.votes.n = n_terms,
                    .source.nearest = nearest,
                    .labels = {.terms = read_sets(args, "terms", n_terms),
                               .ancestors.n = n_terms,
                               .visible = read_ints(args, "visible", n, 0, 1)},
                    .protein = read_int(args, "protein", 0, n - 1)};
  if (nearest.n != n || call.labels.terms.n != n) {
    reject("related");
  }
  const float *overlap = read_floats(args, "overlap", nearest.start[n], 0);
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    call.source.closeness[m] = overlap;
  }
  return run_job(control, compute_ridge, collect_values, &call);
}

typedef struct {
  Values odds; /* first, for collect_values() */
  Examples examples;
  int n_estimates;
  const float *asked;
} BoostCall;

static void compute_odds(Job *job, void *context) {
  BoostCall *const call = context;
  Estimate *const estimates = NEW(job, Estimate, call->n_estimates);
  const int width = call->examples.n_features;
  Column *const features = NEW(job, Column, width);
  call->odds.value = NEW(job, double, call->odds.n);
  if (job_stopped(job)) {
    return;
  }
  for (int k = 0; k < call->n_estimates; k++) {
    estimates[k].feature = k;
  }
  const Booster *const booster =
      boost_fit(job, &call->examples, estimates, call->n_estimates);
  if (job_stopped(job)) {
    return;
  }
  for (int first = 0; first < call->odds.n; first += BLOCK) {
    const int n = block_size(first, call->odds.n);
    Column odds;
    rows_to_columns(call->asked + (size_t)first * width, width, n, features);
    boost_predict(booster, features, odds);
    for (int i = 0; i < n; i++) {
      call->odds.value[first + i] = odds[i];
    }
  }
}

/* The log odds of the `asked` rows. The first `estimates` features enter the
 * regression. */
SEXP r_boost(SEXP args, SEXP control) {
  const int n = field_length(args, "truth");
  const int width = read_int(args, "width", 1, 100);
  const int n_asked = field_length(args, "asked") / width;
  const int *const given = read_ints(args, "truth", n, 0, 1);
  bool *const truth = (bool *)R_alloc(n + 1, sizeof(bool));
  for (int i = 0; i < n; i++) {
    truth[i] = given[i];
  }
  BoostCall call = {
      .odds.n = n_asked,
      .examples = {.n_rows = n,
                   .n_features = width,
                   .features = read_floats(args, "features",
                                           (R_xlen_t)n * width, -FLT_MAX),
                   .offset = read_floats(args, "offset", n, -FLT_MAX),
                   .truth = truth},
      .n_estimates = read_int(args, "estimates", 0, width),
      .asked = read_floats(args, "asked", (R_xlen_t)n_asked * width, -FLT_MAX)};
  return run_job(control, compute_odds, collect_values, &call);
}

typedef struct {
  Values best; /* first, for collect_values() */
  const float *votes;
  int n_terms;
} BestCall;

static void compute_best(Job *job, void *context) {
  BestCall *const call = context;
  const Tally tally = tally_new(job, call->n_terms);
  int *const best = NEW(job, int, call->best.n);
  call->best.value = NEW(job, double, call->best.n);
  if (job_stopped(job)) {
    return;
  }
  memcpy(tally.votes, call->votes, sizeof(float) * (size_t)call->n_terms);
  call->best.n = tally_best(&tally, call->n_terms, call->best.n, best);
  for (int k = 0; k < call->best.n; k++) {
    call->best.value[k] = best[k] + 1;
  }
}

/* The `most` terms with the most `votes`. */
SEXP r_best(SEXP args, SEXP control) {
  const int n = field_length(args, "votes");
  BestCall call = {.best.n = read_int(args, "most", 1, MOST_SCORED),
                   .votes = read_floats(args, "votes", n, -FLT_MAX),
                   .n_terms = n};
  return run_job(control, compute_best, collect_values, &call);
}
