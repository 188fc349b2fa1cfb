#include "predict/boost.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/solve.h"
#include "base/top_k.h"

#include <math.h>

enum { LEAVES = 1 << DEPTH };

/* A split sums for so many features at once. */
enum { AT_ONCE = 4 };

/* A leaf is a whole number of these, in log odds, so that a block's leaves are
 * one look-up in a vector and their sums fit 16 bits. */
static const float LEAF_UNIT = 1.0F / 256;
enum { LARGEST_LEAF = INT16_MAX / TREES };
_Static_assert(LARGEST_LEAF <= INT8_MAX, "a leaf must fit a byte");

typedef struct {
  int feature[DEPTH];
  int8_t above[DEPTH]; /* the split: is the bin above this? */
  float gain[DEPTH];
  int8_t leaf[LEAVES];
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
  int8_t *bins;  /* feature by feature */
} Training;

/* A row, with a gradient that also stands for those that were not taken. */
typedef struct {
  Gradient gradient;
  int row;
} Taken;

/* The state of one model's rows. The padding has odds of 0, and no gradient. */
typedef struct {
  float *odds; /* not their logarithms, which spares an exponential */
  int8_t *truth;
  int8_t *held; /* 1 for the rows that are held out */
  Gradient *gradient;
  float *wrong; /* the size of its slope */
  int8_t *leaf;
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

VECTORISED void start_odds(const Booster *booster, Column *features,
                           Column odds) {
  Column sum;
  for (int i = 0; i < BLOCK; i++) {
    sum[i] = (float)booster->weight[booster->n_estimates];
  }
  for (int k = 0; k < booster->n_estimates; k++) {
    const float weight = (float)booster->weight[k];
    const float *const x = features[booster->estimates[k].feature];
    for (int i = 0; i < BLOCK; i++) {
      sum[i] += weight * x[i];
    }
  }
  memcpy(odds, sum, sizeof sum);
}

static double row_odds(const Booster *booster, const float *row) {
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
    const double p = logistic(row_odds(booster, row) + examples->offset[i]);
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

INLINE void bin_column(const float *edge, const float *values,
                       int8_t *restrict bins) {
  int count[BLOCK] = {0};
  for (int i = 0; i < BLOCK; i++) {
    const float value = values[i];
#pragma GCC unroll 32
    for (int b = 0; b + 1 < BINS; b++) {
      count[i] += value > edge[b];
    }
  }
  for (int i = 0; i < BLOCK; i++) {
    bins[i] = (int8_t)count[i];
  }
}

VECTORISED static void bin_feature(void *context, int f, int worker) {
  (void)worker;
  const Training *const training = context;
  const Examples *const examples = training->examples;
  const int n = examples->n_rows;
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
  for (int first = 0; first < n; first += BLOCK) {
    Column values = {0};
    for (int i = 0; i < block_size(first, n); i++) {
      values[i] = column[(size_t)(first + i) * (size_t)examples->n_features];
    }
    bin_column(edge, values,
               training->bins + (size_t)f * training->padded + first);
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

static const int8_t *bins_of(const Training *training, int feature) {
  return training->bins + (size_t)feature * training->padded;
}

INLINE void gradient_add(Gradient *sum, Gradient part) {
  *sum = (Gradient){sum->slope + part.slope, sum->curve + part.curve};
}

/* Sums the gradients by each feature's leaves and bins. */
INLINE void sum_bins(const Training *training, const Rows *rows,
                     const int *features, Histogram *restrict sums) {
  const int8_t *bin[AT_ONCE];
  for (int k = 0; k < AT_ONCE; k++) {
    bin[k] = bins_of(training, features[k]);
  }
  for (int t = 0; t < rows->n_taken; t++) {
    const int i = rows->taken[t].row;
    const Gradient own = rows->taken[t].gradient;
    const int leaf = (uint8_t)rows->leaf[i];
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
INLINE void descend(int8_t *restrict leaf, const int8_t *restrict bin,
                    int8_t above) {
  for (int i = 0; i < BLOCK; i++) {
    leaf[i] = (int8_t)(2 * leaf[i] + (bin[i] > above));
  }
}

/* Replaces each leaf's number with its value. */
INLINE void look_up(const Tree *tree, int8_t *leaf) {
#if defined(__GNUC__) && !defined(__clang__)
  _Static_assert((int)LEAVES == BLOCK, "the two vectors must match");
  int8_t __attribute__((vector_size(BLOCK))) values, places;
  memcpy(&values, tree->leaf, BLOCK);
  memcpy(&places, leaf, BLOCK);
  values = __builtin_shuffle(values, places);
  memcpy(leaf, &values, BLOCK);
#else
  for (int i = 0; i < BLOCK; i++) {
    leaf[i] = tree->leaf[leaf[i]];
  }
#endif
}

/* Applies the tree to a block's odds. Leaves are small, so a short series does
 * for the exponential. */
INLINE void apply_tree(const Tree *tree, int8_t *restrict leaf,
                       float *restrict odds) {
  look_up(tree, leaf);
  for (int i = 0; i < BLOCK; i++) {
    const float x = LEAF_UNIT * (float)leaf[i];
    odds[i] *= 1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x * (1.0F / 24))));
  }
}

INLINE void set_gradients(Gradient *restrict gradient, float *restrict wrong,
                          const float *restrict odds,
                          const int8_t *restrict truth,
                          const int8_t *restrict held, float *restrict error) {
  for (int i = 0; i < BLOCK; i++) {
    const float against = 1 / (1 + odds[i]);
    const float slope = 1 - against - (float)truth[i];
    const float used = 1 - (float)held[i];
    error[i] += (float)held[i] * slope * slope;
    gradient[i].slope = used * slope;
    gradient[i].curve = used * (1 - against) * against;
    wrong[i] = fabsf(used * slope);
  }
}

/* Sets the gradients. Returns the squared error on the rows held out. */
VECTORISED static double review(const Training *training, const Rows *rows) {
  Column errors = {0};
  for (size_t i = 0; i < training->padded; i += BLOCK) {
    set_gradients(rows->gradient + i, rows->wrong + i, rows->odds + i,
                  rows->truth + i, rows->held + i, errors);
  }
  double error = 0;
  for (int i = 0; i < BLOCK; i++) {
    error += errors[i];
  }
  return error;
}

/* Takes rows with chances in proportion to how wrong they are. Most rows are
 * plainly false, and say little about where to split. */
VECTORISED static void take_rows(Rows *rows, int n, Random *random) {
  enum { EVERY = 64 };
  double total = 0;
  for (int i = 0; i < n; i += EVERY) {
    total += EVERY * rows->wrong[i];
  }
  const float sure = n > SPLIT_SAMPLE ? (float)(total / SPLIT_SAMPLE) : 0;
  const uint32_t start = (uint32_t)random_bits(random);
  Taken *taken = rows->taken;
  for (int first = 0; first < n; first += BLOCK) {
    Column draw;
    for (int i = 0; i < BLOCK; i++) {
      /* Steps of the golden ratio spread the draws evenly. */
      const uint32_t bits = start + 0x9e3779b9U * (uint32_t)(first + i);
      draw[i] = (float)(int32_t)(bits >> 1) * (0x1p-31F * sure);
    }
    for (uint32_t chosen = column_above(rows->wrong + first, draw); chosen;
         chosen &= chosen - 1) {
      const int i = first + __builtin_ctz(chosen);
      const Gradient own = rows->gradient[i];
      const float wrong = rows->wrong[i];
      const float drawn = sure > wrong ? sure : wrong;
      const float weight = drawn / wrong;
      *taken++ = (Taken){{weight * own.slope, weight * own.curve}, i};
    }
  }
  rows->n_taken = (int)(taken - rows->taken);
}

/* Sets the tree's leaves, and applies them to the rows. */
INLINE void fit_leaves(const Training *training, const Rows *rows, Tree *tree,
                       Random *random) {
  /* Neighbouring rows often share a leaf, and would wait for each other. */
  enum { APART = 8 };
  Gradient sums[APART][LEAVES] = {{{0, 0}}};
  const int8_t *const leaf_of = rows->leaf;
  const Gradient *const gradient = rows->gradient;
  for (size_t first = 0; first < training->padded; first += APART) {
#pragma GCC unroll 8
    for (int k = 0; k < APART; k++) {
      gradient_add(&sums[k][leaf_of[first + k]], gradient[first + k]);
    }
  }
  const double rate = LEARNING_RATE * MODELS / training->booster->n_models;
  for (int leaf = 0; leaf < LEAVES; leaf++) {
    Gradient sum = {0, 0};
    for (int k = 0; k < APART; k++) {
      gradient_add(&sum, sums[k][leaf]);
    }
    const double step = -rate * sum.slope / (sum.curve + RIDGE);
    /* Rounding at random lets small steps add up. */
    const double units = floor(step / LEAF_UNIT + random_unit(random));
    tree->leaf[leaf] = (int8_t)fmax(fmin(units, LARGEST_LEAF), -LARGEST_LEAF);
  }
  for (size_t i = 0; i < training->padded; i += BLOCK) {
    apply_tree(tree, rows->leaf + i, rows->odds + i);
  }
}

VECTORISED static void grow_tree(const Training *training, const Rows *rows,
                                 Tree *tree, Random *random) {
  memset(rows->leaf, 0, training->padded);
  for (int level = 0; level < DEPTH; level++) {
    const Split best = choose_split(training, rows, 1 << level, random);
    tree->feature[level] = best.feature;
    tree->above[level] = (int8_t)best.above;
    tree->gain[level] = (float)best.gain;
    const int8_t *const bin = bins_of(training, best.feature);
    for (size_t i = 0; i < training->padded; i += BLOCK) {
      descend(rows->leaf + i, bin + i, (int8_t)best.above);
    }
  }
  fit_leaves(training, rows, tree, random);
}

static void fit_model(void *context, int model, int worker) {
  (void)worker;
  const Training *const training = context;
  Job *const job = training->job;
  const Examples *const examples = training->examples;
  const int n = examples->n_rows;
  const size_t padded = training->padded;
  Rows rows = {.odds = NEW(job, float, padded),
               .truth = NEW(job, int8_t, padded),
               .held = NEW(job, int8_t, padded),
               .gradient = NEW(job, Gradient, padded),
               .wrong = NEW(job, float, padded),
               .leaf = NEW(job, int8_t, padded),
               .taken = NEW(job, Taken, padded)};
  for (int i = 0; i < n && !job_stopped(job); i++) {
    const float *const row =
        examples->features + (size_t)i * (size_t)examples->n_features;
    rows.odds[i] =
        bounded_odds(examples->offset[i] + row_odds(training->booster, row));
    rows.truth[i] = (int8_t)examples->truth[i];
    rows.held[i] =
        (int8_t)(i >= n / MODELS * model && i < n / MODELS * (model + 1));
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
                       .bins = NEW(job, int8_t, cells)};
  if (examples->n_rows > 0 && training.booster && !job_stopped(job)) {
    job_stage(job, "Learning", (int64_t)training.booster->n_models * TREES);
    parallel_for(job, examples->n_features, bin_feature, &training);
    parallel_for(job, training.booster->n_models, fit_model, &training);
    sum_importance(training.booster);
  }
  return training.booster;
}

INLINE void add_tree(const Tree *tree, int8_t (*bins)[BLOCK], int16_t *sums) {
  int8_t leaf[BLOCK];
  for (int i = 0; i < BLOCK; i++) {
    leaf[i] = (int8_t)(bins[tree->feature[0]][i] > tree->above[0]);
  }
#pragma GCC unroll 8
  for (int level = 1; level < DEPTH; level++) {
    descend(leaf, bins[tree->feature[level]], tree->above[level]);
  }
  look_up(tree, leaf);
  for (int i = 0; i < BLOCK; i++) {
    sums[i] = (int16_t)(sums[i] + leaf[i]);
  }
}

VECTORISED void boost_predict(const Booster *booster, Column *features,
                              Column odds) {
  int8_t bins[booster->n_features][BLOCK];
  for (int f = 0; f < booster->n_features; f++) {
    bin_column(booster->edge[f], features[f], bins[f]);
  }
  start_odds(booster, features, odds);
  const float unit = LEAF_UNIT / (float)booster->n_models;
  for (int model = 0; model < booster->n_models; model++) {
    int16_t sums[BLOCK] = {0};
    for (int t = 0; t < booster->n_trees[model]; t++) {
      add_tree(&booster->trees[model][t], bins, sums);
    }
    for (int i = 0; i < BLOCK; i++) {
      odds[i] += unit * (float)sums[i];
    }
  }
}

const double *boost_importance(const Booster *booster) {
  return booster->importance;
}
