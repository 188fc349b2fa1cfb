/* Places for the nodes of a small drawing, found without random numbers. The
 * job owns the memory. */
#ifndef MODWALK_GRAPH_LAYOUT_H
#define MODWALK_GRAPH_LAYOUT_H

#include "base/job.h"

/* `span` is a symmetric matrix of the positive lengths of the edges among `n`
 * nodes, and 0 where there is none. Distances on the page follow those along
 * edges, but nodes nearer than `room` are pushed apart. Returns each node's x,
 * then each node's y, from 0 to 1. */
double *lay_out(Job *job, int n, const double *span, double room);

#endif
