/* Local enrichment: compares each term's count in a module with its counts in
 * the module's walks, which are those of CommWalker. Walks that are the module
 * itself are set aside. The job owns the memory. */
#ifndef MODWALK_JUDGE_LOCAL_ENRICHMENT_H
#define MODWALK_JUDGE_LOCAL_ENRICHMENT_H

#include "base/sets.h"
#include "walk/walker.h"

typedef struct {
  Sets labels; /* the terms of each protein */
  int n_terms;
  Sets modules;     /* ascending, and each can be walked from */
  Sets tested;      /* the terms of each module */
  const int *count; /* beside tested.item; at least 1 */
  int walks;
  double restart;
} LocalEnrichmentInput;

typedef struct {
  int *usable;  /* by module: walks that are not the module */
  int *matched; /* beside tested.item: walks with at least the count */
  double *sum;  /* likewise: the counts of all usable walks */
} LocalCounts;

LocalCounts local_enrichment(Job *job, const Graph *graph,
                             const LocalEnrichmentInput *input);

#endif
