#include "detect/sweep.h"

#include "base/parallel.h"

typedef struct {
  Job *job;
  const Graph *graph;
  Method method;
  Run *runs;
  Optimiser *optimisers[MAX_THREADS];
} Sweep;

static void run_one(void *context, int item, int worker) {
  Sweep *const sweep = context;
  Job *const job = sweep->job;
  const Method *const method = &sweep->method;
  Run *const run = &sweep->runs[item];
  const Objective objective =
      objective_make(job, sweep->graph, method->model, run->resolution);
  int *const module = NEW(job, int, sweep->graph->n_nodes);
  if (!sweep->optimisers[worker]) {
    sweep->optimisers[worker] = optimiser_new(job, &objective);
  }
  if (job_stopped(job)) {
    return;
  }
  Problem problem = {job, run, objective, sweep->optimisers[worker],
                     run_random(job, run)};
  run->quality = method->solver(&problem, method->settings, module);
  run_add_partition(job, run, method->size, sweep->graph, module);
  job_free(job, module);
  job_free(job, objective.mass);
}

void sweep_partitions(Job *job, const Graph *graph, Method method, Run *runs,
                      int n_runs) {
  Sweep sweep = {.job = job, .graph = graph, .method = method, .runs = runs};
  parallel_for(job, n_runs, run_one, &sweep);
}
