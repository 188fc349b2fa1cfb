#include "detect/affinity.h"

#include "base/parallel.h"
#include "base/top_k.h"

#include <math.h>

/* Weights from this quantile up are certain. */
static const double CERTAIN = 0.95;

/* Weights that are more skewed are raised to a power that gives this median. */
static const double LEAST_MEDIAN = 0.3;

/* Confidences and affinities are multiples of this, so that no rounding of a
 * scale or of a sum shows. */
static const double GRAIN = 0x1p-20;

/* A shared partner counts by one over this power of its strength. */
static const double HUB_POWER = 0.2;

/* An affinity is divided by this power of each end's highest, which brings
 * sparsely studied regions closer to the dense ones. */
static const double LOCAL_POWER = 0.2;

static double in_grains(double x) {
  return GRAIN * fmax(round(x / GRAIN), 1);
}

/* Adds to `shared` what protein v has in common with each other one. Returns
 * how many those are, and lists them in `met`. */
static int meet_in_complexes(const Graph *graph, int v, double *shared,
                             int *met) {
  int n = 0;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    const int c = graph->target[arc];
    const int size = graph_degree(graph, c);
    for (int k = 0; k < size && size <= LARGEST_COMPLEX; k++) {
      const int u = graph->target[graph->start[c] + k];
      if (shared[u] == 0) {
        met[n++] = u;
      }
      shared[u] +=
          fmax(graph->weight[arc] / size * graph->weight[graph->start[c] + k],
               1e-150);
    }
  }
  return n;
}

static Graph project(Job *job, const Graph *bipartite) {
  const int n = bipartite->n_proteins;
  Graph graph = *bipartite;
  double *const shared = NEW(job, double, n);
  double *const norm = NEW(job, double, n);
  int *const met = NEW(job, int, n);
  graph.weight = NEW(job, double, graph_arcs(bipartite));
  const double mean = graph_mean_weight(bipartite);
  for (int arc = 0; arc < graph_arcs(bipartite) && !job_stopped(job); arc++) {
    graph.weight[arc] = bipartite->weight[arc] / mean;
  }
  int n_arcs = 0;
  for (int v = 0; v < n && !job_stopped(job); v++) {
    const int n_met = meet_in_complexes(&graph, v, shared, met);
    norm[v] = sqrt(shared[v]);
    n_arcs += n_met - (n_met > 0);
    for (int k = 0; k < n_met; k++) {
      shared[met[k]] = 0;
    }
  }
  const Graph pairs = graph_alloc(job, n, n_arcs);
  for (int v = 0, arc = 0; v < n && !job_stopped(job); v++) {
    const int n_met = meet_in_complexes(&graph, v, shared, met);
    for (int k = 0; k < n_met; k++) {
      const int u = met[k];
      if (u != v) {
        pairs.target[arc] = u;
        pairs.weight[arc++] = shared[u] / (norm[u] * norm[v]);
      }
      shared[u] = 0;
    }
    pairs.start[v + 1] = arc;
  }
  return pairs;
}

static double *confidences(Job *job, const Graph *graph) {
  const int n = graph_arcs(graph);
  double *const confidence = NEW(job, double, n);
  /* Evenly spaced arcs show the quantiles well enough. */
  const int stride = n / 200000 + 1;
  Scored *const sample = NEW(job, Scored, n / stride + 1);
  if (job_stopped(job) || n == 0) {
    return confidence;
  }
  int sampled = 0;
  for (int arc = 0; arc < n; arc += stride) {
    sample[sampled++] = (Scored){-graph->weight[arc], arc};
  }
  sort_scored(sample, sampled);
  const double certain = log(-sample[(int)ceil(CERTAIN * (sampled - 1))].score);
  const double median = log(-sample[sampled / 2].score) - certain;
  const double power = log(LEAST_MEDIAN) / fmin(median, log(LEAST_MEDIAN));
  for (int arc = 0; arc < n; arc++) {
    const double share = exp(power * (log(graph->weight[arc]) - certain));
    confidence[arc] = in_grains(fmin(share, 1));
  }
  return confidence;
}

/* A protein is in its own neighbourhood, as firmly as its closest partner. */
typedef struct {
  Job *job;
  Affinities result;
  double *itself;
  double *rarity;
  double *norm;
  double *scattered[MAX_THREADS]; /* one protein's neighbourhood */
} Cosines;

/* Each edge is computed at its end of higher degree, by reading the other's. */
static void weigh_edges(void *context, int v, int worker) {
  const Cosines *const cosines = context;
  const Graph graph = cosines->result.graph;
  const double *const confidence = cosines->result.confidence;
  double *const own = cosines->scattered[worker];
  const int degree = graph_degree(&graph, v);
  for (int arc = graph.start[v]; arc < graph.start[v + 1]; arc++) {
    own[graph.target[arc]] =
        confidence[arc] * cosines->rarity[graph.target[arc]];
  }
  own[v] = cosines->itself[v] * cosines->rarity[v];
  for (int arc = graph.start[v]; arc < graph.start[v + 1]; arc++) {
    const int u = graph.target[arc];
    const int other = graph_degree(&graph, u);
    if (other > degree || (other == degree && u > v)) {
      continue;
    }
    double dot = own[u] * cosines->itself[u];
    int back = 0;
    for (int k = graph.start[u]; k < graph.start[u + 1]; k++) {
      dot += own[graph.target[k]] * confidence[k];
      back = graph.target[k] == v ? k : back;
    }
    graph.weight[arc] = graph.weight[back] =
        confidence[arc] * dot / (cosines->norm[u] * cosines->norm[v]);
  }
  for (int arc = graph.start[v]; arc < graph.start[v + 1]; arc++) {
    own[graph.target[arc]] = 0;
  }
  own[v] = 0;
  job_advance(cosines->job, 1);
}

static void measure_neighborhoods(const Cosines *cosines) {
  const Graph *const graph = &cosines->result.graph;
  const double *const confidence = cosines->result.confidence;
  for (int v = 0; v < graph->n_nodes; v++) {
    double strength = 1;
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      strength += confidence[arc];
      cosines->itself[v] = fmax(cosines->itself[v], confidence[arc]);
    }
    cosines->rarity[v] = pow(strength, -HUB_POWER);
  }
  for (int v = 0; v < graph->n_nodes; v++) {
    double squares =
        cosines->itself[v] * cosines->itself[v] * cosines->rarity[v];
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      squares += confidence[arc] * confidence[arc] *
                 cosines->rarity[graph->target[arc]];
    }
    cosines->norm[v] = sqrt(squares);
  }
}

/* `scale` is scratch for a number for each node. */
static void scale_locally(const Graph *graph, double *scale) {
  for (int v = 0; v < graph->n_nodes; v++) {
    double highest = 0;
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      highest = fmax(highest, graph->weight[arc]);
    }
    scale[v] = pow(highest, -LOCAL_POWER);
  }
  for (int v = 0; v < graph->n_nodes; v++) {
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      graph->weight[arc] = in_grains(graph->weight[arc] *
                                     (scale[v] * scale[graph->target[arc]]));
    }
  }
}

Affinities affinities(Job *job, const Graph *graph) {
  const Graph pairs = graph_is_bipartite(graph) ? project(job, graph) : *graph;
  if (job_stopped(job)) {
    return (Affinities){0};
  }
  const int n = pairs.n_nodes;
  Cosines cosines = {.job = job,
                     .result = {pairs, confidences(job, &pairs)},
                     .itself = NEW(job, double, n),
                     .rarity = NEW(job, double, n),
                     .norm = NEW(job, double, n)};
  cosines.result.graph.weight = NEW(job, double, graph_arcs(&pairs));
  for (int worker = 0; worker < job->threads; worker++) {
    cosines.scattered[worker] = NEW(job, double, n);
  }
  if (job_stopped(job)) {
    return (Affinities){0};
  }
  measure_neighborhoods(&cosines);
  job_stage(job, "Comparing neighbourhoods", n);
  parallel_for(job, n, weigh_edges, &cosines);
  if (!job_stopped(job)) {
    scale_locally(&cosines.result.graph, cosines.norm);
  }
  return cosines.result;
}
