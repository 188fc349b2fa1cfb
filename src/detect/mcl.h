/* Markov clustering (van Dongen 2000). A matrix of flows is squared, pruned and
 * raised to the power of the inflation, until it stands still. Columns are
 * computed apart, so threads change nothing. The job owns the memory. */
#ifndef MODWALK_DETECT_MCL_H
#define MODWALK_DETECT_MCL_H

#include "detect/detection.h"

/* Completes a run whose resolution is its inflation. */
void mcl(Job *job, const Graph *graph, SizeRange size, Run *run);

#endif
