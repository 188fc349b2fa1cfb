/* How surprising a module's edges are, given its proteins' strengths. The job
 * owns the memory. */
#ifndef MODWALK_DETECT_SURPRISE_H
#define MODWALK_DETECT_SURPRISE_H

#include "base/sets.h"
#include "detect/affinity.h"

/* For each module: the Poisson log likelihood ratio of its pairs' confidences
 * for each protein, times two shares. One is that of its edges that close a
 * cycle, as the others come with being connected. The other is that of its
 * confidence beyond the expected, as the ratio is also high for any large part
 * of a dense network. Nodes that are not in the affinities are passed over. */
const double *module_surprises(Job *job, const Affinities *affinities,
                               const Sets *modules);

#endif
