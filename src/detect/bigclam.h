/* A sweep of BigCLAM runs, from the smallest K to the largest. Each starts from
 * the fit before it. */
#ifndef MODWALK_DETECT_BIGCLAM_H
#define MODWALK_DETECT_BIGCLAM_H

#include "detect/bigclam_model.h"
#include "detect/detection.h"

/* Completes runs whose resolutions, their K, are set, and returns the rows of
 * the last fit. Scales the graph's weights in place. */
const Row *bigclam_sweep(Job *job, Graph *graph, SizeRange size, Run *runs,
                         int n_runs);

#endif
