/* The distance between partitions: 1 minus their normalised mutual information.
 * A Ruler is one thread's scratch space, owned by the job. Partitions have
 * labels below n. */
#ifndef MODWALK_DETECT_NMI_H
#define MODWALK_DETECT_NMI_H

#include "base/job.h"

typedef struct Ruler Ruler;

Ruler *ruler_new(Job *job, int n);

/* Fixes the partition that distances are measured from. */
void ruler_anchor(Ruler *ruler, const int *module);

double ruler_distance(Ruler *ruler, const int *module);

#endif
