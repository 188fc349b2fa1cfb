/* Overlapping modules at all scales. Proteins are joined into a tree by their
 * affinities, and each of its clusters is a candidate. These are scored, and
 * taken from the best down, passing over near-copies. The job owns the memory.
 */
#ifndef MODWALK_DETECT_MULTISCALE_H
#define MODWALK_DETECT_MULTISCALE_H

#include "detect/detection.h"
#include "detect/multiscale_candidates.h"

typedef struct {
  ScoreRule rule;
  /* With a better module, as |A and B|^2 / (|A| |B|). Their cores may overlap
   * by its square. */
  double most_overlap;
} MultiscaleSettings;

/* For each of the run's modules. */
typedef struct {
  const double *score;
  const double *surprise;
} ModuleScores;

/* Adds the modules to `run`, best first, and returns their scores. On a
 * bipartite graph, each has the complexes that lie mostly within it.
 * Overwrites the graph's weights. */
ModuleScores multiscale(Job *job, Graph *graph, MultiscaleSettings settings,
                        Run *run);

#endif
