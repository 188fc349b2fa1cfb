#include "predict/boost.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/solve.h"
#include "base/vector.h"

#include <math.h>
#include <stdlib.h>

/* Several models, each on its own random splits and with its own part of the
 * rows held out, are fitted side by side and averaged. */
enum { MODELS = 4, TREES = 300, DEPTH = 5, LEAVES = 1 << DEPTH, BINS = 32 };

/* A split tries one feature in this many. */
enum { TRIED_PER = 7 };

/* Rows that place the bins, and that fit the regression. */
enum { BIN_SAMPLE = 8192, START_SAMPLE = 50000 };

/* A model stops after this many trees that do its held-out rows no good. */
enum { PATIENCE = 25 };

static const double LEARNING_RATE = 0.08;
static const double RIDGE = 20;

typedef struct {
  int feature[DEPTH];
  uint8_t above[DEPTH]; /* the split: is the bin above this? */
  float gain[DEPTH];
  float leaf[LEAVES];
} Tree;

struct Booster {
  int n_features;
  int n_estimates;
  const Estimate *estimates;
  double *weight;      /* of each, then the intercept */
  float (*edge)[BINS]; /* a value above edge[b] is above bin b */
  Tree trees[MODELS][TREES];
  int n_models;
  int n_trees[MODELS];
  double *importance;
};

/* Sums of the loss's first two derivatives. */
typedef struct {
  float slope, curve;
} Gradient;

typedef struct {
  Job *job;
  const Examples *examples;
  Booster *booster;
  uint8_t *bins; /* feature by feature */
} Training;

/* The state of one model's rows. */
typedef struct {
  float *odds;
  Gradient *gradient;
  uint8_t *leaf;
  int first_held, end_held;
} Rows;

static double logistic(double odds) {
  return 1 / (1 + exp(-odds));
}

static inline double start_odds(const Booster *booster, const float *row) {
  double odds = booster->weight[booster->n_estimates];
  for (int k = 0; k < booster->n_estimates; k++) {
    odds += booster->weight[k] * row[booster->estimates[k].feature];
  }
  return odds;
}

/* One damped step of Newton's method; returns its length. `step` is scratch for
 * n + 2 rows of n numbers, n being the weights. */
static double improve_start(Booster *booster, const Examples *examples,
                            double *step) {
  const int n = booster->n_estimates + 1;
  double *const x = step + n;
  double *const curve = x + n;
  memset(curve, 0, sizeof(double) * (size_t)(n * n));
  for (int k = 0; k < n; k++) {
    step[k] =
        booster->weight[k] - (k + 1 < n ? booster->estimates[k].weight : 0);
    curve[k * n + k] = 1;
  }
  for (int i = 0; i < examples->n_rows;
       i += examples->n_rows / START_SAMPLE + 1) {
    const float *const row =
        examples->features + (size_t)i * (size_t)examples->n_features;
    const double p = logistic(start_odds(booster, row) + examples->offset[i]);
    for (int k = 0; k < n; k++) {
      x[k] = k + 1 < n ? row[booster->estimates[k].feature] : 1;
      step[k] += (p - examples->truth[i]) * x[k];
      for (int j = 0; j <= k; j++) {
        curve[k * n + j] += p * (1 - p) * x[k] * x[j];
      }
    }
  }
  solve_symmetric(curve, step, n, 1);
  double length = 0;
  for (int k = 0; k < n; k++) {
    length += fabs(step[k]);
  }
  for (int k = 0; k < n; k++) {
    booster->weight[k] -= step[k] / fmax(length, 1);
  }
  return length;
}

static void fit_start(Job *job, Booster *booster, const Examples *examples) {
  const int n = booster->n_estimates + 1;
  double *const scratch = NEW(job, double, n *(n + 2));
  for (int k = 0; k < booster->n_estimates; k++) {
    booster->weight[k] = booster->estimates[k].weight;
  }
  for (int round = 0; round < 50 && !job_stopped(job); round++) {
    if (improve_start(booster, examples, scratch) < 1e-3) {
      break;
    }
  }
}

static int ascending(const void *x, const void *y) {
  const float a = *(const float *)x;
  const float b = *(const float *)y;
  return (a > b) - (a < b);
}

INLINE uint8_t bin_of(const float *edge, float value) {
  int bin = 0;
  for (int b = 0; b < BINS; b++) {
    bin += value > edge[b];
  }
  return (uint8_t)bin;
}

static void bin_feature(void *context, int f, int worker) {
  (void)worker;
  const Training *const training = context;
  const Examples *const examples = training->examples;
  const size_t n = (size_t)examples->n_rows;
  const float *const column = examples->features + f;
  float sample[BIN_SAMPLE];
  Random random = random_stream(training->job->seed, (uint64_t)f);
  for (int k = 0; k < BIN_SAMPLE; k++) {
    const int i = random_below(&random, examples->n_rows);
    sample[k] = column[(size_t)i * (size_t)examples->n_features];
  }
  qsort(sample, BIN_SAMPLE, sizeof(float), ascending);
  float *const edge = training->booster->edge[f];
  for (int b = 0; b < BINS; b++) {
    edge[b] = b + 1 < BINS ? sample[(b + 1) * BIN_SAMPLE / BINS] : INFINITY;
  }
  for (size_t i = 0; i < n; i++) {
    training->bins[(size_t)f * n + i] =
        bin_of(edge, column[i * (size_t)examples->n_features]);
  }
}

static inline double merit(double slope, double curve) {
  return slope * slope / (curve + RIDGE);
}

typedef struct {
  int feature;
  int above;
  double gain;
} Split;

/* The best split on a feature, for a tree of `n_leaves` so far. */
static Split best_split(const Training *training, const Rows *rows, int feature,
                        int n_leaves) {
  const int n = training->examples->n_rows;
  const uint8_t *const bin = training->bins + (size_t)feature * (size_t)n;
  Gradient sums[LEAVES / 2][BINS];
  memset(sums, 0, sizeof sums[0] * (size_t)n_leaves);
  for (int i = 0; i < n; i++) {
    sums[rows->leaf[i]][bin[i]].slope += rows->gradient[i].slope;
    sums[rows->leaf[i]][bin[i]].curve += rows->gradient[i].curve;
  }
  double gain[BINS] = {0};
  for (int leaf = 0; leaf < n_leaves; leaf++) {
    Gradient *const upto = sums[leaf];
    for (int b = 1; b < BINS; b++) {
      upto[b].slope += upto[b - 1].slope;
      upto[b].curve += upto[b - 1].curve;
    }
    const Gradient all = upto[BINS - 1];
    for (int b = 0; b < BINS; b++) {
      gain[b] += merit(upto[b].slope, upto[b].curve) +
                 merit(all.slope - upto[b].slope, all.curve - upto[b].curve) -
                 merit(all.slope, all.curve);
    }
  }
  Split best = {feature, BINS - 1, 0};
  for (int b = 0; b < BINS; b++) {
    if (gain[b] > best.gain) {
      best = (Split){feature, b, gain[b]};
    }
  }
  return best;
}

static void ask_level(const Training *training, const Rows *rows, Tree *tree,
                      int level, Random *random) {
  const int n = training->examples->n_rows;
  Split best = {0, BINS - 1, 0};
  for (int k = 0; k * TRIED_PER < training->examples->n_features; k++) {
    const int feature = random_below(random, training->examples->n_features);
    const Split next = best_split(training, rows, feature, 1 << level);
    best = next.gain > best.gain ? next : best;
  }
  tree->feature[level] = best.feature;
  tree->above[level] = (uint8_t)best.above;
  tree->gain[level] = (float)best.gain;
  const uint8_t *const bin = training->bins + (size_t)best.feature * (size_t)n;
  for (int i = 0; i < n; i++) {
    rows->leaf[i] = (uint8_t)(2 * rows->leaf[i] + (bin[i] > best.above));
  }
}

/* Sets the gradients of the rows to learn from. Returns the squared error on
 * the others. */
static double review(const Examples *examples, const Rows *rows) {
  double error = 0;
  for (int i = 0; i < examples->n_rows; i++) {
    const float p = 1 / (1 + expf(-rows->odds[i]));
    const float miss = p - (float)examples->truth[i];
    if (i >= rows->first_held && i < rows->end_held) {
      error += miss * miss;
    } else {
      rows->gradient[i] = (Gradient){miss, p * (1 - p)};
    }
  }
  return error;
}

static void grow_tree(const Training *training, const Rows *rows, Tree *tree,
                      Random *random) {
  const int n = training->examples->n_rows;
  memset(rows->leaf, 0, (size_t)n);
  for (int level = 0; level < DEPTH; level++) {
    ask_level(training, rows, tree, level, random);
  }
  const double rate = LEARNING_RATE * MODELS / training->booster->n_models;
  Gradient sums[LEAVES] = {{0, 0}};
  for (int i = 0; i < n; i++) {
    sums[rows->leaf[i]].slope += rows->gradient[i].slope;
    sums[rows->leaf[i]].curve += rows->gradient[i].curve;
  }
  for (int leaf = 0; leaf < LEAVES; leaf++) {
    tree->leaf[leaf] =
        (float)(-rate * sums[leaf].slope / (sums[leaf].curve + RIDGE));
  }
  for (int i = 0; i < n; i++) {
    rows->odds[i] += tree->leaf[rows->leaf[i]];
  }
}

static void fit_model(void *context, int model, int worker) {
  (void)worker;
  const Training *const training = context;
  Job *const job = training->job;
  const Examples *const examples = training->examples;
  const int n = examples->n_rows;
  const Rows rows = {NEW(job, float, n), NEW(job, Gradient, n),
                     NEW(job, uint8_t, n), n / MODELS * model,
                     n / MODELS * (model + 1)};
  for (int i = 0; i < n && !job_stopped(job); i++) {
    rows.odds[i] =
        examples->offset[i] +
        (float)start_odds(training->booster,
                          examples->features +
                              (size_t)i * (size_t)examples->n_features);
  }
  Random random = random_stream(job->seed, ~(uint64_t)model);
  int *const kept = &training->booster->n_trees[model];
  double least = INFINITY;
  for (int t = 0; t < *kept + PATIENCE && !job_stopped(job); t++) {
    const double error = review(examples, &rows);
    if (error < least) {
      least = error;
      *kept = t;
    }
    if (t == TREES) {
      break;
    }
    grow_tree(training, &rows, &training->booster->trees[model][t], &random);
    job_advance(job, 1);
  }
}

static void sum_importance(Booster *booster) {
  double total = 0;
  for (int model = 0; model < MODELS; model++) {
    for (int t = 0; t < booster->n_trees[model]; t++) {
      const Tree *const tree = &booster->trees[model][t];
      for (int level = 0; level < DEPTH; level++) {
        booster->importance[tree->feature[level]] += tree->gain[level];
        total += tree->gain[level];
      }
    }
  }
  for (int f = 0; f < booster->n_features && total > 0; f++) {
    booster->importance[f] /= total;
  }
}

Booster *boost_fit(Job *job, const Examples *examples,
                   const Estimate *estimates, int n_estimates) {
  const size_t cells = (size_t)examples->n_rows * (size_t)examples->n_features;
  Training training = {.job = job,
                       .examples = examples,
                       .booster = NEW(job, Booster, 1),
                       .bins = NEW(job, uint8_t, cells)};
  double *const weight = NEW(job, double, n_estimates + 1);
  double *const importance = NEW(job, double, examples->n_features);
  float(*const edge)[BINS] =
      job_alloc(job, (size_t)examples->n_features, sizeof *edge);
  if (job_stopped(job)) {
    return NULL;
  }
  *training.booster =
      (Booster){.n_features = examples->n_features,
                .n_estimates = n_estimates,
                .n_models = examples->n_rows > MANY_ROWS ? MODELS / 2 : MODELS,
                .estimates = estimates,
                .weight = weight,
                .edge = edge,
                .importance = importance};
  fit_start(job, training.booster, examples);
  if (examples->n_rows > 0) {
    job_stage(job, "Learning", (int64_t)training.booster->n_models * TREES);
    parallel_for(job, examples->n_features, bin_feature, &training);
    parallel_for(job, training.booster->n_models, fit_model, &training);
    sum_importance(training.booster);
  }
  return training.booster;
}

/* Whole blocks have a fixed length, which lets the compiler use vector code. */
enum { BLOCK = 32 };

INLINE void add_tree(const Tree *tree, uint8_t (*bins)[BLOCK], float *sums) {
  uint8_t leaf[BLOCK] = {0};
  for (int level = 0; level < DEPTH; level++) {
    const uint8_t *const bin = bins[tree->feature[level]];
    for (int i = 0; i < BLOCK; i++) {
      leaf[i] = (uint8_t)(2 * leaf[i] + (bin[i] > tree->above[level]));
    }
  }
  for (int i = 0; i < BLOCK; i++) {
    sums[i] += tree->leaf[leaf[i]];
  }
}

VECTORISED static void predict_block(const Booster *booster,
                                     const float *features, int n,
                                     float *odds) {
  const size_t width = (size_t)booster->n_features;
  uint8_t bins[width][BLOCK];
  memset(bins, 0, sizeof bins);
  for (int i = 0; i < n; i++) {
    for (size_t f = 0; f < width; f++) {
      bins[f][i] = bin_of(booster->edge[f], features[i * width + f]);
    }
  }
  float sums[BLOCK] = {0};
  for (int model = 0; model < MODELS; model++) {
    for (int t = 0; t < booster->n_trees[model]; t++) {
      add_tree(&booster->trees[model][t], bins, sums);
    }
  }
  for (int i = 0; i < n; i++) {
    odds[i] = (float)start_odds(booster, features + i * width) +
              sums[i] / (float)booster->n_models;
  }
}

void boost_predict(const Booster *booster, const float *features, int n_rows,
                   float *odds) {
  for (int i = 0; i < n_rows; i += BLOCK) {
    predict_block(booster, features + (size_t)i * (size_t)booster->n_features,
                  n_rows - i < BLOCK ? n_rows - i : BLOCK, odds + i);
  }
}

const double *boost_importance(const Booster *booster) {
  return booster->importance;
}
