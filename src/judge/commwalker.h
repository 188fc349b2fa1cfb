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
  WALK_OUTCOMES
} WalkOutcome;

typedef struct {
  Sets modules; /* each in ascending order */
  /* Whether a module is to be walked: it has a homogeneity, and the component
   * of each member is as large as the module. */
  const int *walkable;
  const int *starts; /* by protein, whether this call takes its walks */
  int walks;
  double restart;
} CommWalkerInput;

typedef struct {
  double *homogeneity; /* of each module, in the scorer's units */
  atomic_int *counts;  /* WALK_OUTCOMES for each module */
} CommWalkerResult;

CommWalkerResult commwalker(Scorer *scorer, const Graph *graph,
                            const CommWalkerInput *input);

#endif
