/* A sweep of Leiden runs, each from single nodes. The job owns the memory. */
#ifndef MODWALK_DETECT_LEIDEN_H
#define MODWALK_DETECT_LEIDEN_H

#include "detect/detection.h"
#include "detect/objective.h"

typedef struct {
  Model model;
  int iterations; /* as in Effort */
  SizeRange size;
} LeidenSettings;

/* Completes runs whose resolutions are set. */
void leiden_sweep(Job *job, const Graph *graph, LeidenSettings settings,
                  Run *runs, int n_runs);

#endif
