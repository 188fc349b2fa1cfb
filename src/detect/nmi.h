/* The distance between partitions: 1 minus their normalised mutual information.
 * An Nmi is one thread's scratch space, owned by the job. Partitions have
 * labels below n. */
#ifndef MODWALK_DETECT_NMI_H
#define MODWALK_DETECT_NMI_H

#include "base/job.h"

typedef struct Nmi Nmi;

Nmi *nmi_new(Job *job, int n);

/* Fixes the partition that distances are measured from. */
void nmi_set_reference(Nmi *nmi, const int *module);

double nmi_distance(Nmi *nmi, const int *module);

#endif
