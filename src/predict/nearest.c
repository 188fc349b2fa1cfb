#include "predict/nearest.h"

#include "base/parallel.h"
#include "base/sparse_sums.h"
#include "base/top_k.h"
#include "predict/columns.h"
#include "predict/tally.h"

#include <math.h>
#include <string.h>

/* Keeps a protein listed, and so cleared, if its weights underflow. */
static const double FAINTEST_TIE = 0x1p-1000;

/* Sums of values up to this stay finite in a float. */
static const float MOST_CLOSENESS = 1e20F;

typedef struct {
  SparseSums shared; /* products of weights, summed over shared partners */
  SparseSums visits;
  SparseSums walk[2];
  double *two_step;  /* where `shared` is */
  double *direct;    /* likewise */
  double *by_module; /* zero between uses */
  Scored *ranked;
  float *rounded; /* the scores of `ranked` */
} Scratch;

typedef struct {
  Job *job;
  const Graph *graph;
  const Sets *modules;
  const int *module_size;
  int most;
  double unit; /* the mean weight, which all weights are divided by */
  double *strength;
  double *norm; /* a protein's `shared` with itself */
  int *n_near;
  int *near; /* `most` places for each protein */
  Closeness *closeness;
  Scratch *scratch;
} Search;

/* In a neighbourhood, a protein counts itself with its mean weight. */
static double own_weight(const Search *search, int v) {
  const int degree = graph_degree(search->graph, v);
  return degree && !graph_is_bipartite(search->graph)
             ? search->strength[v] / degree
             : 0;
}

static void share_partners(const Search *search, int p, Scratch *scratch) {
  const Graph *const graph = search->graph;
  const bool bipartite = graph_is_bipartite(graph);
  for (int arc = graph->start[p]; arc < graph->start[p + 1]; arc++) {
    const int via = graph->target[arc];
    const double first = graph->weight[arc] / search->unit;
    const double chance = first / search->strength[p] / search->strength[via];
    if (!bipartite) {
      const double own = own_weight(search, p) + own_weight(search, via);
      sparse_sums_add(&scratch->shared, via, first * own + FAINTEST_TIE);
      scratch->direct[via] = first;
    }
    if (!bipartite && graph_degree(graph, via) > HUB) {
      continue;
    }
    for (int on = graph->start[via]; on < graph->start[via + 1]; on++) {
      const int q = graph->target[on];
      const double second = graph->weight[on] / search->unit;
      sparse_sums_add(&scratch->shared, q, first * second + FAINTEST_TIE);
      scratch->two_step[q] += chance * second;
      scratch->direct[q] = bipartite ? 1 : scratch->direct[q];
    }
  }
}

static void diffuse(const Search *search, int p, Scratch *scratch) {
  const Graph *const graph = search->graph;
  const int hops = graph_is_bipartite(graph) ? 2 * STEPS : STEPS;
  sparse_sums_add(&scratch->walk[0], p, 1);
  for (int hop = 0; hop <= hops; hop++) {
    SparseSums *const now = &scratch->walk[hop % 2];
    SparseSums *const next = &scratch->walk[1 - hop % 2];
    for (int k = 0; k < now->n; k++) {
      const int v = now->places[k];
      double mass = now->sum[v];
      if (v < graph->n_proteins) {
        sparse_sums_add(&scratch->visits, v, mass / search->strength[v]);
        mass *= FADING;
      }
      if (hop == hops || mass < FAINTEST * graph_degree(graph, v)) {
        continue;
      }
      mass /= search->strength[v] * search->unit;
      for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
        sparse_sums_add(next, graph->target[arc], mass * graph->weight[arc]);
      }
    }
    sparse_sums_clear(now);
  }
}

static double jaccard(const Search *search, const Scratch *scratch, int p,
                      int q) {
  const double shared = scratch->shared.sum[q];
  return shared / (search->norm[p] + search->norm[q] - shared + 0x1p-1000);
}

/* Gives each of a protein's modules `part` over its size. */
static void weigh_modules(const Search *search, int p, double part,
                          double *by_module) {
  const Sets *const modules = search->modules;
  for (int i = modules->start[p]; i < modules->start[p + 1]; i++) {
    by_module[modules->item[i]] = part / search->module_size[modules->item[i]];
  }
}

static double sum_modules(const Sets *modules, int q, const double *by_module) {
  double sum = 0;
  for (int i = modules->start[q]; i < modules->start[q + 1]; i++) {
    sum += by_module[modules->item[i]];
  }
  return sum;
}

/* Ranks the nearest proteins, and returns the highest J. Direct partners come
 * first. Then overlap and diffusion count alike, each against its highest. */
static double choose_nearest(const Search *search, int p,
                             const Scratch *scratch) {
  const SparseSums *const visits = &scratch->visits;
  Scored *const ranked = scratch->ranked;
  double top_overlap = 0x1p-500;
  double top_visits = 0x1p-500;
  int n = 0;
  for (int k = 0; k < visits->n; k++) {
    const int q = visits->places[k];
    if (q != p) {
      const double overlap = jaccard(search, scratch, p, q);
      top_overlap = overlap > top_overlap ? overlap : top_overlap;
      top_visits = visits->sum[q] > top_visits ? visits->sum[q] : top_visits;
      ranked[n++] = (Scored){overlap, q};
    }
  }
  for (int k = 0; k < n; k++) {
    const int q = ranked[k].item;
    ranked[k].score = (scratch->direct[q] > 0) + ranked[k].score / top_overlap +
                      visits->sum[q] / top_visits;
    scratch->rounded[k] = (float)ranked[k].score;
  }
  const float least = least_of_best(scratch->rounded, n, search->most);
  int n_close = 0;
  for (int k = 0; k < n; k++) {
    ranked[n_close] = ranked[k];
    n_close += scratch->rounded[k] >= least;
  }
  search->n_near[p] = sort_best(ranked, n_close, search->most);
  return top_overlap;
}

/* Weights that differ by more than a double's range leave 0 / 0, or worse. */
static Closeness bounded(Closeness closeness) {
  for (int m = 0; m < CLOSENESS_MEASURES; m++) {
    const float x = closeness.by[m];
    closeness.by[m] = x > 0 ? (x < MOST_CLOSENESS ? x : MOST_CLOSENESS) : 0;
  }
  return closeness;
}

static void find_one(void *context, int p, int worker) {
  const Search *const search = context;
  Scratch *const scratch = &search->scratch[worker];
  job_advance(search->job, 1);
  if (graph_degree(search->graph, p) == 0) {
    return;
  }
  share_partners(search, p, scratch);
  diffuse(search, p, scratch);
  for (int k = 0; k < scratch->shared.n; k++) {
    sparse_sums_add(&scratch->visits, scratch->shared.places[k], 0x1p-500);
  }
  const double top = choose_nearest(search, p, scratch);
  weigh_modules(search, p, 1, scratch->by_module);
  for (int k = 0; k < search->n_near[p]; k++) {
    const int q = scratch->ranked[k].item;
    const double overlap = jaccard(search, scratch, p, q);
    const double direct = scratch->direct[q];
    const size_t place = (size_t)p * search->most + (size_t)k;
    const double closest = overlap / top * (overlap / top);
    search->near[place] = q;
    search->closeness[place] = bounded((Closeness){
        {[CLOSENESS_OVERLAP] = (float)(overlap * overlap),
         [CLOSENESS_CLOSEST] = (float)(closest * closest),
         [CLOSENESS_DIRECT] = (float)direct,
         [CLOSENESS_CONFIRMED] = (float)(direct * overlap),
         [CLOSENESS_SPECIFIC] =
             (float)(direct / sqrt(graph_degree(search->graph, q))),
         [CLOSENESS_TWO_STEP] = (float)scratch->two_step[q],
         [CLOSENESS_DIFFUSION] =
             (float)fmin(scratch->visits.sum[q], MOST_CLOSENESS),
         [CLOSENESS_MODULES] =
             (float)sum_modules(search->modules, q, scratch->by_module)}});
  }
  weigh_modules(search, p, 0, scratch->by_module);
  for (int k = 0; k < scratch->shared.n; k++) {
    const int q = scratch->shared.places[k];
    scratch->two_step[q] = scratch->direct[q] = 0;
  }
  sparse_sums_clear(&scratch->shared);
  sparse_sums_clear(&scratch->visits);
}

static void measure_nodes(const Search *search) {
  const Graph *const graph = search->graph;
  for (int v = 0; v < graph->n_nodes; v++) {
    search->strength[v] = graph_strength(graph, v) / search->unit;
    search->norm[v] = pow(own_weight(search, v), 2);
    for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
      search->norm[v] += pow(graph->weight[arc] / search->unit, 2);
    }
  }
}

Nearest find_nearest(Job *job, const Graph *graph, const Sets *modules,
                     const int *module_size, int n_modules, int most) {
  const int n = graph->n_nodes;
  const size_t places = (size_t)graph->n_proteins * most;
  int *const start = NEW(job, int, graph->n_proteins + 1);
  Search search = {.job = job,
                   .graph = graph,
                   .modules = modules,
                   .module_size = module_size,
                   .most = most,
                   .strength = NEW(job, double, n),
                   .norm = NEW(job, double, n),
                   .n_near = NEW(job, int, n),
                   .near = NEW(job, int, places),
                   .closeness = NEW(job, Closeness, places),
                   .scratch = NEW(job, Scratch, job->threads)};
  for (int worker = 0; worker < job->threads && search.scratch; worker++) {
    search.scratch[worker] =
        (Scratch){.shared = sparse_sums_new(job, n),
                  .visits = sparse_sums_new(job, n),
                  .walk = {sparse_sums_new(job, n), sparse_sums_new(job, n)},
                  .two_step = NEW(job, double, n),
                  .direct = NEW(job, double, n),
                  .by_module = NEW(job, double, n_modules),
                  .ranked = NEW(job, Scored, n),
                  .rounded = NEW(job, float, n + BLOCK)};
  }
  if (job_stopped(job)) {
    return (Nearest){.closeness = NULL};
  }
  search.unit = graph_mean_weight(graph);
  measure_nodes(&search);
  job_stage(job, "Relating proteins", graph->n_proteins);
  parallel_for(job, graph->n_proteins, find_one, &search);

  /* Close the gaps that proteins with shorter lists leave. */
  for (int p = 0; p < graph->n_proteins; p++) {
    const size_t from = (size_t)p * most;
    const size_t count = (size_t)search.n_near[p];
    memmove(search.near + start[p], search.near + from, count * sizeof(int));
    memmove(search.closeness + start[p], search.closeness + from,
            count * sizeof(Closeness));
    start[p + 1] = start[p] + search.n_near[p];
  }
  return (Nearest){{graph->n_proteins, start, search.near}, search.closeness};
}
