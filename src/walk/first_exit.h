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

/* Where a protein is among the seen ones, or -1. */
int seen_place(const SeenSet *set, int protein);

/* In place of a protein, when every way out is too unlikely for a double. */
enum { NO_EXIT = -1 };

/* Returns `at` if the job stops. */
int first_exit(Job *job, const SeenSet *set, int at, Random *random);

#endif
