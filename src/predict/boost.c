#include "predict/boost.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/solve.h"
#include "base/top_k.h"
#include "base/vector.h"

#include <math.h>

enum { LEAVES = 1 << DEPTH };

/* A split sums for so many features at once. */
enum { AT_ONCE = 4 };

/* Whole blocks have a fixed length, which lets the compiler use vector code. */
enum { BLOCK = 32 };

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
  size_t padded; /* the rows, in whole blocks */
  uint8_t *bins; /* feature by feature */
} Training;

/* A row, with a gradient that also stands for those that were not taken. */
typedef struct {
  Gradient gradient;
  int row;
} Taken;

/* The state of one model's rows. */
typedef struct {
  float *odds; /* not their logarithms, which spares an exponential */
  float *truth;
  Gradient *gradient;
  uint8_t *leaf;
  int first_held, end_held;
  Taken *taken;
  int n_taken;
} Rows;

static double logistic(double odds) {
  return 1 / (1 + exp(-odds));
}

/* From their logarithm. They must not start at 0 or infinity, and stay there.
 */
static float bounded_odds(double log_odds) {
  return (float)exp(fmax(fmin(log_odds, 40), -40));
}

double start_odds(const Booster *booster, const float *row) {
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
  Scored sample[BIN_SAMPLE];
  Random random = random_stream(training->job->seed, (uint64_t)f);
  for (int k = 0; k < BIN_SAMPLE; k++) {
    const int i = random_below(&random, examples->n_rows);
    sample[k] = (Scored){-column[(size_t)i * (size_t)examples->n_features], k};
  }
  sort_scored(sample, BIN_SAMPLE);
  float *const edge = training->booster->edge[f];
  for (int b = 0; b < BINS; b++) {
    edge[b] = b + 1 < BINS ? (float)-sample[(b + 1) * BIN_SAMPLE / BINS].score
                           : INFINITY;
  }
  for (size_t i = 0; i < n; i++) {
    training->bins[(size_t)f * training->padded + i] =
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

typedef Gradient Histogram[LEAVES / 2][BINS];

static const uint8_t *bins_of(const Training *training, int feature) {
  return training->bins + (size_t)feature * training->padded;
}

INLINE void gradient_add(Gradient *sum, Gradient part) {
  *sum = (Gradient){sum->slope + part.slope, sum->curve + part.curve};
}

/* Sums the gradients by each feature's leaves and bins. */
INLINE void sum_bins(const Training *training, const Rows *rows,
                     const int *features, Histogram *restrict sums) {
  const uint8_t *bin[AT_ONCE];
  for (int k = 0; k < AT_ONCE; k++) {
    bin[k] = bins_of(training, features[k]);
  }
  for (int t = 0; t < rows->n_taken; t++) {
    const int i = rows->taken[t].row;
    const Gradient own = rows->taken[t].gradient;
    const int leaf = rows->leaf[i];
#pragma GCC unroll 4
    for (int k = 0; k < AT_ONCE; k++) {
      gradient_add(&sums[k][leaf][bin[k][i]], own);
    }
  }
}

/* The best split on a feature, for a tree of `n_leaves` so far. */
static Split best_split(Histogram sums, int feature, int n_leaves) {
  double gain[BINS] = {0};
  for (int leaf = 0; leaf < n_leaves; leaf++) {
    Gradient *const upto = sums[leaf];
    for (int b = 1; b < BINS; b++) {
      gradient_add(&upto[b], upto[b - 1]);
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

static Split choose_split(const Training *training, const Rows *rows,
                          int n_leaves, Random *random) {
  const Examples *const examples = training->examples;
  Split best = {0, BINS - 1, 0};
  for (int left = (examples->n_features - 1) / TRIED_PER + 1; left > 0;
       left -= AT_ONCE) {
    int features[AT_ONCE];
    Histogram sums[AT_ONCE];
    for (int k = 0; k < AT_ONCE; k++) {
      features[k] = k < left ? random_below(random, examples->n_features) : 0;
      memset(sums[k], 0, sizeof sums[k][0] * (size_t)n_leaves);
    }
    sum_bins(training, rows, features, sums);
    for (int k = 0; k < AT_ONCE && k < left; k++) {
      const Split next = best_split(sums[k], features[k], n_leaves);
      best = next.gain > best.gain ? next : best;
    }
  }
  return best;
}

/* Takes a block of rows one level down a tree. */
INLINE void descend(uint8_t *restrict leaf, const uint8_t *restrict bin,
                    uint8_t above) {
  for (int i = 0; i < BLOCK; i++) {
    leaf[i] = (uint8_t)(2 * leaf[i] + (bin[i] > above));
  }
}

INLINE void set_gradients(Gradient *restrict gradient,
                          const float *restrict odds,
                          const float *restrict truth) {
  for (int i = 0; i < BLOCK; i++) {
    const float against = 1 / (1 + odds[i]);
    gradient[i].slope = 1 - against - truth[i];
    gradient[i].curve = (1 - against) * against;
  }
}

/* Sets the gradients. Returns the squared error on the rows held out. */
VECTORISED static double review(const Training *training, const Rows *rows) {
  for (size_t i = 0; i < training->padded; i += BLOCK) {
    set_gradients(rows->gradient + i, rows->odds + i, rows->truth + i);
  }
  double error = 0;
  for (int i = rows->first_held; i < rows->end_held; i++) {
    error += rows->gradient[i].slope * rows->gradient[i].slope;
    rows->gradient[i] = (Gradient){0, 0};
  }
  return error;
}

/* Takes rows with chances in proportion to how wrong they are. Most rows are
 * plainly false, and say little about where to split. */
static void take_rows(Rows *rows, int n, Random *random) {
  double total = 0;
  for (int i = 0; i < n; i += 16) {
    total += 16 * fabsf(rows->gradient[i].slope);
  }
  const float sure = n > SPLIT_SAMPLE ? (float)(total / SPLIT_SAMPLE) : 0;
  /* Steps of the golden ratio spread the draws evenly. */
  uint32_t draw = (uint32_t)random_bits(random);
  int n_taken = 0;
  for (int i = 0; i < n; i++, draw += 0x9e3779b9U) {
    rows->taken[n_taken].row = i;
    n_taken += fabsf(rows->gradient[i].slope) > (float)draw * 0x1p-32F * sure;
  }
  for (int k = 0; k < n_taken; k++) {
    const Gradient own = rows->gradient[rows->taken[k].row];
    const float share = sure / fabsf(own.slope);
    const float weight = share > 1 ? share : 1;
    rows->taken[k].gradient =
        (Gradient){weight * own.slope, weight * own.curve};
  }
  rows->n_taken = n_taken;
}

/* Sets the tree's leaves, and applies them to the rows. */
static void fit_leaves(const Training *training, const Rows *rows, Tree *tree) {
  /* Neighbouring rows often share a leaf, and would wait for each other. */
  Gradient sums[AT_ONCE][LEAVES] = {{{0, 0}}};
  for (size_t i = 0; i < (size_t)training->examples->n_rows; i++) {
    gradient_add(&sums[i % AT_ONCE][rows->leaf[i]], rows->gradient[i]);
  }
  const double rate = LEARNING_RATE * MODELS / training->booster->n_models;
  float factor[LEAVES];
  for (int leaf = 0; leaf < LEAVES; leaf++) {
    Gradient sum = {0, 0};
    for (int k = 0; k < AT_ONCE; k++) {
      gradient_add(&sum, sums[k][leaf]);
    }
    tree->leaf[leaf] = (float)(-rate * sum.slope / (sum.curve + RIDGE));
    factor[leaf] = bounded_odds(tree->leaf[leaf]);
  }
  for (int i = 0; i < training->examples->n_rows; i++) {
    rows->odds[i] *= factor[rows->leaf[i]];
  }
}

VECTORISED static void grow_tree(const Training *training, const Rows *rows,
                                 Tree *tree, Random *random) {
  memset(rows->leaf, 0, training->padded);
  for (int level = 0; level < DEPTH; level++) {
    const Split best = choose_split(training, rows, 1 << level, random);
    tree->feature[level] = best.feature;
    tree->above[level] = (uint8_t)best.above;
    tree->gain[level] = (float)best.gain;
    const uint8_t *const bin = bins_of(training, best.feature);
    for (size_t i = 0; i < training->padded; i += BLOCK) {
      descend(rows->leaf + i, bin + i, (uint8_t)best.above);
    }
  }
  fit_leaves(training, rows, tree);
}

static void fit_model(void *context, int model, int worker) {
  (void)worker;
  const Training *const training = context;
  Job *const job = training->job;
  const Examples *const examples = training->examples;
  const int n = examples->n_rows;
  const size_t padded = training->padded;
  Rows rows = {.odds = NEW(job, float, padded),
               .truth = NEW(job, float, padded),
               .gradient = NEW(job, Gradient, padded),
               .leaf = NEW(job, uint8_t, padded),
               .first_held = n / MODELS * model,
               .end_held = n / MODELS * (model + 1),
               .taken = NEW(job, Taken, padded)};
  for (int i = 0; i < n && !job_stopped(job); i++) {
    const float *const row =
        examples->features + (size_t)i * (size_t)examples->n_features;
    rows.odds[i] =
        bounded_odds(examples->offset[i] + start_odds(training->booster, row));
    rows.truth[i] = examples->truth[i];
  }
  Random random = random_stream(job->seed, ~(uint64_t)model);
  int *const kept = &training->booster->n_trees[model];
  double least = INFINITY;
  for (int t = 0; t < *kept + PATIENCE && !job_stopped(job); t++) {
    const double error = review(training, &rows);
    if (error < least) {
      least = error;
      *kept = t;
    }
    if (t == TREES) {
      break;
    }
    take_rows(&rows, n, &random);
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

Booster *boost_start(Job *job, const Examples *examples,
                     const Estimate *estimates, int n_estimates) {
  Booster *const booster = NEW(job, Booster, 1);
  double *const weight = NEW(job, double, n_estimates + 1);
  double *const importance = NEW(job, double, examples->n_features);
  float(*const edge)[BINS] =
      job_alloc(job, (size_t)examples->n_features, sizeof *edge);
  if (job_stopped(job)) {
    return NULL;
  }
  *booster =
      (Booster){.n_features = examples->n_features,
                .n_estimates = n_estimates,
                .n_models = examples->n_rows > MANY_ROWS ? MODELS / 2 : MODELS,
                .estimates = estimates,
                .weight = weight,
                .edge = edge,
                .importance = importance};
  fit_start(job, booster, examples);
  return booster;
}

Booster *boost_fit(Job *job, const Examples *examples,
                   const Estimate *estimates, int n_estimates) {
  const size_t padded = ((size_t)examples->n_rows / BLOCK + 1) * BLOCK;
  const size_t cells = padded * (size_t)examples->n_features;
  Training training = {.job = job,
                       .examples = examples,
                       .booster =
                           boost_start(job, examples, estimates, n_estimates),
                       .padded = padded,
                       .bins = NEW(job, uint8_t, cells)};
  if (examples->n_rows > 0 && training.booster && !job_stopped(job)) {
    job_stage(job, "Learning", (int64_t)training.booster->n_models * TREES);
    parallel_for(job, examples->n_features, bin_feature, &training);
    parallel_for(job, training.booster->n_models, fit_model, &training);
    sum_importance(training.booster);
  }
  return training.booster;
}

INLINE void add_tree(const Tree *tree, uint8_t (*bins)[BLOCK], float *sums) {
  uint8_t leaf[BLOCK] = {0};
  for (int level = 0; level < DEPTH; level++) {
    descend(leaf, bins[tree->feature[level]], tree->above[level]);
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
