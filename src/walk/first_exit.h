/* Where a walk next meets a new protein, drawn exactly and in bounded time,
 * however long the walk itself would take to get there. */
#ifndef MODWALK_WALK_FIRST_EXIT_H
#define MODWALK_WALK_FIRST_EXIT_H

#include "base/random.h"
#include "graph/graph.h"

typedef struct {
  const Graph *graph;
  double restart;
  const int *seen; /* the start first */
  int n_seen;
} SeenSet;

/* In place of a protein, when every way out is too unlikely for a double. */
enum { NO_EXIT = -1 };

/* Returns `at` if the job stops. */
int first_exit(Job *job, const SeenSet *set, int at, Random *random);

enum { WIDEST_FRONTIER = 12 };

/* On a path, or anything as narrow, a walk spends its time among proteins that
 * have no unseen neighbour. These are `closed`, and only the others are states
 * of the chain, so an exit costs the same however long the walk is. Start from
 * a zeroed frontier with the first three fields set. */
typedef struct {
  const Graph *graph;
  double restart;
  uint8_t
      *closed; /* by protein; all zero at first, and the caller's to clear */
  int n;
  int open[WIDEST_FRONTIER];
  /* The chances of going from one to another through closed proteins. */
  double detour[WIDEST_FRONTIER][WIDEST_FRONTIER];
} Frontier;

/* Adds the next protein of a walk that is now at `at`. False if that makes the
 * frontier too wide to be of use, which ends it. */
bool frontier_add(Frontier *frontier, int protein, int at);

/* As first_exit(), from the `at` of the last addition. */
int frontier_exit(Job *job, const Frontier *frontier, int at, Random *random);

#endif
