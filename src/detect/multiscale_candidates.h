/* The scored sets of proteins that multiscale modules are chosen from. The job
 * owns the memory. */
#ifndef MODWALK_DETECT_MULTISCALE_CANDIDATES_H
#define MODWALK_DETECT_MULTISCALE_CANDIDATES_H

#include "base/sets.h"
#include "detect/affinity.h"

enum { SMALLEST_MODULE = 3, LARGEST_MODULE = 100 };

/* Each cluster of the affinities' tree is a core. One of k proteins scores
 *
 *     density * cohesion ^ cohesion_power * k ^ size_power / (1 + pull) ^ 1.3.
 *
 * Density is the mean confidence over its pairs, and cohesion the mean share of
 * a member's affinity that stays inside. An outsider's pull is its mean
 * affinity to the members, over theirs to each other; the greatest counts.
 *
 * With `attach`, a candidate is its core and the outsiders that are tied to it
 * nearly as members are. */
typedef struct {
  double cohesion_power;
  double size_power;
  double least_score;
  bool attach;
} ScoreRule;

typedef struct {
  Sets cores; /* best first */
  Sets sets;  /* the same with their attached proteins, in ascending order */
  double *score;
} Candidates;

Candidates multiscale_candidates(Job *job, const Affinities *affinities,
                                 ScoreRule rule);

#endif
