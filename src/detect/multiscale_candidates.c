#include "detect/multiscale_candidates.h"

#include "base/parallel.h"
#include "base/top_k.h"
#include "detect/linkage.h"

#include <math.h>

/* Below a power of 1, a cluster takes in its outliers before they pair up. */
static const LinkageRule LINKAGE = {0.75, 0.01, LARGEST_MODULE};

static const double PULL_POWER = 1.3;

/* An outsider is attached from this value of pull^2 * share, where share is the
 * part of its own affinity that goes to the core. */
static const double LEAST_ATTACHMENT = 0.07;

/* A cluster is a union of two modules if the geometric mean of the best scores
 * within its two parts is this share of its own. */
static const double UNION_SHARE = 0.4;

/* What ties a protein to the core at hand. */
typedef struct {
  double affinity;
  bool member;
} Ties;

/* One thread's core. */
typedef struct {
  Ties *ties;   /* by protein; zero between uses */
  int *touched; /* the proteins that have any */
  int n_touched;
  int *members; /* with room for all proteins */
  int n;
  double affinity;   /* summed over its pairs */
  double confidence; /* the same */
  SetBuilder kept;
} Core;

typedef struct {
  Job *job;
  const Affinities *affinities;
  const double *strength; /* by protein, of affinity */
  ScoreRule rule;
  Clusters clusters;
  Sets led; /* by protein: the clusters that start with it, smallest first */
  Core *cores[MAX_THREADS];
  /* By cluster. */
  Scored *scored;
  const Core **keeper;
  int *place; /* among the keeper's sets */
} Search;

static void add_member(Core *core, const Affinities *affinities, int v) {
  const Graph *const graph = &affinities->graph;
  const int end = graph->start[v + 1];
  int n_touched = core->n_touched;
  double confidence = 0;
  for (int arc = graph->start[v]; arc < end; arc++) {
    Ties *const other = &core->ties[graph->target[arc]];
    core->touched[n_touched] = graph->target[arc];
    n_touched += other->affinity <= 0;
    other->affinity += graph->weight[arc];
    confidence += other->member ? affinities->confidence[arc] : 0;
  }
  core->n_touched = n_touched;
  core->members[core->n++] = v;
  core->ties[v].member = true;
  core->affinity += core->ties[v].affinity;
  core->confidence += confidence;
}

static double pull_of(const Core *core, double affinity) {
  return affinity * (core->n - 1) / (2 * core->affinity);
}

/* Or 0, for a core that would fall short even if nothing pulled. */
static double core_score(const Search *search, const Core *core) {
  double cohesion = 0;
  for (int k = 0; k < core->n; k++) {
    const int v = core->members[k];
    cohesion += core->ties[v].affinity / search->strength[v];
  }
  const double density = 2 * core->confidence / (core->n * (core->n - 1.0));
  const double unpulled = density *
                          pow(cohesion / core->n, search->rule.cohesion_power) *
                          pow(core->n, search->rule.size_power);
  if (unpulled < search->rule.least_score) {
    return 0;
  }
  double closest = 0;
  for (int k = 0; k < core->n_touched; k++) {
    const Ties ties = core->ties[core->touched[k]];
    if (ties.affinity > closest && !ties.member) {
      closest = ties.affinity;
    }
  }
  return unpulled / pow(1 + pull_of(core, closest), PULL_POWER);
}

/* Returns the number of members with the attached outsiders, which follow the
 * core's. None is attached if all would not fit. */
static int attach_outsiders(const Search *search, const Core *core) {
  int n = core->n;
  for (int k = 0; k < core->n_touched; k++) {
    const int v = core->touched[k];
    const Ties ties = core->ties[v];
    const double pull = pull_of(core, ties.affinity);
    if (!ties.member &&
        pull * pull * ties.affinity >= LEAST_ATTACHMENT * search->strength[v]) {
      core->members[n++] = v;
    }
  }
  return n <= LARGEST_MODULE ? n : core->n;
}

static void try_cluster(const Search *search, Core *core, int c) {
  const double score = core_score(search, core);
  if (score >= search->rule.least_score) {
    /* Rounded, so that the order of summing cannot part equal scores. */
    search->scored[c] = (Scored){(float)score, c};
    search->keeper[c] = core;
    search->place[c] = core->kept.n;
    sets_append(search->job, &core->kept, core->members,
                search->rule.attach ? attach_outsiders(search, core) : core->n);
  }
}

/* Each cluster that starts with v holds the one before, so one core grows
 * through them all. */
static void try_clusters(void *context, int v, int worker) {
  const Search *const search = context;
  const Clusters *const clusters = &search->clusters;
  Core *const core = search->cores[worker];
  for (int i = 0, u = v; i < set_size(&search->led, v); i++) {
    const int c = set_items(&search->led, v)[i];
    if (clusters->size[c] >= SMALLEST_MODULE) {
      for (; core->n < clusters->size[c]; u = clusters->next[u]) {
        add_member(core, search->affinities, u);
      }
      try_cluster(search, core, c);
    }
  }
  /* A core is connected, so its members are among the touched. */
  for (int k = 0; k < core->n_touched; k++) {
    core->ties[core->touched[k]] = (Ties){0};
  }
  core->n = core->n_touched = 0;
  core->affinity = core->confidence = 0;
  job_advance(search->job, 1);
}

/* Moves the scored clusters to the front, without the unions that would come
 * before a part of theirs, and returns their number. `best` is zeroed scratch
 * for each protein. */
static int keep_scored(const Search *search, double *best) {
  const Clusters *const clusters = &search->clusters;
  int n = 0;
  for (int c = 0; c < clusters->n; c++) {
    const Scored own = search->scored[c];
    const double a = best[clusters->first[c]];
    const double b = best[clusters->second[c]];
    const bool is_union =
        own.score > fmin(a, b) && sqrt(a * b) >= UNION_SHARE * own.score;
    best[clusters->first[c]] = fmax(fmax(a, b), is_union ? 0 : own.score);
    search->scored[n] = own;
    n += search->keeper[c] != NULL && !is_union;
  }
  return n;
}

Candidates multiscale_candidates(Job *job, const Affinities *affinities,
                                 ScoreRule rule) {
  const Graph *const graph = &affinities->graph;
  const Clusters clusters = join_clusters(job, graph, LINKAGE);
  double *const strength = NEW(job, double, graph->n_nodes);
  const Sets leader = {clusters.n, count_up(job, clusters.n + 1),
                       clusters.first};
  if (job_stopped(job)) {
    return (Candidates){0};
  }
  Search search = {.job = job,
                   .affinities = affinities,
                   .strength = strength,
                   .rule = rule,
                   .clusters = clusters,
                   .led = sets_transpose(job, &leader, graph->n_nodes),
                   .scored = NEW(job, Scored, clusters.n),
                   .keeper = NEW(job, const Core *, clusters.n),
                   .place = NEW(job, int, clusters.n)};
  for (int worker = 0; worker < job->threads; worker++) {
    const Core parts = {.ties = NEW(job, Ties, graph->n_nodes),
                        .touched = NEW(job, int, graph->n_nodes + 1),
                        .members = NEW(job, int, graph->n_nodes)};
    search.cores[worker] = NEW(job, Core, 1);
    if (search.cores[worker]) {
      *search.cores[worker] = parts;
    }
  }
  double *const score = NEW(job, double, clusters.n);
  double *const best = NEW(job, double, graph->n_nodes);
  for (int v = 0; v < graph->n_nodes && !job_stopped(job); v++) {
    strength[v] = graph_strength(graph, v);
  }
  job_stage(job, "Scoring modules", graph->n_nodes);
  parallel_for(job, graph->n_nodes, try_clusters, &search);
  if (job_stopped(job)) {
    return (Candidates){0};
  }
  const int n = keep_scored(&search, best);
  sort_scored(search.scored, n);
  SetBuilder cores = {0};
  SetBuilder builder = {0};
  for (int i = 0; i < n; i++) {
    const int c = search.scored[i].item;
    const Sets kept = sets_built(&search.keeper[c]->kept);
    sets_append(job, &builder, set_items(&kept, search.place[c]),
                set_size(&kept, search.place[c]));
    sets_append(job, &cores, set_items(&kept, search.place[c]),
                clusters.size[c]);
    score[i] = search.scored[i].score;
  }
  const Sets sets = sets_built(&builder);
  return (Candidates){sets_built(&cores),
                      sets_sorted(job, &sets, graph->n_nodes), score};
}
