/* Makes the trial partitions of conformational space annealing, each locally
 * optimised. A Breeder is one thread's scratch space, owned by the job. */
#ifndef MODWALK_DETECT_CSA_TRIALS_H
#define MODWALK_DETECT_CSA_TRIALS_H

#include "detect/optimiser.h"

enum { MOST_SOURCES = 6 };

/* A trial is a changed copy of the target. Sources lend it modules. */
typedef struct {
  const int *target;
  const int *sources[MOST_SOURCES];
} Parents;

typedef struct Breeder Breeder;

Breeder *breeder_new(Job *job, const Objective *objective);

/* Both write `child`, with connected modules numbered by their first node, and
 * return its quality. */
double breed_fresh(Breeder *self, int *child, Random *random);
double breed(Breeder *self, const Parents *parents, int *child, Random *random);

/* As optimiser_work(). */
int64_t breeder_work(const Breeder *self);

#endif
