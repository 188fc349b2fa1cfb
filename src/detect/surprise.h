/* How surprising a module's edges are, given its proteins' strengths. The job
 * owns the memory. */
#ifndef MODWALK_DETECT_SURPRISE_H
#define MODWALK_DETECT_SURPRISE_H

#include "base/sets.h"
#include "detect/affinity.h"

/* For each module. Its `surprise` is the Poisson log likelihood ratio of its
 * pairs' confidences, times the share of its edges that close a cycle: the
 * others come with being connected. `excess` is its edges' mean confidence less
 * that of all edges. */
typedef struct {
  double *surprise;
  double *excess;
} Surprises;

/* Nodes of a module that are no proteins of the affinities are passed over. */
Surprises module_surprises(Job *job, const Affinities *affinities,
                           const Sets *modules);

#endif
