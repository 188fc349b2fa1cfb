/* Agglomerative clustering of a weighted graph. It needs no random numbers:
 * the two clusters that are most closely tied are always joined next. The job
 * owns the memory. */
#ifndef MODWALK_DETECT_LINKAGE_H
#define MODWALK_DETECT_LINKAGE_H

#include "graph/graph.h"

/* Clusters of a and b nodes are tied by the weight between them, over
 * (a b) ^ power. A power of 1 is average linkage. */
typedef struct {
  double power;
  double loosest; /* ties up to this join nothing */
  int largest;    /* no cluster grows beyond this */
} LinkageRule;

/* Every cluster that a join made, in their order. Cluster i has `size[i]`
 * nodes: `first[i]`, its `next`, and so on. Its second part starts at
 * `second[i]`. */
typedef struct {
  int n;
  const int *first;
  const int *second;
  const int *size;
  const int *next;
} Clusters;

Clusters join_clusters(Job *job, const Graph *graph, LinkageRule rule);

#endif
