/* What every detection method returns: one Run per resolution, holding only
 * the modules whose size the caller wants. The job owns the memory. */
#ifndef MODWALK_DETECT_DETECTION_H
#define MODWALK_DETECT_DETECTION_H

#include "base/random.h"
#include "base/sets.h"
#include "graph/graph.h"

/* Counted in proteins; complexes do not count. */
typedef struct {
  int smallest;
  int largest;
} SizeRange;

typedef struct {
  double resolution;
  double quality;
  int replicate; /* earlier runs of the sweep at this resolution */
  int n_found;   /* before the size filter */
  SetBuilder modules;
  double *trace; /* the quality after each step of the search */
  int n_steps;
} Run;

/* The stream that is this run's, whatever else is in the sweep. */
Random run_random(const Job *job, const Run *run);

/* Adds to the trace. */
void run_note(Job *job, Run *run, double quality);

/* Of module c, whose nodes ascend, so that its complexes come last. */
int count_proteins(const Sets *members, int c, int n_proteins);

/* Counts a module of `n_proteins` proteins; true if it should be kept. */
bool run_admits(Run *run, SizeRange size, int n_proteins);

/* Adds modules whose nodes are in ascending order. */
void run_add_sets(Job *job, Run *run, SizeRange size, int n_proteins,
                  const Sets *members);

/* Adds the modules of a partition of the graph's nodes. */
void run_add_partition(Job *job, Run *run, SizeRange size, const Graph *graph,
                       const int *module);

#endif
