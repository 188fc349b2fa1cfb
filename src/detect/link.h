/* Link communities: clusters of edges, whose nodes make overlapping modules. */
#ifndef MODWALK_DETECT_LINK_H
#define MODWALK_DETECT_LINK_H

#include "detect/detection.h"

typedef struct {
  bool densest; /* choose the threshold, and write it to the run */
  SizeRange size;
} LinkSettings;

/* Fills each run, whose resolution is a threshold of similarity. */
void link_sweep(Job *job, const EdgeList *edges, LinkSettings settings,
                Run *runs, int n_runs);

#endif
