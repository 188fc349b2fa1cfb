/* Markov clustering (van Dongen 2000). A matrix of flows is squared, pruned and
 * raised to the power of the inflation, until it stands still. Columns are
 * computed apart, so threads change nothing. The job owns the memory. */
#ifndef MODWALK_DETECT_MCL_H
#define MODWALK_DETECT_MCL_H

#include "detect/detection.h"

/* Completes runs whose resolutions are their inflations. */
void mcl_sweep(Job *job, const Graph *graph, SizeRange size, Run *runs,
               int n_runs);

#endif
