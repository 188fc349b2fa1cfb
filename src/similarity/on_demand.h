/* One thread's sums of similarities, when the scorer has no table.
 *
 * Sums are collected, and computed many at a time. Those that are added one
 * after another for the same row share their columns' values.
 * The job owns the memory. */
#ifndef MODWALK_SIMILARITY_ON_DEMAND_H
#define MODWALK_SIMILARITY_ON_DEMAND_H

#include "similarity/scorer.h"

typedef struct OnDemand OnDemand;

/* For sums of at most `longest` values, and about `expected` values in all. */
OnDemand *on_demand_new(const Scorer *scorer, int worker, int longest,
                        double expected);
void on_demand_free(const OnDemand *on_demand);

/* Sets *sum to the total of `row` at the profiles of n proteins, by
 * on_demand_finish() at the latest. */
void on_demand_add(OnDemand *on_demand, int row, const int *proteins, int n,
                   uint64_t *sum);
void on_demand_finish(OnDemand *on_demand);

#endif
