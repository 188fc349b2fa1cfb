#include "detect/mcl.h"

#include "base/parallel.h"

#include <math.h>

/* Pruning follows the defaults of van Dongen's program. A squared column keeps
 * its SELECTED largest flows above CUTOFF, or more, up to RECOVERED, while they
 * hold less than KEPT_SHARE of it. */
enum { SELECTED = 1100, RECOVERED = 1400 };
static const float CUTOFF = 1e-4F;
static const double KEPT_SHARE = 0.9;

/* After inflation, flows below this share of the column's largest go too. */
static const float NEGLIGIBLE = 1e-4F;

/* A column stands still once its flows are equal to within this. */
static const double STILL = 1e-4;

/* As in that program, the inflation rises a little with each iteration after
 * the first STEADY, which ends a balance that would last. */
enum { STEADY = 40 };
static const float RISE = 1.001F;

enum { MOST_ITERATIONS = 1000, BINS = 32 << 4 };

typedef struct {
  int node;
  float flow;
} Flow;

/* Each thread writes its columns one after another into a store of its own. */
typedef struct {
  int worker;
  int n;
  size_t start;
} Column;

typedef struct {
  Column *columns;
  Flow *store[MAX_THREADS];
} Matrix;

typedef struct {
  double *sum; /* by node; zero between uses */
  Flow *flows;
  size_t stored;
  double chaos;
} Scratch;

typedef struct {
  Job *job;
  const Graph *graph;
  float inflation;
  Matrix now;
  Matrix next;
  Scratch *scratch[MAX_THREADS];
  int n_workers;
} Markov;

static const Flow *flows_of(const Matrix *matrix, int v) {
  return matrix->store[matrix->columns[v].worker] + matrix->columns[v].start;
}

/* Stores the scratch's first `n` flows as column v, scaled to sum to 1. */
static void store_column(Markov *markov, int v, int n, int worker) {
  Scratch *const scratch = markov->scratch[worker];
  Flow *const store = job_reserve(markov->job, markov->next.store[worker],
                                  scratch->stored + (size_t)n, sizeof(Flow));
  if (!store) {
    return;
  }
  double total = 0;
  double squares = 0;
  double largest = 0;
  for (int k = 0; k < n; k++) {
    const double flow = scratch->flows[k].flow;
    total += flow;
    squares += flow * flow;
    largest = flow > largest ? flow : largest;
  }
  for (int k = 0; k < n; k++) {
    store[scratch->stored + k] =
        (Flow){scratch->flows[k].node, (float)(scratch->flows[k].flow / total)};
  }
  markov->next.store[worker] = store;
  markov->next.columns[v] = (Column){worker, n, scratch->stored};
  scratch->stored += n;
  scratch->chaos =
      fmax(scratch->chaos, (largest - squares / total) / total * n);
}

/* Each node has a loop as heavy as its heaviest edge. */
static void first_column(void *context, int v, int worker) {
  Markov *const markov = context;
  const Graph *const graph = markov->graph;
  Flow *const flows = markov->scratch[worker]->flows;
  double heaviest = 0;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    heaviest = fmax(heaviest, graph->weight[arc]);
  }
  int n = 0;
  flows[n++] = (Flow){v, 1};
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    flows[n] =
        (Flow){graph->target[arc], (float)(graph->weight[arc] / heaviest)};
    n += flows[n].flow > 1e-12F;
  }
  store_column(markov, v, n, worker);
}

/* Lists column v of the square, and returns its length. A column that may fill
 * up is quicker summed without listing, and then searched.
 *
 * Sums are more precise than flows, so that the order of their terms is lost in
 * rounding. Along a chain or in a lattice flows are in unstable balance, and an
 * error in their last bit would grow until it decided the clusters. */
static int expand(const Markov *markov, int v, const Scratch *scratch) {
  const Matrix *const matrix = &markov->now;
  const Flow *const own = flows_of(matrix, v);
  const int n_own = matrix->columns[v].n;
  const int n_nodes = markov->graph->n_nodes;
  double *restrict const sum = scratch->sum;
  Flow *restrict const listed = scratch->flows;
  int64_t work = 0;
  for (int k = 0; k < n_own; k++) {
    work += matrix->columns[own[k].node].n;
  }
  const bool full = work > n_nodes;
  int n = 0;
  for (int k = 0; k < n_own; k++) {
    const Flow *const onward = flows_of(matrix, own[k].node);
    const int n_onward = matrix->columns[own[k].node].n;
    const double share = own[k].flow;
    for (int j = 0; j < n_onward && !full; j++) {
      listed[n].node = onward[j].node;
      n += sum[onward[j].node] == 0;
      sum[onward[j].node] += share * onward[j].flow;
    }
    if (full) {
#pragma GCC unroll 4
      for (int j = 0; j < n_onward; j++) {
        sum[onward[j].node] += share * onward[j].flow;
      }
    }
  }
  for (int u = 0; u < n_nodes && full; u++) {
    listed[n].node = u;
    n += sum[u] != 0;
  }
  for (int k = 0; k < n; k++) {
    listed[k].flow = (float)sum[listed[k].node];
    sum[listed[k].node] = 0;
  }
  return n;
}

/* Flows are binned by their leading bits: 16 bins to a power of two, from 1. */
static int bin_of(float flow) {
  uint32_t bits = 0;
  memcpy(&bits, &flow, sizeof bits);
  const int bin = (127 << 4) - (int)(bits >> 19);
  return bin < 0 ? 0 : bin < BINS ? bin : BINS - 1;
}

static float bin_floor(int bin) {
  const uint32_t bits = (uint32_t)((127 << 4) - bin) << 19;
  float flow = 0;
  memcpy(&flow, &bits, sizeof flow);
  return flow;
}

/* The least flow that pruning keeps. */
static float least_kept(const Flow *flows, int n) {
  if (n <= SELECTED) {
    return CUTOFF;
  }
  int count[BINS] = {0};
  for (int k = 0; k < n; k++) {
    count[bin_of(flows[k].flow)]++;
  }
  int kept = 0;
  double share = 0;
  int bin = 0;
  for (; bin < BINS - 1; bin++) {
    kept += count[bin];
    share += count[bin] * (bin_floor(bin) * (1 + 1 / 45.0));
    if ((kept >= SELECTED || bin_floor(bin) <= CUTOFF) &&
        (kept >= RECOVERED || share >= KEPT_SHARE)) {
      break;
    }
  }
  return bin_floor(bin);
}

static void next_column(void *context, int v, int worker) {
  Markov *const markov = context;
  Flow *const flows = markov->scratch[worker]->flows;
  const int n = expand(markov, v, markov->scratch[worker]);
  float largest = 0;
  for (int k = 0; k < n; k++) {
    largest = flows[k].flow > largest ? flows[k].flow : largest;
  }
  const float least = fmaxf(least_kept(flows, n),
                            largest * powf(NEGLIGIBLE, 1 / markov->inflation));
  int kept = 0;
  for (int k = 0; k < n; k++) {
    flows[kept] = flows[k];
    kept += flows[k].flow >= least;
  }
  for (int k = 0; k < kept; k++) {
    flows[k].flow = powf(flows[k].flow / largest, markov->inflation);
  }
  store_column(markov, v, kept, worker);
  job_advance(markov->job, 1);
}

/* Makes the next matrix, and returns how far it is from standing still. */
static double step(Markov *markov, Task *column) {
  Job *const job = markov->job;
  for (int worker = 0; worker < markov->n_workers; worker++) {
    markov->scratch[worker]->stored = 0;
    markov->scratch[worker]->chaos = 0;
  }
  job_stage(job, "Spreading flow", markov->graph->n_nodes);
  parallel_for(job, markov->graph->n_nodes, column, markov);
  const Matrix done = markov->next;
  markov->next = markov->now;
  markov->now = done;
  double chaos = 0;
  for (int worker = 0; worker < markov->n_workers; worker++) {
    chaos = fmax(chaos, markov->scratch[worker]->chaos);
  }
  return chaos;
}

static int root_of(int *parent, int v) {
  while (parent[v] != v) {
    v = parent[v] = parent[parent[v]];
  }
  return v;
}

static void join(int *parent, int u, int v) {
  u = root_of(parent, u);
  v = root_of(parent, v);
  parent[u > v ? u : v] = u > v ? v : u;
}

/* Nodes that keep flow are attractors, and join those that they send any to.
 * Every other node joins the one that gets most of its flow. */
static void label_clusters(const Matrix *matrix, int n, int *cluster) {
  for (int v = 0; v < n; v++) {
    const Flow *const flows = flows_of(matrix, v);
    Flow most = flows[0];
    bool attractor = false;
    for (int k = 0; k < matrix->columns[v].n; k++) {
      attractor |= flows[k].node == v;
      most = flows[k].flow > most.flow ? flows[k] : most;
    }
    for (int k = 0; k < matrix->columns[v].n && attractor; k++) {
      join(cluster, v, flows[k].node);
    }
    join(cluster, v, most.node);
  }
  for (int v = 0; v < n; v++) {
    cluster[v] = root_of(cluster, v);
  }
}

void mcl(Job *job, const Graph *graph, SizeRange size, Run *run) {
  const int n = graph->n_nodes;
  int *const cluster = count_up(job, n);
  Markov markov = {.job = job,
                   .n_workers = job->threads,
                   .graph = graph,
                   .inflation = (float)run->resolution,
                   .now.columns = NEW(job, Column, n),
                   .next.columns = NEW(job, Column, n)};
  for (int worker = 0; worker < markov.n_workers; worker++) {
    const Scratch parts = {.sum = NEW(job, double, n),
                           .flows = NEW(job, Flow, n + 1)};
    markov.scratch[worker] = NEW(job, Scratch, 1);
    if (!markov.scratch[worker]) {
      return;
    }
    *markov.scratch[worker] = parts;
  }
  if (job_stopped(job)) {
    return;
  }
  step(&markov, first_column);
  for (int i = 0; i < MOST_ITERATIONS && !job_stopped(job); i++) {
    if (step(&markov, next_column) < STILL) {
      break;
    }
    markov.inflation *= i + 1 < STEADY ? 1 : RISE;
  }
  if (!job_stopped(job)) {
    label_clusters(&markov.now, n, cluster);
    run->quality = NAN;
    run_add_partition(job, run, size, graph, cluster);
  }
  for (int worker = 0; worker < markov.n_workers; worker++) {
    job_free(job, markov.now.store[worker]);
    job_free(job, markov.next.store[worker]);
  }
}
