#include "predict/forest.h"

#include "base/parallel.h"
#include "base/random.h"

/* The usual settings of a probability forest: a node tries the square root of
 * the number of features, and one of up to ten examples is not split. */
enum { TRIED = 3, SMALL_NODE = 10 };

enum { N_BINS = UINT8_MAX + 1, WORD = 64 };

/* Rows that go down a tree together. */
enum { BLOCK = 8192 };

typedef struct {
  int left; /* the right child follows it; 0 in a leaf */
  union {
    struct {
      uint8_t feature;
      uint8_t last_left; /* bin */
    };
    float share; /* of true examples, in a leaf */
  };
} Node;

typedef struct {
  Node *nodes;
  double gain[N_FEATURES];
} Tree;

struct Forest {
  int n_trees;
  Tree *trees;
  double importance[N_FEATURES];
};

/* Counts examples as often as the bootstrap drew them. */
typedef struct {
  uint16_t all, hits;
} Count;

typedef struct {
  uint8_t bin[N_FEATURES];
  Count count;
} Example;

/* Empty between nodes. Most nodes are small, and fill few of the bins. */
typedef struct {
  Count count[N_BINS];
  uint64_t filled[N_BINS / WORD];
} Histogram;

typedef struct {
  double purity;
  int feature;
  int last_left;
  Count left;
} Split;

/* One thread's room for the tree that it is growing. */
typedef struct {
  Tree *tree;
  Random random;
  uint16_t *draws;
  Example *examples;
  Example *spare;
  Node *nodes;
  int n_nodes;
  Histogram histogram[TRIED];
} Grower;

static inline Count plus(Count a, Count b) {
  return (Count){(uint16_t)(a.all + b.all), (uint16_t)(a.hits + b.hits)};
}

static inline Count minus(Count a, Count b) {
  return (Count){(uint16_t)(a.all - b.all), (uint16_t)(a.hits - b.hits)};
}

/* Over a node's children, this rises by half of what Gini impurity falls. */
static inline double purity(Count count) {
  return (double)count.hits * count.hits / count.all;
}

/* Tries a cut midway between each two filled bins, and empties them. */
static void try_cuts(Histogram *histogram, int feature, Count total,
                     Split *best) {
  Count left = {0, 0};
  int previous = 0;
  for (int w = 0; w < N_BINS / WORD; w++) {
    for (uint64_t bits = histogram->filled[w]; bits; bits &= bits - 1) {
      const int bin = w * WORD + __builtin_ctzll(bits);
      if (left.all > 0) {
        const double sum = purity(left) + purity(minus(total, left));
        if (sum > best->purity) {
          *best = (Split){sum, feature, (previous + bin) / 2, left};
        }
      }
      left = plus(left, histogram->count[bin]);
      histogram->count[bin] = (Count){0, 0};
      previous = bin;
    }
    histogram->filled[w] = 0;
  }
}

/* Its `left` is empty if the examples are alike in all the features tried. */
static Split best_split(Grower *grower, const Example *examples, int n,
                        Count total) {
  int feature[N_FEATURES];
  random_order(&grower->random, feature, N_FEATURES);
  for (int i = 0; i < n; i++) {
    const Count count = examples[i].count;
#pragma GCC unroll 3
    for (int k = 0; k < TRIED; k++) {
      Histogram *const histogram = &grower->histogram[k];
      const unsigned bin = examples[i].bin[feature[k]];
      histogram->count[bin] = plus(histogram->count[bin], count);
      histogram->filled[bin / WORD] |= (uint64_t)1 << (bin % WORD);
    }
  }
  Split best = {0};
  for (int k = 0; k < TRIED; k++) {
    try_cuts(&grower->histogram[k], feature[k], total, &best);
  }
  return best;
}

/* The examples move to `spare`, and the children use the two the other way
 * round. Each is written at both ends, which spares a branch that cannot be
 * foreseen. A split leaves each child fewer bins, and that bounds the depth. */
static void grow_node(Grower *grower, Node *node, Example *examples,
                      Example *spare, int n, Count total) {
  const bool mixed = total.hits > 0 && total.hits < total.all;
  const Split split = mixed && total.all > SMALL_NODE
                          ? best_split(grower, examples, n, total)
                          : (Split){0};
  if (split.left.all == 0) {
    *node = (Node){.share = (float)total.hits / (float)total.all};
    return;
  }
  *node = (Node){.left = grower->n_nodes,
                 .feature = (uint8_t)split.feature,
                 .last_left = (uint8_t)split.last_left};
  grower->n_nodes += 2;
  grower->tree->gain[split.feature] += split.purity - purity(total);
  int n_left = 0;
  for (int i = 0; i < n; i++) {
    spare[n_left] = examples[i];
    spare[n - 1 - (i - n_left)] = examples[i];
    n_left += examples[i].bin[split.feature] <= split.last_left;
  }
  Node *const child = grower->nodes + node->left;
  grow_node(grower, child, spare, examples, n_left, split.left);
  grow_node(grower, child + 1, spare + n_left, examples + n_left, n - n_left,
            minus(total, split.left));
}

typedef struct {
  Job *job;
  Forest *forest;
  int n;
  const Example *examples; /* each counted once */
  Grower *grower[MAX_THREADS];
} Growth;

static void grow_tree(void *context, int t, int worker) {
  const Growth *const growth = context;
  Grower *const grower = growth->grower[worker];
  Tree *const tree = grower->tree = &growth->forest->trees[t];
  grower->random = random_stream(growth->job->seed, (uint64_t)t);
  for (int i = 0; i < growth->n; i++) {
    grower->draws[random_below(&grower->random, growth->n)]++;
  }
  int n = 0;
  Count total = {0, 0};
  for (int i = 0; i < growth->n; i++) {
    Example *const example = &grower->examples[n];
    *example = growth->examples[i];
    example->count.all *= grower->draws[i];
    example->count.hits *= grower->draws[i];
    total = plus(total, example->count);
    n += grower->draws[i] > 0;
    grower->draws[i] = 0;
  }
  grower->n_nodes = 1;
  grow_node(grower, grower->nodes, grower->examples, grower->spare, n, total);
  tree->nodes = NEW(growth->job, Node, grower->n_nodes);
  if (tree->nodes) {
    memcpy(tree->nodes, grower->nodes, sizeof(Node) * (size_t)grower->n_nodes);
  }
  job_advance(growth->job, 1);
}

static Grower *grower_new(Job *job, int n) {
  Grower *const grower = NEW(job, Grower, 1);
  if (grower) {
    grower->draws = NEW(job, uint16_t, n);
    grower->examples = NEW(job, Example, n);
    grower->spare = NEW(job, Example, n);
    grower->nodes = NEW(job, Node, 2 * n);
  }
  return grower;
}

Forest *forest_grow(Job *job, const BinnedRows *examples, const int *truth,
                    int n_trees) {
  Forest *const forest = NEW(job, Forest, 1);
  Tree *const trees = NEW(job, Tree, n_trees);
  Example *const packed = NEW(job, Example, examples->n);
  Growth growth = {
      .job = job, .forest = forest, .n = examples->n, .examples = packed};
  for (int w = 0; w < job->threads && w < n_trees; w++) {
    growth.grower[w] = grower_new(job, examples->n);
  }
  if (job_stopped(job)) {
    return NULL;
  }
  *forest = (Forest){.n_trees = n_trees, .trees = trees};
  for (int i = 0; i < examples->n; i++) {
    packed[i].count = (Count){1, (uint16_t)truth[i]};
    for (int f = 0; f < N_FEATURES; f++) {
      packed[i].bin[f] = examples->bin[f][i];
    }
  }
  job_stage(job, "Growing trees", n_trees);
  parallel_for(job, n_trees, grow_tree, &growth);
  for (int t = 0; t < n_trees; t++) {
    for (int f = 0; f < N_FEATURES; f++) {
      forest->importance[f] += trees[t].gain[f];
    }
  }
  return forest;
}

const double *forest_importance(const Forest *forest) {
  return forest->importance;
}

/* A block of rows on their way down one tree. */
typedef struct {
  const Node *nodes;
  const uint8_t *bin[N_FEATURES];
  double *sum;
} Descent;

/* Divides the rows as grow_node() divides its examples. */
static void descend(const Descent *descent, Node node, uint16_t *rows,
                    uint16_t *spare, int n) {
  if (node.left == 0 || n == 0) {
    for (int i = 0; i < n; i++) {
      descent->sum[rows[i]] += node.share;
    }
    return;
  }
  const uint8_t *const bin = descent->bin[node.feature];
  int n_left = 0;
  for (int i = 0; i < n; i++) {
    const uint16_t row = rows[i];
    spare[n_left] = row;
    spare[n - 1 - (i - n_left)] = row;
    n_left += bin[row] <= node.last_left;
  }
  descend(descent, descent->nodes[node.left], spare, rows, n_left);
  descend(descent, descent->nodes[node.left + 1], spare + n_left, rows + n_left,
          n - n_left);
}

typedef struct {
  Job *job;
  const Forest *forest;
  const BinnedRows *rows;
  double *score;
} Prediction;

static void predict_block(void *context, int block, int worker) {
  (void)worker;
  const Prediction *const prediction = context;
  const Forest *const forest = prediction->forest;
  const int first = block * BLOCK;
  const int rest = prediction->rows->n - first;
  const int n = rest < BLOCK ? rest : BLOCK;
  Descent descent = {.sum = prediction->score + first};
  for (int f = 0; f < N_FEATURES; f++) {
    descent.bin[f] = prediction->rows->bin[f] + first;
  }
  uint16_t rows[BLOCK], spare[BLOCK];
  for (int t = 0; t < forest->n_trees && !job_stopped(prediction->job); t++) {
    for (int i = 0; i < n; i++) {
      rows[i] = (uint16_t)i;
    }
    descent.nodes = forest->trees[t].nodes;
    descend(&descent, descent.nodes[0], rows, spare, n);
  }
  for (int i = 0; i < n; i++) {
    descent.sum[i] /= forest->n_trees;
  }
  job_advance(prediction->job, 1);
}

double *forest_predict(Job *job, const Forest *forest, const BinnedRows *rows) {
  Prediction prediction = {job, forest, rows, NEW(job, double, rows->n)};
  const int n_blocks = (rows->n + BLOCK - 1) / BLOCK;
  job_stage(job, "Scoring terms", n_blocks);
  parallel_for(job, n_blocks, predict_block, &prediction);
  return prediction.score;
}
