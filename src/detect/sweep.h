/* A sweep of independent runs that each partition the graph, one run to a
 * thread at a time. A run's result depends on its resolution and the seed, not
 * on the rest of the sweep. The job owns the memory. */
#ifndef MODWALK_DETECT_SWEEP_H
#define MODWALK_DETECT_SWEEP_H

#include "detect/detection.h"
#include "detect/optimiser.h"

/* What a solver is given for one run. */
typedef struct {
  Job *job;
  Run *run;
  Objective objective;
  Optimiser *optimiser; /* the thread's own */
  Random random;
} Problem;

/* Writes a partition to `module`, advances the job, and returns the quality. */
typedef double Solver(Problem *problem, const void *settings, int *module);

typedef struct {
  Model model;
  SizeRange size;
  Solver *solver;
  const void *settings;
} Method;

/* Completes runs whose resolutions are set. */
void sweep_partitions(Job *job, const Graph *graph, Method method, Run *runs,
                      int n_runs);

#endif
