/* The scored sets of proteins that multiscale modules are chosen from. The job
 * owns the memory. */
#ifndef MODWALK_DETECT_MULTISCALE_CANDIDATES_H
#define MODWALK_DETECT_MULTISCALE_CANDIDATES_H

#include "base/sets.h"
#include "detect/affinity.h"

enum { SMALLEST_MODULE = 3, LARGEST_MODULE = 100 };

/* A set of k proteins scores
 *
 *     density * cohesion ^ cohesion_power * k ^ size_power / (1 + pull).
 *
 * Density is the mean confidence over its pairs, and cohesion the share of its
 * members' affinity that stays inside. Pull is the closest outsider's mean
 * affinity to the members, over theirs to each other. */
typedef struct {
  double cohesion_power;
  double size_power;
  double least_score;
} ScoreRule;

typedef struct {
  Sets sets; /* best first, each in ascending order */
  double *score;
} Candidates;

Candidates multiscale_candidates(Job *job, const Affinities *affinities,
                                 ScoreRule rule);

#endif
