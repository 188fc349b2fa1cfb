/* Conformational space annealing: a genetic search whose population must keep
 * a distance, which shrinks as the search goes on.
 *
 * Trials are made side by side in generations of a fixed size, each from its
 * own random stream, and are offered to the bank in order. So without a time
 * limit the result does not depend on the threads. The job owns the memory. */
#ifndef MODWALK_DETECT_CSA_H
#define MODWALK_DETECT_CSA_H

#include "detect/detection.h"
#include "detect/objective.h"

typedef struct {
  Model model;
  int bank_size;
  double seconds; /* for each run; 0 to stop when the search is spent */
  SizeRange size;
} CsaSettings;

/* Completes runs whose resolutions are set. */
void csa_sweep(Job *job, const Graph *graph, CsaSettings settings, Run *runs,
               int n_runs);

#endif
