#include "detect/leiden.h"

#include "detect/sweep.h"

static double solve(Problem *problem, const void *context, int *module) {
  const LeidenSettings *const settings = context;
  const Effort effort = {true, settings->iterations};
  const double quality =
      optimiser_leiden(problem->optimiser, &problem->objective, effort, module,
                       &problem->random);
  job_advance(problem->job, 1);
  return quality;
}

void leiden_sweep(Job *job, const Graph *graph, LeidenSettings settings,
                  Run *runs, int n_runs) {
  const Method method = {settings.model, settings.size, solve, &settings};
  job_stage(job, "Finding modules", n_runs);
  sweep_partitions(job, graph, method, runs, n_runs);
}
