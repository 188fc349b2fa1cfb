#include "detect/multiscale_candidates.h"

#include "base/parallel.h"
#include "base/top_k.h"
#include "detect/leiden.h"
#include "graph/heaviest.h"

#include <math.h>

enum { RESOLUTIONS = 10, ITERATIONS = 2 };

/* The least mean affinity that holds a core together, at either end. */
static const double LOOSEST = 0.005;
static const double TIGHTEST = 0.8;

/* A core is tried alone, and as it takes in its closest outsiders in turn. */
enum { VARIANTS = 5 };

/* The distinct modules of all the resolutions. */
static Sets find_cores(Job *job, Graph graph) {
  /* In a dense network, most edges are too weak to lie within a module. */
  if (graph_arcs(&graph) > 2.0 * LARGEST_MODULE * graph.n_nodes) {
    graph = heaviest_edges(job, &graph, LARGEST_MODULE / 2);
  }
  Run runs[RESOLUTIONS];
  for (int r = 0; r < RESOLUTIONS; r++) {
    const double step = r / (RESOLUTIONS - 1.0);
    /* Rounded, since it seeds the run, and pow() differs between systems. */
    runs[r] =
        (Run){.resolution = (float)(LOOSEST * pow(TIGHTEST / LOOSEST, step))};
  }
  leiden_sweep(job, &graph,
               (LeidenSettings){MODEL_POTTS, ITERATIONS, {2, LARGEST_MODULE}},
               runs, RESOLUTIONS);

  /* Equal cores have the same first protein, which has one core in a run. */
  uint64_t *const seen =
      NEW(job, uint64_t, (size_t)graph.n_nodes * RESOLUTIONS);
  SetBuilder cores = {0};
  for (int r = 0; r < RESOLUTIONS && !job_stopped(job); r++) {
    const Sets found = sets_built(&runs[r].modules);
    for (int c = 0; c < found.n; c++) {
      const int *const members = set_items(&found, c);
      uint64_t *const hashes = seen + (size_t)members[0] * RESOLUTIONS;
      for (int k = 0; k < set_size(&found, c); k++) {
        hashes[r] += scramble((uint64_t)members[k] + 1);
      }
      int earlier = 0;
      while (hashes[earlier] != hashes[r]) {
        earlier++;
      }
      if (earlier == r) {
        sets_append(job, &cores, members, set_size(&found, c));
      }
    }
  }
  return sets_built(&cores);
}

/* What ties a protein to the set at hand. */
typedef struct {
  double affinity;
  double confidence;
  bool touched;
  bool member;
} Ties;

/* One thread's set, which grows a protein at a time. */
typedef struct {
  Ties *ties;   /* by protein */
  int *touched; /* the proteins that have any */
  int n_touched;
  int members[LARGEST_MODULE];
  int n;
  double affinity; /* summed over its pairs, as is the next */
  double confidence;
  double strength; /* the affinity of all its members' edges */
  SetBuilder kept;
} Growth;

typedef struct {
  Job *job;
  const Affinities *affinities;
  ScoreRule rule;
  Sets cores;
  Growth *growth[MAX_THREADS];
  /* By core and variant. */
  Scored *scored;
  const Growth **keeper;
  int *place; /* among the keeper's sets */
} Search;

static void add_member(Growth *set, const Affinities *affinities, int v) {
  const Graph *const graph = &affinities->graph;
  Ties *const ties = set->ties;
  int k = set->n++;
  for (; k > 0 && set->members[k - 1] > v; k--) {
    set->members[k] = set->members[k - 1];
  }
  set->members[k] = v;
  ties[v].member = true;
  set->affinity += ties[v].affinity;
  set->confidence += ties[v].confidence;
  for (int arc = graph->start[v]; arc < graph->start[v + 1]; arc++) {
    Ties *const other = &ties[graph->target[arc]];
    set->touched[set->n_touched] = graph->target[arc];
    set->n_touched += !other->touched;
    other->touched = true;
    other->affinity += graph->weight[arc];
    other->confidence += affinities->confidence[arc];
    set->strength += graph->weight[arc];
  }
}

/* A core is connected, so its members are among the touched. */
static void clear_set(Growth *set) {
  for (int k = 0; k < set->n_touched; k++) {
    set->ties[set->touched[k]] = (Ties){0};
  }
  set->n = set->n_touched = 0;
  set->affinity = set->confidence = set->strength = 0;
}

static double pull_of(const Growth *set, int v) {
  return set->ties[v].affinity * (set->n - 1) / (2 * set->affinity);
}

/* -1 if the set is a whole component. */
static int closest_outsider(const Growth *set) {
  int closest = -1;
  double most = 0;
  for (int k = 0; k < set->n_touched; k++) {
    const Ties *const ties = &set->ties[set->touched[k]];
    if (ties->affinity > most && !ties->member) {
      most = ties->affinity;
      closest = set->touched[k];
    }
  }
  return closest;
}

/* Keeps the set if it scores well enough. Returns its closest outsider. */
static int offer_set(const Search *search, Growth *set, int item) {
  const int closest = closest_outsider(set);
  const double n = set->n;
  const double score =
      set->confidence / (n * (n - 1) / 2) *
      pow(2 * set->affinity / set->strength, search->rule.cohesion_power) *
      pow(n, search->rule.size_power) /
      (1 + (closest < 0 ? 0 : pull_of(set, closest)));
  if (set->n >= SMALLEST_MODULE && score >= search->rule.least_score) {
    search->scored[item] = (Scored){(float)score, item};
    search->keeper[item] = set;
    search->place[item] = set->kept.n;
    sets_append(search->job, &set->kept, set->members, set->n);
  }
  return closest;
}

static void try_core(void *context, int core, int worker) {
  const Search *const search = context;
  Growth *const set = search->growth[worker];
  for (int k = 0; k < set_size(&search->cores, core); k++) {
    add_member(set, search->affinities, set_items(&search->cores, core)[k]);
  }
  for (int variant = 0; variant < VARIANTS; variant++) {
    const int closest = offer_set(search, set, core * VARIANTS + variant);
    if (closest < 0 || set->n == LARGEST_MODULE || variant == VARIANTS - 1) {
      break;
    }
    add_member(set, search->affinities, closest);
  }
  clear_set(set);
  job_advance(search->job, 1);
}

Candidates multiscale_candidates(Job *job, const Affinities *affinities,
                                 ScoreRule rule) {
  const int n_proteins = affinities->graph.n_nodes;
  const Sets cores = find_cores(job, affinities->graph);
  const int most = cores.n * VARIANTS;
  Search search = {.job = job,
                   .affinities = affinities,
                   .rule = rule,
                   .cores = cores,
                   .scored = NEW(job, Scored, most),
                   .keeper = NEW(job, const Growth *, most),
                   .place = NEW(job, int, most)};
  for (int worker = 0; worker < job->threads; worker++) {
    const Growth parts = {.ties = NEW(job, Ties, n_proteins),
                          .touched = NEW(job, int, n_proteins + 1)};
    search.growth[worker] = NEW(job, Growth, 1);
    if (search.growth[worker]) {
      *search.growth[worker] = parts;
    }
  }
  double *const score = NEW(job, double, most);
  job_stage(job, "Scoring modules", cores.n);
  parallel_for(job, cores.n, try_core, &search);
  if (job_stopped(job)) {
    return (Candidates){0};
  }
  int n = 0;
  for (int item = 0; item < most; item++) {
    search.scored[n] = search.scored[item];
    n += search.keeper[item] != NULL;
  }
  sort_scored(search.scored, n);
  SetBuilder sets = {0};
  for (int i = 0; i < n; i++) {
    const int item = search.scored[i].item;
    const Sets kept = sets_built(&search.keeper[item]->kept);
    sets_append(job, &sets, set_items(&kept, search.place[item]),
                set_size(&kept, search.place[item]));
    score[i] = search.scored[i].score;
  }
  return (Candidates){sets_built(&sets), score};
}
