/* How well each node fits one set of proteins, by the partners that it shares
 * with the set. A node is its own partner, at the mean weight of an edge. */
#ifndef MODWALK_PREDICT_RANKING_H
#define MODWALK_PREDICT_RANKING_H

#include "graph/graph.h"

/* A score for each node, which belongs to the job. `members` are distinct. */
double *ranking_scores(Job *job, const EdgeList *edges, const int *members,
                       int n_members);

#endif
