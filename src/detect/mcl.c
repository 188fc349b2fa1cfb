#include "detect/mcl.h"

#include "detect/mcl_matrix.h"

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
  double *sums;
  Flow *own;
  Flow *flows;
  double chaos;
  char apart[64]; /* keeps the threads off each other's cache lines */
} Scratch;

/* The matrices number the nodes by falling degree, as flow gathers at hubs. */
typedef struct {
  Job *job;
  const Graph *graph;
  HubOrder hubs;
  float inflation;
  Matrix *now;
  Matrix *next;
  Scratch scratch[MAX_THREADS];
} Markov;

/* Stores the scratch's first `n` flows as column v, scaled to sum to 1. */
static void store_column(Markov *markov, int v, int n, int worker) {
  Scratch *const scratch = &markov->scratch[worker];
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
    scratch->flows[k].flow = (float)(scratch->flows[k].flow / total);
  }
  matrix_store(markov->job, markov->next, v, scratch->flows, n, worker);
  scratch->chaos =
      fmax(scratch->chaos, (largest - squares / total) / total * n);
}

/* Each node has a loop as heavy as its heaviest edge. */
static void first_column(void *context, int column, int worker) {
  Markov *const markov = context;
  const Graph *const graph = markov->graph;
  const int v = markov->hubs.node[column];
  Flow *const flows = markov->scratch[worker].flows;
  double heaviest = 0;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    heaviest = fmax(heaviest, graph->weight[arc]);
  }
  int n = 0;
  flows[n++] = (Flow){column, 1};
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    flows[n] = (Flow){markov->hubs.rank[graph->target[arc]],
                      (float)(graph->weight[arc] / heaviest)};
    n += flows[n].flow > 1e-12F;
  }
  store_column(markov, column, n, worker);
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

/* The least flow that pruning keeps, which is `lowest` or more. */
static float least_kept(const Flow *flows, int n, float lowest) {
  if (n <= SELECTED && lowest >= CUTOFF) {
    return lowest;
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
  return fmaxf(bin_floor(bin), lowest);
}

static void next_column(void *context, int v, int worker) {
  Markov *const markov = context;
  const Scratch *const scratch = &markov->scratch[worker];
  Flow *const flows = scratch->flows;
  const float negligible = powf(NEGLIGIBLE, 1 / markov->inflation);
  const int n = matrix_square(markov->now, v, negligible, scratch->sums,
                              scratch->own, flows);
  float largest = 0;
  for (int k = 0; k < n; k++) {
    largest = flows[k].flow > largest ? flows[k].flow : largest;
  }
  const float least = least_kept(flows, n, largest * negligible);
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
  for (int worker = 0; worker < job->threads; worker++) {
    markov->scratch[worker].chaos = 0;
  }
  matrix_clear(markov->next);
  job_stage(job, "Spreading flow", markov->graph->n_nodes);
  parallel_for(job, markov->graph->n_nodes, column, markov);
  Matrix *const done = markov->next;
  markov->next = markov->now;
  markov->now = done;
  double chaos = 0;
  for (int worker = 0; worker < job->threads; worker++) {
    chaos = fmax(chaos, markov->scratch[worker].chaos);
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
 * Every other node joins the one that gets most of its flow, or of several the
 * first in the graph. */
static void label_clusters(const Markov *markov, int *cluster) {
  const int n = markov->graph->n_nodes;
  Flow *const flows = markov->scratch[0].flows;
  for (int v = 0; v < n; v++) {
    const int n_flows = matrix_column(markov->now, markov->hubs.rank[v], flows);
    Flow most = {v, 0};
    bool attractor = false;
    for (int k = 0; k < n_flows; k++) {
      flows[k].node = markov->hubs.node[flows[k].node];
      attractor |= flows[k].node == v;
      if (flows[k].flow > most.flow ||
          (flows[k].flow == most.flow && flows[k].node < most.node)) {
        most = flows[k];
      }
    }
    for (int k = 0; k < n_flows && attractor; k++) {
      join(cluster, v, flows[k].node);
    }
    join(cluster, v, most.node);
  }
  for (int v = 0; v < n; v++) {
    cluster[v] = root_of(cluster, v);
  }
}

static void complete_run(Markov *markov, SizeRange size, Run *run) {
  Job *const job = markov->job;
  markov->inflation = (float)run->resolution;
  step(markov, first_column);
  for (int i = 0; i < MOST_ITERATIONS && !job_stopped(job); i++) {
    if (step(markov, next_column) < STILL) {
      break;
    }
    markov->inflation *= i + 1 < STEADY ? 1 : RISE;
  }
  int *const cluster = count_up(job, markov->graph->n_nodes);
  if (!job_stopped(job)) {
    label_clusters(markov, cluster);
    run->quality = NAN;
    run_add_partition(job, run, size, markov->graph, cluster);
  }
  job_free(job, cluster);
}

void mcl_sweep(Job *job, const Graph *graph, SizeRange size, Run *runs,
               int n_runs) {
  const int n = graph->n_nodes;
  Markov markov = {.job = job,
                   .graph = graph,
                   .hubs = graph_hub_order(job, graph),
                   .now = matrix_new(job, n),
                   .next = matrix_new(job, n)};
  for (int worker = 0; worker < job->threads; worker++) {
    markov.scratch[worker] = (Scratch){.sums = matrix_sums(job, n),
                                       .own = NEW(job, Flow, n + 1),
                                       .flows = NEW(job, Flow, n + 1)};
  }
  for (int i = 0; i < n_runs && !job_stopped(job); i++) {
    complete_run(&markov, size, &runs[i]);
  }
}
