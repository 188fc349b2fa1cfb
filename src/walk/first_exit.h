/* Where a walk next meets new proteins, drawn exactly, however long the walk
 * itself would take to get there. */
#ifndef MODWALK_WALK_FIRST_EXIT_H
#define MODWALK_WALK_FIRST_EXIT_H

#include "base/random.h"
#include "graph/graph.h"

typedef struct {
  Random random;
  int *proteins; /* the start first */
  int length;
} Walk;

/* In place of a protein, when every way out is too unlikely for a double. */
enum { NO_EXIT = -1 };

typedef struct {
  Job *job;
  const Graph *graph;
  double restart;
  int *place;    /* scratch by protein; all zero before and after */
  int longest;   /* the proteins that the walk is to have */
  double effort; /* the operations that each of them may take */
} ExitSearch;

/* Lengthens a walk that is `at` one of its proteins, for as long as the effort
 * suffices, which may be not at all. Returns where the walk then is, which is
 * not yet among its proteins if it is new. */
int follow_exits(const ExitSearch *search, Walk *walk, int at);

#endif
