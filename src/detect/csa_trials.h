/* Makes the trial partitions of conformational space annealing, each locally
 * optimised. A TrialMaker is one thread's scratch space, owned by the job. */
#ifndef MODWALK_DETECT_CSA_TRIALS_H
#define MODWALK_DETECT_CSA_TRIALS_H

#include "detect/optimiser.h"

enum { MOST_SOURCES = 6 };

/* A trial is a changed copy of the target. Sources lend it modules. */
typedef struct {
  const int *target;
  const int *sources[MOST_SOURCES];
} Parents;

typedef struct TrialMaker TrialMaker;

TrialMaker *trial_maker_new(Job *job, const Objective *objective);

/* Both write `child`, with connected modules numbered by their first node, and
 * return its quality. */
double make_fresh_trial(TrialMaker *self, int *child, Random *random);
double make_child_trial(TrialMaker *self, const Parents *parents, int *child,
                        Random *random);

/* As optimiser_work(). */
int64_t trial_maker_work(const TrialMaker *self);

#endif
