#include "judge/local_enrichment.h"

#include "base/parallel.h"

typedef struct {
  int *proteins; /* a strip */
  int *count;    /* by term; zero between walks */
} Scratch;

typedef struct {
  Job *job;
  const LocalEnrichmentInput *input;
  Walker *walker;
  LocalCounts result;
  Scratch scratch[MAX_THREADS];
} Comparison;

static void add_terms(const Sets *labels, const int *walk, int n, int step,
                      int *count) {
  for (int k = 0; k < n; k++) {
    const int *const terms = set_items(labels, walk[k]);
    for (int i = set_size(labels, walk[k]) - 1; i >= 0; i--) {
      count[terms[i]] += step;
    }
  }
}

static void compare_walk(const Comparison *task, int m, const int *walk,
                         int *count) {
  const LocalEnrichmentInput *const input = task->input;
  const int size = set_size(&input->modules, m);
  if (walk_is_module(walk, set_items(&input->modules, m), size)) {
    return;
  }
  task->result.usable[m]++;
  add_terms(&input->labels, walk, size, 1, count);
  const int end = input->tested.start[m + 1];
  for (int i = input->tested.start[m]; i < end; i++) {
    const int found = count[input->tested.item[i]];
    task->result.matched[i] += found >= input->count[i];
    task->result.sum[i] += found;
  }
  add_terms(&input->labels, walk, size, -1, count);
}

static void compare_module(void *context, int m, int worker) {
  const Comparison *const task = context;
  const Scratch scratch = task->scratch[worker];
  const Sets *const modules = &task->input->modules;
  const int size = set_size(modules, m);
  const WalkPlan plan = plan_background_walks(
      task->job,
      &(BackgroundWalks){.starts = set_items(modules, m),
                         .n = size,
                         .length = size,
                         .walks = walks_per_member(task->input->walks, size)});
  for (int s = 0; s < plan.n && !job_stopped(task->job); s++) {
    walker_fill(task->walker, &plan.strips[s], scratch.proteins, worker);
    for (int w = 0; w < plan.strips[s].count && !job_stopped(task->job); w++) {
      compare_walk(task, m, scratch.proteins + (size_t)w * size, scratch.count);
    }
  }
  job_free(task->job, plan.strips);
  job_advance(task->job, 1);
}

LocalCounts local_enrichment(Job *job, const Graph *graph,
                             const LocalEnrichmentInput *input) {
  const int n_tests = input->tested.start[input->tested.n];
  Comparison task = {.job = job,
                     .input = input,
                     .walker = walker_new(job, graph, input->restart),
                     .result = {NEW(job, int, input->modules.n),
                                NEW(job, int, n_tests),
                                NEW(job, double, n_tests)}};
  for (int worker = 0; worker < job->threads; worker++) {
    task.scratch[worker] = (Scratch){NEW(job, int, STRIP_POSITIONS),
                                     NEW(job, int, input->n_terms)};
  }
  job_stage(job, "Walking", input->modules.n);
  parallel_for(job, input->modules.n, compare_module, &task);
  return task.result;
}
