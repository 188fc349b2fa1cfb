/* CommWalker: compares each module's homogeneity with that of walks of its size
 * from its members. It only counts; R turns counts into T-values by either
 * rule. The job owns the memory. */
#ifndef MODWALK_JUDGE_COMMWALKER_H
#define MODWALK_JUDGE_COMMWALKER_H

#include "similarity/scorer.h"
#include "walk/walker.h"

/* What became of a module's walks. */
typedef enum {
  WALKS_ABOVE,
  WALKS_TIED,     /* other proteins, the same homogeneity */
  WALKS_ITSELF,   /* the module's own proteins */
  WALKS_UNSCORED, /* without a homogeneity */
  WALKS_STUCK,    /* short of the module's size, which voids its counts */
  WALK_OUTCOMES
} WalkOutcome;

typedef struct {
  Sets modules; /* each in ascending order */
  /* Whether a module is to be walked: it has a homogeneity, and the component
   * of each member is as large as the module. */
  const int *walkable;
  int walks;
  double restart;
  /* A module's walks end early once its T-value is clearly above this. At 1,
   * none do. */
  double stop_above;
  bool published; /* the rule for that T-value */
} CommWalkerInput;

typedef struct {
  atomic_int *counts; /* WALK_OUTCOMES for each module */
  int *walks;         /* how many it got */
} CommWalkerResult;

/* How many pairs the walks would need if none stopped, for scorer_expect().
 * Stopping saves about what its stages spend on computing pairs again. */
double commwalker_pairs(Job *job, const CommWalkerInput *input, int n_proteins);

/* `homogeneity` is each module's, in the scorer's units. */
CommWalkerResult commwalker(const Scorer *scorer, const Graph *graph,
                            const CommWalkerInput *input,
                            const double *homogeneity);

#endif
