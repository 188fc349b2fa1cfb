/* Overlapping modules at all scales. The Potts model, at resolutions from loose
 * to tight, cuts a graph of affinities into cores. Each core is also tried with
 * its closest outsiders. These candidates are scored, and taken from
 * the best down, passing over near-copies. The job owns the memory. */
#ifndef MODWALK_DETECT_MULTISCALE_H
#define MODWALK_DETECT_MULTISCALE_H

#include "detect/detection.h"
#include "detect/multiscale_candidates.h"

typedef struct {
  ScoreRule rule;
  double most_overlap; /* with a better module, as |A and B|^2 / (|A| |B|) */
} MultiscaleSettings;

/* Adds the modules to `run`, best first, and returns their scores. On a
 * bipartite graph, each has the complexes that lie mostly within it. */
const double *multiscale(Job *job, const Graph *graph,
                         MultiscaleSettings settings, Run *run);

#endif
