/* One thread's sums of similarities, when the scorer has no table.
 *
 * Sums are collected, and computed many at a time. Those that are added one
 * after another for the same row share their columns' values.
 * The job owns the memory. */
#ifndef MODWALK_SIMILARITY_ON_DEMAND_H
#define MODWALK_SIMILARITY_ON_DEMAND_H

#include "similarity/scorer.h"

typedef struct Batch Batch;

/* For sums of at most `longest` values, and about `expected` values in all. */
Batch *batch_new(const Scorer *scorer, int worker, int longest,
                 double expected);
void batch_free(const Batch *batch);

/* Sets *sum to the total of `row` at n columns, by batch_finish() at the
 * latest. */
void batch_add(Batch *batch, int row, const int *columns, int n, uint64_t *sum);
void batch_finish(Batch *batch);

#endif
