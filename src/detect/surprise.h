/* How surprising a module's edges are, given its proteins' strengths. The job
 * owns the memory. */
#ifndef MODWALK_DETECT_SURPRISE_H
#define MODWALK_DETECT_SURPRISE_H

#include "base/sets.h"
#include "detect/affinity.h"

/* For each module: the Poisson log likelihood ratio of its pairs' confidences
 * for each protein, times the share of its edges that close a cycle. The other
 * edges come with being connected. Nodes that are not in the affinities are
 * passed over. */
const double *module_surprises(Job *job, const Affinities *affinities,
                               const Sets *modules);

#endif
