#include "detect/affinity.h"

#include "base/parallel.h"
#include "base/top_k.h"
#include "detect/cosines.h"

#include <math.h>

/* Weights from this quantile up are certain. */
static const double CERTAIN = 0.95;

/* Weights that are more skewed are raised to a power that gives this median. */
static const double LEAST_MEDIAN = 0.3;

/* Confidences and affinities are multiples of this, so that no rounding of a
 * scale or of a sum shows. */
static const double GRAIN = 0x1p-20;

/* An affinity is divided by this power of each end's highest, which brings
 * sparsely studied regions closer to the dense ones. */
static const double LOCAL_POWER = 0.2;

static double in_grains(double x) {
  const int64_t grains = (int64_t)(x / GRAIN + 0.5);
  return GRAIN * (double)(grains > 1 ? grains : 1);
}

/* Adds to `shared` what protein v has in common with each other one. Returns
 * how many those are, and lists them in `met`. */
static int meet_in_complexes(const Graph *graph, int v, double *shared,
                             int *met) {
  int n = 0;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    const int c = graph->target[arc];
    const int size = graph_degree(graph, c);
    const double share = graph->weight[arc] / size;
    for (int k = 0; k < size && size <= LARGEST_COMPLEX; k++) {
      const int u = graph->target[graph->start[c] + k];
      const double product = share * graph->weight[graph->start[c] + k];
      met[n] = u;
      n += shared[u] == 0;
      shared[u] += product > 1e-150 ? product : 1e-150;
    }
  }
  return n;
}

/* Each protein is written into the lists of the others, so that they ascend. */
static Graph project(Job *job, const Graph *bipartite) {
  const int n = bipartite->n_proteins;
  double *const shared = NEW(job, double, n);
  double *const norm = NEW(job, double, n);
  int *const met = NEW(job, int, n + 1);
  int *const start = NEW(job, int, n + 2);
  const double mean = graph_mean_weight(bipartite);
  for (int arc = 0; arc < graph_arcs(bipartite); arc++) {
    bipartite->weight[arc] /= mean;
  }
  for (int v = 0; v < n && !job_stopped(job); v++) {
    const int n_met = meet_in_complexes(bipartite, v, shared, met);
    norm[v] = sqrt(shared[v]);
    start[v + 2] = start[v + 1] + n_met - (n_met > 0);
    for (int k = 0; k < n_met; k++) {
      shared[met[k]] = 0;
    }
  }
  const int n_arcs = job_stopped(job) ? 0 : start[n + 1];
  const Graph pairs = {n, n, start, NEW(job, int, n_arcs),
                       NEW(job, double, n_arcs)};
  for (int v = 0; v < n && !job_stopped(job); v++) {
    const int n_met = meet_in_complexes(bipartite, v, shared, met);
    for (int k = 0; k < n_met; k++) {
      const int u = met[k];
      if (u != v) {
        pairs.target[start[u + 1]] = v;
        pairs.weight[start[u + 1]++] = shared[u] / (norm[u] * norm[v]);
      }
      shared[u] = 0;
    }
  }
  return pairs;
}

/* A confidence is (weight / certain) ^ power, and 1 at most. */
typedef struct {
  Affinities result;
  double log_certain;
  double power;
  double *scale; /* by protein */
} Weighing;

static void choose_power(Job *job, Weighing *weighing) {
  const Graph *const graph = &weighing->result.graph;
  const int n = graph_arcs(graph);
  /* Evenly spaced arcs show the quantiles well enough. */
  const int stride = n / 200000 + 1;
  Scored *const sample = NEW(job, Scored, n / stride + 1);
  if (job_stopped(job) || n == 0) {
    return;
  }
  int sampled = 0;
  for (int arc = 0; arc < n; arc += stride) {
    sample[sampled++] = (Scored){-graph->weight[arc], arc};
  }
  const int certain = (int)ceil(CERTAIN * (sampled - 1));
  weighing->log_certain = log(-select_scored(sample, sampled, certain).score);
  const double median =
      log(-select_scored(sample, sampled, sampled / 2).score) -
      weighing->log_certain;
  weighing->power = log(LEAST_MEDIAN) / fmin(median, log(LEAST_MEDIAN));
}

static void find_confidences(void *context, int v, int worker) {
  (void)worker;
  const Weighing *const weighing = context;
  const Graph *const graph = &weighing->result.graph;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    const double gap = log(graph->weight[arc]) - weighing->log_certain;
    weighing->result.confidence[arc] =
        gap < 0 ? (float)in_grains(exp(weighing->power * gap)) : 1;
  }
}

static void find_scale(void *context, int v, int worker) {
  (void)worker;
  const Weighing *const weighing = context;
  const Graph *const graph = &weighing->result.graph;
  double highest = 0;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    graph->weight[arc] *= weighing->result.confidence[arc];
    highest = graph->weight[arc] > highest ? graph->weight[arc] : highest;
  }
  weighing->scale[v] = pow(highest, -LOCAL_POWER);
}

static void scale_locally(void *context, int v, int worker) {
  (void)worker;
  const Weighing *const weighing = context;
  const Graph *const graph = &weighing->result.graph;
  const double *const scale = weighing->scale;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    graph->weight[arc] =
        in_grains(graph->weight[arc] * (scale[v] * scale[graph->target[arc]]));
  }
}

Affinities affinities(Job *job, Graph *graph) {
  const Graph pairs = graph_is_bipartite(graph) ? project(job, graph) : *graph;
  if (job_stopped(job)) {
    return (Affinities){0};
  }
  const int n = pairs.n_nodes;
  Weighing weighing = {.result = {pairs, NEW(job, float, graph_arcs(&pairs))},
                       .scale = NEW(job, double, n)};
  choose_power(job, &weighing);
  parallel_for(job, n, find_confidences, &weighing);
  weigh_by_cosines(job, &pairs, weighing.result.confidence);
  parallel_for(job, n, find_scale, &weighing);
  parallel_for(job, n, scale_locally, &weighing);
  return weighing.result;
}
