/* The median similarity of interacting proteins: those that an edge joins, or
 * that share a complex. Pairs are scored a batch at a time, and only four bytes
 * are kept of each. The job owns the memory. */
#ifndef MODWALK_JUDGE_INTERACTING_H
#define MODWALK_JUDGE_INTERACTING_H

#include "graph/graph.h"
#include "similarity/scorer.h"

/* Writes the two middle values, in the scorer's units. They are the same one if
 * the pairs are odd in number, and NaN if no pair has a similarity. */
void middle_similarities(const Scorer *scorer, const Graph *graph,
                         double middle[2]);

#endif
