/* Simulated annealing of a partition, after Guimera and Amaral: the baseline
 * that conformational space annealing is measured against. At each temperature
 * it tries single moves, merges and splits, and accepts a loss with probability
 * exp(-loss / temperature). The job owns the memory. */
#ifndef MODWALK_DETECT_ANNEALING_H
#define MODWALK_DETECT_ANNEALING_H

#include "detect/detection.h"
#include "detect/objective.h"

typedef struct {
  Model model;
  double cooling;
  double moves;      /* at each temperature, times the square of the nodes */
  double collective; /* merges and splits, times the nodes */
  SizeRange size;
} AnnealingSettings;

/* Completes runs whose resolutions are set, one to a thread. */
void annealing_sweep(Job *job, const Graph *graph, AnnealingSettings settings,
                     Run *runs, int n_runs);

#endif
