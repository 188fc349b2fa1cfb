/* The one walker. A walk steps to a random neighbour, in proportion to weight,
 * until it has seen enough distinct proteins; it is those proteins in the order
 * of first visit. On a bipartite graph a step goes through a complex.
 *
 * Walk number w from a protein is fixed by the seed, that protein and w, and a
 * shorter walk is a prefix of a longer one. So one walk serves every module
 * that holds its start. The job owns the memory. */
#ifndef MODWALK_WALK_WALKER_H
#define MODWALK_WALK_WALKER_H

#include "graph/graph.h"
#include "walk/strip.h"

enum { LONGEST_WALK = 1000 };

typedef struct Walker Walker;

/* Each step is a return to the start with probability `restart`. */
Walker *walker_new(Job *job, const Graph *graph, double restart);

/* Writes walks strip->first onwards from the protein strip->source, whose
 * component must have at least strip->length proteins. A walk is stuck if its
 * chance of a new protein is too small for a double. That stops the job. */
void walker_fill(Walker *walker, const Strip *strip, int *proteins, int worker);

/* The same, but a stuck walk is filled up with its start and the job goes on.
 * Returns whether any was. */
bool walker_fill_padded(Walker *walker, const Strip *strip, int *proteins,
                        int worker);

/* Whether a padded walk was stuck before it had `n` proteins. */
static inline bool walk_is_stuck(const int *walk, int n) {
  return walk[n - 1] == walk[0];
}

/* A growing list of strips of walks. Start from a zeroed plan. */
typedef struct {
  Strip *strips;
  int n;
} WalkPlan;

/* The most positions in a strip of a plan. */
enum { STRIP_POSITIONS = 1 << 14 };

/* Adds walks `first` to `end` - 1 from `start`. */
void plan_walks(Job *job, WalkPlan *plan, int start, int length, int first,
                int end);

/* The same number of walks from each of `n` starts, a start after another. */
typedef struct {
  const int *starts;
  int n;
  int length;
  int walks;
  double restart;
} BackgroundWalks;

WalkPlan plan_background_walks(Job *job, const BackgroundWalks *background);

/* Hands each strip of a plan to `visit`, on any thread and in any order. */
typedef void WalkVisit(void *context, const Strip *strip, const int *proteins,
                       int worker);
void walk_plan(Walker *walker, const WalkPlan *plan, WalkVisit *visit,
               void *context);

/* Whether a walk from a module's member has just its `n` ascending members. */
bool walk_is_module(const int *walk, const int *members, int n);

/* How many walks each member of a module starts. */
static inline int walks_per_member(int walks, int size) {
  return (walks - 1) / size + 1;
}

#endif
