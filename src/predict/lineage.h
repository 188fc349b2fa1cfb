/* Keeps a term's score from exceeding its ancestors'. Terms are numbered so
 * that ancestors come first. `by_term` has the scores, and 0 for a term without
 * one. The job owns the memory. */
#ifndef MODWALK_PREDICT_LINEAGE_H
#define MODWALK_PREDICT_LINEAGE_H

#include "base/sets.h"
#include "predict/tuning.h"

/* Of each term's ancestors, those that lie above none of the others. */
Sets nearest_ancestors(Job *job, const Sets *ancestors);

/* `score`, or that of a parent of t if it is lower. */
float below_parents(const Sets *parents, const float *by_term, int t,
                    float score);

/* Brings the scores of up to MOST_SCORED `terms` into order, and writes them to
 * `by_term`. Each follows its ancestors. `has` is by term too. */
void order_scores(const Sets *parents, const int *terms, int n,
                  const float *score, const bool *has, float *by_term);

#endif
