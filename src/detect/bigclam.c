#include "detect/bigclam.h"

#include "detect/bigclam_ascent.h"
#include "detect/bigclam_prune.h"
#include "detect/bigclam_seeds.h"

#include <string.h>

enum {
  MIN_PASSES = 4,
  MAX_PASSES = 100,
  TRIAL_PASSES = 16,
  MAX_SEEDINGS = 8,
  MAX_FAILURES = 40,
  TICKS = 200 /* of progress, for a run */
};

/* A fit ends when a pass gains less than this share of the likelihood. */
#define TOLERANCE 1e-4

/* A run from nothing starts no exchange after this much work. */
#define EXCHANGE_WORK 8e8

typedef struct {
  Job *job;
  Ascent *ascent;
  Seeder *seeder;
  Affiliations best;
  Affiliations trial;
  Random random;
  double novelty; /* the share of this run's columns that are new */
  double work;    /* in this run */
  int ticks;      /* in this run */
} Search;

/* An edge of mean weight or more counts in full, a lighter one in part. */
static void scale_weights(Graph *graph) {
  const int n = graph_arcs(graph);
  double largest = 0;
  for (int a = 0; a < n; a++) {
    largest = fmax(largest, graph->weight[a]);
  }
  double sum = 0;
  for (int a = 0; a < n; a++) {
    sum += graph->weight[a] / largest;
  }
  for (int a = 0; a < n; a++) {
    graph->weight[a] = fmin(graph->weight[a] / largest * n / sum, 1);
  }
}

static double small_gain(const Affiliations *f) {
  return TOLERANCE * (fabs(f->likelihood) + 1);
}

/* Inherited columns have had their share of the effort, so a run's allowance
 * goes with its novelty. Small networks never use it up. */
static bool work_is_left(const Search *s) {
  return s->work < EXCHANGE_WORK * s->novelty && !job_stopped(s->job);
}

/* Climbs until the gains are small, writing the trace of `run` if given. */
static void fit(Search *s, Affiliations *f, int passes, Run *run) {
  for (int pass = 0; pass < passes && !job_stopped(s->job); pass++) {
    const double before = f->likelihood;
    s->work += ascent_pass(s->ascent, f, pass < 2);
    if (run) {
      run_note(s->job, run, f->likelihood);
    }
    if (s->ticks < TICKS - 1) {
      s->ticks++;
      job_advance(s->job, 1);
    }
    const bool has_had_share = pass >= MIN_PASSES + MAX_PASSES * s->novelty / 2;
    if (f->likelihood - before < small_gain(f) ||
        (has_had_share && !work_is_left(s))) {
      break;
    }
  }
}

/* Stops short of `k` columns if no neighbourhood is left to explain. */
static void grow(Search *s, int k, Run *run) {
  Affiliations *const f = &s->best;
  for (int i = 0; i < MAX_SEEDINGS && f->n_columns < k; i++) {
    if (!seeder_add(s->seeder, f, k - f->n_columns, &s->random)) {
      break;
    }
    if (f->n_columns < k) {
      fit(s, f, TRIAL_PASSES, run);
    }
  }
  fit(s, f, MAX_PASSES, run);
}

/* Ascent cannot move a column from a module that has two to a pair of modules
 * that share one. This adds `n` columns to a copy, lets them compete, drops as
 * many, and keeps the copy if it is better. */
static bool exchange(Search *s, int n, Keep keep) {
  affiliations_copy(s->job, &s->trial, &s->best);
  if (!seeder_add(s->seeder, &s->trial, n, &s->random)) {
    return false;
  }
  fit(s, &s->trial, TRIAL_PASSES, NULL);
  affiliations_prune(s->job, &s->trial, s->best.n_columns, keep, &s->random);
  fit(s, &s->trial, MAX_PASSES, NULL);
  if (s->trial.likelihood < s->best.likelihood + 5 * small_gain(&s->best)) {
    return false;
  }
  const Affiliations former = s->best;
  s->best = s->trial;
  s->trial = former;
  return true;
}

static int most_exchanged(int k) {
  return k / 4 + 4;
}

static void search(Search *s, int k, Run *run) {
  s->novelty = (k - s->best.n_columns) / fmax(k, 1);
  s->work = 0;
  grow(s, k, run);
  /* Each way to prune has its turn, and halves its stake when it fails. */
  const int most = most_exchanged(s->best.n_columns);
  int stake[N_KEEPS] = {most, most, most, most};
  int failures = 0;
  for (int turn = 0; failures < MAX_FAILURES && work_is_left(s);
       turn = (turn + 1) % N_KEEPS) {
    if (exchange(s, stake[turn], (Keep)turn)) {
      run_note(s->job, run, s->best.likelihood);
      failures = 0;
    } else {
      failures++;
      stake[turn] = stake[turn] > 1 ? stake[turn] / 2 : most;
    }
  }
}

/* The strength at which two members are as likely to interact as any pair. */
static double member_threshold(const Graph *graph) {
  double edges = 0;
  for (int a = 0; a < graph_arcs(graph); a++) {
    edges += graph->weight[a] / 2;
  }
  const double n = graph->n_nodes;
  return sqrt(edges /
              (graph_is_bipartite(graph) ? all_pairs(graph) : n * n / 2));
}

/* Leaves out lone nodes, and modules with the proteins of an earlier one. */
static void report_modules(Job *job, const Affiliations *f, SizeRange size,
                           Run *run) {
  const Sets members = affiliations_members(job, f, member_threshold(f->graph));
  const int n_proteins = f->graph->n_proteins;
  /* Modules are chained by their first protein, and counted from 1. */
  int *const last = NEW(job, int, f->graph->n_nodes);
  int *const previous = NEW(job, int, f->n_columns);
  for (int c = 0; c < members.n && !job_stopped(job); c++) {
    const int *const nodes = set_items(&members, c);
    const int n = count_proteins(&members, c, n_proteins);
    if (set_size(&members, c) < 2) {
      continue;
    }
    int twin = last[nodes[0]];
    while (twin && (count_proteins(&members, twin - 1, n_proteins) != n ||
                    memcmp(set_items(&members, twin - 1), nodes,
                           (size_t)n * sizeof *nodes) != 0)) {
      twin = previous[twin - 1];
    }
    previous[c] = last[nodes[0]];
    last[nodes[0]] = c + 1;
    if (!twin && run_admits(run, size, n)) {
      sets_append(job, &run->modules, nodes, set_size(&members, c));
    }
  }
  job_free(job, previous);
  job_free(job, last);
  sets_free(job, &members);
}

/* More columns than edges could explain nothing more. */
static int usable_columns(const Graph *graph, const Run *run) {
  return (int)fmin(run->resolution, graph_arcs(graph) / 2.0);
}

const Row *bigclam_sweep(Job *job, Graph *graph, SizeRange size, Run *runs,
                         int n_runs) {
  Scored *const order = NEW(job, Scored, n_runs);
  if (job_stopped(job) || n_runs == 0) {
    return NULL;
  }
  for (int i = 0; i < n_runs; i++) {
    order[i] = (Scored){-runs[i].resolution, i};
  }
  sort_scored(order, n_runs);
  scale_weights(graph);
  const int largest = usable_columns(graph, &runs[order[n_runs - 1].item]);
  const int room = largest + most_exchanged(largest);
  Search s = {.job = job,
              .ascent = ascent_new(job, graph, room),
              .seeder = seeder_new(job, graph),
              .best = affiliations_new(job, graph, room),
              .trial = affiliations_new(job, graph, room),
              .random = random_stream(job->seed, 0)};
  job_stage(job, "Fitting affiliations", (int64_t)n_runs * TICKS);
  for (int i = 0; i < n_runs && !job_stopped(job); i++) {
    Run *const run = &runs[order[i].item];
    s.ticks = 0;
    if (i == 0 || order[i].score < order[i - 1].score) {
      search(&s, usable_columns(graph, run), run);
    } else {
      run_note(job, run, s.best.likelihood);
    }
    if (graph_is_bipartite(graph)) {
      affiliations_balance(job, &s.best);
    }
    run->quality = s.best.likelihood;
    report_modules(job, &s.best, size, run);
    job_advance(job, TICKS - s.ticks);
  }
  return s.best.rows;
}
